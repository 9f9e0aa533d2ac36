"""Undo, redo and replay for both games: a string of moves, and a cursor into it.

Only one position in every `STRETCH` is kept. The others are worked out again from it when the
cursor comes near, so a long game takes little memory and an undo is always quick.
"""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any, Generic

from tui_games.core import progress
from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import BY_LETTER, Aid, Move
from tui_games.core.rules import Rules, S

STRETCH = 64
_MOVES_AND_AIDS = MappingProxyType[str, Any]({**BY_LETTER, **{aid.value: aid for aid in Aid}})


class History(Generic[S]):
    """A line of play and a place on it. Every change returns a new history."""

    def __init__(
        self, recent: tuple[S, ...], line: str = "", cursor: int = 0, kept: tuple[S, ...] = ()
    ) -> None:
        self.line = line
        """Every move, the undone ones too."""
        self.cursor = cursor
        """How many of them lead to the present."""
        self.state = recent[-1]
        self._recent = recent
        """The positions from the last kept one before the present, up to the present."""
        self._kept = kept or recent[:1]
        """The positions after 0 moves, after `STRETCH`, after twice that, and so on."""

    @classmethod
    def replay(cls, rules: Rules[S], moves: str, *, skip_illegal: bool = False) -> "History[S]":
        """Play `moves` from the start. One that changes nothing is an error, unless skipped."""
        if _has_stray_aids(rules, moves):
            raise IllegalMoveError("only a descent has undos and hints among its moves")
        state = rules.start()
        recent, kept, made = [state], [state], []
        for number, letter in enumerate(moves, 1):
            after = rules.play(state, _MOVES_AND_AIDS[letter])
            if after is None:
                if skip_illegal:
                    continue
                raise IllegalMoveError(f"move {number:,} ({letter}) is impossible")
            if len(recent) > STRETCH:
                recent = [state]
                kept.append(state)
                progress.report(number / len(moves))
            recent.append(state := after)
            made.append(letter)
        return cls(tuple(recent), "".join(made), len(made), tuple(kept))

    @property
    def length(self) -> int:
        return len(self.line)

    @property
    def previous(self) -> S | None:
        return self._recent[-2] if self.cursor else None

    @property
    def last_move(self) -> Move | None:
        """The move that led to the present. None at the start, and after an `Aid`."""
        return BY_LETTER.get(self.line[self.cursor - 1]) if self.cursor else None

    @property
    def played(self) -> str:
        """The moves that lead to the present."""
        return self.line[: self.cursor]

    def push(self, move: Move | Aid, state: S) -> "History[S]":
        """Add a move and the position that it leads to. The undone moves are forgotten."""
        recent, kept = self._recent, self._kept[: _stretch_of(self.cursor) + 1]
        if len(recent) > STRETCH:
            recent, kept = (self.state,), (*kept, self.state)
        return History((*recent, state), self.played + move, self.cursor + 1, kept)

    def seek(self, rules: Rules[S], target: int) -> "History[S]":
        """Go to the position after `target` moves, or as near to it as the line goes."""
        target = min(max(target, 0), self.length)
        stretch = _stretch_of(target)
        first = stretch * STRETCH
        known = self._recent if stretch == _stretch_of(self.cursor) else (self._kept[stretch],)
        known = known[: target - first + 1]
        onward = walk(rules, known[-1], self.line[first + len(known) - 1 : target])
        return History((*known[:-1], *onward), self.line, target, self._kept)

    def state_after(self, rules: Rules[S], moves: str) -> S | None:
        """Return where another line of play leads from the start, or None if it is impossible.

        Only the moves from where it leaves this line have to be played.
        """
        if _has_stray_aids(rules, moves):
            return None
        shared = _shared_length(self.line, moves)
        state = self.seek(rules, shared).state
        for letter in moves[shared:]:
            after = rules.play(state, _MOVES_AND_AIDS[letter])
            if after is None:
                return None
            state = after
        return state


def walk(rules: Rules[S], state: S, moves: str) -> Iterator[S]:
    """Yield `state`, then the position after each of `moves`, which are known to be legal."""
    yield state
    for letter in moves:
        after = rules.play(state, _MOVES_AND_AIDS[letter])
        assert after is not None
        yield (state := after)


def _shared_length(line: str, other: str) -> int:
    """Count the moves with which two lines both begin."""
    if line.startswith(other):
        return len(other)
    for count, (move, other_move) in enumerate(zip(line, other, strict=False)):
        if move != other_move:
            return count
    return len(line)


def _has_stray_aids(rules: Rules[S], moves: str) -> bool:
    """True if there are undos or hints among the moves, in a game that does not record them."""
    return not rules.charges_for_aid and any(aid in moves for aid in Aid)


def _stretch_of(cursor: int) -> int:
    """Number the stretch that holds the move just before a cursor."""
    return max(cursor - 1, 0) // STRETCH
