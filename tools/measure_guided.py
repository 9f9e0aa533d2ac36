"""Model players play guided games: how often each wins, and how often it is held back."""

from argparse import ArgumentParser

import numpy as np

from tools.players import MODEL_PLAYER, STYLES, Player, as_tiles, openings, play
from tui_games.core.moves import DIRECTIONS
from tui_games.play.guided import LEAST_LOSS_HELD, is_held
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.coach.batch import Boards, Indexes
from tui_games.twenty48.coach.opinion import opinions_of
from tui_games.twenty48.coach.reasons import grade_from
from tui_games.twenty48.rules import WINNING_TILE

PLAYERS = {name: STYLES[name] for name in ("random", "two keys", "novice", "tidy", "careful")} | {
    f"coach, {slip:.0%} random": MODEL_PLAYER._replace(slip=slip) for slip in (0.2, 0.1, 0.02)
}


def guided_games(player: Player, level: str, games: int) -> tuple[int, float]:
    """Return the wins, and the holds in 100 moves. After a hold, the next try is a random move."""
    chance, holds = np.random.default_rng(1), 0

    def choose(_: int, boards: Boards) -> Indexes | None:
        nonlocal holds
        if level == "off":
            return None
        moves = []
        for opinion, taste in zip(
            opinions_of(as_tiles(boards)), player.taste(boards).T, strict=True
        ):
            tries = [int(i) for i in chance.permutation(4) if DIRECTIONS[i] in opinion.healths]
            if chance.random() >= player.slip:
                liked = max(tries, key=taste.__getitem__)
                tries.sort(key=lambda index: index != liked)
            while is_held(grade_from(opinion, DIRECTIONS[tries[0]]), level):
                holds, tries = holds + 1, tries[1:]
            moves.append(tries[0])
        return np.array(moves)

    goal, moves, wins = WINNING_TILE.bit_length() - 1, 0, 0
    for turn in play(player, openings(DEFAULT_SIZE, games, chance), chance, goal, choose):
        moves += len(turn.games)
        wins += int((turn.after.max(axis=0) >= goal).sum())
    return wins, 100 * holds / moves


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.measure_guided", description=__doc__)
    parser.add_argument("--games", type=int, default=12, help="for each player at each level")
    games = parser.parse_args().games
    print(f"wins in {games} games, and holds in 100 moves")
    for name, player in PLAYERS.items():
        print(f"{name:18}", end="")
        for level in (*LEAST_LOSS_HELD, "off"):
            wins, holds = guided_games(player, level, games)
            print(f"  {level} {wins:2} {holds:4.1f}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
