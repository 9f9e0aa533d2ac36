"""The engine playing whole games by itself, on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import MAX_SELFPLAY_MOVES, PlayedGame, depths_for
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE, best_move, engine_for, weigh_moves
from tui_games.twenty48.rules import Twenty48Rules

__all__ = ["PlayedGame", "play_games"]

MOST_WORKERS = 60
"""Windows cannot wait on many more pipes than this."""


class _Step(NamedTuple):
    """What one move in each of several games came to."""

    moves_made: int
    finished: list[PlayedGame]


class _Game:
    def __init__(self, rules: Twenty48Rules) -> None:
        self.rules = rules
        self.position = rules.start()
        self.moves: list[Move] = []

    def play(self, move: Move) -> None:
        position = self.rules.play(self.position, move)
        assert position, "The engine only offers legal moves."
        self.position = position
        self.moves.append(move)

    def result(self) -> PlayedGame:
        tiles, score = self.position.tiles, self.position.score
        return PlayedGame(self.rules.seed, "".join(self.moves), score, max(tiles))


def play_games(
    size: int, seeds: Sequence[int], depth: int | None, progress: Callable[[int, int], None]
) -> list[PlayedGame]:
    """Play a game from each seed, telling `progress` the games finished and the moves made.

    The games are the same on any number of cores. Several games start processes, which import
    the main module, so a script must call this under `if __name__ == "__main__"`.
    """
    depths = depths_for(size)
    depth = min(depth or depths.autoplay, depths.limit)
    workers = min(_core_count(), len(seeds), MOST_WORKERS)
    if workers > 1:
        steps = _steps_in_workers(size, [seeds[i::workers] for i in range(workers)], depth)
    else:
        steps = _steps(size, seeds, depth)
    finished: list[PlayedGame] = []
    moves_made = 0
    with closing(steps):
        for step in steps:
            finished += step.finished
            moves_made += step.moves_made
            progress(len(finished), moves_made)
    by_seed = {game.seed: game for game in finished}
    return [by_seed[seed] for seed in seeds]


def _steps(size: int, seeds: Sequence[int], depth: int) -> Generator[_Step]:
    """Several games share each search, for speed; none affects another's moves."""
    waiting = (_Game(Twenty48Rules(size, seed)) for seed in seeds)
    playing: list[_Game] = []
    while games := [*playing, *islice(waiting, BOARDS_AT_ONCE - len(playing))]:
        weighed = weigh_moves([game.position.tiles for game in games], depth, engine_for(size))
        playing, finished = [], []
        for game, values in zip(games, weighed, strict=True):
            move = best_move(values)
            if move and len(game.moves) < MAX_SELFPLAY_MOVES:
                game.play(move)
                playing.append(game)
            else:
                finished.append(game.result())
        yield _Step(len(playing), finished)


def _steps_in_workers(size: int, shares: list[Sequence[int]], depth: int) -> Generator[_Step]:
    context = multiprocessing.get_context("spawn")  # The one way that every system has.
    workers = {}
    try:
        with _interrupts_ignored():
            for seeds in shares:
                receiver, sender = context.Pipe(duplex=False)
                with sender:
                    worker = context.Process(target=_work, args=(sender, size, seeds, depth))
                    worker.start()
                workers[receiver] = worker
        while workers:
            ready = wait(list(workers))
            for receiver in [receiver for receiver in workers if receiver in ready]:
                try:
                    yield receiver.recv()
                except EOFError:
                    workers[receiver].join()
                    if status := workers.pop(receiver).exitcode:
                        raise ChildProcessError(f"a worker stopped with status {status}") from None
    finally:
        for worker in workers.values():
            worker.terminate()
            worker.join()


def _work(sender: Connection, size: int, seeds: Sequence[int], depth: int) -> None:
    # A broken pipe means that the parent was killed, and nobody is left to tell.
    with _interrupts_ignored(), suppress(BrokenPipeError):
        for step in _steps(size, seeds, depth):
            sender.send(step)


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Ctrl+C is for the parent, which then ends the workers. On Unix they inherit this."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
