"""The rules of the maze."""

from enum import Enum, auto
from typing import NamedTuple

from tui_games.core.fields import Document
from tui_games.core.moves import Move
from tui_games.core.rules import Result, Table
from tui_games.games.maze.cellset import CellSet
from tui_games.games.maze.level import LANTERN, WALL, Cell, Level
from tui_games.games.maze.sight import sight
from tui_games.games.maze.snakes import wander
from tui_games.games.maze.stars import stars

SIGHT = 3
LANTERN_SIGHT = 6
HEARING = 5
"""A snake this near (Manhattan, through walls) is heard."""

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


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


class MazeRules(NamedTuple):
    level: Level
    seed: int
    par: int | None = None
    """The fewest moves that win on this seed, if the solver found a win."""
    origin: str = ""
    """The command-line arguments that give this level."""
    fog: bool = True
    fog_lifted: bool = False
    """True if the fog has ever been off."""

    @property
    def table(self) -> Table:
        return table_for(self.level, fog=not self.fog_lifted)

    def with_fog(self, fog: bool) -> "MazeRules":
        return self._replace(fog=fog, fog_lifted=self.fog_lifted or not fog)

    def start(self) -> Position:
        level, nothing = self.level, CellSet()
        unseen = (None,) * len(level.snakes)
        blind = Position(level.start, level.snakes, 0, nothing, nothing, nothing, unseen, None)
        return self._look(blind, level.start, level.snakes, 0, nothing, None)

    def play(self, state: Position, move: Move) -> Position | None:
        level = self.level
        player = state.player + level.steps[move]
        if state.outcome or level.things[player] == WALL:
            return None
        turn, snakes, taken, outcome = state.turn + 1, state.snakes, state.lanterns_taken, None
        if level.things[player] == LANTERN:
            taken |= CellSet([player])
        strikers = [number for number, snake in enumerate(snakes) if snake - player in level.block]
        if player == level.treasure:
            outcome = Outcome.WON
        elif strikers:
            snakes = (*snakes[: strikers[0]], player, *snakes[strikers[0] + 1 :])
            outcome = Outcome.STRUCK
        else:
            snakes = wander(level, snakes, self.seed, turn)
        return self._look(state, player, snakes, turn, taken, outcome)

    def result(self, state: Position) -> Result | None:
        if not state.won:
            return None
        return Result(state.turn, stars(state.turn, self.par, fog=not self.fog_lifted))

    def setup(self) -> Document:
        return {
            "seed": self.seed,
            "title": self.level.title,
            "origin": self.origin,
            "par": self.par,
            "fog": self.fog,
            "fog_lifted": self.fog_lifted,
            "rows": [row.translate(_DIGITS).decode() for row in self.level.grid],
        }

    def snakes_in_view(self, state: Position) -> list[Cell]:
        return [snake for snake in state.snakes if not self.fog or snake in state.visible]

    def hears_hiss(self, state: Position) -> bool:
        return self.fog and any(
            self.level.distance(snake, state.player) <= HEARING and snake not in state.visible
            for snake in state.snakes
        )

    def _look(
        self,
        before: Position,
        player: Cell,
        snakes: tuple[Cell, ...],
        turn: int,
        taken: CellSet,
        outcome: Outcome | None,
    ) -> Position:
        """Complete a position with what the player now sees and remembers."""
        reach = LANTERN_SIGHT if taken else SIGHT
        visible = sight(self.level, player, reach)
        sightings = before.sightings
        for number, snake in enumerate(snakes):
            if self.level.distance(snake, player) > reach:
                continue
            # The game is fair only if no strike comes unseen, even from round a corner.
            if snake not in visible and self._threatens(snake, player):
                visible |= CellSet([snake])
            if snake in visible:
                sightings = (*sightings[:number], Sighting(snake, turn), *sightings[number + 1 :])
        seen = before.seen | visible
        return Position(player, snakes, turn, taken, visible, seen, sightings, outcome)

    def _threatens(self, snake: Cell, player: Cell) -> bool:
        level = self.level
        return any(
            level.things[player + step] != WALL and snake - player - step in level.block
            for step in level.steps.values()
        )


def table_for(level: Level, fog: bool) -> Table:
    if fog:
        return Table(level.digest, level.title, fewest_wins=True)
    return Table(f"{level.digest}-no-fog", f"{level.title} (no fog)", fewest_wins=True)
