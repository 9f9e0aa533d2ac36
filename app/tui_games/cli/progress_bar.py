"""A progress bar on stderr, for a command that turns out to be slow."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from tui_games.core import progress
from tui_games.tui.charts import bar

PATIENCE_SECONDS, UPDATE_SECONDS = 0.5, 0.1
WIDTH = 30


@contextmanager
def progress_bar(doing: str) -> Iterator[None]:
    due, drawn = monotonic() + PATIENCE_SECONDS, ""

    def draw(fraction: float) -> None:
        nonlocal due, drawn
        if monotonic() > due and sys.stderr and sys.stderr.isatty():
            due, drawn = (
                monotonic() + UPDATE_SECONDS,
                f"{doing} {bar(fraction, WIDTH):{WIDTH}} {fraction:4.0%}",
            )
            print(drawn, end="\r", file=sys.stderr, flush=True)

    try:
        with progress.listening(draw):
            yield
    finally:
        if drawn:
            print(" " * len(drawn), end="\r", file=sys.stderr, flush=True)
