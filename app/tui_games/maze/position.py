"""One moment of a run."""

from typing import NamedTuple

from tui_games.maze.level import Cell
from tui_games.maze.sight import CellSet
from tui_games.maze.turn import Situation


class Sighting(NamedTuple):
    """Where and when a snake was seen, and what it was."""

    cell: Cell
    turn: int
    piece: int


class Bite(NamedTuple):
    origin: Cell
    """Where the snake that bit came from."""
    piece: int


class Position(NamedTuple):
    """A `Situation`, and what the player has seen and picked up on the way to it."""

    player: Cell
    snakes: tuple[Cell, ...]
    pieces: bytes
    """What each snake is. A patroller's number changes as it turns about."""
    turn: int
    lantern: bool
    key: bool
    crates: tuple[Cell, ...]
    taken: CellSet
    """Where lanterns and keys have been picked up."""
    won: bool
    bite: Bite | None
    visible: CellSet
    """What is in sight with the fog on."""
    seen: CellSet
    last_find: int
    """The last turn on which new ground was seen or something was picked up."""
    sightings: tuple[Sighting | None, ...]
    """Where each snake was last shown with the fog on."""

    @property
    def situation(self) -> Situation:
        return Situation(self.player, self.snakes, self.pieces, self.key, self.crates)

    @property
    def over(self) -> bool:
        return self.won or self.bite is not None

    def shows(self, number: int) -> bool:
        """True if `snakes[number]` shows through the fog: it is in sight, or an awake hunter."""
        sighting = self.sightings[number]
        return sighting is not None and sighting.turn == self.turn
