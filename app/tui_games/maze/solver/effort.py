"""What a search may spend, and what it found."""

from typing import NamedTuple

from tui_games.core import progress

MAX_EFFORT = 12_000_000
"""Cells examined before giving up. A count, not a time, so that every machine agrees on par."""
EFFORT_PER_REPORT = 10_000


class Search(NamedTuple):
    moves: str | None
    """The shortest win, if one was found."""
    gave_up: bool
    """With no moves: true if there may yet be a win, and false if there is none."""


UNWINNABLE = Search(None, gave_up=False)
GAVE_UP = Search(None, gave_up=True)


class Effort:
    """Counts one search's work against its limit, and reports its progress."""

    def __init__(self, limit: int = MAX_EFFORT) -> None:
        self.limit = limit
        self.spent = 0
        self._reported = 0

    @property
    def exhausted(self) -> bool:
        return self.spent >= self.limit

    def spend(self, cells: int, covered: float = 0) -> None:
        """Count some work. `covered` is the share of the map searched, for the progress bar."""
        self.spent += cells
        if self.spent - self._reported > EFFORT_PER_REPORT:
            self._reported = self.spent
            progress.report(min(1, max(covered, self.spent / self.limit)))
