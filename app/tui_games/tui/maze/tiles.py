"""A tile describes one cell of the maze: its piece, light and marks, but not its colours."""

from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze import level as pieces

NAMES = MappingProxyType(
    {
        pieces.PLAYER: "player",
        pieces.TREASURE: "treasure",
        pieces.HUNTER: "hunter",
        **dict.fromkeys(pieces.PATROLLERS, "patroller"),
        pieces.WANDERER: "wanderer",
        pieces.LANTERN: "lantern",
        pieces.KEY: "key",
        pieces.DOOR: "door",
        pieces.CRATE: "crate",
        pieces.PLATE: "plate",
        pieces.GATE: "gate",
    }
)
"""What the screen calls each piece."""

PATH_ACROSS = "-"
PATH_DOWN = "|"
"""The signs for a patroller's path."""
NEXT_STEP = "o"
"""The sign for a cell that a snake may step to next."""
QUERY = "?"
"""The editor's sign beside a piece that does nothing, or that is in the way."""


class Mark(StrEnum):
    """What is special about a cell. Each value is the letter that shows it."""

    NONE = ""
    DANGER = "x"
    LAST_SEEN = "?"
    ROUTE = "+"
    EDGE = pieces.FRAME_GLYPH
    """The wall round the map."""
    AWAKE = "!"
    ASLEEP = "z"
    BITTEN = "X"
    HUNT_AREA = ","
    """Within a hunter's range."""


class Tile(NamedTuple):
    """All that decides how a cell looks."""

    piece: int
    shade: int
    """How well it is lit: 0 out of the player's light, and more the nearer it is to the player."""
    mark: Mark = Mark.NONE
    sign: str = ""
    """A hint's arrow, the way that a snake came to bite, or one of the signs above."""
    fade: float = 0
    """How far a last-seen mark has faded, from 0 to 1."""
    spent: bool = False
    """True for a gate that is open, and for a lantern or a key that has been taken."""
    on_plate: bool = False
    faces_left: bool = False
    """True for a hunter that has the player on its left."""
    under_cursor: bool = False
    """True for the cell that the editor's cursor is on."""
    ghost: int | None = None
    """The piece that a hint wants here, which is drawn as a faint copy."""
