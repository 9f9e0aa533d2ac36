"""Let model players make the descent: `python -m tools.measure_descent [--seeds N] [--first N]`.

They are programs, not people. Only the times change from one run to the next.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import mean, median

from tui_games import maze
from tui_games.core.moves import Move
from tui_games.maze.descent import DescentGame
from tui_games.maze.editions import LATEST
from tui_games.maze.level import FLOOR, KEY, LANTERN, WALL, Cell
from tui_games.maze.routes import Distances, steps_left
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve
from tui_games.maze.turn import Situation, step
from tui_games.maze.view import View

Player = Callable[[DescentGame], DescentGame]
"""Makes at least one move, undo or hint."""
FLOORS = 16
FIRST_HUNTED_FLOOR = 3
MOVES_THAT_MATTER = 4
MOVES_AHEAD = 3
PATIENCE = 6
"""The short-sighted player buys a hint after so many moves that bring it no nearer."""


def planner(game: DescentGame) -> DescentGame:
    """Fetches the lantern through the fog, and then takes the shortest way."""
    if _undos_needed(game):
        return _gone_back(game)
    if _is_in_the_dark(game):
        return game.play(_toward(game, _goal_in_the_dark(game)))
    return _after(game, maze.solve(game) or Move.WAIT)


def short_sighted(game: DescentGame) -> DescentGame:
    """Fetches the lantern, then looks three moves ahead. When stuck, it undoes and buys hints."""
    if _undos_needed(game):
        return _following_a_hint(_gone_back(game))
    if _is_in_the_dark(game):
        return game.play(_toward(game, _goal_in_the_dark(game)))
    floor = game.state.floor
    distances = [_distance(floor, position.situation) for position in game.state.trail()]
    if min(distances[-PATIENCE:]) >= min(distances[:-PATIENCE], default=distances[0] + 1):
        return _following_a_hint(game)

    def nearest_after(move: Move) -> int:
        return _nearest(floor, game.state.position.situation, move, MOVES_AHEAD)

    return game.play(min(game.legal_moves, key=nearest_after))


def hint_buyer(game: DescentGame) -> DescentGame:
    """Buys a hint for every move."""
    return _following_a_hint(game)


def all_knowing(game: DescentGame) -> DescentGame:
    """Knows each floor beforehand, and so leaves the lantern."""
    return _after(game, maze.solve(game) or Move.WAIT)


def careless(game: DescentGame) -> DescentGame:
    """Heads for the treasure by the safe cells that it has stood on least. It undoes if told to."""
    if _undos_needed(game):
        return _gone_back(game)
    level = game.state.floor.level
    state = game.state.position
    goal = level.treasure if state.key else next(level.find(KEY), level.treasure)
    danger = View(level, state).danger
    visits = _visits(game)

    def dislike(move: Move) -> tuple[bool, bool, int, int]:
        to = state.player + level.steps[move]
        return to in danger, move is Move.WAIT, visits[to], level.distance(to, goal)

    return game.play(min(game.legal_moves, key=dislike))


def _visits(game: DescentGame) -> Counter[Cell]:
    """Count the times that the player has stood on each cell of this floor, undone or not."""
    visits = Counter[Cell]()
    while True:
        visits[game.state.position.player] += 1
        if not game.state.burnt:
            return visits
        game = game.at(game.history.cursor - 1)


def _undos_needed(game: DescentGame) -> int:
    return game.state.outlook.undos_back(game.state.trail())


def _gone_back(game: DescentGame) -> DescentGame:
    """Undo as the game advises. If the oil will not pay for that, use it up."""
    back = game.undo(_undos_needed(game))
    return game.play(Move.WAIT) if back is game else back


def _following_a_hint(game: DescentGame) -> DescentGame:
    """Once it cannot pay for a hint, it has one for nothing."""
    hint = maze.hint(game)
    if hint is None or hint.hopeless:
        return game
    return _after(game.hinted(), "".join(hint.way))


def _after(game: DescentGame, moves: str) -> DescentGame:
    for move in moves:
        if not game.over:
            game = game.play(move)
    return game


def _is_in_the_dark(game: DescentGame) -> bool:
    return game.state.floor.fog


def _goal_in_the_dark(game: DescentGame) -> Cell:
    level = game.state.floor.level
    return next(level.find(LANTERN), level.treasure)


def _toward(game: DescentGame, goal: Cell) -> Move:
    """Take the shortest way that the walls seen so far allow, and keep clear of snakes in view."""
    level = game.state.floor.level
    state = game.state.position
    danger = View(level, state).danger
    visits = _visits(game)

    def may_be_open(cell: Cell) -> bool:
        is_known_wall = cell in state.seen and level.cells[cell] == WALL
        return level.inside(cell) and not is_known_wall and cell not in state.crates

    distances = Distances(level.sides, may_be_open, {goal: 0})

    def dislike(move: Move) -> tuple[bool, int]:
        to = state.player + level.steps[move]
        steps = distances.to(to)
        return to in danger or steps is None, (steps or 0) + visits[to]

    return min(game.legal_moves, key=dislike)


def _distance(floor: MazeRules, now: Situation) -> int:
    return steps_left(floor.level)[now.key][now.player]


def _nearest(floor: MazeRules, now: Situation, move: Move, ahead: int) -> int:
    """Return how near the treasure it can get, alive, in so many moves that start with this one."""
    level = floor.level
    after = step(level, now, level.steps[move])
    if after is None or after.biter is not None:
        return len(level.cells)
    if after.player == level.treasure:
        return -ahead
    if ahead == 1:
        return _distance(floor, after)
    return min(_nearest(floor, after, following, ahead - 1) for following in level.steps)


def _run(player: Player, seed: int) -> Iterator[DescentGame]:
    game = maze.new_descent(seed)
    while not game.over:
        game = player(game)
        yield game


def _measure(player: Player, seeds: range) -> None:
    depths = []
    oil_used = []
    for seed in seeds:
        *_, game = _run(player, seed)
        depths.append(len(game.state.cleared))
        oil_used += [floor.burnt for floor in game.state.cleared[FIRST_HUNTED_FLOOR - 1 :]]
    print(f"{player.__name__}: {mean(depths):.1f} floors cleared, {min(depths)} to {max(depths)}")
    print(f"  runs for each number of floors: {dict(sorted(Counter(depths).items()))}")
    if oil_used:
        print(f"  oil used on a floor with a hunter: {mean(oil_used):.0f}", flush=True)


def _measure_floors(seeds: range) -> None:
    times = []
    added = []
    for seed in seeds:
        for number in range(1, FLOORS + 1):
            started = time.process_time()
            floor = LATEST.deal_floor(seed, number)
            times.append(1000 * (time.process_time() - started))
            if number >= FIRST_HUNTED_FLOOR:
                added.append(_moves_added_by_snakes(floor))
    matter = sum(moves >= MOVES_THAT_MATTER for moves in added)
    print(f"dealing a floor: mean {mean(times):.0f} ms, slowest {max(times):.0f} ms")
    print(f"snakes add {MOVES_THAT_MATTER} moves or more on {matter} of {len(added)} floors")
    print(f"  median {median(added):g}, most {max(added)}", flush=True)


def _moves_added_by_snakes(floor: MazeRules) -> int:
    level = floor.level
    without_snakes = solve(level.altered(dict.fromkeys(level.snakes, FLOOR)), floor.seed)
    assert floor.par and without_snakes
    return floor.par - len(without_snakes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    options = parser.parse_args()
    seeds = range(options.first, options.first + max(1, options.seeds))
    _measure_floors(seeds)
    for player in (careless, short_sighted, hint_buyer, planner, all_knowing):
        _measure(player, seeds)


if __name__ == "__main__":
    main()
