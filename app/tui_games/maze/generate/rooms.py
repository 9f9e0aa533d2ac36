"""The symmetrical rooms that puzzles are made from, and where a treasure could go in one.

A room is a `Level` with a thick margin of wall, into which a vault can be cut. Its treasure is
parked in a corner of that margin.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations
from typing import NamedTuple

from tui_games.maze.generate import Dice
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    GATE,
    GLYPHS,
    KEY,
    MOVERS,
    PATROLLERS,
    PLATE,
    PLAYER,
    TREASURE,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.routes import rings
from tui_games.maze.turn import Situation, opening, step

MARGIN = 2
LONGEST_BAR, CELLS_PER_BAR, TRIES_PER_BAR = 4, 14, 8
"""Walls are drawn and erased as straight bars."""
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
    """True if the floor is all connected, and no two walls touch only at a corner."""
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


Vault = tuple[Cell, ...]
"""The treasure's cell, after that of its door or gate if it has one."""


class Prize(NamedTuple):
    vault: Vault
    plates: tuple[Cell, ...]


class Survey:
    """One search of a room, which finds the shortest win for every place of treasure and plates.

    That works because a treasure, door or gate stops a snake just as the wall that it replaces did.
    """

    def __init__(self, room: Level, plates: int, most_moves: int, most_positions: int) -> None:
        self._room = room
        self._lock = GATE if plates else DOOR if KEY in room.cells else None
        self.parents: dict[Situation, Situation | None] = {opening(room): None}
        self.goals: dict[Prize, Situation] = {}
        """For each goal, the soonest position from which it can be entered. The nearest first."""
        self.arrangements: list[int] = []
        """How many ways the snakes and crates can have stood within 0 moves, 1 move, and so on."""
        arranged = set()
        vaults, ring = self._vaults(), list(self.parents)
        for _ in range(most_moves - 1):  # Entering a locked vault takes two more moves.
            for now in ring:
                arranged.add((now.snakes, now.crates))
                for vault in vaults[now.player]:
                    if self._can_enter(now, vault):
                        for pressed in combinations(sorted({*now.snakes, *now.crates}), plates):
                            self.goals.setdefault(Prize(vault, pressed), now)
            self.arrangements.append(len(arranged))
            if len(self.parents) > most_positions:
                break
            ring = list(self._following(ring))

    def level(self, goal: Prize) -> Level | None:
        """Give the room a goal. None if a plate would lie under a piece, and so not be drawn."""
        room = self._room
        if any(room.cells[plate] != FLOOR for plate in goal.plates):
            return None
        changes = {room.treasure: WALL, goal.vault[-1]: TREASURE}
        if self._lock:
            changes[goal.vault[0]] = self._lock
        return room.altered(changes | dict.fromkeys(goal.plates, PLATE))

    def win(self, goal: Prize) -> list[Situation]:
        """Return each position from the start to the treasure."""
        backward = [last := self.goals[goal]]
        while parent := self.parents[backward[-1]]:
            backward.append(parent)
        return [*reversed(backward), *(last._replace(player=cell) for cell in goal.vault)]

    def _following(self, ring: list[Situation]) -> Iterator[Situation]:
        room, parents = self._room, self.parents
        offsets = (0, *room.sides)  # Try waiting first, so a win waits and does not pace.
        for now in ring:
            for offset in offsets:
                after = step(room, now, offset)
                if after and after.biter is None and after not in parents:
                    parents[after] = now
                    yield after

    def _can_enter(self, now: Situation, vault: Vault) -> bool:
        if self._lock is None:
            return True
        if self._lock == DOOR and not now.key:
            return False
        return not any(snake - vault[0] in self._room.neighbourhood for snake in now.snakes)

    def _vaults(self) -> dict[Cell, list[Vault]]:
        """For each cell of floor, the vaults that could open on to it."""
        room, vaults = self._room, defaultdict[Cell, list[Vault]](list)
        cells = room.cells

        def ways_in(cell: Cell) -> int:
            return sum(cells[cell + side] != WALL for side in room.sides)

        for cell, piece in enumerate(cells):
            for side in room.sides if piece not in (WALL, TREASURE) else ():
                first, second = cell + side, cell + 2 * side
                if cells[first] != WALL:
                    continue
                if self._lock is None:
                    vaults[cell].append((first,))
                elif cells[second] == WALL and ways_in(first) == 1 and ways_in(second) == 0:
                    vaults[cell].append((first, second))
        return vaults
