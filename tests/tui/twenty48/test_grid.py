import re

import pytest
from textual.geometry import Size

from tests.support import NEARLY_WON, twenty48
from tests.tui.support import game_of, running, until
from tui_games.core.moves import DIRECTIONS
from tui_games.tui.look import Depth, Look
from tui_games.tui.themes import THEMES
from tui_games.tui.twenty48.digits import block_number
from tui_games.tui.twenty48.grid import SMOOTH_SLIDE
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.twenty48.tiles import tile_size, tile_sprite
from tui_games.tui.widgets.canvas import Canvas


def place_of(grid, number):
    grid.paint(canvas := Canvas(*grid.size))
    return next((line.index(number), y) for y, line in enumerate(canvas.text) if number in line)


@pytest.mark.parametrize("move", "UDLR")
async def test_a_tile_slides_from_where_it_was_to_where_it_ends(move):
    board = "0,0,0,0,0/0,0,0,0,0/0,0,512,0,0/0,0,0,0,0/0,0,0,0,0"
    async with running(twenty48(board=board), motion=True) as pilot:
        grid = pilot.app.screen.grid
        places = [place_of(grid, "512")]
        pilot.app.screen.action_move(move)
        for grid.frame in range(len(SMOOTH_SLIDE)):
            places.append(place_of(grid, "512"))
        assert places == sorted(set(places), reverse=move in "UL")


async def test_the_model_never_waits_for_an_animation_and_it_ends_on_the_true_board():
    async with running(twenty48(), motion=True) as pilot:
        grid = pilot.app.screen.grid
        for move in "LDR":
            pilot.app.screen.action_move(move)
        assert (game_of(pilot).history.line, grid.frame, grid.animating) == ("LDR", 0, True)
        await until(pilot, lambda: not grid.animating)
        await pilot.pause()
        animated = [grid.render_line(y).text for y in range(grid.size.height)]
    async with running(twenty48("LDR")) as pilot:
        grid = pilot.app.screen.grid
        assert painted(grid, grid.size).text == animated


async def test_a_key_cuts_the_confetti_short():
    async with running(twenty48(board=NEARLY_WON), motion=True) as pilot:
        screen = pilot.app.screen
        screen.action_move("L")
        assert (screen.grid.celebrating, screen.grid.animating) == (True, True)
        await pilot.press("enter")
        assert (screen.grid.celebrating, screen.grid.animating) == (False, False)


def test_digits_are_all_different_and_grow_with_the_tile():
    for width, height in ((13, 5), (19, 8), (25, 11)):
        pictures = {block_number(number, width, height) for number in range(100)}
        assert len(pictures) == 100
        assert {(len(each), *set(map(len, each))) for each in pictures} == {(height, width)}
    inked = ["".join(block_number(8, 2 * height + 3, height)).count("█") for height in (5, 8, 11)]
    assert inked == sorted(set(inked))


def painted(grid, size):
    grid.paint(canvas := Canvas(*size))
    return canvas


@pytest.mark.parametrize("theme", ["dark", "classic"])
@pytest.mark.parametrize("size", [(200, 55), (120, 38), (80, 24), (80, 22), (40, 17), (40, 12)])
@pytest.mark.parametrize("side", [4, 5])
async def test_every_mark_shows_in_the_text_alone_and_hides_no_number(theme, size, side):
    async with running(twenty48("LDRD" * 9, size=side), size=size) as pilot:
        pilot.app.theme = theme
        await pilot.pause()
        grid = pilot.app.screen.grid
        every = [Marks(), *(Marks(cells=(cell,)) for cell in range(side**2))]
        every += [Marks(arrow=move) for move in DIRECTIONS]
        every += [Marks(corner=corner) for corner in (0, side - 1, side**2 - side, side**2 - 1)]
        pictures = set()
        numbers = set()
        for grid.marks in every:
            text = "\n".join(painted(grid, grid.size).text)
            pictures.add(text)
            numbers.add(tuple(re.findall(r"\d+", text)))
        assert len(pictures) == len(every)
        assert len(numbers) == 1


@pytest.mark.parametrize("row_gaps", [False, True])
@pytest.mark.parametrize("height", range(4, 21))
def test_a_small_tile_has_its_number_in_the_middle(height, row_gaps):
    look = Look(THEMES[0], Depth.TRUE, row_gaps=row_gaps)
    shape = tile_size(4, Size(40, height), look=look, preview=True)
    rows = [text for text, _ in tile_sprite(look, shape, 32)]
    if not row_gaps:  # Only then may its edges be drawn in blocks.
        rows = [row.replace("▆", " ").replace("▂", " ") for row in rows]
    assert rows == rows[::-1]
    assert "".join(rows).strip() == "32"
