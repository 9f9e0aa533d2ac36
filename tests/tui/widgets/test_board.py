"""What is sent to the terminal after a change must be all that changed."""

from itertools import product

import pytest

from tests.support import HALL, maze, twenty48
from tests.tui.support import press, running
from tui_games.tui.widgets.canvas import Canvas, dot_sprite, in_quadrants


@pytest.mark.parametrize("game", [twenty48("LDRD" * 9), maze(HALL)], ids=["2048", "maze"])
async def test_the_regions_repainted_cover_every_cell_that_changed(game, monkeypatch):
    async with running(game) as pilot:
        await press(pilot, "left", "right", "u")
        board, regions = pilot.app.screen.view.board, []
        monkeypatch.setattr(board, "refresh", lambda *changed, **_: regions.extend(changed))
        for key in ("right", "right", "down", "left"):
            board.paint(before := Canvas(*board.size))
            regions.clear()
            await press(pilot, key)
            board.paint(after := Canvas(*board.size))
            changed = [
                (x, y)
                for y in range(after.height)
                for x in range(after.width)
                if (before.text[y][x], before.styles[y][x])
                != (after.text[y][x], after.styles[y][x])
            ]
            assert all(any(region.contains(*cell) for region in regions) for cell in changed)
            assert {region.y for region in regions} == {y for _, y in changed}


def test_dots_come_back_out_of_their_blocks():
    dots = ["aabbcacc", "abbacccc", "cccbabaa", "cccbbaaa"]
    bits = {
        in_quadrants([four[:2], four[2:]])[0]: four
        for four in map("".join, product(".#", repeat=4))
    }
    shown = []
    for text, styles in dot_sprite(dots, "a"):
        for half in (slice(0, 2), slice(2, 4)):
            pairs = zip(text, styles, strict=True)
            shown.append("".join(style[dot == "."] for c, style in pairs for dot in bits[c][half]))
    assert shown == dots
