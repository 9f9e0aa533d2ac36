"""The coach playing whole games by itself."""

from collections.abc import Callable, Sequence
from itertools import islice

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import MAX_SELFPLAY_MOVES, PlayedGame, depths_for
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE, best_move, weigh_moves
from tui_games.twenty48.rules import Twenty48Rules

__all__ = ["PlayedGame", "play_games"]


class _Game:
    def __init__(self, rules: Twenty48Rules) -> None:
        self.rules = rules
        self.position = rules.start()
        self.moves: list[Move] = []

    def play(self, move: Move) -> None:
        position = self.rules.play(self.position, move)
        assert position, "The coach only offers legal moves."
        self.position = position
        self.moves.append(move)

    def result(self) -> PlayedGame:
        tiles, score = self.position.tiles, self.position.score
        return PlayedGame(self.rules.seed, "".join(self.moves), score, max(tiles))


def play_games(
    size: int, seeds: Sequence[int], depth: int | None, progress: Callable[[int, int], None]
) -> list[PlayedGame]:
    """Play a game from each seed, telling `progress` the games finished and the moves made.

    Several games share each search, for speed; none affects another's moves.
    """
    depth = depth or depths_for(size).autoplay
    waiting = enumerate(seeds)
    playing: dict[int, _Game] = {}
    finished: dict[int, PlayedGame] = {}
    moves_made = 0
    while len(finished) < len(seeds):
        for number, seed in islice(waiting, BOARDS_AT_ONCE - len(playing)):
            playing[number] = _Game(Twenty48Rules(size, seed))
        weighed = weigh_moves([game.position.tiles for game in playing.values()], depth)
        for (number, game), values in zip(list(playing.items()), weighed, strict=True):
            move = best_move(values)
            if move and len(game.moves) < MAX_SELFPLAY_MOVES:
                game.play(move)
                moves_made += 1
            else:
                finished[number] = playing.pop(number).result()
        progress(len(finished), moves_made)
    return [finished[number] for number in range(len(seeds))]
