"""Hints for a puzzle: a known map with no wanderer, where the solver finds a shortest win."""

from functools import lru_cache

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.explorer.ideas import next_idea
from tui_games.maze.explorer.step import Step
from tui_games.maze.level import Level
from tui_games.maze.position import Position
from tui_games.maze.solver import search
from tui_games.maze.turn import Situation, follow

NO_WIN_LEFT = Step(Move.WAIT, "no win is left", hopeless=True)
IDEA_TURNS = 200
"""How far along a win to look for its idea, so that a hint on a huge map stays quick."""


class Guide:
    """Keeps the last win found on a level, so that following it to its end takes one search."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._moves = ""
        self._line: list[Situation] = []
        self._turns: dict[Situation, int] = {}
        self._too_hard = False

    def step(self, state: Position) -> Step | None:
        """Return None if the solver gives up, and from then on, since that takes seconds."""
        if state.situation not in self._turns:
            if self._too_hard:
                return None
            with progress.stage(0, 0.9):
                moves, self._too_hard = search(self._level, 0, state)
            if moves is None:
                return None if self._too_hard else NO_WIN_LEFT
            self._moves, self._line = moves, list(follow(self._level, state.situation, moves))
            self._turns = {now: turn for turn, now in enumerate(self._line)}
        turn = self._turns[state.situation]
        move = Move(self._moves[turn])
        reason = "wait for your moment" if move is Move.WAIT else "on a shortest win"
        return Step(move, reason, idea=next_idea(self._level, self._line[turn:][:IDEA_TURNS]))


@lru_cache(maxsize=1)
def guide_to(level: Level) -> Guide:
    return Guide(level)
