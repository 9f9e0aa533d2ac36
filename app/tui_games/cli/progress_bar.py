"""A progress bar on stderr, for a command that turns out to be slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING

from tui_games.core import progress

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE_SECONDS = 0.5
WIDTH = 24


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float, str], None]]:
    """Show what the library reports. The caller may report too, with new words for the bar."""
    due = monotonic() + PATIENCE_SECONDS
    in_terminal = sys.stderr is not None and sys.stderr.isatty()
    with ExitStack() as stack:
        started_bar = cache(lambda: stack.enter_context(_new_bar()))

        def show(fraction: float, words: str = doing) -> None:
            if in_terminal and monotonic() > due:
                bar = started_bar()
                bar.update(bar.task_ids[0], completed=fraction, description=words)

        with progress.listening(show):
            yield show


def _new_bar() -> "Progress":
    from rich.console import Console  # Slow to import, and most commands end before it is due.
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = ("{task.description}", BarColumn(WIDTH), TaskProgressColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=1)
    return bar
