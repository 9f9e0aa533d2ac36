"""What the drill screen is given to play: a chosen position, a lesson, or the player's mistakes."""

from tui_games.core.errors import InputError
from tui_games.store.drills import Try
from tui_games.store.store import Store
from tui_games.store.training import drills_left
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.training.drill import Drill, drill_of
from tui_games.twenty48.training.lessons import Lesson
from tui_games.twenty48.training.mistakes import mistake_drill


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


class MistakeCourse(Course):
    """A board on which the player went wrong. Only the first try counts, and help is a miss."""

    def __init__(self, store: Store, tiles: Tiles) -> None:
        super().__init__(store, mistake_drill(tiles))
        self._answered = False
        self.heading = "Your mistakes"
        if store.mistakes.progress(tiles).turn:
            self.words = "You have missed this one before. Try it again."
        else:
            self.words = "You went wrong here in one of your games."
        self.following_name = "Next mistake" if store.mistakes.waiting() > 1 else "Finish"

    def under_way(self) -> None:
        return None

    def keep(self, attempt: Try) -> None:
        if attempt.helped:
            self.count(attempt, won=False)

    def count(self, attempt: Try, won: bool) -> None:
        if not self._answered:
            self._answered = True
            self.store.mistakes.answer(self.drill.tiles, won)

    def facts(self) -> list[tuple[str, str]]:
        mistakes = self.store.mistakes
        done = mistakes.put_right()
        facts = [("Mistakes put right", f"{done:,} of {done + mistakes.waiting():,}")]
        if self._answered:
            comes_back = mistakes.progress(self.drill.tiles).needed > 0
            facts.append(("This one", "comes back later" if comes_back else "is put right"))
        return facts

    def following(self) -> Course | None:
        """The last board is not asked twice running, since its answer has just been shown."""
        tiles = self.store.mistakes.next()
        return MistakeCourse(self.store, tiles) if tiles and tiles != self.drill.tiles else None
