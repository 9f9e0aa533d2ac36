"""An immutable set of cells. Every move makes a new one, so a union must be cheap on any map."""

from collections.abc import Iterable, Iterator

from tui_games.maze.level import Cell

BLOCK = 4096
"""How many cells one bit mask covers. The largest level needs 246 of them."""


class CellSet:
    """Bit masks, by the number of their block. A union shares those that it does not change."""

    __slots__ = ("_blocks",)

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        self._blocks: dict[int, int] = {}
        for cell in cells:
            block, bit = divmod(cell, BLOCK)
            self._blocks[block] = self._blocks.get(block, 0) | 1 << bit

    def __contains__(self, cell: Cell) -> bool:
        return bool(self._blocks.get(cell // BLOCK, 0) >> cell % BLOCK & 1)

    def mask(self, first: Cell, count: int) -> int:
        """Return a bit for each of `count` cells, set if it is here. `first` has the lowest."""
        bits = 0
        for block in reversed(range(first // BLOCK, (first + count) // BLOCK + 1)):
            bits = bits << BLOCK | self._blocks.get(block, 0)
        return bits >> first % BLOCK & (1 << count) - 1

    def bounds(self) -> range:
        """Return a range that has all of its cells, and is not much longer than it need be."""
        first, last = min(self._blocks, default=0), max(self._blocks, default=-1)
        return range(first * BLOCK, (last + 1) * BLOCK)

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
