"""One moment of a run."""

from enum import Enum, auto
from typing import NamedTuple

from tui_games.maze.cellset import CellSet
from tui_games.maze.level import Cell


class Outcome(Enum):
    WON = auto()
    STRUCK = auto()


class Sighting(NamedTuple):
    cell: Cell
    turn: int


class Position(NamedTuple):
    player: Cell
    snakes: tuple[Cell, ...]
    turn: int
    lanterns_taken: CellSet
    visible: CellSet
    """What is in sight with the fog on."""
    seen: CellSet
    sightings: tuple[Sighting | None, ...]
    """Where each snake was last in sight."""
    outcome: Outcome | None

    @property
    def lantern(self) -> bool:
        return bool(self.lanterns_taken)

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def over(self) -> bool:
        return self.outcome is not None
