"""A result worth keeping, and what it took."""

from collections.abc import Iterable
from typing import NamedTuple

from tui_games.core.history import LineOfPlay
from tui_games.core.rules import Leaderboard, Result


class Record(NamedTuple):
    leaderboard: Leaderboard
    result: Result
    moves: int
    undos: int
    hints: int
    date: str
    helped: bool = False
    """True after help that is neither an undo nor a hint."""
    seed: int | None = None
    line: LineOfPlay | None = None
    """The moves that set it, unless they are gone."""

    @property
    def rank(self) -> tuple[bool, float, int]:
        return self.leaderboard.rank(self.result)

    @property
    def merit(self) -> tuple[tuple[bool, float, int], int]:
        """Orders the records of one game, which may go on for some moves after its last point."""
        return self.rank, -self.moves

    @property
    def unaided(self) -> bool:
        return not (self.undos or self.hints or self.helped)


def best_of(records: Iterable[Record | None]) -> Record | None:
    return min(filter(None, records), key=lambda record: record.merit, default=None)
