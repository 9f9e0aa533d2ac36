"""Furnishing a maze with every kind of piece: the treasure in one den, the key in another."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil

from tui_games.core import progress
from tui_games.maze.generate import Dice, dens
from tui_games.maze.generate.dens import Den, Place
from tui_games.maze.generate.walls import Openness
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    HUNTER,
    KEY,
    LANTERN,
    PATROLLERS,
    PLAYER,
    SNAKE,
    TREASURE,
    Cell,
    Level,
)
from tui_games.maze.routes import rings
from tui_games.maze.rules import HEARING
from tui_games.maze.snakes import HUNTING_RANGE, lane, strike_zone

OPENNESS = Openness(loop_percent=45, cells_per_room=110)
"""More loops than a classic level has, since a patroller can fill a corridor."""
CELLS_PER_SNAKE = 70
FEWEST_SNAKES = 2
SNAKES_PER_HUNTER = 2
SNAKES_PER_WANDERER = 6
LEAST_CELLS_FOR_TWO_DENS = 160
"""On a smaller map the key lies in the open."""
LONGEST_SPAN_WITH_HUNTERS = 160
"""Rows plus columns. Past it the dens are empty, as a search over whole states is too slow."""
LANTERN_STEPS = range(3, 9)
SHORTEST_LANE = 5
TRIES = 150
"""Places drawn for each den or snake, before the maze is thrown away."""


def usual_snakes(area: int) -> int:
    return max(FEWEST_SNAKES, area // CELLS_PER_SNAKE)


def furnish(grid: list[bytearray], snakes: int, dice: Dice) -> Level | None:
    """Put everything in an empty maze. Return None if it has no good place for something."""
    rows, columns = len(grid), len(grid[0])
    start = dice.pick([0, rows - 1]), dice.pick([0, columns - 1])
    halls = _sites(rows, columns, start, dice)
    if not halls:
        return None
    for den, (entrance, prize) in zip(halls, ((DOOR, TREASURE), (LANTERN, KEY)), strict=False):
        dens.build(grid, den, entrance, prize, dice)
    grid[start[0]][start[1]] = PLAYER
    hunters = min(len(halls), ceil(snakes / SNAKES_PER_HUNTER))
    if rows + columns > LONGEST_SPAN_WITH_HUNTERS:
        hunters = 0
    for den in halls[:hunters]:
        floor = [(y, x) for y, x in sorted(den.places()) if grid[y][x] == FLOOR]
        row, column = dice.pick(floor)
        grid[row][column] = HUNTER

    grounds = _Grounds(grid, halls, dice)
    wanderers = snakes // SNAKES_PER_WANDERER
    if not (
        grounds.starts_calmly()
        and grounds.place(grounds.lanterns(), 1)
        and grounds.place(grounds.keys(), int(len(halls) == 1))
        and grounds.place(grounds.wanderers(), wanderers)
        and grounds.place(grounds.patrollers(), snakes - hunters - wanderers)
    ):
        return None
    return Level(grid, f"Mixed {rows}×{columns}")


def _sites(rows: int, columns: int, start: Place, dice: Dice) -> list[Den]:
    """Return a site for each den that the map should have, or none at all."""
    wanted = 2 if rows * columns >= LEAST_CELLS_FOR_TWO_DENS else 1
    halls, taken = [], {start}
    for _ in range(TRIES):
        if den := dens.find_site(rows, columns, taken, dice):
            halls.append(den)
            taken |= den.places(dens.MARGIN)
            if len(halls) == wanted:
                return halls
    return []


class _Grounds:
    """The maze outside the dens. Each kind of piece has a stream of places that would suit it."""

    def __init__(self, grid: list[bytearray], halls: list[Den], dice: Dice) -> None:
        self._grid, self._dice = grid, dice
        self._level = Level(grid)
        self._indoors = {self._level.cell(*place) for den in halls for place in den.places()}

    def starts_calmly(self) -> bool:
        level = self._level
        return all(level.distance(hunter, level.start) > HUNTING_RANGE for hunter in level.snakes)

    def place(self, candidates: Iterator[tuple[int, Cell]], count: int) -> bool:
        """Put down the first `count` candidates. Return False if there are too few."""
        placed = 0
        for piece, cell in islice(candidates, count):
            row, column = self._level.place(cell)
            self._grid[row][column] = piece
            placed += 1
        progress.report(1)
        self._level = Level(self._grid)
        return placed == count

    def lanterns(self) -> Iterator[tuple[int, Cell]]:
        by_steps = rings(self._level, self._level.start, key=False)
        near = islice(by_steps, LANTERN_STEPS.start, LANTERN_STEPS.stop)
        cells = [cell for ring in near for cell in ring if self._is_free(cell)]
        return ((LANTERN, cell) for cell in self._dice.sample(cells, 1))

    def keys(self) -> Iterator[tuple[int, Cell]]:
        """Yield places for a key in the open, furthest from the start and the treasure first."""
        level = self._level

        def remoteness(cell: Cell) -> int:
            return min(level.distance(cell, level.start), level.distance(cell, level.treasure))

        for cell in sorted(filter(self._is_free, level.find(FLOOR)), key=remoteness, reverse=True):
            yield KEY, cell

    def wanderers(self) -> Iterator[tuple[int, Cell]]:
        level = self._level
        while cell := self._draw(lambda cell: level.distance(cell, level.start) > HEARING):
            yield SNAKE, cell

    def patrollers(self) -> Iterator[tuple[int, Cell]]:
        """Yield patrollers such that no cell is struck from two lanes, nor the start from any."""
        level, taken = self._level, {self._level.start}

        def lane_from(cell: Cell) -> range:
            return lane(level, cell, piece)

        def suits(cell: Cell) -> bool:
            cells = lane_from(cell)
            return len(cells) >= SHORTEST_LANE and taken.isdisjoint(strike_zone(level, cells))

        while True:
            piece = self._dice.pick(PATROLLERS)
            if not (cell := self._draw(suits)):
                return
            taken.update(strike_zone(level, lane_from(cell)))
            yield piece, cell

    def _draw(self, suits: Callable[[Cell], bool]) -> Cell | None:
        level, dice = self._level, self._dice
        cells = (
            level.cell(dice.below(level.rows), dice.below(level.columns)) for _ in range(TRIES)
        )
        return next((cell for cell in cells if self._is_free(cell) and suits(cell)), None)

    def _is_free(self, cell: Cell) -> bool:
        row, column = self._level.place(cell)
        return self._grid[row][column] == FLOOR and cell not in self._indoors
