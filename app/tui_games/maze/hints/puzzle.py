"""Hints for a puzzle: a plan with a position to aim for, and each step of a shortest win.

A "line" is a list of each situation in a win, one for each move and one for the start. A "stage" is
the next few moves of a line, and an "idea" is the hint that describes a stage. An "achievement" is
something worth naming in a hint, such as trapping a hunter or fetching the key.
"""

from collections.abc import Sequence
from functools import lru_cache

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.hints import Idea, Step
from tui_games.maze.hints.aim import snakes_and_crates
from tui_games.maze.hints.stage import Stage, achievement, describe
from tui_games.maze.level import Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.solver import search
from tui_games.maze.turn import Situation, follow

NO_WIN_LEFT = Step(Move.WAIT, "no win is left", hopeless=True)
IDEA_TURNS = 200
"""How far along a win to look for its idea, so that a hint on a huge map stays quick."""
AIM_MOVES = range(4, 11)
"""How many moves away the position to aim for is, unless the win is nearer."""
AIM_REACH = 25
"""The position to aim for leaves out snakes and crates further than this from the player."""


class Guide:
    """Keeps the last win found on a level, so that following it to its end takes one search."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._moves = ""
        """The moves of the last win found."""
        self._line: list[Situation] = []
        """Each situation of that win."""
        self._turn_of: dict[Situation, int] = {}
        """Where each situation comes in the line."""
        self._solver_gave_up = False

    def step(self, state: Position) -> Step | None:
        """Return the next step of a shortest win, or None if the level is too hard to solve.

        Once the solver has given up it is not asked again, since giving up takes it seconds.
        """
        situation = state.situation
        is_on_known_win = situation in self._turn_of
        if not is_on_known_win and not self._solver_gave_up:
            self._search_from(state)
        if situation not in self._turn_of:  # There is still no known win from here.
            return None if self._solver_gave_up else NO_WIN_LEFT
        turn = self._turn_of[situation]
        move = Move(self._moves[turn])
        reason = "for the right moment" if move is Move.WAIT else "on the shortest way"
        line_ahead = self._line[turn : turn + IDEA_TURNS]
        return Step(move, reason, idea=next_idea(self._level, line_ahead))

    def _search_from(self, state: Position) -> None:
        """Ask the solver for a win from here, and keep it if there is one."""
        with progress.stage(0, 0.9):
            result = search(self._level, 0, state)  # No snake wanders, so any seed will do.
        self._solver_gave_up = result.gave_up
        if result.moves is not None:
            self._moves = result.moves
            self._line = list(follow(self._level, state.situation, result.moves))
            self._turn_of = {situation: turn for turn, situation in enumerate(self._line)}


@lru_cache(maxsize=1)
def guide_to(level: Level) -> Guide:
    """Return the same guide for as long as hints are asked for on the same level."""
    return Guide(level)


def next_idea(level: Level, line: Sequence[Situation]) -> Idea:
    """Return what to aim for next. `line` is each situation of a shortest win, from now on."""
    stage = _stage_to_show(level, line)
    return Idea(
        text=describe(stage),
        moves=stage.moves,
        cell=stage.end.player,
        pieces=_pieces_to_show(stage),
        fetch_key=stage.end.key and not stage.start.key,
    )


def _stage_to_show(level: Level, line: Sequence[Situation]) -> Stage:
    """Choose the next few moves to show: up to the first achievement, or part of the way to it.

    If the achievement is too many moves away, step back from it by a fixed number of moves at a
    time, until the distance is in `AIM_MOVES`. Counting back from the achievement keeps the
    position to aim for the same while the player walks toward it.
    """
    fewest_moves = min(AIM_MOVES)
    most_moves = max(AIM_MOVES)
    moves = max(_moves_to_first_achievement(level, line), fewest_moves)
    while moves > most_moves:
        moves -= len(AIM_MOVES)  # A step back of the range's own length cannot jump over the range.
    moves_to_win = len(line) - 1
    moves = min(moves, moves_to_win)
    present_cell = line[0].player
    while moves < moves_to_win and line[moves].player == present_cell:
        moves += 1  # A position with the player on their present cell would look like no advice.
    return Stage(level, line, moves)


def _moves_to_first_achievement(level: Level, line: Sequence[Situation]) -> int:
    """Count the moves until something worth naming is done, such as trapping a hunter."""
    for moves in range(1, len(line)):
        if achievement(Stage(level, line, moves)) is not None:
            return moves
    return len(line) - 1  # Nothing is achieved, so count all the moves of the line.


def _pieces_to_show(stage: Stage) -> tuple[tuple[Cell, int], ...]:
    """Return the cell and piece of each snake and crate near the player, at the stage's end.

    Return none of them if the stage ends on the treasure, since they no longer matter then.
    """
    level = stage.level
    if stage.end.player == level.treasure:
        return ()
    near_pieces = []
    for cell, piece in sorted(snakes_and_crates(stage.end)):
        if level.distance(cell, stage.start.player) <= AIM_REACH:
            near_pieces.append((cell, piece))
    return tuple(near_pieces)
