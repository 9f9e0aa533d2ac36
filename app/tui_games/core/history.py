"""Undo, redo and replay for both games: two immutable linked lists.

Each link holds one position and a stretch of the moves after it. The positions within a stretch
are worked out again when the cursor enters it, so memory hardly grows with a game's length.
"""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from tui_games.core import progress
from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import BY_LETTER, Aid, Move
from tui_games.core.rules import Rules, S

STRETCH = 64
"""Moves in a link. An undo replays at most this many."""
_MOVES_AND_AIDS = MappingProxyType[str, Any]({**BY_LETTER, **{aid.value: aid for aid in Aid}})


class Link:
    """A stretch of moves, the position before it, and the rest of its list.

    It is not a dataclass, whose `__eq__` and `__repr__` would recurse down the whole game.
    """

    __slots__ = ("moves", "rest", "start")

    def __init__(self, start: Any, moves: str, rest: "Link | None") -> None:
        self.start, self.moves, self.rest = start, moves, rest


class LineOfPlay(NamedTuple):
    """Moves that are joined into one string only when it is asked for."""

    last: str
    earlier: Link | None = None

    def __str__(self) -> str:
        return "".join([*_moves_in(self.earlier)][::-1]) + self.last


class History(Generic[S]):
    """A line of play and a place on it. Every change returns a new history."""

    def __init__(
        self,
        states: tuple[S, ...],
        moves: str = "",
        cursor: int = 0,
        length: int = 0,
        earlier: Link | None = None,
        later: Link | None = None,
    ) -> None:
        """`states` and `moves` are those of the stretch that the cursor is in."""
        self._states, self._moves, self._earlier, self._later = states, moves, earlier, later
        # A cursor between two stretches is at the end of the first, so `previous` is at hand.
        self._offset = cursor and (cursor - 1) % STRETCH + 1
        self.state: S = states[self._offset]
        self.cursor = cursor
        """How many moves lead to the present."""
        self.length = length
        """How many there are, with the undone ones."""

    @classmethod
    def replay(cls, rules: Rules[S], moves: str, *, skip_illegal: bool = False) -> "History[S]":
        """Play `moves` from the start. One that changes nothing is an error, unless skipped."""
        if not rules.charges_for_aid and any(aid in moves for aid in Aid):
            raise IllegalMoveError("only a descent has undos and hints among its moves")
        play, state = rules.play, rules.start()
        states, made, earlier, length = [state], "", None, 0
        for number, letter in enumerate(moves, 1):
            after = play(state, _MOVES_AND_AIDS[letter])
            if after is None:
                if skip_illegal:
                    continue
                raise IllegalMoveError(f"move {number:,} ({letter}) is impossible")
            if len(made) == STRETCH:
                earlier, length = Link(states[0], made, earlier), length + STRETCH
                states, made = [state], ""
                progress.report(number / len(moves))
            states.append(state := after)
            made += letter
        length += len(made)
        return cls(tuple(states), made, length, length, earlier)

    @property
    def previous(self) -> S | None:
        return self._states[self._offset - 1] if self._offset else None

    @property
    def last_move(self) -> Move | None:
        """The move that led to the present. None at the start, and after an `Aid`."""
        return BY_LETTER.get(self._moves[self._offset - 1]) if self._offset else None

    @property
    def played(self) -> LineOfPlay:
        """The moves that lead to the present."""
        return LineOfPlay(self._moves[: self._offset], self._earlier)

    @property
    def line(self) -> str:
        """Every move, the undone ones too."""
        return str(LineOfPlay(self._moves, self._earlier)) + "".join(_moves_in(self._later))

    def push(self, move: Move | Aid, state: S) -> "History[S]":
        """Add a move and the position that it leads to. The undone moves are forgotten."""
        offset, cursor = self._offset, self.cursor + 1
        if offset == STRETCH:
            earlier = Link(self._states[0], self._moves, self._earlier)
            return History((self.state, state), move.value, cursor, cursor, earlier)
        states = (*self._states[: offset + 1], state)
        return History(states, self._moves[:offset] + move, cursor, cursor, self._earlier)

    def seek(self, rules: Rules[S], target: int) -> "History[S]":
        """Go to the position after `target` moves, or as near to it as the line goes."""
        target = min(max(target, 0), self.length)
        steps = max(target - 1, 0) // STRETCH - (self.cursor - self._offset) // STRETCH
        start, moves, earlier, later = self._states[0], self._moves, self._earlier, self._later
        while steps < 0 and earlier:
            later, steps = Link(start, moves, later), steps + 1
            start, moves, earlier = earlier.start, earlier.moves, earlier.rest
        while steps > 0 and later:
            earlier, steps = Link(start, moves, earlier), steps - 1
            start, moves, later = later.start, later.moves, later.rest
        states = self._states if later is self._later else tuple(walk(rules, start, moves))
        return History(states, moves, target, self.length, earlier, later)


def walk(rules: Rules[S], state: S, moves: str) -> Iterator[S]:
    """Yield `state`, then the position after each of `moves`, which are known to be legal."""
    yield state
    for letter in moves:
        after = rules.play(state, _MOVES_AND_AIDS[letter])
        assert after is not None
        yield (state := after)


def _moves_in(link: Link | None) -> Iterator[str]:
    while link:
        yield link.moves
        link = link.rest
