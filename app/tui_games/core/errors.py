"""The errors that are the player's to fix."""


class InputError(ValueError):
    """Something typed or opened cannot be used. The message is fit to show as it is."""


class IllegalMoveError(InputError):
    """A move changes nothing, or is not a move at all."""
