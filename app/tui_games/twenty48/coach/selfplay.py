"""The engine playing whole games by itself, on every core."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from time import monotonic
from typing import NamedTuple

from tui_games.core.parallel import parallel_map, worker_count
from tui_games.twenty48.coach.advice import MAX_DEPTH
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE, engine_for, weigh_moves
from tui_games.twenty48.rules import Position, Twenty48Rules

MAX_SELFPLAY_MOVES = 100_000
"""Self-play stops here: on the large boards a game would otherwise last for days."""
DEFAULT_DEPTHS = {3: 3, 4: 3, 5: 2, 6: 2, 7: 2, 8: 2}
DEPTH_LIMITS = {3: MAX_DEPTH, 4: MAX_DEPTH, 5: 4, 6: 3, 7: 3, 8: 3}
"""By size. A deeper search would take many seconds a move."""
ROUND_SECONDS = 0.2
"""The workers hand their games back this often, so that progress shows and Ctrl+C is quick."""
MOST_IN_A_SHARE = 200


class PlayedGame(NamedTuple):
    rules: Twenty48Rules
    position: Position
    moves: str = ""

    @property
    def finished(self) -> bool:
        return self.position.over or len(self.moves) >= MAX_SELFPLAY_MOVES


def play_games(
    size: int, seeds: Sequence[int], depth: int | None, progress: Callable[[int, int], None]
) -> list[PlayedGame]:
    """Play a game from each seed, telling `progress` the games finished and the moves made.

    The games are the same on any number of cores.
    """
    depth = min(depth or DEFAULT_DEPTHS[size], DEPTH_LIMITS[size])
    play_a_round = partial(_play_a_round, size, depth)
    workers = worker_count(len(seeds))
    setups = [Twenty48Rules(size, seed) for seed in seeds]
    games = {rules.seed: PlayedGame(rules, rules.start()) for rules in setups}
    with parallel_map(workers) as map_on_cores:
        while playing := [game for game in games.values() if not game.finished]:
            shares = [playing[first::workers][:MOST_IN_A_SHARE] for first in range(workers)]
            rounds = map_on_cores(play_a_round, shares)
            games |= {game.rules.seed: game for share in rounds for game in share}
            finished = sum(game.finished for game in games.values())
            progress(finished, sum(len(game.moves) for game in games.values()))
    return list(games.values())


def _play_a_round(size: int, depth: int, share: list[PlayedGame]) -> list[PlayedGame]:
    """Play on in these games for `ROUND_SECONDS`. Several share each search, which is faster."""
    end = monotonic() + ROUND_SECONDS
    while monotonic() < end:
        unfinished = (place for place, game in enumerate(share) if not game.finished)
        if not (places := list(islice(unfinished, BOARDS_AT_ONCE))):
            break
        boards = [share[place].position.tiles for place in places]
        for place, values in zip(places, weigh_moves(boards, depth, engine_for(size)), strict=True):
            rules, position, moves = share[place]
            move = max(values, key=values.__getitem__)
            share[place] = PlayedGame(rules, rules.play(position, move) or position, moves + move)
    return share
