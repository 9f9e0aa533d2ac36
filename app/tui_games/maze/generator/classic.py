"""Furnishing a maze with a lantern and wandering snakes.

Players keep seeds, so nothing here may change what a seed gives.
"""

from tui_games.maze.generator.dice import Dice
from tui_games.maze.generator.layout import Layout
from tui_games.maze.level import LANTERN, SNAKE, TREASURE, Level
from tui_games.maze.rules import HEARING

CELLS_PER_SNAKE = 150
GUARD_DETOUR = 2
"""Half of the snakes start where a visit would add no more than this to the direct route."""


def furnish_classic(layout: Layout, snakes: int, dice: Dice) -> Level | None:
    """Return None if the maze has no good place for something."""
    bare, rings = layout.bare, layout.rings
    route = len(rings) - 1 - dice.below(len(rings) // 5)
    treasure = dice.pick(rings[route])
    detours = layout.detours(treasure, route)
    if not (alcoves := layout.lantern_places(detours, route)):
        return None
    lantern = dice.pick(alcoves)

    free = list(
        layout.where(
            lambda cell: (
                cell not in (treasure, lantern) and bare.distance(cell, bare.start) > HEARING
            )
        )
    )
    on_route = [cell for cell in free if detours[cell] <= GUARD_DETOUR]
    guards = set(dice.sample(on_route, (snakes + 1) // 2))
    strays = dice.sample([cell for cell in free if cell not in guards], snakes - len(guards))
    if len(guards) + len(strays) < snakes:
        return None

    layout.put(TREASURE, treasure)
    layout.put(LANTERN, lantern)
    for cell in (*guards, *strays):
        layout.put(SNAKE, cell)
    return layout.level(f"Random {bare.rows}×{bare.columns}")
