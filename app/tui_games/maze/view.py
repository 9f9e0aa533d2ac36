"""What the player is shown of a maze, before any colour is chosen."""

from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from types import MappingProxyType

from tui_games.core.moves import Move
from tui_games.maze.level import (
    CRATE,
    DOOR,
    FLOOR,
    FRAME_GLYPH,
    GATE,
    GLYPHS,
    HUNTER,
    KEY,
    LANTERN,
    MOVERS,
    PLAYER,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.position import Position
from tui_games.maze.snakes import bite_zone, is_awake
from tui_games.maze.turn import gates_open

MARK_TURNS = 12
"""For how many turns the place where a snake was last seen stays marked."""
OBSTACLES = MappingProxyType(
    {
        WALL: "A wall is in the way.",
        DOOR: "The door is locked. Find a key.",
        GATE: "The gate is closed. Every plate must be pressed.",
        CRATE: "The crate will not go that way.",
    }
)


class View:
    """All that a screen may know of a position."""

    def __init__(self, level: Level, state: Position, *, clear: bool = False) -> None:
        """`clear` shows the whole map, as with the fog off."""
        self.level, self.state, self.clear = level, state, clear or level.lit
        shown = [
            (snake, state.pieces[number])
            for number, snake in enumerate(state.snakes)
            if clear or state.shows(number)
        ]
        self.snakes: dict[Cell, int] = dict(sorted(shown, key=itemgetter(1)))
        """The piece of each snake shown. Where some share a cell, a hunter is on top."""

    @cached_property
    def awake(self) -> set[Cell]:
        """The hunters that have the player within range."""
        return {
            cell
            for cell, piece in self.snakes.items()
            if piece == HUNTER and is_awake(self.level, cell, self.state.player)
        }

    @cached_property
    def danger(self) -> set[Cell]:
        """Where a snake that is shown would bite a player who ended the next step there."""
        zone = set() if self.state.over else bite_zone(self.level, self.snakes)
        # An unseen wall is marked too, since leaving it out would show that it is there.
        return {cell for cell in zone if self.level.cells[cell] != WALL or not self.known(cell)}

    @property
    def waiting_is_deadly(self) -> bool:
        return self.state.player in self.danger

    @cached_property
    def last_seen(self) -> dict[Cell, int]:
        """Where the snakes that have left the view were, and how many turns ago."""
        marks: dict[Cell, int] = {}
        for sighting in () if self.clear else filter(None, self.state.sightings):
            age = self.state.turn - sighting.turn
            if 0 < age <= marks.get(sighting.cell, MARK_TURNS) and sighting.cell not in self.snakes:
                marks[sighting.cell] = age
        return marks

    @cached_property
    def gates_open(self) -> bool:
        return gates_open(self.level, self.state.situation)

    def known(self, cell: Cell) -> bool:
        return self.clear or self.level.known or cell in self.state.seen

    def piece(self, cell: Cell) -> int:
        """Return what is on a known cell now. A snake that has bitten is on top of the player."""
        state = self.state
        if cell == state.player:
            return state.bite.piece if state.bite else PLAYER
        if cell in self.snakes:
            return self.snakes[cell]
        return CRATE if cell in state.crates else self.fixture(cell)

    def fixture(self, cell: Cell) -> int:
        """Return what is on a known cell, under any player, snake or crate."""
        piece = self.level.cells[cell]
        if piece in MOVERS or (piece in (LANTERN, KEY) and cell in self.state.taken):
            return FLOOR
        return piece

    def emptied(self, cell: Cell) -> int | None:
        """Return the lantern or key that was taken from here. Crates still cannot enter."""
        return self.level.cells[cell] if cell in self.state.taken else None

    def obstacle(self, move: Move) -> str:
        """Say why a move is a bump."""
        offset = self.level.steps[move]
        cell = self.state.player + offset
        if self.piece(cell) == CRATE and cell + offset in self.snakes:
            return "A snake is behind the crate."
        return OBSTACLES.get(self.piece(cell), OBSTACLES[WALL])

    def as_text(self) -> str:
        level = self.level
        return draw_framed(
            [
                self.piece(cell) if self.known(cell) else FLOOR
                for cell in range(level.cell(row, 0), level.cell(row, level.columns))
            ]
            for row in range(level.rows)
        )


def draw_framed(rows: Iterable[Iterable[int]]) -> str:
    lines = [FRAME_GLYPH + "".join([GLYPHS[piece] for piece in row]) + FRAME_GLYPH for row in rows]
    edge = FRAME_GLYPH * len(lines[0])
    return "\n".join([edge, *lines, edge])
