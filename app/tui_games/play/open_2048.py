"""What a player can do in a game of 2048, beyond what every game allows.

The coach needs numpy, which is slow to import, so it is imported when it is first used.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play import guided
from tui_games.play.help import Help, charged
from tui_games.play.open_game import Dealt, Done, OpenGame, Outcome, action
from tui_games.store.settings import COACH
from tui_games.store.store import Store
from tui_games.twenty48 import Hint, Review, Twenty48Game
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED, arrows


class Open2048(OpenGame[Twenty48Game, Hint]):
    def __init__(self, store: Store, game: Twenty48Game) -> None:
        super().__init__(store, game)
        store.settings.all()  # Read them once now, so that no move has to.

    @property
    def coach(self) -> str:
        """The level of the coach: the game's own, or else the setting."""
        if self.game.meta.coaching.level:
            return self.game.meta.coaching.level
        return COACH.read(self.store.settings.last_read())

    @property
    def is_guided(self) -> bool:
        return self.coach != guided.OFF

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
        grade = self.is_guided and guided.holds_in(self.game, self.coach).get(move)
        return (grade.reason, Help.COACH_HOLD) if grade else None

    def preparation(self) -> Callable[[], object] | None:
        return partial(guided.holds_in, self.game, self.coach) if self.is_guided else None

    def accuracy(self) -> float | None:
        """Review a game that has just been lost, unless it is too long to review unasked."""
        game = self.game
        if not game.over or game.meta.unranked or game.history.cursor > LONGEST_REVIEWED_UNASKED:
            return None
        return review(self.store, game).accuracy

    @action
    def choose_coach(self, level: str) -> Outcome:
        self.held = None
        return self._change(guided.with_coach(self.game, level))

    def guided_offer(self) -> str:
        """Name the rung that an ending offers, to one who uses the coach or has never won."""
        rung = guided.rung(self.store)
        if self.game.over and rung == self.coach:
            return ""  # Play again deals it.
        wanted = self.is_guided or not guided.has_ever_won(self.store)
        return guided.RUNGS[rung][0] if wanted else ""

    def guided_game(self) -> Outcome:
        return Dealt(guided.next_game(self.store))

    def _after_hold(self, move: Move, help: Help) -> Twenty48Game:
        grade = guided.holds_in(self.game, self.coach)[move]
        game = guided.with_coach(self.game, self.coach)
        holds = Counter(dict(game.meta.coaching.holds)) + Counter([str(grade.kind)])
        coaching = game.meta.coaching._replace(holds=tuple(holds.items()))
        return charged(game.with_meta(coaching=coaching), help)

    def _play(self, move: Move, game: Twenty48Game | None = None) -> Outcome:
        if game or not self.is_guided:  # The computer's moves are not counted.
            return super()._play(move, game)
        before = self.game.meta
        coaching = before.coaching._replace(level=self.coach, moves=before.coaching.moves + 1)
        outcome = super()._play(move, self.game.with_meta(coaching=coaching))
        just_won = self.game.meta.has_won and not before.has_won
        if isinstance(outcome, Done) and (just_won or self.game.over):
            guided.keep_result(self.store, self.game)
        return outcome


def review(store: Store, game: Twenty48Game) -> Review:
    """Review a game, and keep what Train needs of it. It is slow."""
    from tui_games.play.training import review_and_remember

    return review_and_remember(store, game)
