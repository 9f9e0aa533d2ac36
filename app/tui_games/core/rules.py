"""What a game's rules must provide for history and records to work."""

from typing import NamedTuple, Protocol, TypeVar

from tui_games.core.moves import Move


class State(Protocol):
    """One immutable position. It holds everything that undo should restore."""

    @property
    def won(self) -> bool: ...

    @property
    def over(self) -> bool: ...


S = TypeVar("S", bound=State)


class Result(NamedTuple):
    value: int
    """Points, moves, or floors cleared."""
    badge: int
    """A second achievement, where more is better: the top tile, stars, or oil."""
    par: int | None = None
    """The length of a maze's shortest way, if it is known."""


class Leaderboard(NamedTuple):
    """A table of records. Games that can fairly be compared share one."""

    key: str
    """The leaderboard's name in letters, digits and hyphens, so that it can be a file's name."""
    title: str
    fewest_wins: bool = False
    """True if the best result has the fewest moves for its par, and not the highest value."""

    def rank(self, result: Result) -> tuple[bool, float, int]:
        """Return a sort key that puts better results first.

        The key has three parts: whether the result lacks a par that it needs, which puts it last;
        the result itself; and a number that breaks ties.
        """
        if not self.fewest_wins:
            return False, -result.value, -result.badge  # Negated, so the highest come first.
        moves = result.value
        if not result.par:
            return True, moves, 0
        return False, moves / result.par, 0


class Rules(Protocol[S]):
    """Pure functions over states, bound to one setup: a seed, and a size or a level."""

    @property
    def name(self) -> str:
        """The game's command, and its folder in the store."""

    @property
    def seed(self) -> int: ...

    @property
    def leaderboard(self) -> Leaderboard: ...

    @property
    def charges_for_aid(self) -> bool:
        """True if undos and hints have a price, as they do in the descent.

        `play` then accepts an `Aid` as well as a move, and that is the only way to undo.
        """

    def start(self) -> S: ...

    def play(self, state: S, move: Move) -> S | None:
        """Return the next state, or None if the move changes nothing."""

    def legal_moves(self, state: S) -> tuple[Move, ...]:
        """Return the moves for which `play` gives a state."""

    def result(self, state: S) -> Result | None:
        """Return what this position would enter on the leaderboard, if anything."""

    def draw(self, state: S) -> str:
        """Return the position as plain text."""
