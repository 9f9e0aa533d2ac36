"""Let model players make the descent: `python -m tools.measure_descent [--seeds N] [--first N]`.

They are programs, not people. Only the times change from one run to the next.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from statistics import mean, median
from typing import NamedTuple

from tui_games import maze
from tui_games.core.moves import Move
from tui_games.maze.descent import DescentGame
from tui_games.maze.editions import LATEST
from tui_games.maze.level import FLOOR, KEY, LANTERN, WALL, Cell, Level
from tui_games.maze.routes import Distances, steps_left
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve
from tui_games.maze.turn import Situation, step
from tui_games.maze.view import View

Player = Callable[[DescentGame], DescentGame]
"""Makes at least one move, undo or hint."""
FLOORS = 16
"""So many floors of each descent are dealt and examined."""
FIRST_HUNTED_FLOOR = 3
MOVES_THAT_MATTER = 4
MOVES_AHEAD = 3
PATIENCE = 6
"""The short-sighted player buys a hint after so many moves that bring it no nearer."""


class Dislike(NamedTuple):
    """What the careless player holds against a move, with what matters most first."""

    is_dangerous: bool
    is_waiting: bool
    visits: int
    distance: int


def planner(game: DescentGame) -> DescentGame:
    """Fetches the lantern through the fog, and then takes the shortest way."""
    if _undos_needed(game):
        return _gone_back(game)
    if game.state.floor.fog:
        return game.play(_move_through_fog(game))
    return _taking_the_shortest_way(game)


def short_sighted(game: DescentGame) -> DescentGame:
    """Fetches the lantern, then looks three moves ahead. When stuck, it undoes and buys hints."""
    if _undos_needed(game):
        return _following_a_hint(_gone_back(game))
    if game.state.floor.fog:
        return game.play(_move_through_fog(game))
    if _is_stuck(game):
        return _following_a_hint(game)
    level = game.state.floor.level
    now = game.state.position.situation

    def nearest_after(move: Move) -> int:
        return _nearest_after(level, now, move, MOVES_AHEAD)

    return game.play(min(game.legal_moves, key=nearest_after))


def hint_buyer(game: DescentGame) -> DescentGame:
    """Buys a hint for every move."""
    return _following_a_hint(game)


def all_knowing(game: DescentGame) -> DescentGame:
    """Knows each floor beforehand, and so leaves the lantern."""
    return _taking_the_shortest_way(game)


def careless(game: DescentGame) -> DescentGame:
    """Heads for the treasure by the safe cells that it has stood on least. It undoes if told to."""
    if _undos_needed(game):
        return _gone_back(game)
    level = game.state.floor.level
    state = game.state.position
    goal = level.treasure if state.key else _piece_or_treasure(level, KEY)
    danger = View(level, state).danger
    visits = _visits(game)

    def dislike(move: Move) -> Dislike:
        target = state.player + level.steps[move]
        return Dislike(
            is_dangerous=target in danger,
            is_waiting=move is Move.WAIT,
            visits=visits[target],
            distance=level.distance(target, goal),
        )

    return game.play(min(game.legal_moves, key=dislike))


def _visits(game: DescentGame) -> Counter[Cell]:
    """Count the times that the player has stood on each cell of this floor, undone or not."""
    visits = Counter[Cell]()
    while True:
        visits[game.state.position.player] += 1
        is_start_of_floor = game.state.burnt == 0
        if is_start_of_floor:
            return visits
        game = game.at(game.history.cursor - 1)


def _undos_needed(game: DescentGame) -> int:
    """Return how many undos the game advises because the floor is lost, or 0 if it is not."""
    return game.state.outlook.undos_back(game.state.trail())


def _gone_back(game: DescentGame) -> DescentGame:
    """Undo as the game advises. If the oil will not pay for that, wait, so as to use it up."""
    undone = game.undo(_undos_needed(game))
    was_refused = undone is game
    if was_refused:
        return game.play(Move.WAIT)
    return undone


def _following_a_hint(game: DescentGame) -> DescentGame:
    """Buy a hint and make its moves. A player who cannot pay for it has it for nothing."""
    hint = maze.hint(game)
    if hint is None or hint.hopeless:
        return game
    return _after_moves(game.hinted(), "".join(hint.way))


def _taking_the_shortest_way(game: DescentGame) -> DescentGame:
    """Play to the end of the floor, or wait a turn if it cannot be won."""
    way = maze.solve(game)
    if not way:
        return _after_moves(game, Move.WAIT)
    return _after_moves(game, way)


def _after_moves(game: DescentGame, moves: str) -> DescentGame:
    """Make the moves, or as many of them as come before the end of the descent."""
    for move in moves:
        if game.over:
            break
        game = game.play(move)
    return game


def _piece_or_treasure(level: Level, piece: int) -> Cell:
    """Return the cell of a piece, or that of the treasure if the level has no such piece."""
    for cell in level.find(piece):
        return cell
    return level.treasure


def _move_through_fog(game: DescentGame) -> Move:
    """Head for the lantern by the shortest way that the walls seen allow, avoiding snakes."""
    level = game.state.floor.level
    state = game.state.position
    goal = _piece_or_treasure(level, LANTERN)
    danger = View(level, state).danger
    visits = _visits(game)

    def may_be_open(cell: Cell) -> bool:
        is_known_wall = cell in state.seen and level.cells[cell] == WALL
        return level.inside(cell) and not is_known_wall and cell not in state.crates

    distances = Distances(level.sides, may_be_open, {goal: 0})

    def dislike(move: Move) -> tuple[bool, int]:
        """Return whether the move is a bad one, and then its cost. Each visit costs a step."""
        target = state.player + level.steps[move]
        steps = distances.to(target)
        if steps is None:
            return True, visits[target]
        return target in danger, steps + visits[target]

    return min(game.legal_moves, key=dislike)


def _is_stuck(game: DescentGame) -> bool:
    """True if none of the last few moves came nearer the treasure than the player had been."""
    level = game.state.floor.level
    trail = game.state.trail()
    distances = [_steps_to_treasure(level, position.situation) for position in trail]
    earlier = distances[:-PATIENCE]
    recent = distances[-PATIENCE:]
    if not earlier:
        return False
    return min(recent) >= min(earlier)


def _steps_to_treasure(level: Level, now: Situation) -> int:
    """Count the steps that would be left with no snakes, by way of the key if it is needed."""
    without_key, with_key = steps_left(level)
    steps = with_key if now.key else without_key
    return steps[now.player]


def _nearest_after(level: Level, now: Situation, move: Move, moves_ahead: int) -> int:
    """Return how near the treasure the player can get in so many moves, starting with this one.

    A bite or a blocked move counts as farther than any cell. A win is below 0, and lower if sooner.
    """
    after = step(level, now, level.steps[move])
    if after is None or after.biter is not None:
        return len(level.cells)
    if after.player == level.treasure:
        return -moves_ahead
    if moves_ahead == 1:
        return _steps_to_treasure(level, after)
    return min(
        _nearest_after(level, after, next_move, moves_ahead - 1) for next_move in level.steps
    )


def _whole_descent(player: Player, seed: int) -> DescentGame:
    game = maze.new_descent(seed)
    while not game.over:
        game = player(game)
    return game


def _measure_player(player: Player, seeds: range) -> None:
    """Print how many floors a player clears, and how much oil it uses on them."""
    depths = []
    oil_used = []
    for seed in seeds:
        cleared = _whole_descent(player, seed).state.cleared
        depths.append(len(cleared))
        hunted_floors = cleared[FIRST_HUNTED_FLOOR - 1 :]
        oil_used += [floor.burnt for floor in hunted_floors]
    runs_by_depth = dict(Counter(sorted(depths)))
    print(f"{player.__name__}: {mean(depths):.1f} floors cleared, {min(depths)} to {max(depths)}")
    print(f"  runs for each number of floors: {runs_by_depth}")
    if oil_used:
        print(f"  oil used on a floor with a hunter: {mean(oil_used):.0f}", flush=True)


def _measure_floors(seeds: range) -> None:
    """Print how long a floor takes to deal, and how many moves its snakes add."""
    times = []
    moves_added = []
    for seed in seeds:
        for number in range(1, FLOORS + 1):
            started = time.process_time()
            floor = LATEST.deal_floor(seed, number)
            times.append(1000 * (time.process_time() - started))
            if number >= FIRST_HUNTED_FLOOR:
                moves_added.append(_moves_added_by_snakes(floor))
    mattering = len([moves for moves in moves_added if moves >= MOVES_THAT_MATTER])
    print(f"dealing a floor: mean {mean(times):.0f} ms, slowest {max(times):.0f} ms")
    print(
        f"snakes add {MOVES_THAT_MATTER} moves or more on {mattering} of {len(moves_added)} floors"
    )
    print(f"  median {median(moves_added):g}, most {max(moves_added)}", flush=True)


def _moves_added_by_snakes(floor: MazeRules) -> int:
    """Return how much longer the shortest way is than it would be with no snakes."""
    level = floor.level
    without_snakes = level.altered(dict.fromkeys(level.snakes, FLOOR))
    way_without_snakes = solve(without_snakes, floor.seed)
    assert floor.par and way_without_snakes
    return floor.par - len(way_without_snakes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    options = parser.parse_args()
    seeds = range(options.first, options.first + max(1, options.seeds))
    _measure_floors(seeds)
    for player in (careless, short_sighted, hint_buyer, planner, all_knowing):
        _measure_player(player, seeds)


if __name__ == "__main__":
    main()
