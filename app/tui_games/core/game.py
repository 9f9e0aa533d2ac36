"""The model: one game in progress, as a single immutable value.

An "unranked" game is one that does not count for the high scores. A "record" is a result that a
game has reached, with the help that it took. Help means undos, hints and the like.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, NamedTuple, Self, TypeVar

from tui_games.core import clock
from tui_games.core.errors import IllegalMoveError
from tui_games.core.history import History, walk
from tui_games.core.moves import Aid, Move, as_move
from tui_games.core.records import Record, best_of
from tui_games.core.rules import Rules, S

R = TypeVar("R", bound=Rules[Any])

# The reasons for which a game does not count for the high scores. Saves hold these words.
SET_UP = "set up"
PRACTICE = "practice"
PASTED = "pasted"
TEST = "test"
AUTOPLAY = "autoplay"
SHARED = "shared"
FOG_OFF = "fog off"

MAX_MOVES = 5_000_000
"""No game goes on past this, so that any game which can be shared can also be opened."""


def new_id() -> str:
    """Return an id for a new game: the date and time, and eight random hex digits."""
    random_digits = os.urandom(4).hex()
    return f"{clock.now():%Y%m%d-%H%M%S}-{random_digits}"


class Coaching(NamedTuple):
    """The level of the coach in a game of 2048, and what the coach has done in that game.

    The coach "stops" a bad move by warning the player before the move is made.
    """

    level: str = ""
    """The coach's level in this game, or "" if the game uses the level from the settings."""
    moves: int = 0
    """The moves that the player has made at this level, undone or not."""
    kinds: tuple[tuple[str, int], ...] = ()
    """Each kind of mistake that was stopped at this level, and how many times."""
    boards: tuple[tuple[str, int], ...] = ()
    """Each board on which a move was stopped, and the percentage that the move would have lost."""
    corner: int | None = None
    """The cell in which the coach has the player keep the largest tile, once it has chosen."""
    corner_moved_at: int | None = None
    """What `moves` was when the coach last changed its corner."""

    @property
    def times_stopped(self) -> int:
        return sum(times for _kind, times in self.kinds)


class Metadata(NamedTuple):
    """The facts about a game that undo must not take back."""

    id: str
    """A name that never changes. Copies of a save share it, so the high scores list them once."""
    unranked: str = ""
    """Why the game does not count for the high scores, or "" if it does count."""
    daily: str | None = None
    """The date, if this is a daily game."""
    undos: int = 0
    hints: int = 0
    stops: int = 0
    """The bad moves that the coach has stopped."""
    helped: bool = False
    """True after help of any other kind."""
    seconds: float | None = None
    """The time played. It is None before the first move, and if any move was not timed."""
    seconds_to_win: float | None = None
    """The time played up to the first win."""
    has_won: bool = False
    """True if any position, undone or not, was a win."""
    records: tuple[Record, ...] = ()
    """The game's best record on each leaderboard, its best without help, and its daily result."""
    source: str = ""
    """The file that the game's level came from, if any."""
    file: str = ""
    """The name of the file that the game was loaded from. A new game is saved under its id."""
    is_copy: bool = False
    """True if this is a copy, made because two windows played different moves in one game."""
    last_copy: str = ""
    """The file of this game's latest copy. A change here tells the other window of the copy."""
    coaching: Coaching = Coaching()

    @property
    def why_unranked(self) -> str:
        """The reason for which the game does not count, as a player is told it."""
        if self.unranked == SET_UP:
            return "custom start"
        return self.unranked

    @property
    def unaided(self) -> bool:
        return not (self.undos or self.hints or self.stops or self.helped)

    @property
    def is_practice(self) -> bool:
        """True for a practice or pasted game, which is saved but is never the game to continue."""
        return self.unranked in (PRACTICE, PASTED)

    def counts_for_its_day(self, record: Record) -> bool:
        """True if this is a daily game, and the record was set within a day of the daily's date.

        The extra day lets a player finish after midnight.
        """
        if self.daily is None:
            return False
        record_day = date.fromisoformat(record.date)
        daily_day = date.fromisoformat(self.daily)
        return abs(record_day - daily_day).days <= 1

    def with_record(self, new_record: Record) -> "Metadata":
        """Return a copy with a record added, which replaces any record of the same category."""
        category = self._category(new_record)
        others = [record for record in self.records if self._category(record) != category]
        return self._replace(records=(*others, new_record))

    def _category(self, record: Record) -> tuple[str, bool, bool]:
        """Return a record's category. A game keeps only its best record in each category.

        Two records are in the same category if they agree on the leaderboard, on whether help was
        taken, and on whether they count as the result of a daily game.
        """
        return record.leaderboard.key, record.unaided, self.counts_for_its_day(record)


@dataclass(frozen=True, eq=False, repr=False, slots=True, weakref_slot=True)
class Game(Generic[R, S]):
    """A game of either kind. A method that changes it returns a new game, and leaves this one."""

    rules: R
    history: History[S]
    meta: Metadata

    @staticmethod
    def begin(rules: R, moves: str = "", *, unranked: str = "") -> "Game[R, Any]":
        """Start a game with `moves` already made, skipping any move that changes nothing."""
        history = History.replay(rules, moves, skip_illegal=True)
        meta = Metadata(new_id(), unranked, has_won=history.state.won)
        return Game(rules, history, meta)

    def __str__(self) -> str:
        return self.rules.draw(self.state)

    def __repr__(self) -> str:
        return f"<Game {self.rules.name}, seed {self.rules.seed}, move {self.history.cursor}>"

    @property
    def state(self) -> S:
        return self.history.state

    @property
    def moves(self) -> str:
        """The moves that lead to the present, a letter each."""
        return self.history.played

    @property
    def won(self) -> bool:
        return self.history.state.won

    @property
    def over(self) -> bool:
        return self.history.state.over

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.rules.legal_moves(self.history.state)

    @property
    def untouched(self) -> bool:
        """True until a move is made or help is taken."""
        return self.history.length == 0 and self.meta.unaided

    @property
    def record(self) -> Record | None:
        """The game's best record on its present leaderboard, or None if it has no record there.

        A game can change leaderboard, as a maze does when the player turns the fog off.
        """
        key = self.rules.leaderboard.key
        return best_of(record for record in self.meta.records if record.leaderboard.key == key)

    def positions(self) -> Iterator[S]:
        """Yield every position from the start to the present."""
        return walk(self.rules, self.rules.start(), self.moves)

    def play(self, move: Move | str) -> Self:
        """Return the game after `move`. Raise `IllegalMoveError` if it changes nothing."""
        move = as_move(move)
        state = self.rules.play(self.history.state, move)
        if state is None:
            why = "the game is over" if self.over else "it changes nothing"
            raise IllegalMoveError(f"{move.word} is not legal here: {why}")
        if self.history.cursor >= MAX_MOVES:
            raise IllegalMoveError(f"a game ends at {MAX_MOVES:,} moves")
        return self._advanced_to(self.history.push(move, state))

    def undo(self, moves: int = 1) -> Self:
        """Take back some moves. If there is no move to take back, return this same game."""
        if self.rules.charges_for_aid:
            return self._after_paid_aid(Aid.UNDO, times=moves)
        moves = min(moves, self.history.cursor)
        if moves <= 0:
            return self
        earlier = self.at(self.history.cursor - moves)
        return earlier.with_meta(undos=self.meta.undos + moves)

    def redo(self) -> Self:
        """Make an undone move again. If there is none, return this same game."""
        if self.history.cursor == self.history.length:
            return self
        history = self.history.seek(self.rules, self.history.cursor + 1)
        return self._advanced_to(history)

    def at(self, cursor: int) -> Self:
        """Return the game as it stood after `cursor` moves. This does not count as an undo."""
        history = self.history.seek(self.rules, cursor)
        return type(self)(self.rules, history, self.meta)

    def with_rules(self, rules: R) -> Self:
        """Return the game with other rules. The same moves must lead to the same positions."""
        return type(self)(rules, self.history, self.meta)

    def with_meta(self, **facts: Any) -> Self:
        """Return the game with some fields of its `Metadata` changed."""
        return type(self)(self.rules, self.history, self.meta._replace(**facts))

    def hinted(self) -> Self:
        """Return the game with one more hint counted, or unchanged if the player cannot pay."""
        if self.rules.charges_for_aid:
            return self._after_paid_aid(Aid.HINT)
        return self.with_meta(hints=self.meta.hints + 1)

    def _after_paid_aid(self, aid: Aid, times: int = 1) -> Self:
        """Return the game after an undo or a hint that the player has to pay for.

        In the descent, undos and hints cost oil, so the rules play them like moves. The aid is
        played `times` times, or until the rules refuse it. If they refuse at once, return this same
        game.
        """
        rules: Any = self.rules  # The `Rules` protocol does not say that `play` takes an `Aid`.
        history = self.history
        meta = self.meta
        for _ in range(times):
            state = rules.play(history.state, aid)
            if state is None:
                break
            history = history.push(aid, state)
            if aid is Aid.UNDO:
                meta = meta._replace(undos=meta.undos + 1)
            else:
                meta = meta._replace(hints=meta.hints + 1)
        if history is self.history:
            return self
        return type(self)(rules, history, meta)

    def _advanced_to(self, history: History[S]) -> Self:
        """Return the game with `history`, which is one move on. Note a first win or a record."""
        meta = self.meta
        if not meta.has_won and history.state.won:
            meta = meta._replace(has_won=True, seconds_to_win=meta.seconds)
        if not meta.unranked:
            record = self._record_at(history, meta)
            if record is not None and self._is_worth_keeping(record):
                meta = meta.with_record(record)
        return type(self)(self.rules, history, meta)

    def _record_at(self, history: History[S], meta: Metadata) -> Record | None:
        """Return the history's present position as a record, or None if it has no result."""
        rules = self.rules
        result = rules.result(history.state)
        if result is None:
            return None
        return Record(
            rules.leaderboard,
            result,
            moves=history.cursor,
            undos=meta.undos,
            hints=meta.hints,
            date=clock.today(),
            helped=meta.helped,
            seed=rules.seed,
            line=history.played,
            stops=meta.stops,
            seconds=meta.seconds,
            seconds_to_win=meta.seconds_to_win,
        )

    def _is_worth_keeping(self, candidate: Record) -> bool:
        """True if a new record improves on this game's best record on the present leaderboard."""
        best = self.record
        if best is None:
            # This is the first record on this leaderboard. Keep it, unless the very same moves
            # have already set a record on another leaderboard.
            lines_with_a_record = [record.line for record in self.meta.records]
            return candidate.line not in lines_with_a_record
        is_same_result = best.rank == candidate.rank
        has_taken_more_help = best.help != candidate.help  # The counts of help only ever go up.
        if is_same_result and has_taken_more_help:
            return False  # Keep the earlier record, which got this result with less help.
        return candidate.merit < best.merit  # `merit` is a sort key, so less is better.


AnyGame = Game[Any, Any]
"""For code that really takes a game of any kind, such as the store."""
