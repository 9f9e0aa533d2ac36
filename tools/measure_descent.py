"""Let three model players make the descent: `python -m tools.measure_descent [--seeds N]`.

They are programs, not people. Only the times change from one run to the next.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from statistics import mean, quantiles

from tui_games import maze
from tui_games.core.moves import Move
from tui_games.maze.descent.floors import deal_floor
from tui_games.maze.descent.rules import DescentGame, on_floor
from tui_games.maze.level import KEY
from tui_games.maze.view import View

Player = Callable[[DescentGame], Iterator[DescentGame]]
"""Yields the game after each move or undo, until the run is over."""
UNDOS_AFTER_A_STRIKE = 3


def glint_walker(game: DescentGame) -> Iterator[DescentGame]:
    """Steps to the unmarked cell that it has stood on least, and of those the nearest the glint."""
    visits = Counter[tuple[int, bool, int]]()

    def choose(game: DescentGame) -> Move:
        level, state = game.state.floor.level, game.state.position
        goal = level.treasure if state.key else next(level.find(KEY), level.treasure)
        danger = View(level, state).danger

        def dislike(move: Move) -> tuple[bool, bool, int, int]:
            to = state.player + level.steps[move]
            times = visits[game.state.number, state.key, to]
            return to in danger, move is Move.WAIT, times, level.distance(to, goal)

        visits[game.state.number, state.key, state.player] += 1
        return min(game.legal_moves, key=dislike)

    return _undoing_strikes(game, choose)


def explorer(game: DescentGame) -> Iterator[DescentGame]:
    """Does what the hints would say, and pays nothing for them."""

    def choose(game: DescentGame) -> Move:
        step = maze.hint(game)
        assert step
        return step.move

    return _undoing_strikes(game, choose)


def all_knowing(game: DescentGame) -> Iterator[DescentGame]:
    """Plays each floor in par, and takes a lantern only if it is in the way."""
    while not game.over:
        for move in maze.solve(game) or "":
            if not game.over:
                yield (game := game.play(move))


def _undoing_strikes(
    game: DescentGame, choose: Callable[[DescentGame], Move]
) -> Iterator[DescentGame]:
    """After each strike on a floor it goes further back, and waits so as to change what follows."""
    strikes = Counter[int]()
    while not game.over:
        if not game.state.position.strike:
            yield (game := game.play(choose(game)))
            continue
        strikes[game.state.number] += 1
        yield (game := game.undo(UNDOS_AFTER_A_STRIKE * strikes[game.state.number]))
        if not game.over and not View(game.state.floor.level, game.state.position).danger:
            yield (game := game.play(Move.WAIT))


def _measure(player: Player, seeds: range) -> None:
    depths, moves, strikes, waits = [], [], Counter[str](), [0]
    burnt: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        for game in player(maze.new_descent(seed)):
            floor = on_floor(game)
            kind = (
                f"{floor.rules.level.title} {bytes(sorted(floor.rules.level.snake_pieces)).hex()}"
            )
            strikes[kind] += floor.state.strike is not None
            waits.append(waits[-1] + 1 if game.history.last_move is Move.WAIT else 0)
        depths.append(len(game.state.cleared))
        moves.append(game.history.cursor)
        for number, cleared in enumerate(game.state.cleared, 1):
            burnt[deal_floor(seed, number).level.title].append(cleared.burnt / (cleared.par or 1))
    quartiles = ", ".join(f"{depth:g}" for depth in quantiles(depths))
    print(f"{player.__name__}: {mean(depths):.1f} floors, {mean(moves):.0f} moves a run")
    print(f"  floors: least {min(depths)}, quartiles {quartiles}, most {max(depths)}")
    print("  oil/par:", ", ".join(f"{shape} {mean(each):.2f}" for shape, each in burnt.items()))
    print(f"  strikes: {strikes.total()}. Longest wait: {max(waits)} turns", flush=True)
    print(+strikes, Counter(depths))


def _time_floors(seeds: range) -> None:
    times = []
    for seed in seeds:
        for number in range(1, 17):
            started = time.process_time()
            deal_floor(seed, number)
            times.append(1000 * (time.process_time() - started))
    print(f"dealing a floor: mean {mean(times):.0f} ms, slowest {max(times):.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    seeds = range(max(2, parser.parse_args().seeds))
    _time_floors(seeds)
    for player in (glint_walker, explorer, all_knowing):
        _measure(player, seeds)


if __name__ == "__main__":
    main()
