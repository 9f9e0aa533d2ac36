"""Undo, redo and replay for every game: two immutable linked lists."""

from collections.abc import Iterator
from typing import Generic

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.core.rules import Rules, S


class Node(Generic[S]):
    """A state, and a link to the rest of its list.

    Not a dataclass: a generated `__eq__` or `__repr__` would recurse down the whole game.
    """

    __slots__ = ("rest", "state")

    def __init__(self, state: S, rest: "Node[S] | None") -> None:
        self.state = state
        self.rest = rest


class History(Generic[S]):
    """A line of play and a place on it. Every change returns a new history."""

    __slots__ = ("cursor", "line", "past", "undone")

    def __init__(
        self, past: Node[S], undone: Node[S] | None = None, line: str = "", cursor: int = 0
    ) -> None:
        self.past = past
        """The present state, then each one before it."""
        self.undone = undone
        """The state that redo leads to, then each one after it."""
        self.line = line
        """Every move, the undone ones too. Kept whole so that a save need not walk the lists."""
        self.cursor = cursor
        """How many of those moves lead to the present."""

    @classmethod
    def replay(cls, rules: Rules[S], moves: str, *, skip_idle: bool = False) -> "History[S]":
        """Play `moves` from the start. One that changes nothing is an error, unless skipped."""
        by_letter = {move.value: move for move in Move}
        past = Node(rules.start(), None)
        made = []
        for number, letter in enumerate(moves, 1):
            state = rules.play(past.state, by_letter[letter])
            if state is not None:
                past = Node(state, past)
                made.append(letter)
            elif not skip_idle:
                raise InputError(f"move {number:,} ({letter}) is impossible")
        return cls(past, None, "".join(made), len(made))

    @property
    def state(self) -> S:
        return self.past.state

    @property
    def previous(self) -> S | None:
        return self.past.rest.state if self.past.rest else None

    @property
    def moves(self) -> str:
        """The moves that lead to the present."""
        return self.line[: self.cursor]

    @property
    def last_move(self) -> Move | None:
        return Move(self.line[self.cursor - 1]) if self.cursor else None

    def push(self, move: Move, state: S) -> "History[S]":
        return History(Node(state, self.past), None, self.moves + move, self.cursor + 1)

    def seek(self, target: int) -> "History[S]":
        """Walk to the position after `target` moves, or as near to it as the line goes."""
        past, undone, cursor = self.past, self.undone, self.cursor
        while cursor > target and past.rest:
            past, undone, cursor = past.rest, Node(past.state, undone), cursor - 1
        while cursor < target and undone:
            past, undone, cursor = Node(undone.state, past), undone.rest, cursor + 1
        return History(past, undone, self.line, cursor)

    def backward(self) -> Iterator[S]:
        """Yield the present state, then each earlier one."""
        node: Node[S] | None = self.past
        while node:
            yield node.state
            node = node.rest

    def states(self) -> list[S]:
        """Return every state from the start to the present."""
        return list(self.backward())[::-1]
