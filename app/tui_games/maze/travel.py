"""Many steps for one key or click. Each stops as soon as there is something to decide."""

from collections.abc import Iterator

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.level import CRATE, DOOR, GATE, KEY, LANTERN, PLATE, TREASURE, WALL, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.rules import LANTERN_SIGHT, MazeRules
from tui_games.maze.snakes import strike_zone
from tui_games.maze.turn import gates_open
from tui_games.maze.view import View

MAX_STEPS = 2_000
"""So that one key never holds up the screen, even in a corridor that goes round for ever."""
WORTH_A_LOOK = frozenset((LANTERN, TREASURE, KEY, DOOR, CRATE, PLATE, GATE))


def run(rules: MazeRules, state: Position, move: Move) -> list[Move]:
    """Go straight on, and round the bends of a corridor, as far as the next junction."""
    level, start = rules.level, state.player
    moves: list[Move] = []
    while len(moves) < MAX_STEPS and (after := _safe_step(rules, state, move)):
        moves.append(move)
        ways_before = set(_ways_on(level, state, move))
        ways = list(_ways_on(level, after, move))
        if _worth_a_look(level, state, after) or after.player == start:
            break
        if len(ways) == 1 and (ways == [move] or ways_before == {move}):
            move = ways[0]
        elif not ways_before.issuperset(ways):
            break  # A side that was wall has opened.
        state = after
    return moves


def walk_to(rules: MazeRules, state: Position, target: Cell) -> list[Move]:
    """Take the shortest way over known ground. Junctions are passed: the way is decided."""
    moves = []
    for move in _route(View(rules.level, state, clear=not rules.fog), target)[:MAX_STEPS]:
        after = _safe_step(rules, state, move)
        if after is None:
            break
        moves.append(move)
        if _worth_a_look(rules.level, state, after):
            break
        state = after
    return moves


def _safe_step(rules: MazeRules, state: Position, move: Move) -> Position | None:
    """Travel never steps into a strike, and never pushes a crate."""
    to = state.player + rules.level.steps[move]
    # Any snake that could strike is in sight, so this gives nothing away.
    if to in strike_zone(rules.level, state.snakes) or to in state.crates:
        return None
    return rules.play(state, move)


def _is_clear(level: Level, state: Position, cell: Cell) -> bool:
    """True if the player could now walk on to this cell without pushing anything."""
    if level.cells[cell] == GATE:
        return gates_open(level, state.situation)
    return level.ground(state.key)[cell] != WALL and cell not in state.crates


def _ways_on(level: Level, state: Position, heading: Move) -> Iterator[Move]:
    for move in DIRECTIONS:
        offset = level.steps[move]
        if offset != -level.steps[heading] and _is_clear(level, state, state.player + offset):
            yield move


def _worth_a_look(level: Level, before: Position, after: Position) -> bool:
    """True at the end, on picking something up, near a snake in view, or when an item appears."""
    if after.over or after.taken is not before.taken:
        return True
    shown = (snake for number, snake in enumerate(after.snakes) if after.shows(number))
    if any(level.distance(snake, after.player) <= LANTERN_SIGHT for snake in shown):
        return True
    return not level.known and any(
        level.cells[cell] in WORTH_A_LOOK and cell not in before.seen for cell in after.visible
    )


def _route(view: View, target: Cell) -> list[Move]:
    level, state, player = view.level, view.state, view.state.player
    if not (level.inside(target) and view.known(target) and _is_clear(level, state, target)):
        return []
    arrived_by: dict[Cell, Move] = {player: Move.WAIT}
    queue = [player]
    for cell in queue:
        if cell == target:
            backward = []
            while cell != player:
                backward.append(arrived_by[cell])
                cell -= level.steps[arrived_by[cell]]
            return backward[::-1]
        for move in DIRECTIONS:
            onto = cell + level.steps[move]
            if onto not in arrived_by and _is_clear(level, state, onto) and view.known(onto):
                arrived_by[onto] = move
                queue.append(onto)
    return []
