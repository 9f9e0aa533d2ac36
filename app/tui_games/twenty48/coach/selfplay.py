"""The engine playing whole games by itself, on every core.

The games are played in short rounds. In each round, every worker process is handed a share of the
unfinished games, plays on in them, and hands them back.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from time import monotonic
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.core.parallel import parallel_map, worker_count
from tui_games.twenty48.coach.advice import MAX_DEPTH
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE, best_move, engine_for, weigh_moves
from tui_games.twenty48.rules import Position, Twenty48Rules

MAX_SELFPLAY_MOVES = 100_000
"""Self-play stops here: on the large boards a game would otherwise last for days."""
DEFAULT_DEPTHS = {3: 3, 4: 3, 5: 2, 6: 2, 7: 2, 8: 2}
DEPTH_LIMITS = {3: MAX_DEPTH, 4: MAX_DEPTH, 5: 4, 6: 3, 7: 3, 8: 3}
"""By size. A deeper search would take many seconds a move."""
ROUND_SECONDS = 0.2
"""The workers hand their games back this often, so that progress shows and Ctrl+C is quick."""
MOST_IN_A_SHARE = 200
"""The most games that a worker is handed for one round."""


class PlayedGame(NamedTuple):
    """A game of the engine's, as far as it has got."""

    rules: Twenty48Rules
    position: Position
    moves: str = ""

    @property
    def finished(self) -> bool:
        return self.position.over or len(self.moves) >= MAX_SELFPLAY_MOVES

    def after(self, move: Move) -> "PlayedGame":
        """Return the game one move on. The move must be legal."""
        position = self.rules.play(self.position, move)
        assert position is not None
        return PlayedGame(self.rules, position, self.moves + move)


def play_games(
    size: int, seeds: Sequence[int], depth: int | None, progress: Callable[[int, int], None]
) -> list[PlayedGame]:
    """Play a game from each seed, telling `progress` the games finished and the moves made.

    The games are the same on any number of cores.
    """
    if not depth:
        depth = DEFAULT_DEPTHS[size]
    depth = min(depth, DEPTH_LIMITS[size])
    # A worker process can be sent a partial, but not a lambda or an inner function.
    play_a_round = partial(_play_a_round, size, depth)
    games_by_seed = {}
    for seed in seeds:
        rules = Twenty48Rules(size, seed)
        games_by_seed[seed] = PlayedGame(rules, rules.start())
    workers = worker_count(len(seeds))
    playing = _unfinished(games_by_seed.values())
    with parallel_map(workers) as map_on_cores:
        while playing:
            for share in map_on_cores(play_a_round, _deal_out(playing, workers)):
                for game in share:
                    games_by_seed[game.rules.seed] = game
            playing = _unfinished(games_by_seed.values())
            moves_made = sum(len(game.moves) for game in games_by_seed.values())
            progress(len(games_by_seed) - len(playing), moves_made)
    return list(games_by_seed.values())


def _unfinished(games: Iterable[PlayedGame]) -> list[PlayedGame]:
    return [game for game in games if not game.finished]


def _deal_out(games: list[PlayedGame], workers: int) -> list[list[PlayedGame]]:
    """Deal games to the workers in turn, like cards. Games left over wait for a later round."""
    dealt = games[: workers * MOST_IN_A_SHARE]
    return [dealt[worker::workers] for worker in range(workers)]


def _play_a_round(size: int, depth: int, share: list[PlayedGame]) -> list[PlayedGame]:
    """Play on in these games for `ROUND_SECONDS`. Update `share` in place, and return it.

    Several games are searched together, which is faster.
    """
    end = monotonic() + ROUND_SECONDS
    while monotonic() < end:
        places = _next_to_play(share)
        if not places:
            break
        boards = [share[place].position.tiles for place in places]
        values_by_board = weigh_moves(boards, depth, engine_for(size))
        for place, values in zip(places, values_by_board, strict=True):
            share[place] = share[place].after(best_move(values))
    return share


def _next_to_play(games: list[PlayedGame]) -> list[int]:
    """Return the indexes of the first few unfinished games: as many as suit one search."""
    places = []
    for place, game in enumerate(games):
        if not game.finished:
            places.append(place)
        if len(places) == BOARDS_AT_ONCE:
            break
    return places
