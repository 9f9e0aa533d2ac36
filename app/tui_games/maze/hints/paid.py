"""Help in a descent. It is paid for in oil, so it comes from the solver, which sees through fog."""

from collections.abc import Iterator

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze.descent import HINT_MOVES, Descent
from tui_games.maze.hints import Step
from tui_games.maze.solver import solve


def paid_hint(run: Descent) -> Step:
    """Return the start of a shortest way to the treasure, or else how far to go back for one."""
    for undos, then in enumerate(_way_back(run)):
        if moves := solve(then.floor.level, then.floor.seed, then.position):
            if undos:
                return Step(Move.WAIT, f"go back {counted(undos, 'move')}", hopeless=True)
            way = tuple(map(Move, moves[:HINT_MOVES]))
            return Step(way[0], "on the shortest way", way=way)
    raise AssertionError("every floor can be won from its start")


def _way_back(run: Descent | None) -> Iterator[Descent]:
    while run:
        yield run
        run = run.before
