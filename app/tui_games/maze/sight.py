"""What can be seen from a cell, and the set that holds all that has been seen.

Only walls block the view. A snake that could bite after the player's next step is always in
sight, even round a corner.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tui_games.maze.level import WALL, Cell, Level

BLOCK = 4096
"""How many cells one bit mask covers. The largest level needs 246 of them."""


class CellSet:
    """An immutable set of cells, kept as a bit mask for each block of the map.

    Every move makes a new one, so a union shares the masks that it does not change.
    """

    __slots__ = ("_blocks",)

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        self._blocks: dict[int, int] = {}
        for cell in cells:
            block, bit = divmod(cell, BLOCK)
            self._blocks[block] = self._blocks.get(block, 0) | 1 << bit

    def __contains__(self, cell: Cell) -> bool:
        return bool(self._blocks.get(cell // BLOCK, 0) >> cell % BLOCK & 1)

    def __iter__(self) -> Iterator[Cell]:
        for block, bits in sorted(self._blocks.items()):
            while bits:
                lowest = bits & -bits
                yield block * BLOCK + lowest.bit_length() - 1
                bits ^= lowest

    def __or__(self, other: "CellSet") -> "CellSet":
        """Return this very set if `other` adds nothing."""
        changed = {}
        for block, bits in other._blocks.items():
            ours = self._blocks.get(block, 0)
            if bits & ~ours:
                changed[block] = ours | bits
        if not changed:
            return self
        union = CellSet()
        union._blocks = self._blocks | changed
        return union

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self._blocks.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellSet) and self._blocks == other._blocks

    def __hash__(self) -> int:
        return len(self)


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
    """Sweep a quarter of the view by symmetric shadowcasting: each wall narrows the light."""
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
