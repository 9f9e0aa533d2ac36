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

    __slots__ = ("_root",)

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        leaves: dict[int, int] = {}
        for cell in cells:
            first = cell & ~_BIT_MASK
            leaves[first] = leaves.get(first, 0) | 1 << (cell & _BIT_MASK)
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

    def __iter__(self) -> Iterator[Cell]:
        for top_key, top in sorted(self._root.items()):
            for middle_key, middle in sorted(top.items()):
                for leaf_key, bits in sorted(middle.items()):
                    first = top_key << _TOP | middle_key << _MIDDLE | leaf_key << _LEAF
                    while bits:
                        yield first + (bits & -bits).bit_length() - 1
                        bits &= bits - 1

    def __or__(self, other: "CellSet") -> "CellSet":
        root = _merge(self._root, other._root)
        if root is self._root:
            return self
        union = CellSet()
        union._root = root
        return union

    def __bool__(self) -> bool:
        return bool(self._root)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellSet) and self._root == other._root


def _merge(ours: _Branch, theirs: _Branch) -> _Branch:
    """Return `ours` itself if `theirs` adds nothing."""
    changed = {}
    for key, extra in theirs.items():
        mine = ours.get(key)
        if mine is None:
            changed[key] = extra
        elif type(mine) is int:
            if extra & ~mine:
                changed[key] = mine | extra
        elif (merged := _merge(mine, extra)) is not mine:
            changed[key] = merged
    return ours | changed if changed else ours
