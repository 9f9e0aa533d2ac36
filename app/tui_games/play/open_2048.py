"""What a player can do in a game of 2048, beyond what every game allows.

In a guided game the coach refuses a bad move and explains why, which is called a stop. It also
chooses a corner in which the player should keep the largest tile.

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
    """The owner of a game of 2048: the one object that changes the game and saves it."""

    def __init__(self, store: Store, game: Twenty48Game) -> None:
        super().__init__(store, game)
        store.settings.all()  # Load the settings now, since `coach` does not read the disk.
        self._last_stop: MoveGrade | None = None

    @property
    def coach(self) -> str:
        """The level of the coach: the game's own, or else the setting."""
        if self.game.meta.coaching.level:
            return self.game.meta.coaching.level
        return COACH.read(self.store.settings.last_read())

    @property
    def is_guided(self) -> bool:
        """True if the coach stops bad moves. It never does on a board too large to judge."""
        return self.coach != guided.OFF and self.game.rules.size in JUDGED_SIZES

    @property
    def stopped_grade(self) -> MoveGrade | None:
        """The coach's grade for the move that has just been stopped, or None if none has."""
        if self.stopped_move is None:
            return None
        return self._last_stop

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        """Return the coach's hint, or None if the player already has one for this board."""
        if self.hint:
            return None
        if self.is_guided:
            return stops.hint(self.game)
        return twenty48.hint(self.game)

    def computer_move(self) -> Move | None:
        return twenty48.engine_move(self.game)

    def rest_of(self, hint: Hint, move: Move) -> Hint | None:
        """Return the hint to show after `move`, or None if the hint should go.

        A hint's `line` may hold several moves, a letter each. While the player follows them, the
        remaining moves stay on screen.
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
        """Review a lost game that counts for the high scores, and return its accuracy.

        This is slow. Return None for any other game, and for a game so long that it is reviewed
        only when the player asks.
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

        After a guided game is won, offer the next level. After a normal game, offer a guided one
        only to a player who has never won.
        """
        if self.is_guided:
            if self.game.meta.has_won:
                return guided.level_after(self.coach)
            return None  # After a lost guided game, Play again deals the same level.
        if guided.has_ever_won(self.store):
            return None
        return guided.level_reached(self.store)

    def guided_game(self) -> Outcome:
        """Deal a guided game at `level_offered`, or else at the level the player has reached."""
        level = self.level_offered()
        if level is None:
            level = guided.level_reached(self.store)
        return Dealt(guided.deal(level))

    def has_mistakes_to_fix(self) -> bool:
        """True if any board where the player went wrong still needs a right answer."""
        mistakes = self.store.mistakes.all()
        return any(progress.needed > 0 for progress in mistakes.values())

    def _after_stop(self, move: Move, help: Help) -> Twenty48Game:
        """Return the game with this stop counted, and remember the stopped move's grade.

        Only the first stop on a board is counted, however many bad moves are tried there.
        """
        grade = stops.bad_moves(self.game, self.coach)[move]
        self._last_stop = grade
        # Store the coach's level in the game, in case it has only come from Settings until now.
        game = guided.with_coach(self.game, self.coach)
        game = stops.with_corner(game)
        if stops.was_stopped_here(game):
            return game
        game = stops.with_stop(game, grade)
        return charged(game, help)

    def _play(self, move: Move, game: Twenty48Game | None = None) -> Outcome:
        """Make a move. In a guided game, the coach keeps count of the player's own moves.

        Only autoplay passes `game`, which is the present game with that help recorded.
        """
        is_by_player = game is None
        if is_by_player and self.is_guided:
            return self._play_guided(move)
        return super()._play(move, game)

    def _play_guided(self, move: Move) -> Outcome:
        """Make the player's move in a guided game, and add it to the coach's count of moves.

        If the move wins or loses the game, store the result. Otherwise update the coach's corner.
        """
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
        return self._update_corner()

    def _update_corner(self) -> Done:
        """Let the coach choose or change its corner. If it does, the outcome has a remark."""
        game = stops.with_corner(self.game)
        if game is self.game:  # The corner is unchanged.
            return Done()
        self._change(game)
        return Done(stops.corner_in_words(game))

    def _keep_result_and_mistakes(self) -> None:
        from tui_games.play.own_mistakes import keep_worst_stops

        guided.keep_result(self.store, self.game)
        keep_worst_stops(self.store, self.game)


def review(store: Store, game: Twenty48Game) -> Review:
    """Review a game, and store its mistakes and accuracy for the Train screen. It is slow."""
    from tui_games.play.training import review_and_remember

    return review_and_remember(store, game)
