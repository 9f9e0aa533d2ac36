"""Contrast and difference, computed from the colours that each kind of terminal is sent."""

from itertools import combinations, pairwise
from math import dist

import pytest
from rich.color import Color, ColorSystem
from textual.color import Color as TextualColor
from textual.color import rgb_to_lab

from tui_games.maze import level as things
from tui_games.maze.palette import DARKNESS, SHADES, Mark, sprite
from tui_games.twenty48.palette import ink_on, tile_colour
from tui_games.ui.themes import CLASSIC, COLOUR_BLIND, THEMES, Depth, Look, luminance

SYSTEMS = {
    Depth.SIXTEEN: ColorSystem.STANDARD,
    Depth.INDEXED: ColorSystem.EIGHT_BIT,
    Depth.TRUE: ColorSystem.TRUECOLOR,
}
BY_NAME = {theme.name: theme for theme in THEMES}
EVERY_LOOK = [Look(name, depth) for name in BY_NAME for depth in SYSTEMS]
COLOURED = [look for look in EVERY_LOOK if look.theme != CLASSIC]
TILES = [0, *(2**power for power in range(1, 20))]
READABLE = 4.5
VISIBLY_DIFFERENT = 15  # CIE76; about 2 is just noticeable.
# Viénot, Brettel and Mollon (1999): how much of red, in linear light, is in the merged channel.
RED_SHARE = {"protanopia": 0.1124, "deuteranopia": 0.2928}


def shown(colour, look):
    return Color.parse(colour).downgrade(SYSTEMS[look.depth]).get_truecolor()


def contrast(one, other):
    low, high = sorted(luminance(colour.hex) for colour in (one, other))
    return (high + 0.05) / (low + 0.05)


def difference(one, other):
    return dist(*(rgb_to_lab(TextualColor(*colour)) for colour in (one, other)))


def backgrounds(look):
    return [shown(ink_on(look, tile_colour(look, tile)).background, look) for tile in TILES]


@pytest.mark.parametrize("look", EVERY_LOOK, ids=str)
def test_digits_can_be_read(look):
    theme = BY_NAME[look.theme]
    for tile in TILES[1:]:
        ink = ink_on(look, tile_colour(look, tile))
        pair = (ink.colour or theme.foreground, ink.background or theme.background)
        assert contrast(*(shown(colour, look) for colour in pair)) >= READABLE, tile


@pytest.mark.parametrize("look", COLOURED, ids=str)
def test_neighbouring_tile_values_differ(look):
    for tile, pair in zip(TILES, pairwise(backgrounds(look)), strict=False):
        assert difference(*pair) >= VISIBLY_DIFFERENT, tile


@pytest.mark.parametrize("depth", SYSTEMS)
@pytest.mark.parametrize("condition", RED_SHARE)
def test_they_differ_for_colour_blind_players_too(depth, condition):
    def as_seen(colour):
        red, green, blue = (part**2.2 for part in colour.normalized)
        merged = RED_SHARE[condition] * red + (1 - RED_SHARE[condition]) * green
        return [round(255 * part ** (1 / 2.2)) for part in (merged, merged, blue)]

    seen = map(as_seen, backgrounds(Look(COLOUR_BLIND, depth)))
    for tile, pair in zip(TILES, pairwise(seen), strict=False):
        assert difference(*pair) >= VISIBLY_DIFFERENT, tile


@pytest.mark.parametrize("look", [look for look in EVERY_LOOK if look.depth > 16], ids=str)
def test_the_text_around_the_board_can_be_read(look):
    theme = BY_NAME[look.theme]
    for text in (theme.foreground, theme.secondary, theme.primary, theme.success, theme.error):
        for background in (theme.background, theme.surface):
            assert contrast(shown(text, look), shown(background, look)) >= READABLE, text


@pytest.mark.parametrize("look", EVERY_LOOK, ids=str)
def test_lit_remembered_and_unseen_cells_can_be_told_apart(look):
    def apart(one, other):
        colours = (
            shown(cell.ink.background or BY_NAME[look.theme].background, look)
            for cell in (one, other)
        )
        return (
            one.glyph != other.glyph or one.ink.bold != other.ink.bold or difference(*colours) > 6
        )

    for lit in range(1, SHADES + 1):
        cells = [sprite(look, thing, shade) for thing in (0, things.WALL) for shade in (0, lit)]
        cells += [DARKNESS, sprite(look, things.FLOOR, lit, Mark.DANGER)]
        assert all(apart(*pair) for pair in combinations(cells, 2))


@pytest.mark.parametrize("look", [*EVERY_LOOK, Look("dark", Depth.NONE)], ids=str)
def test_the_glyphs_are_the_same_in_every_theme(look):
    items = (things.PLAYER, things.LANTERN, things.SNAKE, things.TREASURE)
    assert "".join(sprite(look, thing, 1).glyph for thing in items) == "P@~$"
    assert sprite(look, things.WALL, 1).glyph == ("O" if look.plain else " ")
