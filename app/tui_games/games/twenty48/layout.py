"""How large to draw a 2048 board, and how to write a number on a tile of that size."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tui_games.ui.digits import LARGE_DIGIT, large_digits


class Layout(NamedTuple):
    width: int
    height: int
    gap_x: int
    gap_y: int

    def board_size(self, size: int) -> Size:
        return Size(
            size * (self.width + self.gap_x) + self.gap_x,
            size * (self.height + self.gap_y) + self.gap_y,
        )

    def corner(self, row: float, column: float) -> tuple[int, int]:
        """Return x and y within the board of a tile, which may be between cells."""
        return (
            self.gap_x + round(column * (self.width + self.gap_x)),
            self.gap_y + round(row * (self.height + self.gap_y)),
        )


# Largest first. Six columns hold 131072.
_FOR_PLAY = (
    Layout(24, 11, 2, 1),
    Layout(20, 9, 2, 1),
    Layout(15, 7, 2, 1),
    Layout(12, 5, 2, 1),
    Layout(7, 3, 2, 1),
    Layout(7, 3, 1, 0),
    Layout(6, 2, 1, 0),
    Layout(6, 1, 1, 1),
    Layout(6, 1, 1, 0),
)
_FOR_PREVIEW = (Layout(4, 1, 1, 0), Layout(3, 1, 1, 0))


@lru_cache(maxsize=32)
def layout_for(size: int, room: Size, *, ruled: bool, preview: bool) -> Layout:
    """Return the largest layout that fits, or else the smallest."""
    layouts = [*_FOR_PLAY, *(_FOR_PREVIEW if preview else ())]
    if ruled:
        layouts = [
            layout._replace(gap_x=1) for layout in layouts if layout.gap_y or layout.height == 1
        ]
    for layout in layouts:
        needed = layout.board_size(size)
        if needed.width <= room.width and needed.height <= room.height:
            break
    return layout


@lru_cache(maxsize=256)
def lettering(tile: int, layout: Layout, *, large: bool) -> tuple[str, ...]:
    """Return the lines that spell a tile's value, shortened only if it cannot fit."""
    text = str(tile)
    if large and layout.height > LARGE_DIGIT and len(text) * LARGE_DIGIT <= layout.width:
        return large_digits(tile)
    power = tile.bit_length() - 1
    prefixed = f"{2 ** (power % 10)}{' kMGTPE'[power // 10]}" if power < 70 else text
    return (next((form for form in (text, prefixed) if len(form) <= layout.width), f"^{power}"),)
