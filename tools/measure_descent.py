"""Let model players make the descent: `python -m tools.measure_descent [--seeds N] [--first N]`.

They are programs, not people. Only the times change from one run to the next.
"""

# The docstring above is shown by --help. These are the facts that the code below relies on:
# - A descent is a series of maze floors. It ends when the oil runs out.
# - A move burns one oil. Undos and hints cost oil too.
# - A floor starts in fog, which lifts if the player picks up a lantern.
# - A cell is an index into the flattened map, and `level.steps[move]` is what a move adds to it.
# - Each player is a function, and is listed in the output under the function's name.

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
"""A player takes a game, and returns it after at least one move, undo or hint."""
FLOORS = 16
"""How many floors of each descent are generated and examined."""
FIRST_HUNTED_FLOOR = 3
"""The first floor with a hunter, the snake that chases the player. Floors count from 1."""
MOVES_THAT_MATTER = 4
"""A floor's snakes matter if they make its shortest way at least this many moves longer."""
MOVES_AHEAD = 3
PATIENCE = 6
"""The short-sighted player buys a hint after this many moves with no progress."""


class Dislike(NamedTuple):
    """How bad a move looks to the careless player.

    The player picks the move with the lowest of these tuples, so earlier fields matter more.
    """

    is_dangerous: bool
    is_waiting: bool
    visits: int
    distance: int


def planner(game: DescentGame) -> DescentGame:
    """Fetch the lantern through the fog, and then take the shortest way to the treasure."""
    if _undos_needed(game):
        return _after_advised_undos(game)
    if game.state.floor.fog:
        return game.play(_move_through_fog(game))
    return _after_shortest_way(game)


def short_sighted(game: DescentGame) -> DescentGame:
    """Fetch the lantern, and then choose each move by looking `MOVES_AHEAD` moves ahead.

    If the floor can no longer be won, undo and buy a hint. If no progress is made, buy a hint.
    """
    if _undos_needed(game):
        return _after_following_a_hint(_after_advised_undos(game))
    if game.state.floor.fog:
        return game.play(_move_through_fog(game))
    if _is_stuck(game):
        return _after_following_a_hint(game)
    level = game.state.floor.level
    now = game.state.position.situation

    def fewest_steps_left(move: Move) -> int:
        return _fewest_steps_left_after(level, now, move, MOVES_AHEAD)

    return game.play(min(game.legal_moves, key=fewest_steps_left))


def hint_buyer(game: DescentGame) -> DescentGame:
    """Make only the moves that hints show, and buy a new hint whenever those run out."""
    return _after_following_a_hint(game)


def all_knowing(game: DescentGame) -> DescentGame:
    """Take the shortest way without fetching the lantern, as if the floor were already known."""
    return _after_shortest_way(game)


def careless(game: DescentGame) -> DescentGame:
    """Step to the safe cell that has been visited least. Among equals, step toward the goal.

    The goal is the key, if there is one to fetch, and then the treasure. If the floor can no longer
    be won, undo as the game advises.
    """
    if _undos_needed(game):
        return _after_advised_undos(game)
    level = game.state.floor.level
    state = game.state.position
    has_key = state.key
    goal = level.treasure if has_key else _cell_of_piece_or_treasure(level, KEY)
    dangerous_cells = View(level, state).danger
    visits = _count_visits(game)

    def dislike(move: Move) -> Dislike:
        target = state.player + level.steps[move]
        return Dislike(
            is_dangerous=target in dangerous_cells,
            is_waiting=move is Move.WAIT,
            visits=visits[target],
            distance=level.distance(target, goal),
        )

    return game.play(min(game.legal_moves, key=dislike))


def _count_visits(game: DescentGame) -> Counter[Cell]:
    """Count the times that the player has stood on each cell of this floor.

    This walks back through the game's history. A descent records an undo as one more step in its
    history, so moves that were later undone are counted too.
    """
    visits = Counter[Cell]()
    while True:
        visits[game.state.position.player] += 1
        oil_spent_on_floor = game.state.burnt
        is_start_of_floor = oil_spent_on_floor == 0
        if is_start_of_floor:
            return visits
        game = game.at(game.history.cursor - 1)


def _undos_needed(game: DescentGame) -> int:
    """Return how many undos it takes to make the floor winnable again, or 0 if it still is."""
    return game.state.outlook.undos_back(game.state.trail())


def _after_advised_undos(game: DescentGame) -> DescentGame:
    """Return the game after the undos that make the floor winnable again.

    If there is too little oil for an undo, wait a turn instead. Waiting burns the last of the oil,
    so that the descent comes to an end.
    """
    undone = game.undo(_undos_needed(game))
    was_refused = undone is game
    if was_refused:
        return game.play(Move.WAIT)
    return undone


def _after_following_a_hint(game: DescentGame) -> DescentGame:
    """Buy a hint, and return the game after the moves that the hint shows.

    If there is too little oil to pay, the moves are made all the same. If the hint has no moves to
    show, return the game unchanged.
    """
    hint = maze.hint(game)
    if hint is None or hint.hopeless:
        return game
    return _after_moves(game.hinted(), "".join(hint.way))


def _after_shortest_way(game: DescentGame) -> DescentGame:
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


def _cell_of_piece_or_treasure(level: Level, piece: int) -> Cell:
    """Return the first cell with this kind of piece, or the treasure's cell if there is none."""
    return next(level.find(piece), level.treasure)


def _move_through_fog(game: DescentGame) -> Move:
    """Return a move toward the lantern that avoids snakes. Unseen cells are assumed to be open."""
    level = game.state.floor.level
    state = game.state.position
    goal = _cell_of_piece_or_treasure(level, LANTERN)
    dangerous_cells = View(level, state).danger
    visits = _count_visits(game)

    def may_be_open(cell: Cell) -> bool:
        is_known_wall = cell in state.seen and level.cells[cell] == WALL
        return level.inside(cell) and not is_known_wall and cell not in state.crates

    distances = Distances(level.sides, may_be_open, {goal: 0})

    def dislike(move: Move) -> tuple[bool, int]:
        """Return whether the move is dangerous or cut off from the goal, and then its cost.

        The cost is the steps left to the goal. Each earlier visit to the cell adds one more, which
        keeps the player from going round in circles.
        """
        target = state.player + level.steps[move]
        steps = distances.to(target)
        if steps is None:
            return True, visits[target]
        return target in dangerous_cells, steps + visits[target]

    return min(game.legal_moves, key=dislike)


def _is_stuck(game: DescentGame) -> bool:
    """True if the last `PATIENCE` moves got no nearer the treasure than the player was before."""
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
    has_key = now.key
    steps_by_cell = with_key if has_key else without_key
    return steps_by_cell[now.player]


def _fewest_steps_left_after(level: Level, now: Situation, move: Move, moves_ahead: int) -> int:
    """Return the fewest steps from the treasure that the player can be after `moves_ahead` moves.

    The first of those moves is `move`. Lower is better: a bite or a blocked move gives a number
    larger than any real distance, and a win gives a negative number, which is lower the sooner the
    win comes.
    """
    after = step(level, now, level.steps[move])
    if after is None or after.biter is not None:
        return len(level.cells)
    if after.player == level.treasure:
        return -moves_ahead
    if moves_ahead == 1:
        return _steps_to_treasure(level, after)
    return min(
        _fewest_steps_left_after(level, after, next_move, moves_ahead - 1)
        for next_move in level.steps
    )


def _play_whole_descent(player: Player, seed: int) -> DescentGame:
    game = maze.new_descent(seed)
    while not game.over:
        game = player(game)
    return game


def _measure_player(player: Player, seeds: range) -> None:
    """Print how many floors a player clears, and how much oil it uses on them."""
    floor_counts = []
    oil_used = []
    for seed in seeds:
        cleared = _play_whole_descent(player, seed).state.cleared
        floor_counts.append(len(cleared))
        hunted_floors = cleared[FIRST_HUNTED_FLOOR - 1 :]
        oil_used += [floor.burnt for floor in hunted_floors]
    runs_by_floor_count = dict(Counter(sorted(floor_counts)))
    fewest = min(floor_counts)
    most = max(floor_counts)
    print(f"{player.__name__}: {mean(floor_counts):.1f} floors cleared, {fewest} to {most}")
    print(f"  runs for each number of floors: {runs_by_floor_count}")
    if oil_used:
        print(f"  oil used on a floor with a hunter: {mean(oil_used):.0f}", flush=True)


def _measure_floors(seeds: range) -> None:
    """Print how long a floor takes to generate, and how many moves its snakes add to a win."""
    times = []
    moves_added = []
    for seed in seeds:
        for number in range(1, FLOORS + 1):
            started = time.process_time()
            floor = LATEST.deal_floor(seed, number)
            times.append(1000 * (time.process_time() - started))
            if number >= FIRST_HUNTED_FLOOR:
                moves_added.append(_moves_added_by_snakes(floor))
    floors_where_snakes_matter = len([moves for moves in moves_added if moves >= MOVES_THAT_MATTER])
    print(f"dealing a floor: mean {mean(times):.0f} ms, slowest {max(times):.0f} ms")
    print(
        f"snakes add {MOVES_THAT_MATTER} moves or more"
        f" on {floors_where_snakes_matter} of {len(moves_added)} floors"
    )
    print(f"  median {median(moves_added):g}, most {max(moves_added)}", flush=True)


def _moves_added_by_snakes(floor: MazeRules) -> int:
    """Return how much longer the shortest way is than it would be with no snakes."""
    level = floor.level
    snakes_replaced_by_floor = dict.fromkeys(level.snakes, FLOOR)
    without_snakes = level.altered(snakes_replaced_by_floor)
    way_without_snakes = solve(without_snakes, floor.seed)
    assert floor.par and way_without_snakes
    return floor.par - len(way_without_snakes)  # Par is the length of the shortest way.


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
