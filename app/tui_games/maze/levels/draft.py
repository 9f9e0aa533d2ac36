"""A map that is being drawn, and so may not be playable yet."""

from typing import NamedTuple, Self

from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.maze.level import DOOR, KEY, MAX_TIP_LENGTH, MAX_TITLE_LENGTH, TREASURE, Level
from tui_games.maze.routes import NO_ROUTE, shortest_route, steps_left


class NoRouteError(InputError):
    """The treasure is cut off from the player."""


class Draft(NamedTuple):
    grid: tuple[bytes, ...]
    title: str = ""
    tip: str = ""
    seed: int | None = None
    known: bool = False
    numeric: bool = False
    """True if it was written in numbers, and should be again if its pieces allow."""
    lit: bool = False

    @classmethod
    def of(cls, level: Level) -> Self:
        return cls(level.grid, level.title, level.tip, level.seed, level.known, lit=level.lit)

    @property
    def classic(self) -> bool:
        """True if the numeric format has a digit for each of its pieces."""
        return max(map(max, self.grid)) <= TREASURE

    def level(self) -> Level:
        """Return the level, or raise an `InputError` that says in a few words what is wrong."""
        title = printable(self.title).strip()[:MAX_TITLE_LENGTH]
        tip = printable(self.tip).strip()[:MAX_TIP_LENGTH]
        level = Level(self.grid, title, tip, self.seed, self.known, self.lit)
        if shortest_route(level) is None:
            raise NoRouteError(f"there is no route to the treasure: {_obstacle(level)}")
        return level


def _obstacle(level: Level) -> str:
    if DOOR not in level.cells or steps_left(level)[True][level.start] == NO_ROUTE:
        return "walls cut it off from the player"
    if KEY in level.cells:
        return "no key (k) can be reached"
    return "a door (D) needs a key (k)"
