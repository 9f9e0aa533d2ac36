"""Furnishing a maze with a lantern and wandering snakes."""

from tui_games.core import progress
from tui_games.maze.generate import Dice
from tui_games.maze.generate.walls import Openness
from tui_games.maze.level import FLOOR, LANTERN, PLAYER, SNAKE, TREASURE, Cell, Level
from tui_games.maze.routes import rings
from tui_games.maze.rules import HEARING

OPENNESS = Openness(loop_percent=22, cells_per_room=110)
CELLS_PER_SNAKE = 150
LANTERN_DETOURS = range(4, 11)
"""How many steps fetching the lantern may add to the direct route."""
LANTERN_WITHIN = 30
"""The lantern is this near the start at most, or on a large level nobody would find it."""
GUARD_DETOUR = 2
"""Half of the snakes start where a visit would add no more than this to the direct route."""


def usual_snakes(area: int) -> int:
    return max(1, area // CELLS_PER_SNAKE)


def furnish(grid: list[bytearray], snakes: int, dice: Dice) -> Level | None:
    """Put everything in an empty maze. Return None if it has no good place for something."""

    def put(piece: int, cell: Cell) -> None:
        row, column = bare.place(cell)
        grid[row][column] = piece

    # Corners are always floor. A level must have a treasure, so one stands in until it is placed.
    row, column = dice.pick([0, -1]), dice.pick([0, -1])
    grid[row][column], grid[~row][~column] = PLAYER, TREASURE
    bare = Level(grid)
    put(FLOOR, bare.treasure)

    with progress.stage(0, 0.3):
        by_steps = list(rings(bare, bare.start))
    route = len(by_steps) - 1 - dice.below(len(by_steps) // 5)
    treasure = dice.pick(by_steps[route])
    with progress.stage(0.3, 0.7):
        detours = _detours(bare, by_steps, treasure, route)

    early = (cell for ring in by_steps[2 : min(route * 2 // 3, LANTERN_WITHIN)] for cell in ring)
    alcoves = [cell for cell in early if detours[cell] in LANTERN_DETOURS]
    if not alcoves:
        return None
    lantern = dice.pick(alcoves)

    free: list[Cell] = []
    on_route: list[Cell] = []
    for steps, ring in enumerate(by_steps):
        progress.report(0.7 + 0.3 * steps / len(by_steps))
        for cell in ring:
            if cell not in (treasure, lantern) and bare.distance(cell, bare.start) > HEARING:
                free.append(cell)
                if detours[cell] <= GUARD_DETOUR:
                    on_route.append(cell)
    guards = set(dice.sample(on_route, (snakes + 1) // 2))
    strays = dice.sample([cell for cell in free if cell not in guards], snakes - len(guards))
    if len(guards) + len(strays) < snakes:
        return None

    progress.report(1)
    put(TREASURE, treasure)
    put(LANTERN, lantern)
    for cell in (*guards, *strays):
        put(SNAKE, cell)
    return Level(grid, f"Random {bare.rows}×{bare.columns}")


def _detours(level: Level, by_steps: list[list[Cell]], treasure: Cell, route: int) -> list[int]:
    """Return, for each cell, how many steps a visit to it adds to the direct route."""
    detours = [-route] * len(level.cells)
    for steps, ring in enumerate(by_steps):
        progress.report(0)
        for cell in ring:
            detours[cell] += steps
    for steps, ring in enumerate(rings(level, treasure)):
        for cell in ring:
            detours[cell] += steps
    return detours
