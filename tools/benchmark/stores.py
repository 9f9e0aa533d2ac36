"""The saved games that the benchmark starts from."""

import random
from contextlib import suppress
from pathlib import Path

from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import AnyGame, Game
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.grades import Grade
from tui_games.maze.setup import puzzle_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.play.puzzles import puzzle_run
from tui_games.store.store import Store
from tui_games.twenty48.rules import Twenty48Game, Twenty48Rules

MOVES_TO_PRESS = 60
CROWDED_GAMES = 5000
GAMES_PER_FLUSH = 50


def store_of(folder: Path, game: AnyGame) -> Path:
    """Make a store in `folder` that holds one game, and return the folder."""
    store = Store(folder)
    store.save(game)
    store.writer.flush()
    return folder


def random_2048(moves: int, size: int, seed: int = 1) -> Twenty48Game:
    """Play random moves until `moves` are made or the game is lost, which is rare on 8×8."""
    chance = random.Random(seed)
    game = Game.begin(Twenty48Rules(size, seed))
    while game.history.cursor < moves and not game.state.over:
        with suppress(IllegalMoveError):
            game = game.play(chance.choice(DIRECTIONS))
    return game


def long_2048(folder: Path, moves: int) -> tuple[Path, str]:
    """Return a store with a game that is `moves` moves long, and some legal moves to make next."""
    game = random_2048(moves + MOVES_TO_PRESS, size=8)
    assert not game.state.over
    next_moves = game.moves[moves:]
    return store_of(folder, game.at(moves)), next_moves


def crowded(scratch: Path) -> Path:
    """Return a store with thousands of lost games of 2048, and as many solved maze puzzles.

    It is slow to make, so the parts of the benchmark share one.
    """
    folder = scratch / "crowded"
    if folder.exists():
        return folder
    store = Store(folder)
    puzzle = puzzle_rules(Grade.EASY, 1)
    winning_moves = solve(puzzle.level, puzzle.seed)
    assert winning_moves
    for seed in range(1, CROWDED_GAMES + 1):
        store.save(random_2048(moves=1000, size=4, seed=seed))
        # Generating puzzles is slow, so one map is saved again and again under different seeds.
        solved = Game.begin(puzzle._replace(seed=seed))
        for move in winning_moves:
            solved = solved.play(move)
        store.save(solved)
        if seed % GAMES_PER_FLUSH == 0 or seed == CROWDED_GAMES:
            store.writer.flush()
    # Choose the next puzzle, as a player would, since that brings the store's index up to date.
    puzzle_run(store, Grade.EASY)
    store.writer.flush()
    return folder


def large_maze(folder: Path, side: int) -> tuple[Path, str]:
    """Return a store with a generated maze, and the first moves of the shortest way to win it.

    The moves stop before the first wait, so that they are all arrow keys.
    """
    rules = random_rules(side, side, map_seed=1)
    way = solve(rules.level, rules.seed)
    assert way
    before_first_wait, _, _ = way.partition(Move.WAIT)
    return store_of(folder, Game.begin(rules)), before_first_wait[:MOVES_TO_PRESS]
