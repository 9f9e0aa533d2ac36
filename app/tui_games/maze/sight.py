"""What can be seen from a cell, by symmetric shadowcasting. Only walls block the view.

A snake that could strike after the player's next step is always in sight, even round a corner.
"""

from functools import lru_cache

from tui_games.maze.cellset import CellSet
from tui_games.maze.level import WALL, Cell, Level


@lru_cache(maxsize=2048)
def sight(level: Level, origin: Cell, reach: int) -> CellSet:
    """Return the cells within `reach` steps (Manhattan) that no wall hides, walls included."""
    found = [origin]
    stride = level.stride
    for ahead, across in ((-stride, 1), (stride, 1), (-1, stride), (1, stride)):
        _scan(level.cells, origin, ahead, across, reach, found)
    return CellSet(found)


def _scan(
    cells: bytes, origin: Cell, ahead: int, across: int, reach: int, found: list[Cell]
) -> None:
    """Sweep one quarter of the view, a row at a time, narrowing the light at each wall."""
    # A wedge of light is a depth and two slopes. Slopes are fractions (rise, run) because
    # rounding at a wall's corner would let one cell see another that cannot see it back.
    wedges = [(1, -1, 1, 1, 1)]
    while wedges:
        depth, low_rise, low_run, high_rise, high_run = wedges.pop()
        first = (2 * depth * low_rise + low_run) // (2 * low_run)
        last = -((high_run - 2 * depth * high_rise) // (2 * high_run))
        spare = reach - depth
        lit = False
        for offset in range(max(first, -spare), min(last, spare) + 1):
            cell = origin + depth * ahead + offset * across
            if cells[cell] == WALL:
                found.append(cell)
                if lit and spare:
                    wedges.append((depth + 1, low_rise, low_run, 2 * offset - 1, 2 * depth))
                low_rise, low_run, lit = 2 * offset + 1, 2 * depth, False
                continue
            # Floor is seen only if its centre is in the light: that is what makes it symmetric.
            if offset * low_run >= depth * low_rise and offset * high_run <= depth * high_rise:
                found.append(cell)
            lit = True
        if lit and spare:
            wedges.append((depth + 1, low_rise, low_run, high_rise, high_run))
