"""Playing an exercise of 2048: a position that the player chose, a lesson, or their own mistake.

An exercise is a board and a goal. A try is one attempt at it, with new tiles of its own. The coach
gives each move a grade, and only the grade of a bad move has a `label`.
"""

from typing import NamedTuple

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.play import own_mistakes, training
from tui_games.play.help import Help, charged
from tui_games.play.open_game import OpenGame, action
from tui_games.play.outcomes import Outcome, Refused
from tui_games.store.store import Store
from tui_games.store.training import Progress, Tries, Try
from tui_games.twenty48 import Hint, MoveGrade
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import Home, usual_corner
from tui_games.twenty48.notation import format_board, parse_board
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.training.exercise import Ending, Exercise
from tui_games.twenty48.training.lessons import Lesson, lessons_for
from tui_games.twenty48.training.own_boards import exercise_of, mistake_exercise

WATCHED_MOVES = 6
"""How many moves the coach plays when the player watches it."""


class Fact(NamedTuple):
    """A figure to show beside the board."""

    name: str
    value: str


class CoachMove(NamedTuple):
    """A move that the player watches the coach make."""

    hint: Hint
    after: Twenty48Game


class OpenExercise(OpenGame[Twenty48Game, Hint]):
    """The owner of an exercise that is being played. `self.game` is the present try.

    A try is stored with the exercise's results, and not among the saved games.
    """

    heading = "Exercise"
    words = "Reach the goal. The new tiles are different each time that you try."
    """What the player is told under the heading."""
    following_name = ""
    """The label for going on to `following()`, such as "Next exercise". Empty if there is none."""
    resumes = True
    """True if opening the exercise again continues an unfinished try."""

    def __init__(self, store: Store, exercise: Exercise) -> None:
        """Start a new try, or continue the stored one if the player left it unfinished."""
        self.exercise = exercise
        game = exercise.start()
        if self.resumes:
            saved = _tries_at(store, exercise.name).under_way
            if saved is not None:
                game = exercise.start(saved.seed, saved.moves)
                game = game.with_meta(helped=saved.helped)
        super().__init__(store, game)

    @property
    def ending(self) -> Ending | None:
        """How the try has ended, or None while it goes on."""
        return self.exercise.ending(self.game)

    @property
    def is_finished(self) -> bool:
        """True if, once the try has ended, the player should move on rather than try again."""
        return False

    @property
    def shows_answer(self) -> bool:
        """True if the coach should play from the start without being asked."""
        return False

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        """Return the coach's hint, or None if the player already has one for this board."""
        if self.hint:
            return None
        return self.exercise.hint(self.game)

    def computer_move(self) -> Move:
        return self.exercise.hint(self.game).move

    def last_grade(self) -> MoveGrade | None:
        """Return the coach's grade for the last move.

        Return None if no move has been made, or if the try is lost although that move was not bad.
        """
        if not self.game.moves:
            return None
        last_move = self.game.moves[-1]
        return self.exercise.grade(self.game.undo(), last_move)

    def coach_line(self, game: Twenty48Game) -> list[CoachMove]:
        """Return the next `WATCHED_MOVES` moves that the coach would make, to be watched.

        There are fewer if the try ends first. There are more if the coach is then in the middle of
        a sure line, which is a run of moves that makes a large tile wherever the new tiles fall.
        """
        moves: list[CoachMove] = []
        while not self.exercise.ending(game):
            hint = self.exercise.hint(game)
            is_in_sure_line = bool(hint.line)
            if len(moves) >= WATCHED_MOVES and not is_in_sure_line:
                break
            game = game.play(hint.move)
            moves.append(CoachMove(hint, game))
        return moves

    def facts(self) -> list[Fact]:
        """Return the figures to show beside the board."""
        facts = []
        moves_allowed = self.exercise.goal.moves
        if moves_allowed > 1:
            facts.append(Fact("Moves used", f"{self.game.history.cursor} of {moves_allowed}"))
        facts += self._result_facts()
        if not self.game.meta.unaided:
            facts.append(Fact("Help in this try", "yes"))
        return facts

    def following(self) -> "OpenExercise | None":
        """Return the exercise that comes after this one, or None if none does. It may be slow."""
        return None

    def move(self, move: Move) -> Outcome:
        if self.ending:
            return Refused("This try is over.")
        return super().move(move)

    @action
    def watch(self) -> Outcome:
        """Undo to just before the try's worst move, so that the coach can play from there.

        If no move was bad, a try that has ended goes back to its start, and any other stays where
        it is. Watching always counts as a hint.
        """
        game = self.game
        worst_turn = self._turn_of_worst_move()
        if worst_turn is not None:
            game = game.undo(len(game.moves) - worst_turn)
        elif self.ending:
            game = game.undo(len(game.moves))
        return self._change(charged(game, Help.HINT))

    def _turn_of_worst_move(self) -> int | None:
        """Return how many moves came before the try's worst one, or None if none was bad."""
        game = self.game
        worst_turn = None
        worst_loss = 0.0
        for turn, move in enumerate(game.moves):
            grade = self.exercise.grade(game.at(turn), move)
            if grade and grade.label and grade.loss > worst_loss:  # Only a bad move has a label.
                worst_turn = turn
                worst_loss = grade.loss
        return worst_turn

    @action
    def play_again(self) -> Outcome:
        """Start a new try, with new tiles. Giving up a try that was begun counts as losing it."""
        if not self.game.untouched:
            # If the try has ended, it is counted already, and `_store_try` changes nothing.
            self._store_try(won=False)
        return self._change(self.exercise.start())

    def save(self, *, current: bool) -> None:
        """Store the try with its exercise. `current` is unused, as Continue never opens a try."""
        if ending := self.ending:
            self._store_try(won=ending.won)
        elif not self.game.untouched:
            self._store_try(won=None)

    def _result_facts(self) -> list[Fact]:
        """Return how many tries at this exercise were won, or nothing if no try is counted yet."""
        results = _tries_at(self.store, self.exercise.name)
        if results.tries == 0:
            return []
        wins_out_of_tries = str(results)  # For example, "2 of 5 (40%)".
        return [Fact("Won without help", wins_out_of_tries)]

    def _store_try(self, *, won: bool | None) -> None:
        """Count this try as won or lost or, if `won` is None, save it as still going on."""
        attempt = Try(self.game.rules.seed, self.game.moves, helped=not self.game.meta.unaided)
        training.keep_try(self.store, self.exercise, attempt, won=won)


def position_exercise(store: Store, game: Twenty48Game) -> OpenExercise:
    """Make an exercise of a game's present position. It takes a moment."""
    if game.over:
        raise InputError("No tile can move on that board, so it cannot be an exercise.")
    exercise = exercise_of(game.state.tiles, usual_corner(game))
    return OpenExercise(store, exercise)


def own_exercise(store: Store, name: str) -> OpenExercise:
    """Go back to a position that the player has practised before. It takes a moment."""
    tiles = parse_board(name)  # Such an exercise's name is its board.
    corner = _tries_at(store, name).corner
    return OpenExercise(store, exercise_of(tiles, corner))


class LessonExercise(OpenExercise):
    """One of a lesson's exercises, which leads on to the next."""

    def __init__(self, store: Store, lesson: Lesson, exercise: Exercise | None = None) -> None:
        """Open `exercise`, or by default the lesson's first exercise that has not been won."""
        if exercise is None:
            exercise = _exercise_to_start_on(store, lesson)
        super().__init__(store, exercise)
        self.lesson = lesson
        self.words = lesson.words  # The lesson's explanation, which is shown under the heading.
        index = lesson.exercises.index(exercise)
        self.heading = f"{lesson.title} · exercise {index + 1} of {len(lesson.exercises)}"
        self._later_exercises = lesson.exercises[index + 1 :]
        # This is the label for going on from this exercise.
        self.following_name = "Next exercise" if self._later_exercises else "Finish lesson"

    @property
    def is_finished(self) -> bool:
        """True if any try at this exercise has been won without help."""
        return _tries_at(self.store, self.exercise.name).wins > 0

    def following(self) -> OpenExercise | None:
        if not self._later_exercises:
            return None
        return LessonExercise(self.store, self.lesson, self._later_exercises[0])


class MistakeExercise(OpenExercise):
    """An exercise on a board where the player once made a bad move.

    The first try after opening it is the player's answer, and later tries are not stored. The board
    comes back on later occasions until it has enough right answers, and is then fixed.
    """

    heading = "Your mistakes"
    resumes = False

    def __init__(self, store: Store, tiles: Tiles) -> None:
        super().__init__(store, mistake_exercise(tiles))
        self._answered = False
        progress = self._progress()
        was_answered_before = progress.turn > 0
        if progress.got_wrong:
            self.words = "You got this one wrong before. Try it again."
        elif was_answered_before:
            self.words = "You have seen this one before. Try it without help."
        else:
            self.words = "This board is from one of your games. You chose a bad move here."
        has_others = own_mistakes.mistakes_left(store) > 1
        self.following_name = "Next mistake" if has_others else "Finish"

    @property
    def is_finished(self) -> bool:
        return True

    @property
    def shows_answer(self) -> bool:
        ending = self.ending
        return ending is not None and not ending.won

    def _result_facts(self) -> list[Fact]:
        """Return how many of the player's mistakes are fixed.

        Once this board has been answered, also say whether it is fixed or will be shown again.
        """
        total = len(self.store.mistakes.all())
        fixed = total - own_mistakes.mistakes_left(self.store)
        facts = [Fact("Mistakes fixed", f"{fixed:,} of {total:,}")]
        if self._answered:
            right_answers_needed = self._progress().needed
            status = "comes back later" if right_answers_needed > 0 else "is fixed"
            facts.append(Fact("This one", status))
        return facts

    def following(self) -> OpenExercise | None:
        """Return the next mistake to fix, or None if there is none or it is this same board.

        If this board has not been answered, it is stored as skipped, so that it comes back later.
        """
        self._store_try(won=False)  # This does nothing if the board has been answered.
        tiles = own_mistakes.next_mistake(self.store)
        if tiles is None or tiles == self.exercise.tiles:
            return None
        return MistakeExercise(self.store, tiles)

    def _store_try(self, *, won: bool | None) -> None:
        """Store the answer to this board, once it is known. `won` is None while the try goes on.

        The answer is right if the try is won without help, and wrong after a bad move or a loss.
        Otherwise (help, or a skip) it is neither. Help and bad moves are stored at once, so that
        the player cannot escape them by leaving the try.
        """
        if self._answered:
            return
        unaided = self.game.meta.unaided
        grade = self.last_grade()  # Only the grade of a bad move has a label.
        was_good_move = grade is not None and grade.label is None
        was_bad_move = grade is not None and grade.label is not None
        is_going_well = won is None and unaided and was_good_move
        if is_going_well:
            return  # The answer is not known yet.
        self._answered = True
        is_lost = self.ending is not None and not won
        right = won is True and unaided
        wrong = was_bad_move or is_lost
        own_mistakes.answer_mistake(self.store, self.exercise.tiles, right=right, wrong=wrong)

    def _progress(self) -> Progress:
        """Return how the player has done on this board so far."""
        board = format_board(self.exercise.tiles)
        return self.store.mistakes.all().get(board, Progress())


def lesson_called(store: Store, title: str, home: Home) -> LessonExercise:
    """Open the lesson with this title. Its boards are turned to `home`, the player's corner."""
    lessons = {lesson.title: lesson for lesson in lessons_for(home)}
    return LessonExercise(store, lessons[title])


def first_mistake(store: Store) -> MistakeExercise:
    """Open the mistake that is due next. Raise an `InputError` if all have been fixed."""
    tiles = own_mistakes.next_mistake(store)
    if tiles is None:
        raise InputError("You have no mistakes to fix.")
    return MistakeExercise(store, tiles)


def _exercise_to_start_on(store: Store, lesson: Lesson) -> Exercise:
    """Return a lesson's first exercise that has not been won. If all have, return the first."""
    unwon = training.exercises_left(lesson, store.exercises.all())
    if unwon:
        return unwon[0]
    return lesson.exercises[0]


def _tries_at(store: Store, name: str) -> Tries:
    """Return the stored tries and wins for the exercise with this name."""
    return store.exercises.all().get(name, Tries())
