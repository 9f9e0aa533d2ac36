"""Many steps for one key or click. Each stops as soon as there is something to decide."""

from collections.abc import Iterator

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.level import DOOR, KEY, LANTERN, TREASURE, WALL, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import strike_zone
from tui_games.maze.view import View

MAX_STEPS = 2_000
"""So that one key never holds up the screen, even in a corridor that goes round for ever."""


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
    # Any snake that could strike is in sight, so this gives nothing away.
    if state.player + rules.level.steps[move] in strike_zone(rules.level, state.snakes):
        return None
    return rules.play(state, move)


def _ways_on(level: Level, state: Position, heading: Move) -> Iterator[Move]:
    ground = level.ground(state.key)
    for move in DIRECTIONS:
        step = level.steps[move]
        if step != -level.steps[heading] and ground[state.player + step] != WALL:
            yield move


def _worth_a_look(level: Level, before: Position, after: Position) -> bool:
    """True at the end, on picking something up, with a snake showing, or when an item appears."""
    if after.over or after.taken is not before.taken:
        return True
    if any(map(after.shows, range(len(after.snakes)))):
        return True
    return not level.known and any(
        level.cells[cell] in (LANTERN, TREASURE, KEY, DOOR) and cell not in before.seen
        for cell in after.visible
    )


def _route(view: View, target: Cell) -> list[Move]:
    level, player = view.level, view.state.player
    ground = level.ground(view.state.key)
    if not (level.inside(target) and view.known(target)) or ground[target] == WALL:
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
            if onto not in arrived_by and ground[onto] != WALL and view.known(onto):
                arrived_by[onto] = move
                queue.append(onto)
    return []
