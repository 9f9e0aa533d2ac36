"""Let four model players make the descent: `python -m tools.measure_descent [--seeds N]`.

They are programs, not people. Only the times change from one run to the next.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import mean, quantiles

from tui_games import maze
from tui_games.core.moves import Move
from tui_games.maze.descent import DescentGame, on_floor
from tui_games.maze.generate.floors import deal_floor
from tui_games.maze.level import KEY
from tui_games.maze.view import View

Player = Callable[[DescentGame], Iterator[DescentGame]]
"""Yields the game after each move or undo, until the run is over."""
WARNING_MOVES = 2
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
    """Plays as autoplay does, from what it has seen."""

    def choose(game: DescentGame) -> Move:
        step = maze.hint(on_floor(game))
        assert step
        return step.move

    return _undoing_strikes(game, choose)


def hint_buyer(game: DescentGame) -> Iterator[DescentGame]:
    """Buys a hint for every move. Once it cannot pay, it has them for nothing."""
    while step := maze.hint(game):
        game = game.hinted()
        for move in step.way:
            if not game.over:
                yield (game := game.play(move))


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


def _had_warning(game: DescentGame) -> bool:
    """True if the player could see or hear a snake two moves before the one that was struck."""
    then = game.at(game.history.cursor - WARNING_MOVES - 1).state
    return bool(then.floor.hiss(then.position) or View(then.floor.level, then.position).snakes)


def _measure(player: Player, seeds: range) -> None:
    depths, moves, oil_over_par, warned, waits = [], [], [], [], [0]
    for seed in seeds:
        struck_on = set()
        for game in player(maze.new_descent(seed)):
            is_waiting = game.history.last_move is Move.WAIT
            waits.append(
                waits[-1] + 1 if is_waiting and game.state.floor.level.has_wanderers else 0
            )
            if game.state.position.strike and game.state.number not in struck_on:
                struck_on.add(game.state.number)
                warned.append(_had_warning(game))
        depths.append(len(game.state.cleared))
        moves.append(game.history.cursor)
        oil_over_par += [floor.burnt / (floor.par or 1) for floor in game.state.cleared]
    quartiles = ", ".join(f"{depth:g}" for depth in quantiles(depths))
    print(f"{player.__name__}: {mean(depths):.1f} floors, {mean(moves):.0f} moves a run")
    print(f"  floors: least {min(depths)}, quartiles {quartiles}, most {max(depths)}")
    print(f"  oil burnt ÷ par: {mean(oil_over_par):.2f}. Longest wait for a wanderer: {max(waits)}")
    print(f"  floors with a strike: {len(warned)}, {warned.count(False)} unwarned", flush=True)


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
    for player in (glint_walker, explorer, hint_buyer, all_knowing):
        _measure(player, seeds)


if __name__ == "__main__":
    main()
