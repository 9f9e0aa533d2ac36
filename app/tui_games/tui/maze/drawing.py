"""The changes that the editor can make to a draft."""

from collections.abc import Iterable, Iterator

from tui_games.maze.level import FLOOR, PLAYER, TREASURE
from tui_games.maze.levels.draft import Draft
from tui_games.tui.maze.scene import Place


def painted(draft: Draft, places: Iterable[Place], piece: int) -> Draft:
    """There is only one player and one treasure, so painting either moves it."""
    grid = list(draft.grid)
    for row, column in places:
        if piece in (PLAYER, TREASURE):
            grid = [line.replace(bytes([piece]), bytes([FLOOR])) for line in grid]
        grid[row] = grid[row][:column] + bytes([piece]) + grid[row][column + 1 :]
    return draft._replace(grid=tuple(grid))


def resized(draft: Draft, rows: int, columns: int) -> Draft:
    """Rows and columns are added, or taken away, at the bottom and on the right."""
    lines = [*draft.grid, *[b""] * rows][:rows]
    return draft._replace(
        grid=tuple(line[:columns].ljust(columns, bytes([FLOOR])) for line in lines)
    )


def line_between(start: Place, end: Place) -> Iterator[Place]:
    """A quick drag skips cells, which this fills in."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(1, steps + 1):
        row, column = (
            one + round((other - one) * step / steps) for one, other in zip(start, end, strict=True)
        )
        yield row, column
