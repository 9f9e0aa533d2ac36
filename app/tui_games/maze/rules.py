"""The rules of the maze."""

from typing import NamedTuple

from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.maze.cellset import CellSet
from tui_games.maze.level import LANTERN, WALL, Cell, Level
from tui_games.maze.position import Outcome, Position, Sighting
from tui_games.maze.sight import sight
from tui_games.maze.snakes import wander
from tui_games.maze.stars import moves_for, stars
from tui_games.maze.view import View

NAME = "maze"
SIGHT = 3
LANTERN_SIGHT = 6
HEARING = 5
"""A snake this near (Manhattan, through walls) is heard."""


class MazeRules(NamedTuple):
    level: Level
    seed: int
    par: int | None = None
    """The fewest moves that win on this seed, if the solver found a win."""
    origin: str = ""
    """The command-line arguments that give this level."""
    fog: bool = True
    fog_lifted: bool = False
    """True if the whole map has ever been shown."""

    @property
    def name(self) -> str:
        return NAME

    @property
    def generated(self) -> bool:
        return self.origin.startswith("--random")

    @property
    def leaderboard(self) -> Leaderboard:
        return leaderboard_for(self.level, fog=not self.fog_lifted, generated=self.generated)

    def after_showing(self, state: Position) -> "MazeRules":
        """A win shows the whole map."""
        return self._replace(fog_lifted=True) if state.won else self

    def draw(self, state: Position) -> str:
        return View(self.level, state, clear=not self.fog).as_text()

    def moves_for(self, stars: int) -> int | None:
        """Return the most moves that earn two stars, or three. None if there is no par."""
        return moves_for(stars, self.par, fog=not self.fog_lifted) if self.par else None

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
        if state.outcome or level.cells[player] == WALL:
            return None
        turn, snakes, taken, outcome = state.turn + 1, state.snakes, state.lanterns_taken, None
        if level.cells[player] == LANTERN:
            taken |= CellSet([player])
        strikers = [
            number for number, snake in enumerate(snakes) if snake - player in level.neighbourhood
        ]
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
        return Result(state.turn, stars(state.turn, self.par, fog=not self.fog_lifted), self.par)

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
            level.cells[player + step] != WALL and snake - player - step in level.neighbourhood
            for step in level.steps.values()
        )


MazeGame = Game[MazeRules, Position]


def leaderboard_for(level: Level, fog: bool, *, generated: bool = False) -> Leaderboard:
    """Each map has its own, except that generated mazes share one for each size."""
    key, title = level.digest, level.title
    if generated:
        key, title = f"random-{level.rows}x{level.columns}", f"Random {level.rows}×{level.columns}"
    if fog:
        return Leaderboard(key, title, fewest_wins=True)
    return Leaderboard(f"{key}-no-fog", f"{title} (no fog)", fewest_wins=True)
