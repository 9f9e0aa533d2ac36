"""The errors that are the player's to fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something typed or opened cannot be used. The message is fit to show as it is."""


class IllegalMoveError(InputError):
    """A move changes nothing, or is not a move at all."""


@contextmanager
def errors_about(subject: object) -> Iterator[None]:
    """Put a subject, such as a file's name, in front of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
