"""What a player can do in a game of 2048, beyond what every game allows.

The coach needs numpy, which is slow to import, so it is imported when it is first used.
"""

from collections.abc import Callable
from functools import partial

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play import guided, stops
from tui_games.play.help import Help, charged
from tui_games.play.open_game import Dealt, Done, OpenGame, Outcome, action
from tui_games.store.settings import COACH
from tui_games.store.store import Store
from tui_games.twenty48 import JUDGED_SIZES, Hint, MoveGrade, Review, Twenty48Game
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED, arrows


class Open2048(OpenGame[Twenty48Game, Hint]):
    def __init__(self, store: Store, game: Twenty48Game) -> None:
        super().__init__(store, game)
        store.settings.all()  # Read them once now, so that no move has to.
        self._last_stop: MoveGrade | None = None

    @property
    def coach(self) -> str:
        """The level of the coach: the game's own, or else the setting."""
        if self.game.meta.coaching.level:
            return self.game.meta.coaching.level
        return COACH.read(self.store.settings.last_read())

    @property
    def is_guided(self) -> bool:
        """True if the coach stops moves. On a large board it cannot judge them well enough to."""
        return self.coach != guided.OFF and self.game.rules.size in JUDGED_SIZES

    @property
    def stopped_grade(self) -> MoveGrade | None:
        """The grade of the move that has just been stopped, which names a better one."""
        return self._last_stop if self.stopped_move else None

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        if self.hint:
            return None
        return stops.hint(self.game) if self.is_guided else twenty48.hint(self.game)

    def computer_move(self) -> Move | None:
        return twenty48.engine_move(self.game)

    def rest_of(self, hint: Hint, move: Move) -> Hint | None:
        """A sure line stays up while it is followed, so that nobody need remember it."""
        line = hint.line[1:]
        if move is not hint.move or not line:
            return None
        reason = f"{arrows(line)} makes the {hint.goal}."
        return Hint(Move(line[0]), reason, hint.goal, chances={}, risks={}, line=line)

    def reason_to_stop(self, move: Move) -> tuple[str, Help] | None:
        if not self.is_guided:
            return None
        grade = stops.bad_moves(self.game, self.coach).get(move)
        return (grade.reason, Help.COACH_STOP) if grade else None

    def preparation(self) -> Callable[[], object] | None:
        if self.is_guided and not self.game.over:
            return partial(stops.bad_moves, self.game, self.coach)
        return None

    def accuracy(self) -> float | None:
        """Review a game that has just been lost, unless it is too long to review unasked."""
        game = self.game
        if not game.over or game.meta.unranked or game.history.cursor > LONGEST_REVIEWED_UNASKED:
            return None
        return review(self.store, game).accuracy

    @action
    def choose_coach(self, level: str) -> Outcome:
        self.stopped_move = None
        return self._change(guided.with_coach(self.game, level))

    def level_offered(self) -> str | None:
        """Return the level that an ending offers, to one who uses the coach or has never won."""
        if self.is_guided and self.game.meta.has_won:
            return guided.level_after(self.coach)
        if self.is_guided or guided.has_ever_won(self.store):
            return None  # After a lost guided game, Play again deals the same level.
        return guided.level_reached(self.store)

    def guided_game(self) -> Outcome:
        """Deal the level that the ending offers, or else the one that the player has reached."""
        level = self.level_offered() or guided.level_reached(self.store)
        return Dealt(guided.deal(level))

    def has_mistakes_to_fix(self) -> bool:
        return any(progress.needed for progress in self.store.mistakes.all().values())

    def _after_stop(self, move: Move, help: Help) -> Twenty48Game:
        """A board counts as one stop, however many moves are tried on it."""
        self._last_stop = stops.bad_moves(self.game, self.coach)[move]
        game = stops.with_corner(guided.with_coach(self.game, self.coach))
        if stops.was_stopped_here(game):
            return game
        return charged(stops.with_stop(game, self._last_stop), help)

    def _play(self, move: Move, game: Twenty48Game | None = None) -> Outcome:
        if game or not self.is_guided:  # The computer's moves are not counted.
            return super()._play(move, game)
        before = self.game.meta
        coaching = before.coaching._replace(level=self.coach, moves=before.coaching.moves + 1)
        outcome = super()._play(move, self.game.with_meta(coaching=coaching))
        if not isinstance(outcome, Done):
            return outcome
        just_won = self.game.meta.has_won and not before.has_won
        if just_won or self.game.over:
            self._keep_what_it_taught()
            return outcome
        return self._follow_the_corner()

    def _follow_the_corner(self) -> Done:
        """Let the coach choose or move the corner. If it does, it says so."""
        game = stops.with_corner(self.game)
        if game is self.game:
            return Done()
        self._change(game)
        return Done(stops.corner_in_words(game))

    def _keep_what_it_taught(self) -> None:
        from tui_games.play.training import keep_worst_stops

        guided.keep_result(self.store, self.game)
        keep_worst_stops(self.store, self.game)


def review(store: Store, game: Twenty48Game) -> Review:
    """Review a game, and keep what Train needs of it. It is slow."""
    from tui_games.play.training import review_and_remember

    return review_and_remember(store, game)
