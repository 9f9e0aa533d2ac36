"""The saved games that the benchmark starts from."""

import random
from contextlib import suppress
from functools import reduce
from pathlib import Path

from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import AnyGame, Game
from tui_games.core.moves import DIRECTIONS
from tui_games.maze.grades import Grade
from tui_games.maze.setup import puzzle_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.play.puzzles import puzzle_run
from tui_games.store.store import Store
from tui_games.twenty48.rules import Twenty48Rules

MOVES_TO_PRESS = 60


def store_of(folder: Path, *games: AnyGame) -> Path:
    store = Store(folder)
    for game in games:
        store.save(game)
        store.writer.flush()
    return folder


def random_2048(moves: int, size: int, seed: int = 1) -> AnyGame:
    """Play at random, which lasts almost for ever on 8×8 and gives its caches the least help."""
    chance = random.Random(seed)
    game = Game.begin(Twenty48Rules(size, seed))
    while game.history.cursor < moves and not game.state.over:
        with suppress(IllegalMoveError):
            game = game.play(chance.choice(DIRECTIONS))
    return game


def long_2048(folder: Path, moves: int) -> tuple[Path, str]:
    """Return a store with a game of that many moves, and some moves that carry it on."""
    game = random_2048(moves + MOVES_TO_PRESS, size=8)
    assert not game.state.over
    return store_of(folder, game.at(moves)), game.history.line[moves:]


def many_games(folder: Path, count: int) -> Path:
    """Return a store with that many lost games of 2048, and as many solved maze puzzles."""
    store, puzzle = Store(folder), puzzle_rules(Grade.EASY, 1)
    win = solve(puzzle.level, puzzle.seed) or ""
    for seed in range(1, count + 1):
        store.save(random_2048(1000, 4, seed))
        store.save(reduce(Game.play, win, Game.begin(puzzle._replace(seed=seed))))
        if seed % 50 == 0 or seed == count:
            store.writer.flush()
    puzzle_run(store, Grade.EASY)  # Choosing a puzzle brings the index up to date, as in play.
    store.writer.flush()
    return folder


def large_maze(folder: Path, side: int) -> tuple[Path, str]:
    rules = random_rules(side, side, 1)
    route = (solve(rules.level, rules.seed) or "").partition(".")[0]
    return store_of(folder, Game.begin(rules)), route[:MOVES_TO_PRESS]
