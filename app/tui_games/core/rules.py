"""What a game's rules must provide for history, saving and records to work."""

from typing import NamedTuple, Protocol, TypeVar

from tui_games.core.fields import Document
from tui_games.core.moves import Move


class State(Protocol):
    """One immutable position. It holds everything that undo should restore."""

    @property
    def won(self) -> bool: ...

    @property
    def over(self) -> bool: ...


S = TypeVar("S", bound=State)


class Table(NamedTuple):
    """A high-score table. Games that can fairly be compared share one."""

    key: str
    """Letters, digits and hyphens: it names a file."""
    title: str
    fewest_wins: bool = False

    def rank(self, value: int) -> int:
        """A sort key that puts better results first."""
        return value if self.fewest_wins else -value


class Result(NamedTuple):
    value: int
    """What the table ranks: points, or moves."""
    badge: int
    """A coarser achievement, where more is better: the top tile, or stars."""


class Rules(Protocol[S]):
    """Pure functions over states, bound to one setup: a seed, and a size or a level."""

    @property
    def seed(self) -> int: ...

    @property
    def table(self) -> Table: ...

    def start(self) -> S: ...

    def play(self, state: S, move: Move) -> S | None:
        """Return the next state, or None if the move changes nothing."""

    def result(self, state: S) -> Result | None:
        """Return what this position would enter in the table, if anything."""

    def setup(self) -> Document:
        """Return the JSON from which these rules can be made again."""
