"""The model: one game in progress, as a single immutable value."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, Self

from tui_games.core import clock
from tui_games.core.history import History
from tui_games.core.moves import Move
from tui_games.core.rules import Result, Rules, S, Table


class Record(NamedTuple):
    """A result, and what it took."""

    table: Table
    result: Result
    moves: int
    undos: int
    hints: int
    date: str

    @property
    def rank(self) -> int:
        return self.table.rank(self.result.value)

    @property
    def merit(self) -> tuple[int, int]:
        """Orders the records of one game, which may go on for some moves after its last point."""
        return self.rank, -self.moves

    @property
    def unaided(self) -> bool:
        return not (self.undos or self.hints)


def best_of(records: Iterable[Record | None]) -> Record | None:
    return min(filter(None, records), key=lambda record: record.merit, default=None)


def new_id() -> str:
    return f"{clock.now():%Y%m%d-%H%M%S}-{os.urandom(4).hex()}"


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Game(Generic[S]):
    """A history, and the facts about a game that undo must not take back."""

    kind: str
    rules: Rules[S]
    history: History[S]
    undos: int = 0
    hints: int = 0
    ranked: bool = True
    """False once the game can set no record: it was set up, or the computer played."""
    has_won: bool = False
    """True if any position, undone or not, was a win."""
    daily: str | None = None
    """The date whose daily game this is."""
    records: tuple[Record, ...] = ()
    """Its best in each table that it has been in. A best made without help is kept as well."""
    id: str = field(default_factory=new_id)

    @classmethod
    def begin(
        cls,
        kind: str,
        rules: Rules[S],
        moves: str = "",
        *,
        ranked: bool = True,
        daily: str | None = None,
    ) -> "Game[S]":
        """Start a game, with `moves` already made. Any that change nothing are skipped."""
        history = History.replay(rules, moves, skip_idle=True)
        return cls(kind, rules, history, ranked=ranked, has_won=history.state.won, daily=daily)

    @property
    def state(self) -> S:
        return self.history.state

    @property
    def under_way(self) -> bool:
        return bool(self.history.line) and not self.state.over

    @property
    def record(self) -> Record | None:
        """Its best in the table that it is in now."""
        key = self.rules.table.key
        return best_of(record for record in self.records if record.table.key == key)

    def play(self, move: Move) -> Self | None:
        """Return the game after `move`, or None if it changes nothing."""
        state = self.rules.play(self.state, move)
        return None if state is None else self._advanced_to(self.history.push(move, state))

    def undo(self, moves: int = 1) -> Self | None:
        cursor = self.history.cursor
        history = self.history.seek(cursor - moves)
        if history.cursor == cursor:
            return None
        return replace(self, history=history, undos=self.undos + cursor - history.cursor)

    def redo(self) -> Self | None:
        history = self.history
        return self._advanced_to(history.seek(history.cursor + 1)) if history.undone else None

    def at(self, cursor: int) -> Self:
        """Return the game at another point of its line, without counting undos."""
        return replace(self, history=self.history.seek(cursor))

    def hinted(self) -> Self:
        return replace(self, hints=self.hints + 1)

    def unranked(self) -> Self:
        return replace(self, ranked=False)

    def best_with(self, best: Record | None) -> Record | None:
        """Return the high score of this game's table, counting in what this game has achieved."""
        return best_of([best, self.record])

    def _advanced_to(self, history: History[S]) -> Self:
        has_won = self.has_won or history.state.won
        return replace(self, history=history, has_won=has_won, records=self._records_at(history))

    def _records_at(self, history: History[S]) -> tuple[Record, ...]:
        result = self.rules.result(history.state) if self.ranked else None
        if result is None:
            return self.records
        table, best = self.rules.table, self.record
        new = Record(table, result, history.cursor, self.undos, self.hints, clock.today())
        if best and best.merit <= new.merit:
            return self.records
        kept = (old for old in self.records if (old.table, old.unaided) != (table, new.unaided))
        return (*kept, new)
