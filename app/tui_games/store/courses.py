"""What the drill screen is given to play: a position of the player's, a lesson, or puzzles."""

from tui_games.core.errors import InputError
from tui_games.store.drills import Try
from tui_games.store.store import Store
from tui_games.store.training import drills_left, next_puzzle
from tui_games.twenty48.coach.advice import Mistake
from tui_games.twenty48.coach.home import Home, usual_corner
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.training.drill import Drill, drill_of
from tui_games.twenty48.training.lessons import Lesson


class Course:
    """One drill, to be tried again and again. It says how a try is stored, and what follows."""

    heading = "Drill"
    words = ""
    following_name = ""
    """What `following` leads to, if anything."""

    def __init__(self, store: Store, drill: Drill) -> None:
        self.store, self.drill = store, drill

    def under_way(self) -> Try | None:
        return self.store.drills.tally(self.drill.name).under_way

    def keep(self, attempt: Try) -> None:
        self.store.drills.keep(self.drill.name, self.drill.corner, attempt)

    def count(self, attempt: Try, won: bool) -> None:
        self.store.drills.count(self.drill.name, self.drill.corner, attempt, won)

    def facts(self) -> list[tuple[str, str]]:
        return [("Won unaided", str(self.store.drills.tally(self.drill.name)) or "no tries yet")]

    def following(self) -> "Course | None":
        """Return the next thing to play. It may take a moment."""
        return None


def course_from(store: Store, game: Twenty48Game) -> Course:
    """Make a drill of a game's present position. It takes a moment."""
    if game.over:
        raise InputError("Nothing can move on that board, so it cannot be drilled.")
    return Course(store, drill_of(game.state.tiles, usual_corner(game)))


def own_course(store: Store, name: str) -> Course:
    """Go back to a position that the player has drilled before. It takes a moment."""
    return Course(store, drill_of(parse_board(name), store.drills.tally(name).corner))


class LessonCourse(Course):
    def __init__(self, store: Store, lesson: Lesson, drill: Drill | None = None) -> None:
        """With no drill, start on the first that has not been won."""
        left = drills_left(lesson, store.drills.all())
        super().__init__(store, drill or (left or lesson.drills)[0])
        self.lesson, self.words = lesson, lesson.words
        place = lesson.drills.index(self.drill) + 1
        self._later = lesson.drills[place:]
        self.heading = f"{lesson.title} · drill {place} of {len(lesson.drills)}"
        self.following_name = "Next drill" if self._later else "Finish lesson"

    def following(self) -> Course | None:
        return LessonCourse(self.store, self.lesson, self._later[0]) if self._later else None


class PuzzleCourse(Course):
    """Only the first try at a puzzle counts, and help makes it a miss."""

    following_name = "Next puzzle"

    def __init__(self, store: Store, home: Home, *, generated: bool = False) -> None:
        self._puzzle, self._home = next_puzzle(store, home, generated=generated), home
        super().__init__(store, self._puzzle.drill)
        self._rating_before: int | None = None
        """None until it is answered."""
        progress = store.puzzles.progress(self.drill.tiles)
        self._was_stored = progress.own or progress.asked > 0
        source = "from one of your games" if progress.own else "made by the coach"
        self.heading = f"Puzzle · {'you have missed this before' if progress.asked else source}"

    def under_way(self) -> None:
        return None

    def keep(self, attempt: Try) -> None:
        if attempt.helped:
            self.count(attempt, won=False)

    def count(self, attempt: Try, won: bool) -> None:
        if self._rating_before is None:
            self._rating_before = self.store.puzzles.rating()
            self.store.puzzles.answer(self.drill.tiles, won, self._puzzle.rating)

    def facts(self) -> list[tuple[str, str]]:
        rating, (right, asked) = self.store.puzzles.rating(), self.store.puzzles.score()
        gain = (
            "" if self._rating_before in (None, rating) else f" ({rating - self._rating_before:+})"
        )
        facts = [
            ("Your rating", f"{rating}{gain}"),
            ("This puzzle", str(self._puzzle.rating)),
            ("Solved", f"{right:,} of {asked:,}"),
        ]
        # The theme would give the answer away.
        if self._rating_before is not None and self._puzzle.theme is not Mistake.GENERAL:
            facts.append(("Theme", self._puzzle.theme))
        return facts

    def following(self) -> Course:
        # Every game adds its mistakes, which would leave no turn for puzzles that suit the rating.
        return PuzzleCourse(self.store, self._home, generated=self._was_stored)
