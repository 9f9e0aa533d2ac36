"""Model players play guided games: how often each wins, and how often it is stopped."""

# In a guided game of 2048, the coach stops a bad move before it is made, and shows a better one.
# The `level` of guidance decides which moves count as bad.

from argparse import ArgumentParser
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tools.players import MODEL_PLAYER, STYLES, Player
from tui_games.core.game import Game
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.play import guided, stops
from tui_games.twenty48 import Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.coach.opinion import coach_batch
from tui_games.twenty48.rules import new_rules

PLAYERS = {
    "random": STYLES["random"],
    "two keys": STYLES["two keys"],
    "novice": STYLES["novice"],
    "careful": STYLES["careful"],
    "model": MODEL_PLAYER,
}


class Tally(NamedTuple):
    """How one game went."""

    won: bool
    stops: int
    """How many times the coach stopped a move."""
    moves: int


def wanted_move(player: Player, game: Twenty48Game, chance: Generator) -> Move:
    """Return the move that the player would make if the coach did not stop it."""
    moves = list(game.legal_moves)
    chance.shuffle(moves)  # So that a tie between equally liked moves is broken at random.
    plays_at_random = chance.random() < player.slip
    if plays_at_random:
        return moves[0]
    batch_of_one = coach_batch([game.state.tiles])
    likings = player.taste(batch_of_one).ravel()  # A score for each of `DIRECTIONS`.
    return max(moves, key=lambda move: likings[DIRECTIONS.index(move)])


def play_guided_game(player: Player, level: str, seed: int) -> Tally:
    """Play until the game is won or lost. When stopped, the player makes the coach's best move."""
    chance = np.random.default_rng(seed)
    game = Game.begin(new_rules(DEFAULT_SIZE, seed))
    stopped = 0
    while not (game.won or game.over):
        move = wanted_move(player, game, chance)
        if level != guided.OFF:
            game = stops.with_corner(game)  # Update which corner the coach is guarding.
            bad_moves = stops.bad_moves(game, level)
            if move in bad_moves:
                stopped += 1
                move = bad_moves[move].best
        game = game.play(move)
    return Tally(game.won, stops=stopped, moves=game.history.cursor)


def measure(player: Player, level: str, seeds: range) -> str:
    """Play a game on each seed, and describe the wins and the stops."""
    games = [play_guided_game(player, level, seed) for seed in seeds]
    wins = len([game for game in games if game.won])
    stopped = sum(game.stops for game in games)
    moves = sum(game.moves for game in games)
    return f"{wins:3} of {len(games)} won, {100 * stopped / moves:4.1f} stops in 100 moves"


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.measure_guided", description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for each player at each level")
    parser.add_argument("--seed", type=int, default=20000, help="of the first game")
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=["two keys", "novice"])
    parser.add_argument("--levels", nargs="+", choices=guided.LEVELS, default=list(guided.LEVELS))
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    for name in options.players:
        for level in options.levels:
            figures = measure(PLAYERS[name], level, seeds)
            print(f"{name:9} {level:9}{figures}", flush=True)


if __name__ == "__main__":
    main()
