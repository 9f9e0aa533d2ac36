"""Contrast and difference, computed from the colours that each kind of terminal is sent."""

from itertools import combinations, pairwise
from math import dist

import pytest
from rich.color import Color, ColorSystem
from textual.color import Color as TextualColor
from textual.color import rgb_to_lab
from textual.theme import BUILTIN_THEMES

from tui_games.maze import level as pieces
from tui_games.tui.look import Depth, Look, luminance
from tui_games.tui.maze.camera import MAX_ZOOM
from tui_games.tui.maze.palette import DAYLIGHT, SHADES, palette
from tui_games.tui.maze.sprites import Mark, Tile, sprite
from tui_games.tui.themes import THEMES
from tui_games.tui.twenty48.tiles import style_on, tile_colour

SYSTEMS = {
    Depth.SIXTEEN: ColorSystem.STANDARD,
    Depth.INDEXED: ColorSystem.EIGHT_BIT,
    Depth.TRUE: ColorSystem.TRUECOLOR,
}
BY_NAME = {theme.name: theme for theme in (*THEMES, *BUILTIN_THEMES.values())}
EVERY_LOOK = {
    f"{name} {depth.value}": Look(theme, depth)
    for name, theme in BY_NAME.items()
    for depth in ([Depth.SIXTEEN] if theme.ansi else SYSTEMS)
}
COLOURED = [look for look in EVERY_LOOK.values() if not look.plain]
TILES = [0, *(2**power for power in range(1, 20))]
READABLE = 4.5
VISIBLY_DIFFERENT = 15  # CIE76; about 2 is just noticeable.
UNMISTAKABLE = 25
# Viénot, Brettel and Mollon (1999): how much of red, in linear light, is in the merged channel.
RED_SHARE = {"protanopia": 0.1124, "deuteranopia": 0.2928}


def shown(colour, look):
    return Color.parse(colour).downgrade(SYSTEMS[look.depth]).get_truecolor()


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
        assert contrast(shown(style.colour, look), shown(style.background, look)) >= READABLE, tile
    for tile, pair in zip(TILES, pairwise(backgrounds(look)), strict=False):
        assert difference(*pair) >= (VISIBLY_DIFFERENT if tile or look.theme in THEMES else 5), tile


@pytest.mark.parametrize("look", [look for look in COLOURED if look.depth > 16], ids=named)
def test_no_two_tiles_up_to_8192_look_alike(look):
    tiles = dict(zip(TILES[1:14], backgrounds(look)[1:], strict=False))
    for one, other in combinations(tiles, 2):
        least = (
            VISIBLY_DIFFERENT if other == 2 * one or look.depth is Depth.INDEXED else UNMISTAKABLE
        )
        assert difference(tiles[one], tiles[other]) >= least, (one, other)


@pytest.mark.parametrize("depth", SYSTEMS)
@pytest.mark.parametrize("condition", RED_SHARE)
def test_they_differ_for_colour_blind_players_too(depth, condition):
    def as_seen(colour):
        red, green, blue = (part**2.2 for part in colour.normalized)
        merged = RED_SHARE[condition] * red + (1 - RED_SHARE[condition]) * green
        return [round(255 * part ** (1 / 2.2)) for part in (merged, merged, blue)]

    seen = map(as_seen, backgrounds(Look(BY_NAME["colour-blind"], depth)))
    for tile, pair in zip(TILES, pairwise(seen), strict=False):
        assert difference(*pair) >= VISIBLY_DIFFERENT, tile


@pytest.mark.parametrize("depth", [Depth.INDEXED, Depth.TRUE])
@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_the_text_around_the_board_can_be_read(theme, depth):
    look = Look(theme, depth)
    for text in (theme.foreground, theme.secondary, theme.primary, theme.success, theme.error):
        for background in (theme.background, theme.surface):
            assert contrast(shown(text, look), shown(background, look)) >= READABLE, text


@pytest.mark.parametrize("look", COLOURED, ids=named)
def test_a_wall_always_reads_as_a_wall(look):
    lit = range(1, SHADES + 1)
    for wall in (ground(look, pieces.WALL, shade) for shade in (*lit, DAYLIGHT)):
        for shade in (0, *lit):
            assert contrast(wall, ground(look, pieces.FLOOR, shade)) >= 3
        assert difference(wall, ground(look, pieces.FLOOR, 1, Mark.DANGER)) >= UNMISTAKABLE
    remembered = [ground(look, piece, 0) for piece in (pieces.WALL, pieces.FLOOR)]
    assert contrast(*remembered) >= 1.8
    unseen = shown(palette(look).unseen or look.fit(look.background), look)
    assert contrast(remembered[0], unseen) >= 1.8
    # With 16 colours only its dot tells floor from unseen ground.
    assert sprite(look, Tile(pieces.FLOOR, 0), 1)[0][0] != sprite(look, None, 1)[0][0]
    assert look.depth is Depth.SIXTEEN or contrast(remembered[1], unseen) >= 1.1


@pytest.mark.parametrize("look", EVERY_LOOK.values(), ids=named)
def test_lit_remembered_deadly_and_unseen_cells_can_be_told_apart(look):
    for lit in range(1, SHADES + 1):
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
