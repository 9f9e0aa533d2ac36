"""Hints where nothing is left to chance or to find: each is a step of a shortest win."""

from functools import lru_cache

from tui_games.core import progress
from tui_games.core.history import walk
from tui_games.core.moves import Move
from tui_games.maze.explorer.step import Step
from tui_games.maze.level import Level
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import search
from tui_games.maze.turn import Situation


class Guide:
    """Keeps the last win found on a level, so that following it to its end takes one search."""

    def __init__(self, level: Level) -> None:
        self._rules = MazeRules(level, seed=0)
        self._moves: dict[Situation, Move] = {}
        self._too_hard = False

    def step(self, state: Position) -> Step | None:
        """Return None if the solver gives up, and from then on, since that takes seconds."""
        if move := self._moves.get(state.situation):
            return Step(move, "wait for your moment" if move is Move.WAIT else "on a shortest win")
        if self._too_hard:
            return None
        with progress.stage(0, 0.9):
            moves, self._too_hard = search(self._rules.level, self._rules.seed, state)
        if moves is None:
            return None if self._too_hard else Step(Move.WAIT, "no win is left: undo", True)
        line = {}
        for position, letter in zip(walk(self._rules, state, moves), moves, strict=False):
            progress.report(0.9)
            line[position.situation] = Move(letter)
        self._moves = line
        return self.step(state)


@lru_cache(maxsize=1)
def guide_to(level: Level) -> Guide:
    return Guide(level)
