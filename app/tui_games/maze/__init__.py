"""The fog-of-war maze.

These functions import the level readers and the explorer when first called, to keep imports quick.
"""

import os

from tui_games.core.chance import seed_or_fresh
from tui_games.core.game import SET_UP, Game
from tui_games.maze.descent import Descent, DescentGame, DescentRules, on_floor, paid_hint
from tui_games.maze.grades import parse_grade
from tui_games.maze.hints import Idea, Step
from tui_games.maze.rules import MazeGame
from tui_games.maze.solver import search

__all__ = ["Idea", "MazeGame", "Step", "hint", "new_descent", "new_game", "new_puzzle", "solve"]


def new_game(
    level: str | os.PathLike[str] = "first-steps", seed: int | None = None, fog: bool = True
) -> MazeGame:
    """Start a run on a bundled level, a file, a pack or a level code."""
    from tui_games.maze.setup import named_rules, with_par

    rules = named_rules(os.fspath(level), seed)
    rules = with_par(rules)
    return Game.begin(rules.with_fog(fog), unranked=SET_UP)


def new_puzzle(grade: str, seed: int | None = None) -> MazeGame:
    """Start a generated, lit puzzle: "easy", "medium", "hard" or "expert"."""
    from tui_games.maze.setup import puzzle_rules

    rules = puzzle_rules(parse_grade(grade), seed_or_fresh(seed))
    return Game.begin(rules, unranked=SET_UP)


def new_descent(seed: int | None = None) -> DescentGame:
    """Start a descent. `state` has its `oil`, the `number` of its floor, and the `position`."""
    rules = DescentRules(seed_or_fresh(seed))
    return Game.begin(rules, unranked=SET_UP)


def solve(game: MazeGame | DescentGame) -> str | None:
    """Return the shortest win from here, or None if none is found."""
    floor = on_floor(game)
    return search(floor.rules.level, floor.rules.seed, floor.state).moves


def hint(game: MazeGame | DescentGame) -> Step | None:
    """Suggest a step, using only what the player has seen. Return None if the game is over.

    In a descent, the step is instead the start of the shortest way to win, even through the fog.
    """
    from tui_games.maze.hints.explorer import suggest

    floor = on_floor(game)
    if game.over or floor.over:
        return None
    if isinstance(game.state, Descent):
        return paid_hint(game.state)
    return suggest(floor.rules, floor.state)
