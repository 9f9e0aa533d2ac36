"""The one kind of error that is the player's to fix."""


class InputError(Exception):
    """Something typed or opened cannot be used. The message is fit to show as it is."""
