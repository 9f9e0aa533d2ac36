"""The time that a game has been played: the sum of the gaps between its moves."""

from collections.abc import Callable

from tui_games.core import clock
from tui_games.core.game import AnyGame
from tui_games.core.text import duration
from tui_games.store.store import Store

LONGEST_GAP = 30.0
"""The most seconds that one gap counts for. So a player can walk away, with nothing to pause."""


class Stopwatch:
    """Measures the gap since a game's last move, or since it was opened."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._started = clock.steady_seconds()

    def time_played(self, game: AnyGame) -> float | None:
        """Return the game's total seconds played, if a move were made now.

        Return None if the total is unknown, because an earlier move was not timed.
        """
        if game.history.length == 0:
            return 0.0  # The time starts with the first move.
        if game.meta.seconds is None:
            return None
        gap = clock.steady_seconds() - self._started
        total = game.meta.seconds + min(gap, LONGEST_GAP)
        return round(total, 3)  # To the millisecond.


def fastest_win_remark(
    store: Store, game: AnyGame, time_in_words: Callable[[float], str] = duration
) -> str:
    """Return a sentence that compares a game's time to win with the fastest win without help.

    Return an empty string if the game is unranked, or if either time is missing.
    """
    if game.meta.unranked or game.meta.seconds_to_win is None:
        return ""
    scores = store.scores[game.rules.name]
    fastest = scores.fastest_win(game.rules.leaderboard.key)
    if fastest is None or fastest.seconds_to_win is None:
        return ""
    if game.meta.unaided and game.meta.seconds_to_win <= fastest.seconds_to_win:
        return "Your fastest win without help!"
    return f"Your fastest without help is {time_in_words(fastest.seconds_to_win)}."
