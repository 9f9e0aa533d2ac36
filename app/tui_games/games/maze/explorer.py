"""The explorer behind hints and autoplay: it weighs progress against the risk of being cornered."""

from collections import Counter
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.games.maze.knowledge import Knowledge, know
from tui_games.games.maze.level import Cell
from tui_games.games.maze.peril import peril, struck
from tui_games.games.maze.rules import MazeRules, Position
from tui_games.games.maze.wayfinding import Tolls, best_route

LIFE_WORTH = 600
"""How many steps the explorer would walk to avoid a certain loss."""
STRIKE_TOLL = 4
"""What a route pays, in steps, for each cell within a snake's reach."""
MEMORY = 8
"""For how many turns a snake that has left the view is still avoided."""
CELLS_PER_TURN = 2
"""A run that has seen fewer cells than this for each turn played is dragging."""
TURNS_PER_UNEASE = 10


class Step(NamedTuple):
    move: Move
    reason: str


def suggest(rules: MazeRules, state: Position) -> Step | None:
    """Return a good next step, judged only by what the player has seen. None once it is over."""
    return None if state.over else plan(know(rules, state))


def plan(known: Knowledge) -> Step:
    chart, player = known.chart, known.player
    moves = {player: Move.WAIT} | {
        player + side: move
        for side, move in zip(chart.sides, DIRECTIONS, strict=True)
        if chart.walkable(player + side)
    }
    safe = [cell for cell in moves if not struck(chart, cell, known.snakes)]
    if not safe:
        return Step(Move.WAIT, "there is no way out")
    tolls = _tolls(known)
    route = best_route(known, player, tolls)
    if route and route.first in safe and not peril(chart, route.first, known.snakes):
        return Step(moves[route.first], route.goal.value)
    choice = min(safe, key=lambda cell: _cost(known, cell, tolls))
    if route and choice == route.first:
        return Step(moves[choice], route.goal.value)
    if choice == player:
        return Step(Move.WAIT, "let the snake pass" if route else "nothing left to find")
    return Step(moves[choice], "away from the snake")


def _cost(known: Knowledge, cell: Cell, tolls: Tolls) -> float:
    route = best_route(known, cell, tolls)
    risk = peril(known.chart, cell, known.snakes) * LIFE_WORTH / (1 + _unease(known))
    return risk + (route.cost if route else 0)


def _tolls(known: Knowledge) -> Tolls:
    unease = _unease(known)
    recent = (last.cell for last in known.sightings if known.turn - last.turn <= MEMORY + unease)
    tolls = Counter[Cell]()
    for snake in (*known.snakes, *recent):
        for offset in known.chart.block:
            tolls[snake + offset] += STRIKE_TOLL + unease
    return tolls


def _unease(known: Knowledge) -> int:
    """Grows while turns pass and nothing new is seen.

    It is what ends dithering without a memory of past moves: an uneasy explorer goes further round
    a snake, remembers it for longer, and takes a bigger chance where there is no way round.
    """
    return max(0, known.turn - known.cells_seen // CELLS_PER_TURN) // TURNS_PER_UNEASE
