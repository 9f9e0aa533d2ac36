"""Our themes. The boards take their colours from whichever theme is on, Textual's own included."""

from textual.theme import Theme

from tui_games.store.settings import Setting

# The colours of the tiles 2, 4, 8 and so on. Larger tiles use them again from the start.
TILES_ON_DARK = """#5b6378 #3a70b8 #3fb6d3 #2a9d74 #a5d65c #f0853c #d63c4f #ee8fc0 #b03aa5
    #7040ee #ffd84d #b8f5e2 #f4f1ff #8a5a2b #c2b0ff #1d6b7a #ffc4a3"""
TILES_ON_LIGHT = """#ffffff #b3d4ff #4fc9d6 #5fc47c #d3e86b #ff9d54 #d63c4f #f7a1cf #a8349c
    #5b43d6 #ffcf1f #0b6e8a #26283a #1e6b34 #8c1d4f #8a4510 #33307f"""
_PAPER_TILES = """#fbf5ea #efd9a7 #f7b27a #f08a3c #e2664f #c22f2a #f3e27a #b3ba4e #5fa06a
    #2f8791 #ffbe0b #7d4a8f #3b332b #3f62b5 #a8386b #245c43 #8a5a2b"""
# Blues against yellows and oranges, and light against dark: never red against green.
_COLOUR_BLIND_TILES = """#626262 #c6c6c6 #005faf #87d7ff #af5f00 #ffd7af #0000d7 #8787ff #5f5f00
    #afffd7 #ffd700 #00005f #ff8700 #5f00d7 #ffffaf #005f87 #d7d7ff"""


def _theme(name: str, *, dark: bool, text: str, quiet: str, colours: str, **board: str) -> Theme:
    """`board` has our own variables, from which the two boards take their colours."""
    background, surface, primary, success, warning, error = colours.split()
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
        variables={
            "quiet": quiet,
            "text-primary": primary,
            "text-success": success,
            "text-warning": warning,
            "text-error": error,
            "border": primary,
            **{key.replace("_", "-"): value for key, value in board.items()},
        },
    )


# Backgrounds are kept near grey: at 256 colours a dark tint would be rounded to black or navy.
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
        maze_key="#d6a5ff",
    ),
    _theme(
        "light",
        dark=False,
        text="#25231f",
        quiet="#5f5d58",
        colours="#fbfaf7 #e9e8e6 #1b4fc4 #116b2e #875200 #b81919",
        maze_stone="#44506e",
        maze_light="#ffc933",
        maze_gold="#d99100",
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
        maze_light="#ffc94d",
        maze_gold="#d98a00",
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
        maze_patroller="#ffaf5f",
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
