"""What can be seen from a cell, and the set that holds all that has been seen.

Only walls block the view. A snake that could bite after the player's next step is always in sight,
even round a corner.

A cell is an index into the flat map, so a step in any direction adds a fixed number to it.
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
        """A mask for each block that has cells in the set. Bit N stands for the block's cell N."""
        for cell in cells:
            block, bit = divmod(cell, BLOCK)
            mask = self._blocks.get(block, 0)
            self._blocks[block] = mask | (1 << bit)

    def __contains__(self, cell: Cell) -> bool:
        mask = self._blocks.get(cell // BLOCK, 0)
        return (mask >> (cell % BLOCK)) & 1 == 1  # Shift the cell's bit to the end, and test it.

    def __iter__(self) -> Iterator[Cell]:
        """Yield the cells in reading order."""
        for block, mask in sorted(self._blocks.items()):
            first_cell = block * BLOCK
            while mask:
                lowest_bit = mask & -mask  # This clears all but the lowest bit that is set.
                yield first_cell + lowest_bit.bit_length() - 1
                mask ^= lowest_bit

    def __or__(self, other: "CellSet") -> "CellSet":
        """Return the union of two sets. It is this very object if `other` adds nothing."""
        changed_blocks = {}
        for block, their_mask in other._blocks.items():
            our_mask = self._blocks.get(block, 0)
            both = our_mask | their_mask
            if both != our_mask:
                changed_blocks[block] = both
        if not changed_blocks:
            return self
        union = CellSet()
        union._blocks = self._blocks | changed_blocks
        return union

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self._blocks.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellSet) and self._blocks == other._blocks

    def __hash__(self) -> int:
        return len(self)


@lru_cache(maxsize=2048)
def sight(level: Level, origin: Cell, reach: int) -> CellSet:
    """Return the cells in sight of `origin`, walls included, up to `reach` away (Manhattan)."""
    cells = level.cells
    row = level.stride  # Adding this to a cell gives the cell below.
    above = _quarter_in_sight(cells, origin, reach, ahead=-row, across=1)
    below = _quarter_in_sight(cells, origin, reach, ahead=row, across=1)
    left = _quarter_in_sight(cells, origin, reach, ahead=-1, across=row)
    right = _quarter_in_sight(cells, origin, reach, ahead=1, across=row)
    return CellSet([origin, *above, *below, *left, *right])


_Wedge = tuple[int, int, int, int, int]
"""A wedge of light, where it meets a line of cells. It is a bare tuple for the sake of speed.

Its parts are the line's depth (its steps ahead of the viewer), and then the slopes of the wedge's
low edge and its high edge. Each slope is a fraction: a rise across the view, over a run ahead.
A float would round at a wall's corner, and let one cell see another that cannot see it back.
"""
_WHOLE_QUARTER: _Wedge = (1, -1, 1, 1, 1)
"""The line next to the viewer, lit from one diagonal (a slope of -1/1) to the other (1/1)."""


def _quarter_in_sight(
    cells: bytes, origin: Cell, reach: int, ahead: int, across: int
) -> list[Cell]:
    """Return the cells seen in one of the four directions, by symmetric shadowcasting.

    Light spreads from `origin` in a wedge, one line of cells at a time. A wall narrows the wedge,
    or splits it in two. `ahead` is what a step away from the viewer adds to a cell, and `across` is
    what a step along a line adds.

    A cell's `depth` is its steps ahead of the viewer, and its `offset` is its steps from the middle
    of its line. A wedge has a low edge and a high edge, on the sides of the lower and the higher
    offsets. Each edge's slope, offset over depth, is kept exact as the fraction `rise / run`.
    """
    seen = []
    wedges = [_WHOLE_QUARTER]
    while wedges:
        depth, low_rise, low_run, high_rise, high_run = wedges.pop()
        # Each edge meets this line at the offset depth * rise / run. Round to the nearest whole
        # offset, in integers. An exact half is rounded toward the inside of the wedge.
        first = (2 * depth * low_rise + low_run) // (2 * low_run)
        last = -((high_run - 2 * depth * high_rise) // (2 * high_run))
        reach_left = reach - depth
        middle = origin + depth * ahead
        is_after_floor = False
        for offset in range(max(first, -reach_left), min(last, reach_left) + 1):
            cell = middle + offset * across
            if cells[cell] == WALL:
                seen.append(cell)
                # The wall's two sides lie at the slopes (2 * offset ± 1) / (2 * depth).
                if is_after_floor and reach_left:  # Light goes on past the wall's low side.
                    wedges.append((depth + 1, low_rise, low_run, 2 * offset - 1, 2 * depth))
                low_rise = 2 * offset + 1  # The rest of the wedge starts at the wall's high side.
                low_run = 2 * depth
                is_after_floor = False
                continue
            # Floor is seen only if its centre, at the slope offset / depth, is between the edges.
            if offset * low_run >= depth * low_rise and offset * high_run <= depth * high_rise:
                seen.append(cell)
            is_after_floor = True
        if is_after_floor and reach_left:  # The line ends in floor, so light goes on past it.
            wedges.append((depth + 1, low_rise, low_run, high_rise, high_run))
    return seen
