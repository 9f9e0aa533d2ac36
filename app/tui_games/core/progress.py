"""How slow work says how far it has got, and how it is cancelled.

A slow loop calls `report` at least every few hundredths of a second. Whoever started the work may
be `listening`, and stops it by raising from the listener.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[float], object]

_LISTENER = ContextVar[Listener]("progress", default=lambda fraction: None)


def report(fraction: float) -> None:
    """Say how much of the work is done, from 0 to 1."""
    listener = _LISTENER.get()
    listener(fraction)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send whatever is reported inside the `with` block to `listener`, and to nobody else."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def stage(start: float, end: float) -> AbstractContextManager[None]:
    """Count whatever is reported inside as the part of the work from `start` to `end`."""
    outer = _LISTENER.get()

    def tell_scaled(fraction: float) -> None:
        outer(start + fraction * (end - start))

    return listening(tell_scaled)


def also_telling(listener: Listener) -> AbstractContextManager[None]:
    """Pass whatever is reported inside to `listener`, and then to whoever was listening."""
    outer = _LISTENER.get()

    def tell_both(fraction: float) -> None:
        listener(fraction)
        outer(fraction)

    return listening(tell_both)
