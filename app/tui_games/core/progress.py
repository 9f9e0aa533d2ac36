"""How slow work says how far it has got, and how it is cancelled.

A slow loop calls `report` at least every few hundredths of a second. Whoever started the work can
receive the reports with `listening`, and can cancel the work by raising an error in the listener.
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
    """Treat the work in a `with` block as one part of a larger job, from `start` to `end`.

    For example, inside `stage(0.5, 1)` a report of 0.5 reaches the listener as 0.75.
    """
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
