"""The explorer behind hints and autoplay: it weighs progress against the risk of being cornered."""

from collections import Counter
from collections.abc import Iterator

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.hints import Step
from tui_games.maze.hints.forecast import Forecast, Moment
from tui_games.maze.hints.knowledge import Knowledge, know
from tui_games.maze.hints.pushing import work_out
from tui_games.maze.hints.puzzle import guide_to
from tui_games.maze.hints.risk import RiskModel
from tui_games.maze.hints.wayfinding import Destination, Penalties, Wayfinder
from tui_games.maze.level import GATE, SNAKE, WALL, Cell
from tui_games.maze.position import Position
from tui_games.maze.rules import HEARING, MazeRules, compass

LIFE_WORTH = 2_000
"""How many steps the explorer would walk to avoid a certain loss."""
STRIKE_COST = 4
"""What a route pays, in steps, for each cell where a wanderer would strike."""
NEAR_SNAKE_COST = 3
"""What it pays, on top, for each cell within two of a wanderer."""
HISS_COST = 1
"""What it pays for each cell within two of where a hiss may come from."""
HORIZON = 20
"""A wanderer in view further off than this will have moved on before it matters."""
FRESH_TRAIL = 2
"""For how many turns a wanderer that has left the view is feared as if it were still there."""
MEMORY = 14
"""For how many turns routes still go round the place where it was."""
CELLS_PER_TURN = 2
"""A run that has seen fewer cells than this for each turn played is dragging."""
TURNS_PER_IMPATIENCE = 10
PATIENCE = 300
"""Turns without a find before giving up, on top of one for each cell there is to walk back over."""
BARRED_PATIENCE = 40
"""The same, when patrollers and hunters bar every way that it knows."""
NO_HUNTERS = Moment(0, ())


def suggest(rules: MazeRules, state: Position) -> Step | None:
    """Return a good next step, judged only by what the player knows. None once it is over."""
    if state.over:
        return None
    level = rules.level
    is_puzzle = not level.has_wanderers and (level.known or not rules.fog)
    return (guide_to(level).step(state) if is_puzzle else None) or plan(know(rules, state))


def plan(known: Knowledge) -> Step:
    known_map, player = known.map, known.player
    moves = {player: Move.WAIT} | {
        player + side: move
        for side, move in zip(known_map.sides, DIRECTIONS, strict=True)
        if known_map.walkable(player + side)
    }
    if known_map.treasure in moves:
        return Step(moves[known_map.treasure], Destination.TREASURE.value)
    forecast = Forecast(known)
    safe = _safe_steps(known, forecast, list(moves))
    if not safe:
        if move := work_out(known, _wanderers(known, 0)):
            return Step(move, "away from the snake")
        return Step(Move.WAIT, "there is no way out", hopeless=True)
    wayfinder = Wayfinder(known, forecast, _penalties(known))
    route = wayfinder.best_route(player, forecast.now)
    is_gate_next = known.glint and known_map.crates and GATE in known_map.barriers
    is_stuck = route is None or (
        is_gate_next and route.goal not in (Destination.PLATE, Destination.LANTERN)
    )
    if is_stuck and (move := work_out(known, _wanderers(known, 0))):
        return Step(move, "to open a way")
    barred = route is None
    if barred:
        # A closer look may show a way past the hunters, so it goes as near as is safe.
        wayfinder = Wayfinder(known, Forecast(known._replace(sightings=())), wayfinder.penalties)
        route = wayfinder.best_route(player, NO_HUNTERS)
    risk = RiskModel(known_map, tuple(_wanderers(known, FRESH_TRAIL)))

    def danger(cell: Cell) -> float:
        return risk.at(cell) + (not forecast.can_escape(cell, safe[cell]))

    def cost(cell: Cell) -> float:
        """What stepping to `cell` and going on from there is likely to cost, in steps."""
        onward = wayfinder.best_route(cell, NO_HUNTERS if barred else safe[cell])
        steps = wayfinder.penalties.get(cell, 0) + (onward.cost if onward else LIFE_WORTH)
        return steps + danger(cell) * LIFE_WORTH / (1 + _impatience(known))

    if route and route.first in safe and not danger(route.first):
        choice = route.first
    else:
        choice = min(safe, key=cost)
    move = moves[choice]
    if route is None:
        return Step(move, "nothing left to find", hopeless=True)
    if barred and known.idle > BARRED_PATIENCE:
        return Step(move, "no way past the snake", hopeless=True)
    if known.idle > PATIENCE + known.cells_seen:
        return Step(move, "getting nowhere", hopeless=True)
    if choice == player:
        return Step(move, "let the snake pass")
    return Step(move, route.goal.value if choice == route.first else "away from the snake")


def _safe_steps(known: Knowledge, forecast: Forecast, cells: list[Cell]) -> dict[Cell, Moment]:
    """Return the cells where no snake strikes, and what follows a step to each."""
    wanderers = _wanderers(known, 0)
    return {
        cell: moment
        for cell in cells
        if (moment := forecast.after(forecast.now, cell))
        and all(known.map.gap(cell, snake) > 1 for snake in wanderers)
    }


def _penalties(known: Knowledge) -> Penalties:
    # Standing idle makes a detour look better, but is no reason to take a risk.
    known_map, impatience = known.map, _impatience(known) + known.idle // TURNS_PER_IMPATIENCE
    within_two = known_map.around(known_map.neighbourhood)
    penalties, in_view = Counter[Cell](), _wanderers(known, 0)
    for snake in _wanderers(known, MEMORY + impatience):
        if snake not in in_view or known_map.gap(snake, known.player) <= HORIZON + impatience:
            for offset in within_two:
                penalties[snake + offset] += NEAR_SNAKE_COST
            for offset in known_map.neighbourhood:
                penalties[snake + offset] += STRIKE_COST + impatience
    # A hiss only sways the choice of new ground. Heeded for longer, a caged snake would bar a road.
    if not known.idle:
        penalties.update(
            dict.fromkeys(known_map.around(known_map.around(_hiss_sources(known))), HISS_COST)
        )
    return penalties


def _hiss_sources(known: Knowledge) -> list[Cell]:
    """Return the cells out of sight on which a snake would make the hiss that is heard."""
    known_map, reach = known.map, range(-HEARING, HEARING + 1) if known.hiss else range(0)
    column = known.player % known_map.stride
    cells = (
        known.player + down * known_map.stride + right
        for down in reach
        for right in reach
        if abs(down) + abs(right) <= HEARING
        and 0 < column + right < known_map.stride
        and compass(down, right) == known.hiss
    )
    return [cell for cell in cells if cell not in known.visible and known_map.cells[cell] != WALL]


def _wanderers(known: Knowledge, turns: int) -> list[Cell]:
    """Return where wanderers are in view, or were at most this many turns ago."""
    return [
        last.cell
        for last in known.sightings
        if last.piece == SNAKE and known.turn - last.turn <= turns
    ]


def _impatience(known: Knowledge) -> int:
    """Grows while turns pass and little new is seen.

    It is what ends dithering without a memory of past moves: an impatient explorer goes further
    round a snake, remembers it for longer, and takes a bigger chance where there is no way round.
    """
    return max(0, known.turn - known.cells_seen // CELLS_PER_TURN) // TURNS_PER_IMPATIENCE


def explore(rules: MazeRules) -> Iterator[Position]:
    """Yield each position, from the start until the run is over or the explorer gives up."""
    state: Position | None = rules.start()
    while state:
        yield state
        step = suggest(rules, state)
        state = rules.play(state, step.move) if step and not step.hopeless else None
