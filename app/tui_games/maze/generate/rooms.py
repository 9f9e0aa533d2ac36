"""Symmetrical rooms with their pieces in place, but as yet no goal.

A room is a `Level` with a thick margin of wall, into which a vault can be cut. Its treasure is
parked in a corner of that margin.
"""

from collections.abc import Iterator
from itertools import chain

from tui_games.maze.generate import Dice
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    GATE,
    GLYPHS,
    KEY,
    MOVERS,
    PATROLLERS,
    PLAYER,
    TREASURE,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.routes import rings

MARGIN = 2
LONGEST_BAR = 4
CELLS_PER_BAR = 14
TRIES_PER_BAR = 8
MOST_WALL_PERCENT = 36

Symmetry = tuple[tuple[bool, bool], ...]
"""For each image of a cell: whether it is flipped top to bottom, and whether left to right."""
_ACROSS, _DOWN, _TURNED = (False, True), (True, False), (True, True)
SYMMETRIES: tuple[Symmetry, ...] = ((_ACROSS,), (_DOWN,), (_TURNED,), (_ACROSS, _DOWN, _TURNED))


def new_room(rows: int, columns: int, glyphs: str, symmetry: Symmetry, dice: Dice) -> Level:
    grid = [[WALL] * (columns + 2 * MARGIN) for _ in range(rows + 2 * MARGIN)]
    for row in grid[MARGIN:-MARGIN]:
        row[MARGIN:-MARGIN] = [FLOOR] * columns
    grid[0][0], grid[-1][-1] = TREASURE, PLAYER
    room = Level(grid, lit=True)
    room = room.altered({room.start: WALL, dice.pick(list(room.find(FLOOR))): PLAYER})
    for _ in range(rows * columns // CELLS_PER_BAR):
        room = _with_bar(room, WALL, symmetry, dice)
    for glyph in glyphs:
        room = room.altered(_placed(room, GLYPHS.index(glyph), dice))
    return room


def varied(room: Level, symmetry: Symmetry, dice: Dice) -> Level:
    """Move one piece, or draw or erase one bar of wall."""
    if dice.below(2):
        return _with_bar(room, dice.pick((WALL, FLOOR)), symmetry, dice)
    cell = dice.pick([cell for piece in (*MOVERS, KEY) for cell in room.find(piece)])
    return room.altered({cell: FLOOR} | _placed(room, room.cells[cell], dice))


def images(room: Level, cells: list[Cell], symmetry: Symmetry) -> list[Cell]:
    """Return some cells and their mirror images."""
    found = set(cells)
    for row, column in map(room.place, cells):
        for flip_rows, flip_columns in symmetry:
            image_row = room.rows - 1 - row if flip_rows else row
            image_column = room.columns - 1 - column if flip_columns else column
            found.add(room.cell(image_row, image_column))
    return sorted(found)


def interior(room: Level) -> list[Cell]:
    rows, columns = range(MARGIN, room.rows - MARGIN), range(MARGIN, room.columns - MARGIN)
    return [room.cell(row, column) for row in rows for column in columns]


def is_neat(room: Level) -> bool:
    """True if the floor is all of a piece, and no two walls touch only at a corner."""
    cells, down = room.cells, room.stride
    inside = interior(room)
    for cell in inside:
        a, b, c, d = (cells[cell + offset] == WALL for offset in (0, 1, down, down + 1))
        if a == d != b == c:
            return False
    reached = set(chain.from_iterable(rings(room, room.start)))
    return all(cell in reached or cells[cell] == WALL for cell in inside)


def openings(room: Level, symmetry: Symmetry) -> Iterator[dict[Cell, int]]:
    """Yield each way to take a cell off the end of a wall, but for the walls of a locked vault."""
    cells, inside = room.cells, interior(room)
    locks = [*room.find(DOOR), *room.find(GATE)]
    vault = {cell + side for cell in (*locks, room.treasure) for side in room.sides if locks}
    for cell in inside:
        joins = sum(cells[cell + side] == WALL and cell + side in inside for side in room.sides)
        walls = [image for image in images(room, [cell], symmetry) if cells[image] == WALL]
        if cells[cell] == WALL and joins <= 1 and vault.isdisjoint(walls):
            yield dict.fromkeys(walls, FLOOR)


def fillings(room: Level, symmetry: Symmetry) -> Iterator[dict[Cell, int]]:
    """Yield each way to wall up an empty side of the room, a corner or a dead end."""
    cells = room.cells
    floor = [cell for cell in interior(room) if cells[cell] != WALL]
    parts = []
    for axis in (0, 1):
        lines = [room.place(cell)[axis] for cell in floor]
        for edge in (min(lines), max(lines)):
            parts.append([cell for cell in floor if room.place(cell)[axis] == edge])
    for cell in floor:
        up, down, left, right = (cells[cell + side] == WALL for side in room.sides)
        if (up or down) and (left or right):
            parts.append([cell])
    for part in parts:
        part = images(room, part, symmetry)
        if all(cells[cell] in (FLOOR, WALL) for cell in part):
            yield dict.fromkeys(part, WALL)


def cropped(room: Level) -> list[bytes]:
    """Return the grid without the solid wall around it."""
    places = [room.place(cell) for cell, piece in enumerate(room.cells) if piece != WALL]
    rows, columns = zip(*places, strict=True)
    return [row[min(columns) : max(columns) + 1] for row in room.grid[min(rows) : max(rows) + 1]]


def _placed(room: Level, piece: int, dice: Dice) -> dict[Cell, int]:
    if piece in PATROLLERS:
        piece = dice.pick(PATROLLERS)
    return {dice.pick(list(room.find(FLOOR))): piece}


def _with_bar(room: Level, piece: int, symmetry: Symmetry, dice: Dice) -> Level:
    """Draw a straight bar of wall or floor, and its image. Give up if none is soon found to fit."""
    inside = interior(room)
    for _ in range(TRIES_PER_BAR):
        first, side = dice.pick(inside), dice.pick(room.sides)
        bar = [first + side * number for number in range(1 + dice.below(LONGEST_BAR))]
        bar = images(room, [cell for cell in bar if cell in inside], symmetry)
        if room.cells[first] == piece or any(room.cells[cell] not in (FLOOR, WALL) for cell in bar):
            continue
        drawn = room.altered(dict.fromkeys(bar, piece))
        walls = sum(drawn.cells[cell] == WALL for cell in inside)
        if 100 * walls <= MOST_WALL_PERCENT * len(inside) and is_neat(drawn):
            return drawn
    return room
