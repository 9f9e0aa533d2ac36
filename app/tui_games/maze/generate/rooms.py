"""The symmetrical rooms that puzzles are made from, and the ways to change a room.

A room is a `Level` with a thick margin of wall. Later a "vault" is cut into a wall: a niche for the
treasure, perhaps behind a door or a gate. Until then, the treasure is parked in a corner of the
margin.

A cell is an index into the flat map, so the cell below it is `cell + room.stride`. `room.sides`
holds what a step up, down, left or right adds to a cell. A "bar" is a short straight line of cells.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from tui_games.maze.generate import Dice
from tui_games.maze.generate.walls import filled_grid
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
# Walls are drawn and erased as straight bars.
LONGEST_BAR = 4
CELLS_PER_BAR = 14
TRIES_PER_BAR = 8
MOST_WALL_PERCENT = 36

Edit = dict[Cell, int]
"""A change to a room: the new piece for each of some cells."""


class Mirror(NamedTuple):
    flips_rows: bool
    flips_columns: bool


Symmetry = tuple[Mirror, ...]
"""The mirrors in which a room's walls look the same."""
_LEFT_TO_RIGHT = Mirror(flips_rows=False, flips_columns=True)
_TOP_TO_BOTTOM = Mirror(flips_rows=True, flips_columns=False)
_HALF_TURN = Mirror(flips_rows=True, flips_columns=True)
SYMMETRIES: tuple[Symmetry, ...] = (
    (_LEFT_TO_RIGHT,),
    (_TOP_TO_BOTTOM,),
    (_HALF_TURN,),
    (_LEFT_TO_RIGHT, _TOP_TO_BOTTOM, _HALF_TURN),
)


def new_room(rows: int, columns: int, glyphs: str, symmetry: Symmetry, dice: Dice) -> Level:
    """Return a room with a few random walls, the player, and one piece for each of `glyphs`."""
    grid = filled_grid(rows + 2 * MARGIN, columns + 2 * MARGIN, WALL)
    for row in grid[MARGIN:-MARGIN]:
        row[MARGIN:-MARGIN] = [FLOOR] * columns
    # A level must have a treasure and a player, so both begin in corners of the margin.
    grid[0][0] = TREASURE
    grid[-1][-1] = PLAYER
    room = Level(grid, lit=True)
    start = dice.pick(list(room.find(FLOOR)))
    room = room.altered({room.start: WALL, start: PLAYER})
    for _ in range(rows * columns // CELLS_PER_BAR):
        room = _with_bar(room, WALL, symmetry, dice)
    for glyph in glyphs:
        piece = GLYPHS.index(glyph)
        room = room.altered(_random_placing(room, piece, dice))
    return room


def varied(room: Level, symmetry: Symmetry, dice: Dice) -> Level:
    """Return the room with one piece moved, or with one bar of wall drawn or erased."""
    changes_a_wall = dice.pick((False, True))
    if changes_a_wall:
        return _with_bar(room, dice.pick((WALL, FLOOR)), symmetry, dice)
    movable: list[Cell] = []
    for piece in (*MOVERS, KEY):
        movable.extend(room.find(piece))
    cell = dice.pick(movable)
    edit = _random_placing(room, room.cells[cell], dice)
    edit[cell] = FLOOR
    return room.altered(edit)


def is_neat(room: Level) -> bool:
    """True if the floor is all connected, and no two walls touch only at a corner."""
    cells = room.cells
    inside = _interior(room)
    for cell in inside:
        # Look at a square of four cells. It must not be chequered with wall and floor.
        top_left = cells[cell] == WALL
        top_right = cells[cell + 1] == WALL
        bottom_left = cells[cell + room.stride] == WALL
        bottom_right = cells[cell + room.stride + 1] == WALL
        diagonals_match = top_left == bottom_right and top_right == bottom_left
        is_chequered = diagonals_match and top_left != top_right
        if is_chequered:
            return False
    reached = set(chain.from_iterable(rings(room, room.start)))
    return all(cell in reached or cells[cell] == WALL for cell in inside)


def openings(room: Level, symmetry: Symmetry) -> Iterator[Edit]:
    """Yield each edit that removes the end cell of a wall, along with its mirror images.

    The walls that enclose a locked vault are never removed.
    """
    inner_walls = [cell for cell in _interior(room) if room.cells[cell] == WALL]
    vault = _around_locked_vault(room)
    for wall in inner_walls:
        sides_with_wall = [side for side in room.sides if wall + side in inner_walls]
        if len(sides_with_wall) > 1:
            continue  # This cell is in the middle of a wall.
        images = _with_mirror_images(room, [wall], symmetry)
        walls = [cell for cell in images if room.cells[cell] == WALL]
        if vault.isdisjoint(walls):
            yield dict.fromkeys(walls, FLOOR)


def _around_locked_vault(room: Level) -> set[Cell]:
    """Return the cells beside the treasure and beside its door or gate.

    Return an empty set if the room has no door or gate.
    """
    locks = [*room.find(DOOR), *room.find(GATE)]
    if not locks:
        return set()
    around = set()
    for cell in (*locks, room.treasure):
        for side in room.sides:
            around.add(cell + side)
    return around


def fillings(room: Level, symmetry: Symmetry) -> Iterator[Edit]:
    """Yield each edit that turns an outer row or column of floor, or a corner cell, into wall.

    A dead end counts as a corner. Each edit includes its mirror images, and never covers a piece.
    """
    floor = [cell for cell in _interior(room) if room.cells[cell] != WALL]
    parts = _outermost_lines(room, floor)
    for cell in floor:
        if _is_corner(room, cell):
            parts.append([cell])
    for part in parts:
        cells = _with_mirror_images(room, part, symmetry)
        if _holds_no_piece(room, cells):
            yield dict.fromkeys(cells, WALL)


def _outermost_lines(room: Level, cells: list[Cell]) -> list[list[Cell]]:
    """Return four lists, with the topmost, bottommost, leftmost and rightmost of `cells`."""
    by_row: dict[int, list[Cell]] = {}
    by_column: dict[int, list[Cell]] = {}
    for cell in cells:
        row, column = room.place(cell)
        by_row.setdefault(row, []).append(cell)
        by_column.setdefault(column, []).append(cell)
    top = by_row[min(by_row)]
    bottom = by_row[max(by_row)]
    left = by_column[min(by_column)]
    right = by_column[max(by_column)]
    return [top, bottom, left, right]


def _is_corner(room: Level, cell: Cell) -> bool:
    """True if there is a wall above or below the cell, and another to its left or right."""
    up, down, left, right = [room.cells[cell + side] for side in room.sides]
    return WALL in (up, down) and WALL in (left, right)


def cropped(room: Level) -> list[bytes]:
    """Return the grid without the solid wall around it."""
    places = [room.place(cell) for cell, piece in enumerate(room.cells) if piece != WALL]
    rows = [row for row, _column in places]
    columns = [column for _row, column in places]
    kept_rows = room.grid[min(rows) : max(rows) + 1]
    return [row[min(columns) : max(columns) + 1] for row in kept_rows]


def _with_mirror_images(room: Level, cells: list[Cell], symmetry: Symmetry) -> list[Cell]:
    """Return some cells and their mirror images, in reading order."""
    images = set(cells)
    for cell in cells:
        row, column = room.place(cell)
        for mirror in symmetry:
            image_row = room.rows - 1 - row if mirror.flips_rows else row
            image_column = room.columns - 1 - column if mirror.flips_columns else column
            images.add(room.cell(image_row, image_column))
    return sorted(images)


def _interior(room: Level) -> list[Cell]:
    """Return the cells inside the room's margin, in reading order."""
    cells: list[Cell] = []
    for row in range(MARGIN, room.rows - MARGIN):
        cells.extend(range(room.cell(row, MARGIN), room.cell(row, room.columns - MARGIN)))
    return cells


def _holds_no_piece(room: Level, cells: list[Cell]) -> bool:
    """True if each of these cells is plain floor or wall."""
    return all(room.cells[cell] in (FLOOR, WALL) for cell in cells)


def _random_placing(room: Level, piece: int, dice: Dice) -> Edit:
    """Return an edit that puts a piece on a random cell of floor. A patroller may face any way."""
    if piece in PATROLLERS:
        piece = dice.pick(PATROLLERS)
    cell = dice.pick(list(room.find(FLOOR)))
    return {cell: piece}


def _with_bar(room: Level, piece: int, symmetry: Symmetry, dice: Dice) -> Level:
    """Return the room with a random bar, and its mirror images, set to `piece` (wall or floor).

    The result must pass `is_neat` and not have too much wall. If a few tries find no such bar,
    return the room unchanged.
    """
    inside = _interior(room)
    for _ in range(TRIES_PER_BAR):
        first = dice.pick(inside)
        direction = dice.pick(room.sides)
        length = 1 + dice.below(LONGEST_BAR)
        whole_bar = [first + direction * steps for steps in range(length)]
        bar = [cell for cell in whole_bar if cell in inside]
        cells = _with_mirror_images(room, bar, symmetry)
        # A bar must change its first cell, so that the room is sure to be different.
        changes_first_cell = room.cells[first] != piece
        if not changes_first_cell or not _holds_no_piece(room, cells):
            continue
        drawn = room.altered(dict.fromkeys(cells, piece))
        walls = [cell for cell in inside if drawn.cells[cell] == WALL]
        is_open_enough = 100 * len(walls) <= MOST_WALL_PERCENT * len(inside)
        if is_open_enough and is_neat(drawn):
            return drawn
    return room
