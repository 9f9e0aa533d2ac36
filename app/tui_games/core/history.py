"""Undo, redo and replay for both games: a string of moves, and a cursor into it.

A "line" is a string of moves, one letter each. The cursor is the number of its moves that lead to
the present position. The moves beyond the cursor have been undone.

The line is divided into "stretches" of `STRETCH` moves, and only the position at the start of each
stretch is kept. The others are replayed from there when the cursor enters the stretch, so a long
game takes little memory and an undo is always quick.
"""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any, Generic

from tui_games.core import progress
from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import BY_LETTER, Aid, Move
from tui_games.core.rules import Rules, S

STRETCH = 64
_AIDS = MappingProxyType({aid.value: aid for aid in Aid})
_MOVES_AND_AIDS = MappingProxyType[str, Any](BY_LETTER | _AIDS)
"""What each letter of a line stands for."""


class History(Generic[S]):
    """A line of play and a place on it. Every change returns a new history."""

    def __init__(
        self, recent: tuple[S, ...], line: str = "", cursor: int = 0, kept: tuple[S, ...] = ()
    ) -> None:
        self.line = line
        """Every move, the undone ones too."""
        self.cursor = cursor
        """How many of the line's moves lead to the present."""
        self.state = recent[-1]
        self._recent = recent
        """The positions from the start of the cursor's stretch up to the present, both included.

        A full stretch therefore has one more position than its `STRETCH` moves.
        """
        if not kept:
            kept = recent[:1]
        self._kept = kept
        """The position at the start of each stretch: after 0 moves, after `STRETCH`, and so on."""

    @classmethod
    def replay(cls, rules: Rules[S], moves: str, *, skip_illegal: bool = False) -> "History[S]":
        """Return the history of playing `moves` from the start.

        A move that changes nothing raises `IllegalMoveError`, or is left out if `skip_illegal`.
        """
        if _has_forbidden_aids(rules, moves):
            raise IllegalMoveError("only a descent has undos and hints among its moves")
        state = rules.start()
        recent = [state]
        kept = [state]
        letters_played = []
        for number, letter in enumerate(moves, 1):
            after = rules.play(state, _MOVES_AND_AIDS[letter])
            if after is None:
                if skip_illegal:
                    continue
                raise IllegalMoveError(f"move {number:,} ({letter}) is impossible")
            if len(recent) > STRETCH:  # The stretch is full, so its last position starts the next.
                recent = [state]
                kept.append(state)
                progress.report(number / len(moves))
            state = after
            recent.append(state)
            letters_played.append(letter)
        line = "".join(letters_played)
        return cls(tuple(recent), line, cursor=len(line), kept=tuple(kept))

    @property
    def length(self) -> int:
        return len(self.line)

    @property
    def previous(self) -> S | None:
        """The position before the present one. None at the start."""
        if self.cursor == 0:
            return None
        return self._recent[-2]

    @property
    def last_move(self) -> Move | None:
        """The move that led to the present. None at the start, or after a paid undo or hint."""
        if self.cursor == 0:
            return None
        letter = self.line[self.cursor - 1]
        return BY_LETTER.get(letter)

    @property
    def played(self) -> str:
        """The moves that lead to the present."""
        return self.line[: self.cursor]

    def push(self, move: Move | Aid, state: S) -> "History[S]":
        """Add a move and the position that it leads to. The undone moves are forgotten."""
        recent = self._recent
        # Drop the kept positions of later stretches, since they came from undone moves.
        stretches_begun = _stretch_of(self.cursor) + 1
        kept = self._kept[:stretches_begun]
        if len(recent) > STRETCH:  # The stretch is full, so its last position starts the next.
            recent = (self.state,)
            kept = (*kept, self.state)
        return History((*recent, state), self.played + move, self.cursor + 1, kept)

    def seek(self, rules: Rules[S], target: int) -> "History[S]":
        """Return the history with its cursor at `target`, or as near as the line allows.

        Start from the positions that are already known in the target's stretch, and replay the
        moves from the latest of those positions to the target.
        """
        target = min(max(target, 0), self.length)
        stretch = _stretch_of(target)
        stretch_start = stretch * STRETCH
        if stretch == _stretch_of(self.cursor):
            target_index = target - stretch_start
            known_positions = self._recent[: target_index + 1]  # Any after the target are dropped.
        else:
            known_positions = (self._kept[stretch],)
        *earlier, latest = known_positions
        moves_to_latest = stretch_start + len(earlier)
        from_latest_on = walk(rules, latest, self.line[moves_to_latest:target])
        return History((*earlier, *from_latest_on), self.line, target, self._kept)

    def state_after(self, rules: Rules[S], moves: str) -> S | None:
        """Return the position that `moves` lead to from the start, or None if one is illegal.

        To save time, the opening moves that `moves` shares with this history are not played again.
        """
        if _has_forbidden_aids(rules, moves):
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
        state = after
        yield state


def _shared_length(line: str, other: str) -> int:
    """Count the moves with which two lines both begin."""
    if line.startswith(other):  # All of `other` is shared.
        return len(other)
    for count, (move, other_move) in enumerate(zip(line, other, strict=False)):
        if move != other_move:
            return count
    return len(line)  # No move differs, so all of `line` is shared, and `other` goes on further.


def _has_forbidden_aids(rules: Rules[S], moves: str) -> bool:
    """True if there are undos or hints among the moves, in a game that does not record them."""
    return not rules.charges_for_aid and any(aid in moves for aid in Aid)


def _stretch_of(cursor: int) -> int:
    """Return which stretch of `STRETCH` moves a cursor is in, counting from 0.

    A cursor on the boundary of two stretches counts as in the earlier stretch. That way, the
    position one move before the cursor is always in the cursor's own stretch.
    """
    return max(cursor - 1, 0) // STRETCH
