"""Contrast and difference, computed from the colours that each kind of terminal is sent."""

from itertools import combinations, pairwise
from math import dist

import pytest
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.color import rgb_to_lab
from textual.theme import BUILTIN_THEMES

from tui_games.maze import level as pieces
from tui_games.tui.look import Depth, Look, luminance
from tui_games.tui.maze import art
from tui_games.tui.maze.palette import BRIGHTEST, DAYLIGHT, palette
from tui_games.tui.maze.sprites import sprite
from tui_games.tui.maze.tiles import Mark, Tile
from tui_games.tui.maze.zoom import MAX_ZOOM
from tui_games.tui.terminal.colours import colour_filters
from tui_games.tui.themes import THEMES, themes_for
from tui_games.tui.twenty48.tiles import style_on, tile_colour
from tui_games.tui.widgets.canvas import read_sheet

SYSTEMS = {
    Depth.SIXTEEN: ColorSystem.STANDARD,
    Depth.INDEXED: ColorSystem.EIGHT_BIT,
    Depth.TRUE: ColorSystem.TRUECOLOR,
}
OURS = [Look(theme, depth) for depth in SYSTEMS for theme in themes_for(depth)]
TEXTUALS = [
    Look(theme, depth)
    for theme in BUILTIN_THEMES.values()
    for depth in ([Depth.SIXTEEN] if theme.ansi else SYSTEMS)
]
EVERY_LOOK = {f"{look.theme.name} {look.depth.value}": look for look in OURS + TEXTUALS}
COLOURED = [look for look in EVERY_LOOK.values() if not look.plain]
XTERM = """#000000 #cd0000 #00cd00 #cdcd00 #0000ee #cd00cd #00cdcd #e5e5e5
    #7f7f7f #ff0000 #00ff00 #ffff00 #5c5cff #ff00ff #00ffff #ffffff""".split()
TILES = [0, *(2**power for power in range(1, 20))]
READABLE = 4.5
VISIBLY_DIFFERENT = 15  # CIE76; about 2 is just noticeable.
UNMISTAKABLE = 25
GROUND_APART = 6  # Large areas side by side need less.
SAME_HUE = 30  # Degrees round the colour wheel.
# Viénot, Brettel and Mollon (1999): how much of red, in linear light, is in the merged channel.
RED_SHARE = {"protanopia": 0.1124, "deuteranopia": 0.2928}


def shown_together(look, colour, background, bold=False):
    """Return the colours in which xterm shows text, once the app and Rich have rounded them."""
    segments = [Segment("x", Style(color=colour, bgcolor=background, bold=bold))]
    for line_filter in colour_filters(look.depth):
        segments = line_filter.apply(segments, TextualColor(0, 0, 0))
    style = segments[0].style
    front = style.color.downgrade(SYSTEMS[look.depth])
    back = style.bgcolor.downgrade(SYSTEMS[look.depth])
    if style.bold and front.number in range(8):
        front = Color.from_ansi(front.number + 8)
    return in_xterm(front), in_xterm(back)


def in_xterm(colour):
    if colour.number in range(16):
        colour = Color.parse(XTERM[colour.number])
    return colour.get_truecolor()


def shown(colour, look):
    return shown_together(look, colour, colour)[1]


def contrast(one, other):
    low, high = sorted(luminance(colour.hex) for colour in (one, other))
    return (high + 0.05) / (low + 0.05)


def difference(one, other):
    return dist(*(rgb_to_lab(TextualColor(*colour)) for colour in (one, other)))


def named(look):
    return f"{look.theme.name} {look.depth.value}"


def backgrounds(look):
    return [shown(tile_colour(look, tile), look) for tile in TILES]


def ground(look, piece, shade, mark=Mark.NONE):
    [(_, styles)] = sprite(look, Tile(piece, shade, mark), 1)
    return shown(styles[0].background, look)


@pytest.mark.parametrize("look", COLOURED, ids=named)
def test_digits_can_be_read_and_neighbouring_tiles_differ(look):
    for tile in TILES[1:]:
        style = style_on(look, tile_colour(look, tile))
        assert contrast(*shown_together(look, *style[:3])) >= READABLE, tile
    least_from_empty = VISIBLY_DIFFERENT if look in OURS else 5
    for tile, pair in zip(TILES, pairwise(backgrounds(look)), strict=False):
        assert difference(*pair) >= (UNMISTAKABLE if tile else least_from_empty), tile


@pytest.mark.parametrize("look", [look for look in COLOURED if look.depth > 16], ids=named)
def test_no_two_tiles_up_to_8192_look_alike(look):
    tiles = dict(zip(TILES[1:14], backgrounds(look)[1:], strict=False))
    for one, other in combinations(tiles, 2):
        assert difference(tiles[one], tiles[other]) >= UNMISTAKABLE, (one, other)


@pytest.mark.parametrize("look", [look for look in COLOURED if look.depth > 16], ids=named)
def test_a_tile_shows_where_it_has_no_board_behind_it(look):
    page = shown(look.background, look)
    for tile, colour in zip(TILES[1:13], backgrounds(look)[1:], strict=False):
        assert difference(colour, page) >= 10, tile


@pytest.mark.parametrize("depth", SYSTEMS)
@pytest.mark.parametrize("condition", RED_SHARE)
def test_they_differ_for_colour_blind_players_too(depth, condition):
    def as_seen(colour):
        red, green, blue = (part**2.2 for part in colour.normalized)
        merged = RED_SHARE[condition] * red + (1 - RED_SHARE[condition]) * green
        return [round(255 * part ** (1 / 2.2)) for part in (merged, merged, blue)]

    seen = map(as_seen, backgrounds(EVERY_LOOK[f"colour-blind {depth.value}"]))
    for tile, pair in zip(TILES, pairwise(seen), strict=False):
        assert difference(*pair) >= VISIBLY_DIFFERENT, tile


@pytest.mark.parametrize("look", OURS, ids=named)
@pytest.mark.parametrize("bold", [False, True])
def test_the_text_around_the_board_can_be_read(look, bold):
    theme = look.theme
    least = 3 if look.depth is Depth.SIXTEEN else READABLE
    for text in (theme.foreground, theme.secondary, theme.primary, theme.success, theme.error):
        for background in (theme.background, theme.surface):
            assert contrast(*shown_together(look, text, background, bold)) >= least, text
    assert contrast(*shown_together(look, theme.foreground, theme.background, bold)) >= 7
    chosen_button = shown_together(look, theme.background, theme.primary, bold)
    assert contrast(*chosen_button) >= READABLE


@pytest.mark.parametrize("theme", themes_for(Depth.INDEXED), ids=lambda theme: theme.name)
def test_256_colours_give_no_tint_to_the_page_or_its_text(theme):
    look = Look(theme, Depth.INDEXED)
    for colour in (theme.background, theme.surface, theme.foreground):
        assert len(set(shown(colour, look))) == 1, colour


@pytest.mark.parametrize("look", COLOURED, ids=named)
def test_lit_remembered_and_unseen_ground_stay_apart(look):
    colours = palette(look)
    unseen = shown(colours.unseen or look.background, look)
    # With 16 colours, what tells one floor from another in the close view is its dot.
    close_view = colours.dots if look.depth is Depth.SIXTEEN else colours.floors
    small_cells = [sprite(look, Tile(pieces.FLOOR, shade), 1) for shade in range(BRIGHTEST + 1)]
    whole_map = [styles[0].background for [(_, styles)] in small_cells]
    for floors in (close_view, whole_map):
        remembered, *lit = (shown(floor, look) for floor in floors)
        assert difference(remembered, unseen) >= GROUND_APART
        for floor in lit:
            assert difference(floor, remembered) >= GROUND_APART
            assert difference(floor, unseen) >= 2 * GROUND_APART
    remembered, *lit = (shown(wall, look) for wall in colours.walls[:DAYLIGHT])
    assert min(difference(wall, remembered) for wall in lit) >= VISIBLY_DIFFERENT


@pytest.mark.parametrize("look", COLOURED, ids=named)
def test_a_wall_shows_its_bricks_in_any_light_and_at_any_size(look):
    for shade in range(DAYLIGHT + 1):
        for zoom in range(1, MAX_ZOOM + 1):
            for text, styles in sprite(look, Tile(pieces.WALL, shade), zoom):
                assert "┬" in text
                assert contrast(*shown_together(look, *styles[0][:3])) >= 1.8


@pytest.mark.parametrize("zoom", range(2, MAX_ZOOM + 1))
def test_the_joints_of_bricks_meet_those_of_the_next_row_and_the_next_wall(zoom):
    for upper, lower in pairwise(2 * art.bricks(zoom)):
        assert upper.index("┬") == lower.index("┴")


@pytest.mark.parametrize("look", [look for look in OURS if not look.plain], ids=named)
def test_no_piece_has_a_walls_colour_and_the_lantern_has_not_the_treasures(look):
    colours = palette(look)
    for piece, colour in colours.pieces.items():
        for wall in (colours.walls[0], colours.walls[DAYLIGHT]):
            if piece != pieces.LANTERN:
                assert difference(shown(colour, look), shown(wall, look)) >= VISIBLY_DIFFERENT
    lantern = shown(colours.pieces[pieces.LANTERN], look)
    assert difference(lantern, shown(colours.pieces[pieces.TREASURE], look)) >= UNMISTAKABLE


@pytest.mark.parametrize("zoom", range(2, MAX_ZOOM + 1))
def test_a_patroller_has_a_snakes_head_and_an_arrow(zoom):
    def lines(piece):
        return [text for text, _ in sprite(EVERY_LOOK["dark 256"], Tile(piece, 1), zoom)]

    for piece, arrow in ((pieces.PATROL_UP, "↑"), (pieces.PATROL_DOWN, "↓")):
        picture = "".join(lines(piece))
        assert [picture.count(sign) for sign in ("•", "~", arrow)] == [1, 1, 1]
    right = "".join(lines(pieces.PATROL_RIGHT))
    left = "".join(lines(pieces.PATROL_LEFT))
    assert "→" in right and right.index("•") < right.index("~")
    assert "←" in left and left.index("~") < left.index("•")


@pytest.mark.parametrize("look", [look for look in COLOURED if look.depth > 16], ids=named)
def test_a_remembered_wall_has_the_hue_of_a_lit_one(look):
    def hue(colour):
        return 360 * TextualColor(*shown(colour, look)).hsl.h

    remembered, lit = palette(look).walls[:2]
    apart = abs(hue(remembered) - hue(lit))
    assert min(apart, 360 - apart) <= SAME_HUE


@pytest.mark.parametrize("zoom", range(2, MAX_ZOOM + 1))
def test_no_character_of_a_picture_needs_a_third_colour(zoom):
    for name in read_sheet(art._SMALL):
        rows = art.picture(name, zoom)
        assert [len(row) for row in rows] == [4 * zoom] * 2 * zoom
        for y in range(0, 2 * zoom, 2):
            for x in range(0, 4 * zoom, 2):
                four = {*rows[y][x : x + 2], *rows[y + 1][x : x + 2]}
                assert len(four & art.DOTS) <= 2, (name, y, x)


@pytest.mark.parametrize("look", COLOURED, ids=named)
def test_a_wall_always_reads_as_a_wall(look):
    lit = range(1, BRIGHTEST + 1)
    for wall_shade in (*lit, DAYLIGHT):
        wall = ground(look, pieces.WALL, wall_shade)
        floors_beside = (0, 1) if wall_shade == DAYLIGHT else (0, *lit)
        for shade in floors_beside:
            assert contrast(wall, ground(look, pieces.FLOOR, shade)) >= 3
        assert difference(wall, ground(look, pieces.FLOOR, 1, Mark.DANGER)) >= UNMISTAKABLE
    remembered = [ground(look, piece, 0) for piece in (pieces.WALL, pieces.FLOOR)]
    assert contrast(*remembered) >= 1.8
    unseen = shown(palette(look).unseen or look.fit(look.background), look)
    assert contrast(remembered[0], unseen) >= 1.8


@pytest.mark.parametrize("look", EVERY_LOOK.values(), ids=named)
def test_lit_remembered_deadly_and_unseen_cells_can_be_told_apart(look):
    for lit in range(1, BRIGHTEST + 1):
        tiles = [Tile(piece, shade) for piece in (pieces.FLOOR, pieces.WALL) for shade in (0, lit)]
        drawn = [sprite(look, tile, 1) for tile in (*tiles, None, Tile(0, lit, Mark.DANGER))]
        assert all(one != other for one, other in combinations(drawn, 2))


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
@pytest.mark.parametrize("zoom", range(1, MAX_ZOOM + 1))
def test_every_piece_has_a_look_of_its_own_and_small_cells_keep_their_glyphs(theme, zoom):
    look = Look(theme, Depth.TRUE)
    drawn = [sprite(look, Tile(piece, 1), zoom) for piece in range(len(pieces.GLYPHS))]
    assert all(one != other for one, other in combinations(drawn, 2))
    assert {(len(each), len(text), len(styles)) for each in drawn for text, styles in each} == {
        (zoom, 2 * zoom, 2 * zoom)
    }
    for glyph, each in list(zip(pieces.GLYPHS, drawn, strict=True))[2:]:
        assert glyph in each[0][0] or (zoom > 1 and look.pixels)


def test_a_last_seen_mark_fades_with_age():
    look = EVERY_LOOK[f"dark {Depth.TRUE.value}"]
    styles = [
        sprite(look, Tile(0, 0, Mark.LAST_SEEN, fade=age / 3), 1)[0][1][0] for age in range(4)
    ]
    contrasts = [
        contrast(shown(each.colour, look), shown(each.background, look)) for each in styles
    ]
    assert contrasts == sorted(set(contrasts), reverse=True)
