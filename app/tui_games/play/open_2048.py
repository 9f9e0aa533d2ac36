"""What a player can do in a game of 2048, beyond what every game allows.

The coach needs numpy, which is slow to import, so it is imported when it is first used.
"""

from collections.abc import Callable
from functools import partial

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play import guided, stops
from tui_games.play.help import Help, charged
from tui_games.play.open_game import Objection, OpenGame, action
from tui_games.play.outcomes import Dealt, Done, Outcome
from tui_games.store.settings import COACH
from tui_games.store.store import Store
from tui_games.twenty48 import JUDGED_SIZES, Hint, MoveGrade, Review, Twenty48Game
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED, arrows


class Open2048(OpenGame[Twenty48Game, Hint]):
    """The owner of a game of 2048. In a guided game it has the coach stop bad moves."""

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
        if self.stopped_move is None:
            return None
        return self._last_stop

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        if self.hint:
            return None
        if self.is_guided:
            return stops.hint(self.game)
        return twenty48.hint(self.game)

    def computer_move(self) -> Move | None:
        return twenty48.engine_move(self.game)

    def rest_of(self, hint: Hint, move: Move) -> Hint | None:
        """Return what is left of a hint of several moves, if `move` was the first of them.

        The hint stays up while it is followed, so that nobody need remember it.
        """
        moves_left = hint.line[1:]
        if move is not hint.move or not moves_left:
            return None
        next_move = Move(moves_left[0])
        reason = f"{arrows(moves_left)} makes the {hint.goal}."
        return Hint(next_move, reason, hint.goal, chances={}, risks={}, line=moves_left)

    def reason_to_stop(self, move: Move) -> Objection | None:
        if not self.is_guided:
            return None
        grade = stops.bad_moves(self.game, self.coach).get(move)
        if grade is None:
            return None
        return Objection(grade.reason, Help.COACH_STOP)

    def preparation(self) -> Callable[[], object] | None:
        """Return a job that finds the moves to stop, so that the next move need not wait."""
        if self.is_guided and not self.game.over:
            return partial(stops.bad_moves, self.game, self.coach)
        return None

    def accuracy(self) -> float | None:
        """Review a lost game that counts, and return its accuracy. It is slow.

        Return None for any other game, and for one that is too long to review unasked.
        """
        game = self.game
        if not game.over or game.meta.unranked:
            return None
        if game.history.cursor > LONGEST_REVIEWED_UNASKED:
            return None
        return review(self.store, game).accuracy

    @action
    def choose_coach(self, level: str) -> Outcome:
        self.stopped_move = None
        return self._change(guided.with_coach(self.game, level))

    def level_offered(self) -> str | None:
        """Return the level of guided game to offer when this game ends, if any.

        One is offered after a guided game is won, and to a player who has never won.
        """
        if self.is_guided:
            if self.game.meta.has_won:
                return guided.level_after(self.coach)
            return None  # After a lost guided game, Play again deals the same level.
        if guided.has_ever_won(self.store):
            return None
        return guided.level_reached(self.store)

    def guided_game(self) -> Outcome:
        """Deal the level that the ending offers, or else the one that the player has reached."""
        level = self.level_offered()
        if level is None:
            level = guided.level_reached(self.store)
        return Dealt(guided.deal(level))

    def has_mistakes_to_fix(self) -> bool:
        mistakes = self.store.mistakes.all()
        return any(progress.needed > 0 for progress in mistakes.values())

    def _after_stop(self, move: Move, help: Help) -> Twenty48Game:
        """Return the game with a stop counted. A board counts once, however many moves fail."""
        grade = stops.bad_moves(self.game, self.coach)[move]
        self._last_stop = grade
        game = guided.with_coach(self.game, self.coach)  # It may have followed Settings until now.
        game = stops.with_corner(game)
        if stops.was_stopped_here(game):
            return game
        game = stops.with_stop(game, grade)
        return charged(game, help)

    def _play(self, move: Move, game: Twenty48Game | None = None) -> Outcome:
        """Make a move. `game` is given only for the computer's, which the coach does not count."""
        is_by_player = game is None
        if is_by_player and self.is_guided:
            return self._play_guided(move)
        return super()._play(move, game)

    def _play_guided(self, move: Move) -> Outcome:
        """Make and count a move. Then keep the result if it ends the game, or check the corner."""
        had_won = self.game.meta.has_won
        coaching = self.game.meta.coaching
        coaching = coaching._replace(level=self.coach, moves=coaching.moves + 1)
        outcome = super()._play(move, self.game.with_meta(coaching=coaching))
        if not isinstance(outcome, Done):
            return outcome
        just_won = self.game.meta.has_won and not had_won
        if just_won or self.game.over:
            self._keep_result_and_mistakes()
            return outcome
        return self._follow_the_corner()

    def _follow_the_corner(self) -> Done:
        """Let the coach choose or move the corner. If it does, it says so."""
        game = stops.with_corner(self.game)
        if game is self.game:
            return Done()
        self._change(game)
        return Done(stops.corner_in_words(game))

    def _keep_result_and_mistakes(self) -> None:
        from tui_games.play.own_mistakes import keep_worst_stops

        guided.keep_result(self.store, self.game)
        keep_worst_stops(self.store, self.game)


def review(store: Store, game: Twenty48Game) -> Review:
    """Review a game, and keep what Train needs of it. It is slow."""
    from tui_games.play.training import review_and_remember

    return review_and_remember(store, game)
