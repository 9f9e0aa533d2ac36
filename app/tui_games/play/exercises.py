"""A try at an exercise: a position that the player chose, a lesson, or their own mistake."""

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.play import training
from tui_games.play.help import Help, charged
from tui_games.play.open_game import OpenGame, Outcome, Refused, action
from tui_games.store.store import Store
from tui_games.store.training import Progress, Tries, Try
from tui_games.twenty48 import Hint, MoveGrade
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import Home, usual_corner
from tui_games.twenty48.notation import format_board, parse_board
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.training.exercise import Ending, Exercise, exercise_of, mistake_exercise
from tui_games.twenty48.training.lessons import Lesson, lessons_for

WATCHED_MOVES = 6


class OpenExercise(OpenGame[Twenty48Game, Hint]):
    """One exercise, to be tried again and again. A try is saved with it, and not as a game."""

    heading = "Exercise"
    words = "Reach the goal. The new tiles are different each time that you try."
    following_name = ""
    """What `following` leads to, if anything."""
    resumes = True
    """True if a try that was left goes on from where it stood."""

    def __init__(self, store: Store, exercise: Exercise) -> None:
        self.exercise = exercise
        game = exercise.start()
        if self.resumes and (saved := _tally(store, exercise.name).under_way):
            game = exercise.start(saved.seed, saved.moves).with_meta(helped=saved.helped)
        super().__init__(store, game)

    @property
    def ending(self) -> Ending | None:
        return self.exercise.ending(self.game)

    @property
    def is_finished(self) -> bool:
        """True if, now that the try has ended, going on is better than trying again."""
        return False

    @property
    def shows_answer(self) -> bool:
        """True if the coach should play from the start without being asked."""
        return False

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        return None if self.hint else self.exercise.hint(self.game)

    def computer_move(self) -> Move:
        return self.exercise.hint(self.game).move

    def last_grade(self) -> MoveGrade | None:
        """Grade the last move. See `Exercise.grade`."""
        game = self.game
        return self.exercise.grade(game.undo(), game.moves[-1]) if game.moves else None

    def coach_line(self, game: Twenty48Game) -> list[tuple[Hint, Twenty48Game]]:
        """Return the coach's next few moves, each with the game after it. Sure lines are whole."""
        line: list[tuple[Hint, Twenty48Game]] = []
        while not self.exercise.ending(game):
            hint = self.exercise.hint(game)
            if len(line) >= WATCHED_MOVES and not hint.line:
                break
            game = game.play(hint.move)
            line.append((hint, game))
        return line

    def facts(self) -> list[tuple[str, str]]:
        """The figures to show beside the board, each with its name."""
        allowed, facts = self.exercise.goal.moves, self._results()
        if allowed > 1:
            facts.insert(0, ("Moves used", f"{self.game.history.cursor} of {allowed}"))
        return facts if self.game.meta.unaided else [*facts, ("Help in this try", "yes")]

    def following(self) -> "OpenExercise | None":
        """Return the next thing to play. It may take a moment."""
        return None

    def move(self, move: Move) -> Outcome:
        return Refused("This try is over.") if self.ending else super().move(move)

    @action
    def watch(self) -> Outcome:
        """Go back to where the try went wrong, to watch the coach from there. That is help."""
        game = self.game
        grades = [self.exercise.grade(game.at(at), move) for at, move in enumerate(game.moves)]
        losses = [grade.loss if grade and grade.label else 0 for grade in grades]
        if any(losses):
            game = game.undo(len(losses) - losses.index(max(losses)))
        elif self.ending:
            game = game.undo(len(losses))
        return self._change(charged(game, Help.HINT))

    @action
    def play_again(self) -> Outcome:
        """Start a try with new tiles. One that is given up counts as lost."""
        if not self.game.untouched:
            self._store_try(won=False)
        return self._change(self.exercise.start())

    def save(self, *, current: bool) -> None:
        if ending := self.ending:
            self._store_try(won=ending.won)
        elif not self.game.untouched:
            self._store_try(won=None)

    def _results(self) -> list[tuple[str, str]]:
        return [("Won without help", str(_tally(self.store, self.exercise.name)) or "no tries yet")]

    def _store_try(self, *, won: bool | None) -> None:
        """`won` is None while the try goes on."""
        attempt = Try(self.game.rules.seed, self.game.moves, helped=not self.game.meta.unaided)
        training.keep_try(self.store, self.exercise, attempt, won=won)


def position_exercise(store: Store, game: Twenty48Game) -> OpenExercise:
    """Make an exercise of a game's present position. It takes a moment."""
    if game.over:
        raise InputError("No tile can move on that board, so it cannot be an exercise.")
    return OpenExercise(store, exercise_of(game.state.tiles, usual_corner(game)))


def own_exercise(store: Store, name: str) -> OpenExercise:
    """Go back to a position that the player has practised before. It takes a moment."""
    return OpenExercise(store, exercise_of(parse_board(name), _tally(store, name).corner))


class LessonExercise(OpenExercise):
    def __init__(self, store: Store, lesson: Lesson, exercise: Exercise | None = None) -> None:
        """With no exercise, start on the first that has not been won."""
        left = training.exercises_left(lesson, store.exercises.all())
        super().__init__(store, exercise or (left or lesson.exercises)[0])
        self.lesson, self.words = lesson, lesson.words
        place = lesson.exercises.index(self.exercise) + 1
        self._later = lesson.exercises[place:]
        self.heading = f"{lesson.title} · exercise {place} of {len(lesson.exercises)}"
        self.following_name = "Next exercise" if self._later else "Finish lesson"

    @property
    def is_finished(self) -> bool:
        return _tally(self.store, self.exercise.name).wins > 0

    def following(self) -> OpenExercise | None:
        return LessonExercise(self.store, self.lesson, self._later[0]) if self._later else None


class MistakeExercise(OpenExercise):
    """A board on which the player went wrong. Only the first try counts."""

    heading = "Your mistakes"
    resumes = False

    def __init__(self, store: Store, tiles: Tiles) -> None:
        super().__init__(store, mistake_exercise(tiles))
        self._answered = False
        progress = self._progress()
        if progress.got_wrong:
            self.words = "You got this one wrong before. Try it again."
        elif progress.turn:
            self.words = "You have seen this one before. Try it without help."
        else:
            self.words = "This board is from one of your games. You chose a bad move here."
        self.following_name = "Next mistake" if training.mistakes_left(store) > 1 else "Finish"

    @property
    def is_finished(self) -> bool:
        return True

    @property
    def shows_answer(self) -> bool:
        ending = self.ending
        return ending is not None and not ending.won

    def _results(self) -> list[tuple[str, str]]:
        total = len(self.store.mistakes.all())
        done = total - training.mistakes_left(self.store)
        facts = [("Mistakes fixed", f"{done:,} of {total:,}")]
        if self._answered:
            comes_back = self._progress().needed > 0
            facts.append(("This one", "comes back later" if comes_back else "is fixed"))
        return facts

    def following(self) -> OpenExercise | None:
        """A board that is skipped comes back later, but never twice running."""
        self._store_try(won=False)
        tiles = training.next_mistake(self.store)
        return (
            MistakeExercise(self.store, tiles) if tiles and tiles != self.exercise.tiles else None
        )

    def _store_try(self, *, won: bool | None) -> None:
        """Help or a marked move is a miss at once, so leaving the try cannot take it back."""
        if self._answered:
            return
        unaided = self.game.meta.unaided
        grade = self.last_grade()
        if won is None and unaided and grade and not grade.label:
            return
        self._answered = True
        is_marked = grade is not None and grade.label is not None
        is_lost = self.ending is not None and not won
        right = bool(won) and unaided
        training.answer_mistake(
            self.store, self.exercise.tiles, right=right, wrong=is_marked or is_lost
        )

    def _progress(self) -> Progress:
        return self.store.mistakes.all().get(format_board(self.exercise.tiles), Progress())


def lesson_called(store: Store, title: str, home: Home) -> LessonExercise:
    [lesson] = [lesson for lesson in lessons_for(home) if lesson.title == title]
    return LessonExercise(store, lesson)


def first_mistake(store: Store) -> MistakeExercise:
    tiles = training.next_mistake(store)
    if tiles is None:
        raise InputError("You have no mistakes to fix.")
    return MistakeExercise(store, tiles)


def _tally(store: Store, name: str) -> Tries:
    return store.exercises.all().get(name, Tries())
