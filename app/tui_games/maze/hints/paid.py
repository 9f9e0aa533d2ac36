"""Help in a descent. It is paid for in oil, so it comes from the solver, which sees through fog."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze.descent import HINT_MOVES, Descent
from tui_games.maze.hints import Step
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import search

STUCK = "The crate can no longer reach the plate."


def paid_hint(run: Descent) -> Step:
    """Return the start of a shortest way to the treasure, or else how far to go back for one."""
    for undos, then in enumerate(_way_back(run)):
        if moves := _shortest_win(then.floor, then.position):
            if undos:
                return Step(Move.WAIT, f"go back {counted(undos, 'move')}", hopeless=True)
            way = tuple(map(Move, moves[:HINT_MOVES]))
            return Step(way[0], "on the shortest way", way=way)
    raise AssertionError("every floor can be won from its start")


def is_crate_stuck(run: Descent) -> bool:
    """True if the last push left no way to win."""
    if run.position.crates == run.floor.level.crates:
        return False
    *_, pushed = takewhile(lambda then: then.position.crates == run.position.crates, _way_back(run))
    return _shortest_win(pushed.floor, pushed.position) is None


def _way_back(run: Descent | None) -> Iterator[Descent]:
    while run:
        yield run
        run = run.before


@lru_cache(maxsize=64)
def _shortest_win(floor: MazeRules, position: Position) -> str | None:
    return search(floor.level, floor.seed, position).moves
