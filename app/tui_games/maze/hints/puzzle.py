"""Hints for a puzzle: a plan with a position to aim for, and each step of a shortest win."""

from collections.abc import Sequence
from functools import lru_cache

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.hints import Idea, Step
from tui_games.maze.hints.stage import Stage, achievement, describe
from tui_games.maze.level import CRATE, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.solver import search
from tui_games.maze.turn import Situation, follow

NO_WIN_LEFT = Step(Move.WAIT, "no win is left", hopeless=True)
IDEA_TURNS = 200
"""How far along a win to look for its idea, so that a hint on a huge map stays quick."""
AIM_MOVES = range(4, 11)
"""How many moves away the position to aim for is, unless the win is nearer."""
AIM_REACH = 25
"""Snakes and crates further than this from the player are left out of it, on a large map."""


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
        reason = "for the right moment" if move is Move.WAIT else "on the shortest way"
        return Step(move, reason, idea=next_idea(self._level, self._line[turn:][:IDEA_TURNS]))


@lru_cache(maxsize=1)
def guide_to(level: Level) -> Guide:
    return Guide(level)


def next_idea(level: Level, line: Sequence[Situation]) -> Idea:
    """`line` is every situation of a shortest win, starting with the present one."""
    stage = _stage_to_show(level, line)
    end = stage.end
    fetch_key = end.key and not stage.start.key
    return Idea(describe(stage), stage.moves, end.player, _pieces_to_show(stage), fetch_key)


def _stage_to_show(level: Level, line: Sequence[Situation]) -> Stage:
    """End the stage where the plan's next step is complete or, if that is far off, on the way.

    Counting back from that turn keeps the position the same while the player walks toward it.
    """
    last = len(line) - 1
    goal = _first_achievement(level, line)
    beyond_the_least = max(goal - AIM_MOVES.start, 0)
    moves = min(AIM_MOVES[beyond_the_least % len(AIM_MOVES)], last)
    while moves < last and line[moves].player == line[0].player:
        moves += 1  # A position with the player on their present cell would look like no advice.
    return Stage(level, line, moves)


def _first_achievement(level: Level, line: Sequence[Situation]) -> int:
    for moves in range(1, len(line)):
        if achievement(Stage(level, line, moves)):
            return moves
    return len(line) - 1


def _pieces_to_show(stage: Stage) -> tuple[tuple[Cell, int], ...]:
    level = stage.level
    end = stage.end
    if end.player == level.treasure:
        return ()
    pieces = set(zip(end.snakes, end.pieces, strict=True))
    pieces.update((crate, CRATE) for crate in end.crates)
    player = stage.start.player
    near = [(cell, piece) for cell, piece in pieces if level.distance(cell, player) <= AIM_REACH]
    return tuple(sorted(near))
