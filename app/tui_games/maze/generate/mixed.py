"""A mixed random maze: every kind of snake, the treasure locked in a den and the key in another.

A "den" is a walled hall that can hold a hunter. A cell is an index into the flat map.
"""

from itertools import chain, islice
from math import ceil

from tui_games.maze.generate import Dice
from tui_games.maze.generate.dens import WALK_MARGIN, WALL_MARGIN, Den, random_den
from tui_games.maze.generate.walls import Openness, Place, carve
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    KEY,
    LANTERN,
    PATROLLERS,
    PLAYER,
    TREASURE,
    WANDERER,
    Cell,
    Level,
)
from tui_games.maze.routes import rings
from tui_games.maze.rules import HEARING
from tui_games.maze.snakes import HUNTING_RANGE, bite_zone, lane

OPENNESS = Openness(loop_percent=45, cells_per_room=110)
"""More loops than a classic maze has, since a patroller can fill a corridor."""
SNAKES_PER_HUNTER = 2
SNAKES_PER_WANDERER = 6
LEAST_CELLS_FOR_TWO_DENS = 160
"""On a smaller map the key lies in the open."""
LONGEST_SPAN_WITH_HUNTERS = 160
"""Rows plus columns. On a larger map the dens have no hunter, as the solver would be too slow."""
LANTERN_STEPS = range(3, 9)
"""How far from the start the first lantern is."""
SHORTEST_LANE = 5
TRIES = 150
"""Places drawn for each den or snake, before the maze is thrown away."""


def mixed_maze(rows: int, columns: int, snakes: int, dice: Dice) -> Level | None:
    """Carve a maze, build and fill its dens, and then furnish the rest of the map.

    Return None if a den or a piece does not fit, or if a hunter would be awake at the start.
    """
    grid = carve(rows, columns, OPENNESS, dice)
    start_row = dice.pick([0, rows - 1])
    start_column = dice.pick([0, columns - 1])
    dens = _pick_dens(rows, columns, (start_row, start_column), dice)
    if not dens:
        return None
    treasure_den, *key_dens = dens  # There is one key den, or none on a small map.
    treasure_den.build(grid, entrance=DOOR, prize=TREASURE, dice=dice)
    for key_den in key_dens:
        # No snake can enter a lantern's cell, so lanterns keep a hunter in without a lock.
        key_den.build(grid, entrance=LANTERN, prize=KEY, dice=dice)
    grid[start_row][start_column] = PLAYER
    if rows + columns <= LONGEST_SPAN_WITH_HUNTERS:
        hunters = ceil(snakes / SNAKES_PER_HUNTER)
        for den in dens[:hunters]:  # A den gets one hunter at most, so there may be fewer hunters.
            den.add_hunter(grid, dice)
    level = Level(grid, f"Mixed {rows}×{columns}")
    for hunter in level.snakes:  # The only snakes so far are hunters.
        is_awake = level.distance(hunter, level.start) <= HUNTING_RANGE
        if is_awake:
            return None
    return _Outdoors(level, dens, dice).furnished(snakes)


def _pick_dens(rows: int, columns: int, start: Place, dice: Dice) -> list[Den]:
    """Pick sites for the dens, clear of the start and of each other.

    Return [] if they won't fit.
    """
    wanted = 2 if rows * columns >= LEAST_CELLS_FOR_TWO_DENS else 1
    dens = []
    taken = {start}
    for _ in range(TRIES):
        den = random_den(rows, columns, dice)
        if taken.isdisjoint(den.places(WALL_MARGIN)):
            dens.append(den)
            taken |= den.places(WALK_MARGIN)
            if len(dens) == wanted:
                return dens
    return []


class _Outdoors:
    """Adds the lantern, the wanderers and the patrollers to the part of a maze outside its dens."""

    def __init__(self, level: Level, dens: list[Den], dice: Dice) -> None:
        """Start from `level`, which already has its player, its dens and their hunters."""
        self._level = level
        self._dice = dice
        self._den_cells: set[Cell] = set()
        """The cells inside the dens' walls. Nothing more is put on these cells."""
        for den in dens:
            for row, column in den.places():
                self._den_cells.add(level.cell(row, column))
        self._added_snakes: dict[Cell, int] = {}
        """Maps the cell of each snake added so far to its kind, such as `WANDERER`."""
        self._keep_clear = {level.start}
        """The cells where a new patroller must not be able to bite.

        At first this is only the player's start. Each patroller that is added contributes all the
        cells where it can bite, so that no two patrollers guard the same cell.
        """

    def furnished(self, snakes: int) -> Level | None:
        """Return the level with a lantern, a key if no den has one, and the remaining snakes.

        `snakes` is the total wanted, counting the hunters that are already in the dens. Return None
        if there is no place for the lantern or for a snake.
        """
        lantern = self._pick_lantern()
        if lantern is None:
            return None
        self._level = self._level.altered({lantern: LANTERN})
        if KEY not in self._level.cells:
            self._level = self._level.altered({self._remotest_cell(): KEY})
        wanderers = snakes // SNAKES_PER_WANDERER
        hunters = len(self._level.snakes)
        # Add the wanderers first. All the remaining snakes are patrollers, facing a random way.
        for snakes_added in range(snakes - hunters):
            piece = WANDERER if snakes_added < wanderers else self._dice.pick(PATROLLERS)
            if not self._add_snake(piece):
                return None
        return self._level.altered(self._added_snakes)

    def _is_free(self, cell: Cell) -> bool:
        """True if the cell is bare floor, and not in a den."""
        return self._level.cells[cell] == FLOOR and cell not in self._den_cells

    def _pick_lantern(self) -> Cell | None:
        """Pick a free cell a few steps from the start, if there is one."""
        cells_by_steps = rings(self._level, self._level.start, key=False)
        near_rings = islice(cells_by_steps, LANTERN_STEPS.start, LANTERN_STEPS.stop)
        sites = [cell for cell in chain.from_iterable(near_rings) if self._is_free(cell)]
        if not sites:
            return None
        return self._dice.pick(sites)

    def _remotest_cell(self) -> Cell:
        """Return the free cell that is furthest from both the start and the treasure."""
        level = self._level

        def remoteness(cell: Cell) -> int:
            return min(level.distance(cell, level.start), level.distance(cell, level.treasure))

        free_cells = [cell for cell in level.find(FLOOR) if self._is_free(cell)]
        return max(free_cells, key=remoteness)

    def _add_snake(self, piece: int) -> bool:
        """Put a snake on the first random cell that suits it. Return False if every try fails."""
        level = self._level
        for _ in range(TRIES):
            row = self._dice.below(level.rows)
            column = self._dice.below(level.columns)
            cell = level.cell(row, column)
            if self._suits(piece, cell):
                self._added_snakes[cell] = piece
                if piece in PATROLLERS:
                    self._keep_clear |= bite_zone(level, lane(level, cell, piece))
                return True
        return False

    def _suits(self, piece: int, cell: Cell) -> bool:
        """True if `cell` is a good place for a wanderer or a patroller to start.

        A wanderer must be too far from the start to be heard. A patroller needs a long enough lane
        to walk, from which it can bite neither the start nor a cell that another patroller can
        bite.
        """
        level = self._level
        if cell in self._added_snakes or not self._is_free(cell):
            return False
        if piece == WANDERER:
            return level.distance(cell, level.start) > HEARING
        lane_cells = lane(level, cell, piece)
        if len(lane_cells) < SHORTEST_LANE:
            return False
        return self._keep_clear.isdisjoint(bite_zone(level, lane_cells))
