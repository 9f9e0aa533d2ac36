"""What a player can do in a game of 2048, beyond what every game allows.

The coach needs numpy, which is slow to import, so it is imported when it is first used.
"""

from collections.abc import Callable
from functools import partial

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play.help import Help
from tui_games.play.open_game import OpenGame
from tui_games.store.settings import COACH
from tui_games.store.store import Store
from tui_games.twenty48 import Hint, MoveGrade, Review, Twenty48Game
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED, arrows
from tui_games.twenty48.rules import Position


class Open2048(OpenGame[Twenty48Game, Hint]):
    _blunders: tuple[Position, dict[Move, MoveGrade]] | None = None
    """The moves to hold back, and the position for which they were found."""
    _coach_ready_for = 0
    """The largest tile when the coach was last loaded ahead."""

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        return None if self.hint else twenty48.hint(self.game)

    def computer_move(self) -> Move | None:
        return twenty48.engine_move(self.game)

    def rest_of(self, hint: Hint, move: Move) -> Hint | None:
        """A sure line stays up while it is followed, so that nobody need remember it."""
        line = hint.line[1:]
        if move is not hint.move or not line:
            return None
        reason = f"{arrows(line)} makes the {hint.goal}."
        return Hint(Move(line[0]), reason, hint.goal, chances={}, risks={}, line=line)

    def reason_to_hold(self, move: Move) -> tuple[str, Help] | None:
        blunder = self._holds_back and self._blunders_in(self.game).get(move)
        return (blunder.reason, Help.COACH_HOLD) if blunder else None

    def preparation(self) -> Callable[[], object] | None:
        """Find the moves to hold back, or load the coach's network for the largest tile."""
        game, top = self.game, max(self.game.state.tiles)
        holds_back = self._holds_back and not game.over
        if (holds_back or game.meta.hints or game.won) and top != self._coach_ready_for:
            self._coach_ready_for = top
            return partial(_load_coach, game)
        return partial(self._blunders_in, game) if holds_back else None

    def accuracy(self) -> float | None:
        """Review a game that has just been lost, unless it is too long to review unasked."""
        game = self.game
        if not game.over or game.meta.unranked or game.history.cursor > LONGEST_REVIEWED_UNASKED:
            return None
        return review(self.store, game).accuracy

    @property
    def _holds_back(self) -> bool:
        return COACH.read(self.store.settings.all()) == "on"

    def _blunders_in(self, game: Twenty48Game) -> dict[Move, MoveGrade]:
        known = self._blunders
        if known is None or known[0] is not game.state:
            from tui_games.twenty48.training.blunders import blunders_in

            known = self._blunders = game.state, blunders_in(game)
        return known[1]


def review(
    store: Store, game: Twenty48Game, on_part: Callable[[Review], object] | None = None
) -> Review:
    """Review a game, and keep what Train needs of it. It is slow."""
    from tui_games.play.training import review_and_remember

    return review_and_remember(store, game, on_part)


def _load_coach(game: Twenty48Game) -> None:
    from tui_games.play.training import load_coach

    load_coach(game)
