"""Train: what is most worth doing now, above a list of all that there is to do."""

from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.core.errors import InputError
from tui_games.store import training
from tui_games.store.courses import Course, LessonCourse, PuzzleCourse
from tui_games.store.starting import pasted_position
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.page import Page
from tui_games.tui.twenty48.drill import DrillScreen
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.progress import ProgressScreen
from tui_games.tui.widgets.controls import Choices, TextButton
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar, spread
from tui_games.twenty48.coach.home import Home
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.drill import Drill, corner_name
from tui_games.twenty48.training.lessons import lessons_for

PUZZLES, PROGRESS = "puzzles", "progress"
ROW_WIDTH = 35


class TrainScreen(Page):
    CSS_PATH = "training.tcss"
    AUTO_FOCUS = "Choices"
    HELP_TITLE = "Train"
    HELP = (
        "Each lesson is one idea and three drills. Win each drill once, without help, to pass it."
        " Lessons are turned to the corner that you use in your games."
        "\n\nPuzzles come from the mistakes in your games and in games that you import, and from"
        " the coach, to suit your rating. One that you miss comes back later."
        "\n\nPaste a position here to drill it, or pick a move in a game's review."
    )
    BINDINGS = [keys.HELP, keys.BACK]

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._home = home
        self._lessons = {lesson.name: lesson for lesson in lessons_for(home)}
        self._own: dict[str, Drill] = {}
        self._advised = ""
        """The id of the entry that is most worth doing."""
        self._why, self._start = Text(), TextButton("", "screen.start")
        self._start.can_focus = False  # The list opens on the same entry.
        self._panel = VerticalGroup(self._why, self._start, id="what-next", classes="panel")
        self._panel.border_title = "What next"
        self._list, self._preview = Choices(), Grid(preview=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("2048 · Train", corner_name(self._home))
        with Container(classes="centred"), Vertical():
            yield self._panel
            yield Horizontal(self._list, self._preview, id="training")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._show()
        self._review_games()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)  # A drill needs the coach.

    @work(exclusive=True)
    async def _review_games(self) -> None:
        store = self.app.store
        for game in await in_thread(partial(training.unreviewed, store)):
            self._panel.border_subtitle = "The coach is going over your games…"
            await in_thread(partial(training.review_saved, store, game))
        if self._panel.border_subtitle:
            self._panel.border_subtitle = ""
            self._show()

    def _show(self) -> None:
        """Fill the list. If the player has not left the advised entry, follow the new advice."""
        store, chosen = self.app.store, self._list.highlighted_option
        lesson, why = training.what_next(store, list(self._lessons.values()))
        advised_before, self._advised = self._advised, lesson.name if lesson else PUZZLES
        self._why.show(why, layout=True)
        self._start.label = f"Start: {lesson.title if lesson else 'Puzzles'}"
        self._list.set_options(self._options())
        moved = chosen and chosen.id != advised_before
        place = chosen.id if chosen and moved else self._advised
        self._list.highlighted = self._list.get_option_index(str(place))

    def _options(self) -> list[Option | None]:
        def row(id: str, name: str, fact: str = "") -> Option:
            return Option(spread(Content(name), Content(fact), ROW_WIDTH), id)

        store = self.app.store
        tallies, lessons = store.drills.all(), []
        for number, lesson in enumerate(self._lessons.values(), 1):
            left, count = len(training.drills_left(lesson, tallies)), len(lesson.drills)
            fact = f"{count - left} of {count}" if left else "passed"
            lessons.append(row(lesson.name, f"{number:2} {lesson.title}", fact))
        self._own = {drill.name: drill for drill in training.own_drills(tallies)}
        own = [
            row(name, f"Your {max(drill.tiles)} board", str(tallies[name]))
            for name, drill in self._own.items()
        ]
        puzzles = row(PUZZLES, "Puzzles", f"rating {store.puzzles.rating()}")
        return [*lessons, None, puzzles, row(PROGRESS, "Your progress"), *own]

    @on(OptionList.OptionHighlighted)
    def preview(self, event: OptionList.OptionHighlighted) -> None:
        course = self._course(str(event.option_id))
        self._preview.tiles = course.drill.tiles if course else None

    @on(OptionList.OptionSelected)
    def choose(self, event: OptionList.OptionSelected) -> None:
        self._open(str(event.option_id))

    def action_start(self) -> None:
        self._open(self._advised)

    @foreground
    async def _open(self, id: str) -> None:
        store = self.app.store
        if id == PROGRESS:
            tops = await self.app.run_job("Reading your games", partial(training.top_tiles, store))
            await self.app.push_screen(ProgressScreen(tops, training.reports(store)))
            return
        puzzles = partial(PuzzleCourse, store, self._home)
        course = self._course(id) or await self.app.run_job("Finding a puzzle", puzzles)
        await self.app.push_screen(DrillScreen(course))

    def _course(self, id: str) -> Course | None:
        if id in self._lessons:
            return LessonCourse(self.app.store, self._lessons[id])
        return Course(self.app.store, self._own[id]) if id in self._own else None

    def on_paste(self, event: events.Paste) -> None:
        try:
            tiles = parse_board(event.text)
        except InputError:
            self.app.open_pasted(event.text)
        else:
            self.app.drill(pasted_position(tiles))
