"""An immutable set of cells that is cheap to keep one of for every move."""

from collections.abc import Iterable, Iterator
from typing import Any

from tui_games.maze.level import Cell

# Three levels of 16 branches, over leaves of 256 bits, cover the largest level.
_TOP, _MIDDLE, _LEAF = 16, 12, 8
_BRANCH_MASK, _BIT_MASK = 15, 255

_Branch = dict[int, Any]


class CellSet:
    """A tree of bit masks. A union copies the few branches that it changes and shares the rest."""

    __slots__ = ("_count", "_root")

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        leaves: dict[int, int] = {}
        for cell in cells:
            first = cell & ~_BIT_MASK
            leaves[first] = leaves.get(first, 0) | 1 << (cell & _BIT_MASK)
        self._count = sum(map(int.bit_count, leaves.values()))
        self._root: _Branch = {}
        for first, bits in leaves.items():
            top = self._root.setdefault(first >> _TOP, {})
            middle = top.setdefault(first >> _MIDDLE & _BRANCH_MASK, {})
            middle[first >> _LEAF & _BRANCH_MASK] = bits

    def __contains__(self, cell: Cell) -> bool:
        top = self._root.get(cell >> _TOP)
        middle = top and top.get(cell >> _MIDDLE & _BRANCH_MASK)
        bits = middle and middle.get(cell >> _LEAF & _BRANCH_MASK)
        return bool(bits and bits >> (cell & _BIT_MASK) & 1)

    def mask(self, first: Cell, count: int) -> int:
        """Return a bit for each of `count` cells, set if it is here. `first` has the lowest."""
        start, bits = first & ~_BIT_MASK, 0
        for cell in range(start, first + count, 1 << _LEAF):
            middle = self._root.get(cell >> _TOP, {}).get(cell >> _MIDDLE & _BRANCH_MASK, {})
            bits |= middle.get(cell >> _LEAF & _BRANCH_MASK, 0) << cell - start
        return bits >> first - start & (1 << count) - 1

    def bounds(self) -> range:
        """Return a range that has all of its cells, and is not much longer than it need be."""
        blocks = [
            top_key << _TOP | middle_key << _MIDDLE
            for top_key, top in self._root.items()
            for middle_key in top
        ]
        return range(min(blocks), max(blocks) + (1 << _MIDDLE)) if blocks else range(0)

    def __iter__(self) -> Iterator[Cell]:
        for top_key, top in sorted(self._root.items()):
            for middle_key, middle in sorted(top.items()):
                for leaf_key, bits in sorted(middle.items()):
                    first = top_key << _TOP | middle_key << _MIDDLE | leaf_key << _LEAF
                    while bits:
                        yield first + (bits & -bits).bit_length() - 1
                        bits &= bits - 1

    def __or__(self, other: "CellSet") -> "CellSet":
        """Return this very set if `other` adds nothing."""
        root, added = _merge(self._root, other._root)
        if not added:
            return self
        union = CellSet()
        union._root, union._count = root, self._count + added
        return union

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellSet) and self._root == other._root

    def __hash__(self) -> int:
        return self._count


def _merge(ours: _Branch, theirs: _Branch) -> tuple[_Branch, int]:
    """Return the union, and how many cells `theirs` adds."""
    changed: _Branch = {}
    added = 0
    for key, extra in theirs.items():
        if type(extra) is int:
            mine = ours.get(key, 0)
            merged, more = mine | extra, (extra & ~mine).bit_count()
        else:
            merged, more = _merge(ours.get(key) or {}, extra)
        if more:
            changed[key] = merged
            added += more
    return ours | changed if added else ours, added
