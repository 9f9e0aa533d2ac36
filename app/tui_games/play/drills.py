"""A try at a drill: of a position that the player chose, of a lesson, or of their own mistake."""

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.play import training
from tui_games.play.help import Help, carries_to_next_try, charged
from tui_games.play.open_game import Done, OpenGame, Outcome, Refused
from tui_games.store.store import Store
from tui_games.store.training import Progress, Tries, Try
from tui_games.twenty48 import Hint
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.notation import format_board, parse_board
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.training.drill import Drill, Ending, drill_of
from tui_games.twenty48.training.lessons import Lesson
from tui_games.twenty48.training.mistakes import mistake_drill


class OpenDrill(OpenGame[Twenty48Game, Hint]):
    """One drill, to be tried again and again. A try is saved among the drills, not as a game."""

    heading = "Exercise"
    words = ""
    following_name = ""
    """What `following` leads to, if anything."""
    counts_once = False
    """True if only the first try counts."""

    def __init__(self, store: Store, drill: Drill) -> None:
        self.drill = drill
        game = drill.start()
        if not self.counts_once and (saved := _tally(store, drill.name).under_way):
            game = drill.start(saved.seed, saved.moves).with_meta(helped=saved.helped)
        super().__init__(store, game)

    @property
    def ending(self) -> Ending | None:
        return self.drill.ending(self.game)

    def why_not(self, move: Move) -> str:
        return f"You can't move {move.word}."

    def find_hint(self) -> Hint | None:
        return None if self.hint else self.drill.hint(self.game)

    def computer_move(self) -> Move:
        return self.drill.hint(self.game).move

    def facts(self) -> list[tuple[str, str]]:
        return [("Won without help", str(_tally(self.store, self.drill.name)) or "no tries yet")]

    def following(self) -> "OpenDrill | None":
        """Return the next thing to play. It may take a moment."""
        return None

    def move(self, move: Move) -> Outcome:
        return Refused("This try is over.") if self.ending else super().move(move)

    def watch(self) -> Outcome:
        """Count it as help that the player watches the coach play."""
        return self._change(charged(self.game, Help.HINT))

    def go_back_to(self, cursor: int) -> Outcome:
        return self._change(self.game.undo(self.game.history.cursor - cursor))

    def play_again(self) -> Outcome:
        """Start a try with new tiles. One that is given up counts as lost."""
        helped = carries_to_next_try(self.game.meta, ended=self.ending is not None)
        if self.game.history.length:
            self._store_try(won=False)
        self._change(self.drill.start().with_meta(helped=helped))
        return Done()

    def save(self, *, current: bool) -> None:
        if ending := self.ending:
            self._store_try(won=ending.won)
        elif not self.game.untouched:
            self._store_try(won=None)

    def _store_try(self, *, won: bool | None) -> None:
        """`won` is None while the try goes on."""
        attempt = Try(self.game.rules.seed, self.game.moves, helped=not self.game.meta.unaided)
        training.keep_try(self.store, self.drill, attempt, won=won)


def position_drill(store: Store, game: Twenty48Game) -> OpenDrill:
    """Make a drill of a game's present position. It takes a moment."""
    if game.over:
        raise InputError("No tile can move on that board, so it cannot be an exercise.")
    return OpenDrill(store, drill_of(game.state.tiles, usual_corner(game)))


def own_drill(store: Store, name: str) -> OpenDrill:
    """Go back to a position that the player has drilled before. It takes a moment."""
    return OpenDrill(store, drill_of(parse_board(name), _tally(store, name).corner))


class LessonDrill(OpenDrill):
    def __init__(self, store: Store, lesson: Lesson, drill: Drill | None = None) -> None:
        """With no drill, start on the first that has not been won."""
        left = training.drills_left(lesson, store.drills.all())
        super().__init__(store, drill or (left or lesson.drills)[0])
        self.lesson, self.words = lesson, lesson.words
        place = lesson.drills.index(self.drill) + 1
        self._later = lesson.drills[place:]
        self.heading = f"{lesson.title} · exercise {place} of {len(lesson.drills)}"
        self.following_name = "Next exercise" if self._later else "Finish lesson"

    def following(self) -> OpenDrill | None:
        return LessonDrill(self.store, self.lesson, self._later[0]) if self._later else None


class MistakeDrill(OpenDrill):
    """A board on which the player went wrong. Any help makes it a miss."""

    heading = "Your mistakes"
    counts_once = True

    def __init__(self, store: Store, tiles: Tiles) -> None:
        super().__init__(store, mistake_drill(tiles))
        self._answered = False
        if self._progress().turn:
            self.words = "You got this one wrong before. Try it again."
        else:
            self.words = "This board is from one of your games. You made a mistake here."
        self.following_name = "Next mistake" if training.mistakes_left(store) > 1 else "Finish"

    def facts(self) -> list[tuple[str, str]]:
        total = len(self.store.mistakes.all())
        done = total - training.mistakes_left(self.store)
        facts = [("Mistakes fixed", f"{done:,} of {total:,}")]
        if self._answered:
            comes_back = self._progress().needed > 0
            facts.append(("This one", "comes back later" if comes_back else "is fixed"))
        return facts

    def following(self) -> OpenDrill | None:
        """The last board is not asked twice running, since its answer has just been shown."""
        tiles = training.next_mistake(self.store)
        return MistakeDrill(self.store, tiles) if tiles and tiles != self.drill.tiles else None

    def _store_try(self, *, won: bool | None) -> None:
        unaided = self.game.meta.unaided
        if not self._answered and (won is not None or not unaided):
            self._answered = True
            training.answer_mistake(self.store, self.drill.tiles, right=bool(won) and unaided)

    def _progress(self) -> Progress:
        return self.store.mistakes.all().get(format_board(self.drill.tiles), Progress())


def _tally(store: Store, name: str) -> Tries:
    return store.drills.all().get(name, Tries())
