"""What is drawn: the scene, the pictures, the camera, its pointers, and the whole map."""

from itertools import pairwise

import pytest
from textual.geometry import Region, Size

from tests.maze.helpers import descent_on, run_on
from tests.support import maze, opened, played
from tests.tui.maze.support import FIELD, LOOK, drawn, letters, lit
from tests.tui.support import press, running, screen_text, settle, shows, until
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze import new_descent
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.level import LANTERN, PLAYER, TREASURE, WALL
from tui_games.maze.setup import named_rules
from tui_games.tui.maze.board import FLOOD_FRAMES
from tui_games.tui.maze.camera import Camera, follow
from tui_games.tui.maze.overview import dot_tiles, overview
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.pointers import paint_pointers
from tui_games.tui.maze.run_scene import Marks, RunScene
from tui_games.tui.maze.sprites import sprite
from tui_games.tui.maze.tiles import Tile
from tui_games.tui.maze.zoom import fitting_zoom
from tui_games.tui.widgets.canvas import Canvas

ROOM = Size(54, 21)
"""What the board has beside the panel, in a window of 80×24."""
SHORT_ROOM = Size(54, 19)
"""The same at 80×22."""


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
        await shows(pilot, "snake step")
        await press(pilot, "?")
        for text in (panel, drawn(pilot, "Legend").lower()):
            assert all(name in text for name in ("treasure", "hunter", "danger"))
            assert not any(name in text for name in ("lantern", "patroller", "crate", "door"))


async def test_the_panel_names_a_snake_in_the_fog_only_once_it_has_been_met():
    async with running(maze("P.......H ........$"), size=(120, 40)) as pilot:
        assert drawn(pilot, "MapAndPieces").split()[-1] == "treasure"
        assert "hunter" not in drawn(pilot, "MapAndPieces")
        assert "danger" not in drawn(pilot, "MapAndPieces")
        await press(pilot, "right", "right")
        await shows(pilot, "danger")
        panel = drawn(pilot, "MapAndPieces")
        assert panel.index("danger") < panel.index("hunter")


def test_a_hunter_faces_the_players_side():
    scene = RunScene(lit("H...P...H OOOOOOOO$"))
    left_one, right_one = (sprite(LOOK, scene.at(0, column), 2) for column in (0, 8))
    assert "•~" in left_one[0][0]
    assert "~•" in right_one[0][0]


def test_the_camera_keeps_a_waking_hunter_in_view_from_every_side():
    for down, right in [(-6, 0), (6, 0), (0, -6), (0, 6), (3, 3), (-4, -2)]:
        rows = [list(row) for row in FIELD.split()]
        rows[15 + down][15 + right] = "H"
        scene = RunScene(run_on(" ".join(map("".join, rows))))
        camera = follow(scene, 2, SHORT_ROOM, None)
        for place in [(15, 15), (15 + down, 15 + right)]:
            assert SHORT_ROOM.region.contains_region(camera.region_of(place))


async def test_a_hunter_that_does_not_fit_in_view_is_pointed_at_with_its_distance():
    column = ["..$", ".H.", *["..."] * 5, ".P.", *["..."] * 4, ".H.", "..."]
    async with running(maze(" ".join(column)), size=(80, 22)) as pilot:
        assert "hunter, 6 away ↑" in drawn(pilot)
        assert "↓" not in drawn(pilot)


@pytest.mark.parametrize("size", [(160, 45), (200, 55)])
async def test_a_large_window_shows_a_whole_floor_and_does_not_offer_the_map(size):
    async with running(new_descent(7), size=size) as pilot:
        board = pilot.app.screen.board
        assert board.zoom >= 2
        assert not board.cropped
        await press(pilot, "m")
        assert not board.whole_map
        assert "m: " not in screen_text(pilot)


async def test_a_descents_lantern_floods_the_floor_and_the_view_pulls_back():
    rows = ["P@" + "." * 21, *["." * 23] * 13, "." * 22 + "$"]
    async with running(descent_on(" ".join(rows), 50), size=(80, 22), motion=True) as pilot:
        board = pilot.app.screen.board
        assert board.cropped
        await pilot.press("right")
        await until(pilot, lambda: board.frames == FLOOD_FRAMES and not board.animating)
        await until(pilot, lambda: not board.cropped)
        board.frame = 1
        assert board.scene(animated=True).at(7, 11) is None
        board.frame = FLOOD_FRAMES - 1
        assert board.scene(animated=True).at(7, 11).shade


def test_the_small_map_tells_the_treasure_from_a_lantern():
    scene = RunScene(run_on("P....@....$ ...........", glint=True))
    text = "".join(row for row, _ in overview(scene, LOOK, Size(23, 6)))
    assert "$" in text
    assert palette(LOOK).pieces[LANTERN] != palette(LOOK).pieces[TREASURE]


@pytest.mark.parametrize("size", [(80, 22), (80, 23)])
@pytest.mark.parametrize("watching", [False, True])
@pytest.mark.parametrize("deal", [lambda: maze(FIELD), lambda: new_descent(7)])
async def test_the_panel_and_the_close_view_hold_under_a_status_line(deal, watching, size):
    async with running(played(deal(), "."), size=size, watching=watching) as pilot:
        await shows(pilot, "m: whole map")
        view = pilot.app.screen.query_one("MazeView")
        assert not view.folded
        assert view.board.zoom == 2


def test_no_mark_gives_away_ground_that_the_player_has_not_seen():
    game = maze("P.O..H.$ ..O..... ........", ".")
    level = game.rules.level
    scene = RunScene(game, Marks(snakes=True))
    places = [(row, column) for row in range(level.rows) for column in range(level.columns)]
    unseen = [place for place in places if level.cell(*place) not in game.state.seen]
    assert set(unseen) & set(scene.dangers())
    assert [place for place in unseen if scene.at(*place)] == []


def test_a_pointer_moves_along_the_edge_to_hide_no_danger():
    scene = RunScene(lit(f"{'.' * 20} P..<{'.' * 15}$ {'.' * 20} {'.' * 20} {'.' * 20}"))
    canvas = Canvas(20, 10)
    camera = Camera(2, Region(4, 2, 20, 10))
    paint_pointers(canvas, LOOK, scene, camera)
    [label_y] = [y for y, line in enumerate(canvas.text) if "treasure →" in line]
    assert label_y == max(camera.region_of(place).bottom for place in scene.dangers())
