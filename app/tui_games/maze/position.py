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
    """Where everything is after a turn, and what the player has seen and picked up so far."""

    player: Cell
    snakes: tuple[Cell, ...]
    pieces: bytes
    """The kind of each snake in `snakes`. For a patroller, it also says which way it faces."""
    turn: int
    lantern: bool
    """True if the player has a lantern."""
    key: bool
    """True if the player has a key."""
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
    """For each snake, when and where it was last seen with the fog on, or None if it never was."""

    @property
    def situation(self) -> Situation:
        return Situation(self.player, self.snakes, self.pieces, self.key, self.crates)

    @property
    def over(self) -> bool:
        return self.won or self.bite is not None

    def shows(self, snake_index: int) -> bool:
        """True if the player can see this snake now, which means that it was sighted on this turn.

        `MazeRules._after_looking` decides which snakes are sighted, and records the sightings.
        """
        sighting = self.sightings[snake_index]
        return sighting is not None and sighting.turn == self.turn
