"""What the player is shown of a maze, before any colour is chosen.

A cell is an index into the flat map. A "piece" is the number for what is on a cell, such as `WALL`.
"""

from collections.abc import Iterable
from functools import cached_property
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
        self.level = level
        self.state = state
        self.clear = clear or level.lit
        self.snakes: dict[Cell, int] = {}
        """The piece of each snake shown. Where some share a cell, a hunter is on top."""
        shown = []
        for snake_index, snake in enumerate(state.snakes):
            if clear or state.shows(snake_index):
                shown.append((snake, state.pieces[snake_index]))
        # `HUNTER` is the highest number of any snake, so a hunter sorts last. In the dictionary,
        # the hunter then replaces any other snake on the same cell.
        shown.sort(key=_piece_of)
        self.snakes.update(shown)

    @cached_property
    def awake(self) -> set[Cell]:
        """The hunters that have the player within range."""
        hunters = [cell for cell, piece in self.snakes.items() if piece == HUNTER]
        return {hunter for hunter in hunters if is_awake(self.level, hunter, self.state.player)}

    @cached_property
    def danger(self) -> set[Cell]:
        """The cells on which the player would be bitten after the next move, by a snake in view."""
        if self.state.over:
            return set()
        zone = bite_zone(self.level, self.snakes)
        # Leave out only the walls that are known. Leaving out an unseen wall would reveal it.
        return {cell for cell in zone if self.level.cells[cell] != WALL or not self.known(cell)}

    @property
    def waiting_is_deadly(self) -> bool:
        return self.state.player in self.danger

    @cached_property
    def last_seen(self) -> dict[Cell, int]:
        """For the snakes that have left the view: where each was seen, and how many turns ago."""
        if self.clear:
            return {}
        age_by_cell: dict[Cell, int] = {}
        for sighting in self.state.sightings:
            if sighting is None or sighting.cell in self.snakes:
                continue
            age = self.state.turn - sighting.turn
            # Skip a sighting that is too old to mark, or older than another on the same cell.
            greatest_age = age_by_cell.get(sighting.cell, MARK_TURNS)
            if 0 < age <= greatest_age:
                age_by_cell[sighting.cell] = age
        return age_by_cell

    @cached_property
    def gates_open(self) -> bool:
        return gates_open(self.level, self.state.situation)

    def known(self, cell: Cell) -> bool:
        """True if the player has seen this cell, or has been shown the map."""
        return self.clear or self.level.known or cell in self.state.seen

    def piece(self, cell: Cell) -> int:
        """Return what is on a known cell now. A snake that has bitten is on top of the player."""
        state = self.state
        if cell == state.player:
            return state.bite.piece if state.bite else PLAYER
        if cell in self.snakes:
            return self.snakes[cell]
        if cell in state.crates:
            return CRATE
        return self.fixture(cell)

    def fixture(self, cell: Cell) -> int:
        """Return what is on a known cell, under any player, snake or crate."""
        piece = self.level.cells[cell]
        if piece in MOVERS:  # The map shows only where the player, a snake or a crate started.
            return FLOOR
        if piece in (LANTERN, KEY) and cell in self.state.taken:
            return FLOOR
        return piece

    def emptied(self, cell: Cell) -> int | None:
        """Return `LANTERN` or `KEY` if one was picked up from this cell, and otherwise None.

        A screen marks such a cell, since a crate still cannot be pushed on to it.
        """
        if cell in self.state.taken:
            return self.level.cells[cell]
        return None

    def obstacle(self, move: Move) -> str:
        """Say what is in the way of a move that cannot be made."""
        offset = self.level.steps[move]
        cell = self.state.player + offset
        piece = self.piece(cell)
        if piece == CRATE and cell + offset in self.snakes:
            return "A snake is behind the crate."
        return OBSTACLES.get(piece, OBSTACLES[WALL])

    def as_text(self) -> str:
        rows = [self._pieces_in_row(row) for row in range(self.level.rows)]
        return draw_framed(rows)

    def _pieces_in_row(self, row: int) -> list[int]:
        """Return what is shown along a row. A cell in the fog is as blank as floor."""
        first = self.level.cell(row, 0)
        cells = range(first, first + self.level.columns)
        return [self.piece(cell) if self.known(cell) else FLOOR for cell in cells]


def _piece_of(snake: tuple[Cell, int]) -> int:
    _cell, piece = snake
    return piece


def draw_framed(rows: Iterable[Iterable[int]]) -> str:
    """Return rows of pieces as lines of text, with a frame round them."""
    lines = []
    for row in rows:
        glyphs = "".join([GLYPHS[piece] for piece in row])
        lines.append(FRAME_GLYPH + glyphs + FRAME_GLYPH)
    edge = FRAME_GLYPH * len(lines[0])
    return "\n".join([edge, *lines, edge])
