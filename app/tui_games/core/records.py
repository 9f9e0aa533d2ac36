"""A result worth keeping, and what it took."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from tui_games.core.rules import Leaderboard, Result


class Record(NamedTuple):
    leaderboard: Leaderboard
    result: Result
    moves: int
    """How many moves led to the result. The counts of help below are as they stood then."""
    undos: int
    hints: int
    date: str
    helped: bool = False
    """True after help that is neither an undo nor a hint."""
    seed: int | None = None
    line: str | None = None
    """The moves that set the record, or None if they were not kept."""
    stops: int = 0
    """The bad moves that the coach had stopped."""
    seconds: float | None = None
    """The time played, if it is known."""
    seconds_to_win: float | None = None
    """The time played up to the first win, if there had been one and its time is known."""

    @property
    def rank(self) -> tuple[bool, float, int]:
        """A sort key that puts better results first."""
        return self.leaderboard.rank(self.result)

    @property
    def merit(self) -> tuple[tuple[bool, float, int], int]:
        """A sort key like `rank`, except that among equal results it puts more moves first.

        That way, a game's record keeps up with later moves that leave the result the same.
        """
        return self.rank, -self.moves

    @property
    def help(self) -> tuple[int, int, int, bool]:
        """All the help that was taken, as one value that can be compared with another record's."""
        return self.undos, self.hints, self.stops, self.helped

    @property
    def unaided(self) -> bool:
        return not any(self.help)

    @property
    def is_timed_win(self) -> bool:
        """True if its game had been won without help, in a time that is known."""
        return self.unaided and self.seconds_to_win is not None


def best_of(records: Iterable[Record | None]) -> Record | None:
    """Return the best of some records, leaving out any None. If none is left, return None."""
    present = [record for record in records if record is not None]
    return min(present, key=lambda record: record.merit, default=None)


def fastest_win(records: Iterable[Record]) -> Record | None:
    """Return the record whose game was won soonest without help."""
    timed_wins = [record for record in records if record.is_timed_win]
    return min(timed_wins, key=attrgetter("seconds_to_win"), default=None)
