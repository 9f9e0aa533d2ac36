"""Furnishing a maze with every kind of piece: a locked treasure, a key, and all three snakes."""

from collections.abc import Iterator

from tui_games.maze.generator.dice import Dice
from tui_games.maze.generator.layout import Layout
from tui_games.maze.level import (
    DOOR,
    HUNTER,
    KEY,
    LANTERN,
    MAX_HUNTERS,
    PATROLLERS,
    SNAKE,
    TREASURE,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.rules import HEARING
from tui_games.maze.snakes import HUNTING_RANGE, lane, strike_zone

CELLS_PER_SNAKE = 48
FEWEST_SNAKES = 2
SNAKES_PER_HUNTER = 4
SNAKES_PER_WANDERER = 8
MOST_CELLS_WITH_HUNTERS = 10_000
"""Past this area, the search over whole states would take too long to prove a win."""
KEY_DETOURS = range(6, 31)
"""How many steps fetching the key may add to the direct route."""
SHORTEST_LANE = 5
TRIES_PER_SNAKE = 40


def furnish_mixed(layout: Layout, snakes: int, dice: Dice) -> Level | None:
    """Return None if the maze has no good place for something."""
    if not _place_items(layout, dice):
        return None
    level = layout.level()
    hunters = min(-(-snakes // SNAKES_PER_HUNTER), MAX_HUNTERS)
    if level.rows * level.columns > MOST_CELLS_WITH_HUNTERS:
        hunters = 0
    wanderers = snakes // SNAKES_PER_WANDERER
    places = _free_places(layout, dice, TRIES_PER_SNAKE * snakes)
    wanted = (
        (hunters, _hunters(level, places)),
        (wanderers, _wanderers(level, places)),
        (snakes - hunters - wanderers, _patrollers(level, places, dice)),
    )
    for count, candidates in wanted:
        for _ in range(count):
            if not (snake := next(candidates, None)):
                return None
            layout.put(*snake)
    return layout.level(f"Mixed {level.rows}×{level.columns}")


def _place_items(layout: Layout, dice: Dice) -> bool:
    """Lock the treasure in a far dead end, and put the key and a lantern off the way to it."""
    bare, rings = layout.bare, layout.rings

    def exits(cell: Cell) -> list[Cell]:
        return [cell + side for side in bare.sides if bare.cells[cell + side] != WALL]

    def is_vault(cell: Cell) -> bool:
        return len(ways := exits(cell)) == 1 and len(exits(ways[0])) == 2

    if not (vaults := list(layout.where(is_vault, nearest=len(rings) * 2 // 3))):
        return False
    treasure = dice.pick(vaults)
    route = next(steps for steps, ring in enumerate(rings) if treasure in ring)
    layout.put(TREASURE, treasure)
    layout.put(DOOR, exits(treasure)[0])
    detours = layout.detours(treasure, route)
    if not (alcoves := layout.lantern_places(detours, route)):
        return False
    layout.put(LANTERN, dice.pick(alcoves))
    nooks = list(
        layout.where(lambda cell: detours[cell] in KEY_DETOURS and layout.is_free(cell), route // 3)
    )
    if nooks:
        layout.put(KEY, dice.pick([cell for cell in nooks if len(exits(cell)) == 1] or nooks))
    return bool(nooks)


def _free_places(layout: Layout, dice: Dice, tries: int) -> Iterator[Cell]:
    bare = layout.bare
    for _ in range(tries):
        cell = bare.cell(dice.below(bare.rows), dice.below(bare.columns))
        if layout.is_free(cell):
            yield cell


def _hunters(level: Level, places: Iterator[Cell]) -> Iterator[tuple[int, Cell]]:
    """Each starts asleep, and out of the others' range, so that they are met one at a time."""
    keep_from = [level.start]
    for cell in places:
        if all(level.distance(cell, other) > HUNTING_RANGE for other in keep_from):
            keep_from.append(cell)
            yield HUNTER, cell


def _wanderers(level: Level, places: Iterator[Cell]) -> Iterator[tuple[int, Cell]]:
    return ((SNAKE, cell) for cell in places if level.distance(cell, level.start) > 2 * HEARING)


def _patrollers(level: Level, places: Iterator[Cell], dice: Dice) -> Iterator[tuple[int, Cell]]:
    """Each has a lane of its own that meets no other, and leaves the start a safe place to wait."""
    patrolled: set[Cell] = set()
    for cell in places:
        piece = dice.pick(PATROLLERS)
        cells = lane(level.cells, level.stride, cell, piece)
        zone = strike_zone(level, cells)
        if len(cells) >= SHORTEST_LANE and level.start not in zone and patrolled.isdisjoint(zone):
            patrolled.update(cells)
            yield piece, cell
