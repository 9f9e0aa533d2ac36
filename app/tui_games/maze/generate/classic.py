"""A classic random maze: the treasure far from the start, a lantern, and wanderers.

A cell is an index into the flat map. A cell's "detour" is how many steps longer the shortest way to
the treasure becomes by passing through that cell.
"""

from itertools import chain
from math import ceil

from tui_games.maze.generate import Dice
from tui_games.maze.generate.walls import Grid, Openness, carve
from tui_games.maze.level import FLOOR, LANTERN, PLAYER, TREASURE, WANDERER, Cell, Level
from tui_games.maze.routes import rings, steps_from
from tui_games.maze.rules import HEARING

OPENNESS = Openness(loop_percent=22, cells_per_room=110)
LANTERN_DETOURS = range(4, 11)
"""How many steps fetching the lantern may add to the shortest way."""
FEWEST_STEPS_TO_LANTERN = 2
LANTERN_WITHIN = 30
"""The lantern is fewer steps than this from the start, so that it is found even on a large map."""
GUARD_DETOUR = 2
"""Half of the snakes start on cells with a detour of at most this many steps."""


def classic_maze(rows: int, columns: int, snakes: int, dice: Dice) -> Level | None:
    """Carve a maze and furnish it. Return None if it has no good place for something."""
    bare = _with_player(carve(rows, columns, OPENNESS, dice), dice)
    cells_by_steps = list(rings(bare, bare.start))
    most_steps = len(cells_by_steps) - 1
    # The treasure's distance from the start is within a fifth of the greatest possible.
    way_length = most_steps - dice.below(len(cells_by_steps) // 5)
    treasure = dice.pick(cells_by_steps[way_length])
    detours = _detours(bare, treasure)

    # The lantern is less than two thirds as far from the start as the treasure is.
    lantern_limit = min(way_length * 2 // 3, LANTERN_WITHIN)
    early_cells = chain.from_iterable(cells_by_steps[FEWEST_STEPS_TO_LANTERN:lantern_limit])
    lantern_sites = [cell for cell in early_cells if detours[cell] in LANTERN_DETOURS]
    if not lantern_sites:
        return None
    lantern = dice.pick(lantern_sites)

    snake_sites = []
    for cell in chain.from_iterable(cells_by_steps):
        if cell not in (treasure, lantern) and bare.distance(cell, bare.start) > HEARING:
            snake_sites.append(cell)
    wanderers = _pick_wanderers(snake_sites, detours, snakes, dice)
    if len(wanderers) < snakes:
        return None

    changes = {bare.treasure: FLOOR}  # Remove the temporary treasure that `_with_player` added.
    changes[treasure] = TREASURE
    changes[lantern] = LANTERN
    for cell in wanderers:
        changes[cell] = WANDERER
    return bare.altered(changes)


def _with_player(grid: Grid, dice: Dice) -> Level:
    """Put the player in a random corner of an empty maze, whose corners are always floor.

    A `Level` must have a treasure, so a temporary treasure is put in the opposite corner.
    """
    last_row = len(grid) - 1
    last_column = len(grid[0]) - 1
    row = dice.pick([0, last_row])
    column = dice.pick([0, last_column])
    grid[row][column] = PLAYER
    grid[last_row - row][last_column - column] = TREASURE
    return Level(grid, f"Random {len(grid)}×{len(grid[0])}")


def _detours(level: Level, goal: Cell) -> list[int]:
    """Return, for each cell of floor, how much longer the way to `goal` is through that cell."""
    from_start = steps_from(level, {level.start: 0})
    to_goal = steps_from(level, {goal: 0})
    shortest = from_start[goal]
    return [there + onward - shortest for there, onward in zip(from_start, to_goal, strict=True)]


def _pick_wanderers(sites: list[Cell], detours: list[int], wanted: int, dice: Dice) -> list[Cell]:
    """Pick the snakes' starting cells: half near the shortest way, and the rest on any site."""
    near_the_way = [cell for cell in sites if detours[cell] <= GUARD_DETOUR]
    guards = set(dice.sample(near_the_way, ceil(wanted / 2)))
    other_sites = [cell for cell in sites if cell not in guards]
    strays = dice.sample(other_sites, wanted - len(guards))
    return [*guards, *strays]
