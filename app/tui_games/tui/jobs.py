"""Work that takes more than an instant: actions that wait for something, and jobs on a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from threading import Event
from typing import Concatenate, ParamSpec, TypeVar

from textual.dom import DOMNode

from tui_games.core import progress
from tui_games.core.errors import InputError

T = TypeVar("T")
Node = TypeVar("Node", bound=DOMNode)
P = ParamSpec("P")

FOREGROUND = "foreground"
"""The group of the workers for which the input queue waits."""
ERROR_SECONDS = 10


def foreground(
    method: Callable[Concatenate[Node, P], Awaitable[None]],
) -> Callable[Concatenate[Node, P], None]:
    """Decorate an action that awaits a dialog or a slow job, much as Textual's `@work` does.

    The action runs in a worker. Later keys wait until the action ends, except while it has a dialog
    open. If the action raises an `InputError`, the error is shown to the player. The worker belongs
    to the app and not to a screen, so the action may close its own screen.
    """

    @wraps(method)
    def start(node: Node, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Start the method in a worker, and return at once. `node` is the method's `self`."""
        app = node.app

        async def run() -> None:
            try:
                await method(node, *args, **kwargs)
            except InputError as error:
                app.notify(str(error), severity="error", timeout=ERROR_SECONDS, markup=False)

        app.run_worker(run, name=method.__name__, group=FOREGROUND)  # type: ignore[arg-type]

    return start


class JobProgress:
    """How far a job has got. Its thread reports it, and a dialog reads it."""

    def __init__(self) -> None:
        self.fraction = 0.0

    def report(self, fraction: float) -> None:
        self.fraction = fraction


class _CancelledError(Exception):
    """Raised inside a job that nobody is waiting for, to end its thread."""


async def in_thread(job: Callable[[], T], on_progress: progress.Listener | None = None) -> T:
    """Run `job` on a thread, and return its result.

    A thread cannot be stopped from outside. So if the caller is cancelled, an exception is raised
    inside the job the next time that the job reports its progress.
    """
    abandoned = Event()

    def listen(fraction: float) -> None:
        """Called on the job's thread, each time that the job reports its progress."""
        if abandoned.is_set():
            raise _CancelledError
        if on_progress:
            on_progress(fraction)

    def run() -> T:
        with progress.listening(listen):
            return job()

    try:
        return await asyncio.to_thread(run)
    finally:
        abandoned.set()
