"""What is drawn: the scene, the pictures, the camera, its pointers, and the whole map."""

from itertools import pairwise

import pytest
from textual.geometry import Size

from tests.maze.helpers import run_on
from tests.support import maze, opened
from tests.tui.maze.support import FIELD, LOOK, drawn, letters, lit
from tests.tui.support import press, running, screen_text, settle, shows
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.level import PLAYER, TREASURE, WALL
from tui_games.maze.setup import named_rules
from tui_games.tui.maze.camera import fitting_zoom, follow
from tui_games.tui.maze.overview import dot_tiles
from tui_games.tui.maze.scene import Marks, RunScene
from tui_games.tui.maze.sprites import Tile, sprite

ROOM = Size(54, 21)
"""What the board has beside the panel, in a window of 80×24."""


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        (lit("P.......H $........", "R"), "Hz"),
        (lit("P.......H $........", "RR"), "H!"),
        (lit("P=.G$", "R"), "P=· / "),
        (lit("P=.G$", "RR"), "= P G "),
        (lit("P@..$", "RR"), "_ P "),
        (lit("..P.< $OOOO", "."), "Px"),
    ],
)
def test_the_map_shows_each_pieces_state(game, shown):
    assert shown in letters(RunScene(game))


def test_a_loss_shows_only_what_had_been_seen_and_who_bit_from_where():
    shown = letters(RunScene(maze("P.....H......$", "RRR")))
    assert ("PXH←" in shown, "$" in shown) == (True, False)


def test_the_snakes_lanes_and_next_steps_are_marked_when_asked_for():
    game = lit("P....H.$ ........ ........ .>......")
    shown = letters(RunScene(game, Marks(snakes=True)))
    assert (shown.count("-"), shown.count("o")) == (7, 1)
    assert not {"-", "o"} & set(letters(RunScene(game)))


def test_a_hints_position_is_marked_with_a_letter_for_each_piece():
    game = Game.begin(named_rules("the-snag"))
    idea = opened(game).find_hint()
    assert {"p", "h"} <= set(letters(RunScene(game, Marks(idea=idea))))


def test_a_thin_trail_shows_on_a_scaled_down_map_whichever_row_it_is_in():
    for row in range(20, 30):
        rows = ["." * 100] * 99 + ["." * 99 + "$"]
        rows[row] = "P" + "." * 99
        dots = dot_tiles(RunScene(run_on(" ".join(rows), "R" * 49)), 10, 10)
        assert [tile is not None for tile in dots[3][1:-1]] == [True] * 5 + [False] * 5
        assert not any(dots[6][1:-1])


def test_a_player_in_a_corner_is_inside_the_scaled_down_frame():
    game = run_on(" ".join(["P" + "." * 99, *["." * 100] * 98, "$" + "." * 99]))
    dots = dot_tiles(RunScene(game), 10, 10)
    assert (dots[0][0].piece, dots[1][1].piece) == (WALL, PLAYER)


def test_the_camera_holds_still_in_the_middle_and_never_moves_more_than_a_cell():
    game, camera, offsets = run_on(FIELD), None, []
    for letter in "RLRL" + "R" * 15 + "U" * 15 + "DUDU":
        scene = RunScene(game)
        camera = follow(scene, 3, ROOM, camera)
        assert ROOM.region.contains_region(camera.region_of(scene.focus))
        assert camera.place_at(*camera.region_of(scene.focus).offset) == scene.focus
        offsets.append(camera.window.offset)
        game = game.play(Move(letter))
    assert len(set(offsets[:5])) == 1
    steps = {after - before for before, after in pairwise(offsets)}
    assert (max(abs(x) for x, _ in steps), max(abs(y) for _, y in steps)) == (6, 3)


def test_every_lit_level_fits_in_pictures_at_80_by_24():
    levels = [level for level in map(bundled_level, CAMPAIGN) if level.lit]
    assert min(fitting_zoom(level.rows, level.columns, Size(80, 20)) for level in levels) == 2


async def test_a_snake_in_sight_but_out_of_view_is_pointed_at():
    column = ["...", *["..."] * 8, ".P.", ".@.", *["..."] * 5, ".^.", *["..."] * 5, "..$"]
    async with running(maze(" ".join(column))) as pilot:
        assert "patroller" not in drawn(pilot)
        await press(pilot, "down")
        assert "patroller, 5 away ↓" in drawn(pilot)
        assert "treasure" not in drawn(pilot)


async def test_a_treasure_that_shows_is_pointed_at_and_m_shows_the_whole_map_from_then_on():
    game = Game.begin(named_rules("first-hiss"))
    async with running(game) as pilot:
        assert "treasure →" in drawn(pilot)
        await shows(pilot, "m: whole map")
        await press(pilot, "m")
        assert pilot.app.screen.game.untouched
    async with running(game) as pilot:
        assert (
            sprite(LOOK, Tile(TREASURE, 0), 2)[0][0] in drawn(pilot),
            pilot.app.screen.board.cropped,
        ) == (True, False)
        await press(pilot, "m")
        assert pilot.app.screen.board.cropped


async def test_a_player_who_gave_m_to_another_action_keeps_it(store):
    store.settings.set("key.wait", "m")
    store.writer.flush()
    async with running(maze(FIELD)) as pilot:
        await press(pilot, "m")
        assert (pilot.app.screen.game.moves, pilot.app.screen.board.whole_map) == (".", False)
        assert "whole map" not in screen_text(pilot)


async def test_a_click_walks_to_the_cell_under_it():
    async with running(maze(FIELD)) as pilot:
        await pilot.click("MazeBoard", pilot.app.screen.board.camera.region_of((15, 13)).offset)
        await settle(pilot)  # The pilot's clicks go round the input queue.
        await press(pilot, "space")
        assert pilot.app.screen.game.moves == "LL."


async def test_the_panel_and_the_help_name_only_the_pieces_of_this_level():
    async with running(Game.begin(named_rules("the-snag"))) as pilot:
        panel = drawn(pilot, "MapAndPieces")
        assert "whole map" not in panel
        await press(pilot, "e")
        await shows(pilot, "next step")
        await press(pilot, "?")
        for text in (panel, drawn(pilot, "Legend").lower()):
            assert all(name in text for name in ("treasure", "hunter", "danger"))
            assert not any(name in text for name in ("lantern", "patroller", "crate", "door"))
