"""The fog-of-war maze."""

import os

from tui_games.core.game import SET_UP, Game
from tui_games.maze import solver
from tui_games.maze.explorer.step import Step
from tui_games.maze.levels.campaign import FIRST_LEVEL
from tui_games.maze.rules import MazeGame
from tui_games.maze.setup import named_rules

__all__ = ["MazeGame", "Step", "hint", "new_game", "solve"]


def new_game(
    level: str | os.PathLike[str] = FIRST_LEVEL, seed: int | None = None, fog: bool = True
) -> MazeGame:
    """Start a run on a bundled level, a file or a level code."""
    return Game.begin(named_rules(os.fspath(level), seed).with_fog(fog), unranked=SET_UP)


def solve(game: MazeGame) -> str | None:
    """Return the shortest win from here, or None if none is found."""
    return solver.solve(game.rules.level, game.rules.seed, game.state)


def hint(game: MazeGame) -> Step | None:
    """Suggest a step from what the player has seen. None once the run is over."""
    from tui_games.maze.explorer.planner import suggest  # Most launches ask for no hint.

    return suggest(game.rules, game.state)
