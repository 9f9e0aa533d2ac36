"""Our themes. The boards take their colours from whichever theme is on, Textual's own included."""

from textual.theme import Theme

from tui_games.store.settings import Setting
from tui_games.tui.look import Depth, Look

# The colours of the tiles 2, 4, 8 and so on. Larger tiles use them again from the start.
_TILES_ON_DARK = """#5b6378 #3a70b8 #3fb6d3 #2a9d74 #a5d65c #f0853c #d63c4f #ee8fc0 #b03aa5
    #7040ee #ffd84d #b8f5e2 #f4f1ff #8a5a2b #c2b0ff #1d6b7a #ffc4a3"""
_TILES_ON_LIGHT = """#fff0c2 #b3d4ff #4fc9d6 #5fc47c #d3e86b #ff9d54 #d63c4f #f7a1cf #a8349c
    #5b43d6 #ffcf1f #0b6e8a #26283a #1e6b34 #8c1d4f #8a4510 #33307f"""
_TILES_OF_256_ON_DARK = """#6c6c6c #005faf #5fd7ff #00af87 #afd75f #ff8700 #d7005f #ffafd7 #af00af
    #5f5fff #ffd700 #afffd7 #ffffff #875f00 #d7afff #005f5f #ffaf87"""
_TILES_OF_256_ON_LIGHT = """#ffffaf #afd7ff #00d7d7 #5faf5f #d7ff5f #ffaf5f #d7005f #ffafd7 #af00af
    #5f5fd7 #ffd700 #005f87 #262626 #005f00 #87005f #875f00 #000087"""
# Only those of the sixteen that the Linux console can put behind text.
_TILES_OF_16 = "white blue cyan red green magenta yellow blue white red yellow magenta cyan green"
_PAPER_TILES = """#efdca9 #f7b07c #f08a3c #e66e58 #b01e1e #e8a0b4 #f7e67a #9fad3a #4f9f74
    #2f8791 #ffbe0b #7d4a8f #3b332b #3f62b5 #a8386b #245c43 #8a5a2b"""
_PAPER_TILES_OF_256 = """#ffd7af #ffaf5f #ff8700 #d75f5f #af0000 #ffafd7 #ffff87 #afaf5f #5faf87
    #005f87 #ffd700 #875f87 #3a3a3a #5f5fd7 #af005f #005f00 #875f00"""
# Blues against yellows and oranges, and light against dark: never red against green.
_COLOUR_BLIND_TILES = """#626262 #c6c6c6 #005faf #87d7ff #af5f00 #ffd7af #0000d7 #8787ff #5f5f00
    #afffd7 #ffd700 #00005f #ff8700 #5f00d7 #ffffaf #005f87 #d7d7ff"""


def _theme(name: str, *, dark: bool, text: str, quiet: str, colours: str, **board: str) -> Theme:
    """Make a Textual theme.

    `quiet` is the colour of less important text. `colours` has six colours, separated by spaces:
    background, surface, primary, success, warning and error.

    The remaining keywords become theme variables, from which the two boards take their colours. For
    example, the keyword `maze_stone` becomes the variable `maze-stone`.
    """
    background, surface, primary, success, warning, error = colours.split()
    variables = {
        "quiet": quiet,
        "text-primary": primary,
        "text-success": success,
        "text-warning": warning,
        "text-error": error,
        "border": primary,
    }
    for keyword, value in board.items():
        variables[keyword.replace("_", "-")] = value
    return Theme(
        name,
        primary,
        secondary=quiet,
        accent=primary,
        success=success,
        warning=warning,
        error=error,
        foreground=text,
        background=background,
        surface=surface,
        panel=surface,
        dark=dark,
        variables=variables,
    )


THEMES = (
    _theme(
        "dark",
        dark=True,
        text="#e8e9ee",
        quiet="#979ca8",
        colours="#121317 #24262d #ffcb52 #6fdc8c #ffcb52 #ff7b7b",
        maze_stone="#9fb0dc",
        maze_light="#ffa834",
        maze_player="#6cd4ff",
        maze_patroller="#ff9f43",
        maze_hunter="#ff5d7a",
        maze_key="#d78fff",
    ),
    _theme(
        "light",
        dark=False,
        text="#25231f",
        quiet="#5f5d58",
        colours="#fbfaf7 #e9e8e6 #1b4fc4 #116b2e #875200 #b81919",
        maze_stone="#44506e",
        maze_light="#ffb347",
        maze_patroller="#d95f00",
        maze_key="#8a3fd1",
    ),
    _theme(
        "paper",
        dark=False,
        text="#4a4038",
        quiet="#5f574c",
        colours="#f9f5ea #ece6da #932c0a #285e2c #7d5200 #a32020",
        tiles=_PAPER_TILES,
        tile_board="#b5a696",
        tile_empty="#c9bdae",
        maze_stone="#6b5140",
        maze_light="#ffb347",
        maze_player="#1f6f9e",
        maze_patroller="#d95f00",
        maze_key="#7d4a8f",
    ),
    _theme(
        "colour-blind",
        dark=True,
        text="#f2f2f2",
        quiet="#a3a3a3",
        colours="#121212 #262626 #f5e453 #62c0f5 #f5e453 #ffa23d",
        tiles=_COLOUR_BLIND_TILES,
        maze_stone="#b0b8d0",
        maze_light="#e8dc9a",
        maze_player="#5fd7ff",
        maze_snake="#ff8700",
        maze_patroller="#ffff87",
        maze_hunter="#ff87d7",
        maze_key="#d7afff",
    ),
    _theme(
        "classic",
        dark=True,
        text="#e4e4e4",
        quiet="#9e9e9e",
        colours="#000000 #000000 #ffffff #ffffff #ffffff #ffffff",
        boards="plain",
    ),
)
THEME = Setting("theme", "Theme", tuple(theme.name for theme in THEMES), THEMES[0].name)


_PAPER_OF_256 = _theme(
    "paper",
    dark=False,
    text="#3a3a3a",
    quiet="#585858",
    colours="#eeeeee #dadada #870000 #005f00 #875f00 #af0000",
    tiles=_PAPER_TILES_OF_256,
    tile_board="#a8a8a8",
    tile_empty="#c6c6c6",
    maze_stone="#875f5f",
    maze_light="#ffaf5f",
    maze_player="#005faf",
    maze_snake="#008700",
    maze_patroller="#d75f00",
    maze_key="#8700af",
)
"""The 256 colours include no cream, so this version has warm colours on a grey background."""
_PAPER_OF_16 = _theme(
    "paper",
    dark=False,
    text="#000000",
    quiet="#555555",
    colours="#ffffff #ffffff #aa0000 #00aa00 #aa0000 #aa0000",
)


def themes_for(depth: Depth) -> list[Theme]:
    """Return our themes, in the colours that suit a terminal."""
    by_name = {theme.name: theme for theme in THEMES}
    if depth is Depth.INDEXED:
        by_name["paper"] = _PAPER_OF_256
    elif depth is Depth.SIXTEEN:
        by_name["paper"] = _PAPER_OF_16
    return list(by_name.values())


def tile_colours(look: Look) -> str:
    """Return the colours of the tiles from 2 up, with spaces between them."""
    if look.depth <= Depth.SIXTEEN:
        return _TILES_OF_16
    if look.depth is Depth.INDEXED:
        default = _TILES_OF_256_ON_DARK if look.theme.dark else _TILES_OF_256_ON_LIGHT
    else:
        default = _TILES_ON_DARK if look.theme.dark else _TILES_ON_LIGHT
    return look.colour("tiles", default)
