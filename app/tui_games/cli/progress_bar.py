"""A progress bar on stderr, for a command that turns out to be slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from tui_games.core import progress

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE_SECONDS = 0.5
"""How long a command may take before the bar appears."""
WIDTH = 24


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float, str], None]]:
    """Show a progress bar, labelled with `doing`, if a `with` block takes more than a moment.

    The bar follows any calls to `progress.report` inside the block. The block is also given a
    function, `show(fraction, label)`, with which it can set the bar and its label directly.
    """
    show_after = monotonic() + PATIENCE_SECONDS
    in_terminal = sys.stderr is not None and sys.stderr.isatty()
    bar: Progress | None = None
    with ExitStack() as cleanup:  # It takes the bar down at the end, if one was ever put up.

        def show(fraction: float, label: str = doing) -> None:
            nonlocal bar
            if not in_terminal or monotonic() <= show_after:
                return
            if bar is None:
                bar = cleanup.enter_context(_new_bar())
            only_task = bar.task_ids[0]
            bar.update(only_task, completed=fraction, description=label)

        with progress.listening(show):
            yield show


def _new_bar() -> "Progress":
    # Rich is slow to import, and most commands end before a bar is needed.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = ("{task.description}", BarColumn(WIDTH), TaskProgressColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=1)
    return bar
