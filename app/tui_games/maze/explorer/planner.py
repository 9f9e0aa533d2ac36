"""The explorer behind hints and autoplay: it weighs progress against the risk of being cornered."""

from collections import Counter
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.explorer.knowledge import Knowledge, know
from tui_games.maze.explorer.risk import RiskModel
from tui_games.maze.explorer.wayfinding import Goal, Tolls, best_route
from tui_games.maze.level import Cell
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules

LIFE_WORTH = 2_000
"""How many steps the explorer would walk to avoid a certain loss."""
STRIKE_TOLL = 4
"""What a route pays, in steps, for each cell where a snake would strike."""
BERTH_TOLL = 3
"""What it pays, on top, for each cell within two of a snake."""
HORIZON = 20
"""A snake in view further off than this will have moved on before it matters."""
FRESH_TRAIL = 2
"""For how many turns a snake that has left the view is feared as if it were still there."""
MEMORY = 14
"""For how many turns routes still go round the place where it was."""
CELLS_PER_TURN = 2
"""A run that has seen fewer cells than this for each turn played is dragging."""
TURNS_PER_UNEASE = 10


class Step(NamedTuple):
    move: Move
    reason: str
    """Why, in at most 22 characters."""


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
    if chart.treasure in moves:
        return Step(moves[chart.treasure], Goal.TREASURE.value)
    safe = [cell for cell in moves if all(chart.gap(cell, snake) > 1 for snake in known.snakes)]
    if not safe:
        return Step(Move.WAIT, "there is no way out")
    tolls = _tolls(known)
    peril = RiskModel(chart, (*known.snakes, *_last_seen(known, FRESH_TRAIL)))
    route = best_route(known, player, tolls)
    if route and route.first in safe and not peril.at(route.first):
        choice = route.first
    else:
        choice = min(safe, key=lambda cell: _cost(known, cell, tolls, peril))
    if route and choice == route.first:
        return Step(moves[choice], route.goal.value)
    if choice == player:
        return Step(Move.WAIT, "let the snake pass" if route else "nothing left to find")
    return Step(moves[choice], "away from the snake")


def _cost(known: Knowledge, cell: Cell, tolls: Tolls, peril: RiskModel) -> float:
    """What stepping to `cell` and going on from there is likely to cost, in steps."""
    route = best_route(known, cell, tolls)
    risk = peril.at(cell) * LIFE_WORTH / (1 + _unease(known))
    return risk + tolls.get(cell, 0) + (route.cost if route else 0)


def _tolls(known: Knowledge) -> Tolls:
    chart, unease = known.chart, _unease(known)
    near = (snake for snake in known.snakes if chart.gap(snake, known.player) <= HORIZON + unease)
    berth = {one + other for one in chart.neighbourhood for other in chart.neighbourhood}
    tolls = Counter[Cell]()
    for snake in (*near, *_last_seen(known, MEMORY + unease)):
        for offset in berth:
            tolls[snake + offset] += BERTH_TOLL
        for offset in chart.neighbourhood:
            tolls[snake + offset] += STRIKE_TOLL + unease
    return tolls


def _last_seen(known: Knowledge, turns: int) -> list[Cell]:
    return [last.cell for last in known.sightings if known.turn - last.turn <= turns]


def _unease(known: Knowledge) -> int:
    """Grows while turns pass and nothing new is seen.

    It is what ends dithering without a memory of past moves: an uneasy explorer goes further round
    a snake, remembers it for longer, and takes a bigger chance where there is no way round.
    """
    return max(0, known.turn - known.cells_seen // CELLS_PER_TURN) // TURNS_PER_UNEASE
