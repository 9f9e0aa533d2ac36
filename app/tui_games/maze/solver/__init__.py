"""The exact shortest win, for someone who knows the map and every step the snakes will take."""

from bisect import bisect_left
from itertools import count

from tui_games.core import progress
from tui_games.maze.level import HUNTER, Level
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeGame
from tui_games.maze.solver.effort import MAX_EFFORT, UNWINNABLE, Effort, Search
from tui_games.maze.solver.flood import search_cells
from tui_games.maze.solver.states import search_states
from tui_games.maze.turn import Situation, opening

__all__ = ["MAX_EFFORT", "Effort", "Search", "last_winnable_turn", "search", "search_from", "solve"]


def search(
    level: Level, seed: int, state: Position | None = None, effort: Effort | None = None
) -> Search:
    """Look for the shortest win from `state`, or from the start."""
    if state is None:
        return search_from(level, seed, opening(level), 0, effort)
    if state.over:
        return Search("", gave_up=False) if state.won else UNWINNABLE
    return search_from(level, seed, state.situation, state.turn, effort)


def search_from(
    level: Level, seed: int, start: Situation, turn: int, effort: Effort | None = None
) -> Search:
    """Search from a situation that is neither won nor lost, `turn` turns into a run."""
    reacts_to_player = HUNTER in start.pieces or level.has_crates_or_plates
    method = search_states if reacts_to_player else search_cells
    return method(level, seed, start, turn, effort or Effort())


def solve(level: Level, seed: int, state: Position | None = None) -> str | None:
    """Return the shortest moves that win from `state` or the start, or None if none is found."""
    return search(level, seed, state).moves


def last_winnable_turn(game: MazeGame) -> int | None:
    """Return the last turn of a run, up to the present, from which a win is found."""
    turns = range(game.history.cursor + 1)
    searches, most = count(), len(turns).bit_length()

    def is_lost(turn: int) -> bool:
        done = next(searches)
        progress.report(done / most)
        with progress.stage(done / most, (done + 1) / most):
            return solve(game.rules.level, game.rules.seed, game.at(turn).state) is None

    # Once a run cannot be won it stays that way, so the turning point can be bisected.
    first_lost = bisect_left(turns, True, key=is_lost)
    return first_lost - 1 if first_lost else None
