"""Slow work, kept off the UI thread and stopped when nobody is waiting for it."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from textual.message_pump import MessagePump

from tui_games.core import progress

T = TypeVar("T")


class _CancelledError(Exception):
    pass


async def caught_up(widget: MessagePump) -> None:
    """Wait until a widget has handled all that was sent to it, such as text typed into a field."""
    done = asyncio.Event()
    if widget.call_later(done.set):
        await done.wait()


async def in_thread(job: Callable[[], T], on_progress: progress.Listener | None = None) -> T:
    """Run `job` on a thread. Cancelling the caller ends it when it next reports its progress."""
    abandoned = Event()

    def listen(fraction: float) -> None:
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
