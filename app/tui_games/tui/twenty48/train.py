"""Train: the guided game, the lessons, the player's mistakes and boards, and their progress."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.core.errors import InputError
from tui_games.play import guided, training
from tui_games.play.drills import LessonDrill, MistakeDrill, OpenDrill, own_drill
from tui_games.play.opening import pasted_position
from tui_games.store.training import is_own
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.page import Page
from tui_games.tui.twenty48.drill import DrillScreen
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.progress import ProgressScreen
from tui_games.tui.widgets.controls import Choices
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar, spread
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import Home
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.lessons import lessons_for

GUIDED, MISTAKES, PROGRESS = "guided", "mistakes", "progress"
ROW_WIDTH = 35


class Entry(NamedTuple):
    """A row of the list."""

    id: str
    name: str
    fact: str
    about: str
    tiles: Tiles | None = None
    open_drill: Callable[[], OpenDrill] | None = None
    is_to_do: bool = False


class TrainScreen(Page):
    CSS_PATH = "training.tcss"
    AUTO_FOCUS = "Choices"
    HELP_TITLE = "Train"
    HELP = (
        "Each lesson has one idea and three exercises. To pass it, win each exercise once without"
        " help. Lessons use the corner that you use in your games."
        "\n\n“Your mistakes” shows boards from your own games. Find the best move to fix one. If"
        " you get it wrong, it comes back until you get it right two times."
        "\n\nTo make your own exercise, paste a board here, or choose a move in a game's review."
    )
    BINDINGS = [keys.DELETE, keys.HELP, keys.BACK]

    can_delete = var(False, init=False, bindings=True)

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._lessons = lessons_for(home)
        self._entries: dict[str, Entry] = {}
        self._chosen = self._advised = ""
        """The ids of the entry under the cursor, and of the first that is still to do."""
        self._title_bar, self._about = TitleBar("2048 · Train"), Text(id="about")
        self._list, self._preview = Choices(), Grid(preview=True)

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Container(classes="centred"), Vertical():
            yield self._about
            yield Horizontal(self._list, self._preview, id="training")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._fill()
        self._review_games()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)  # Leave the processor to the drill that opens.

    @work(exclusive=True)
    async def _review_games(self) -> None:
        store = self.app.store
        if games := await in_thread(partial(training.unreviewed, store)):
            self._title_bar.corner.show("The coach is checking your games…", layout=True)
            for game in games:
                await in_thread(partial(training.review_saved, store, game))
            self._fill()

    def _fill(self) -> None:
        """Fill the list. If the player has not left the advised entry, follow the new advice."""
        self._entries = {entry.id: entry for entry in self._all_entries()}
        advised = next((each.id for each in self._entries.values() if each.is_to_do), GUIDED)
        if self._chosen == self._advised or self._chosen not in self._entries:
            self._chosen = advised
        self._advised = advised
        self._title_bar.corner.show(
            f"What next: {self._entries[advised].name.strip()}", layout=True
        )
        self._list.clear_options()
        for entry in self._entries.values():
            row = spread(Content(entry.name), Content(entry.fact), ROW_WIDTH)
            self._list.add_option(Option(row, entry.id))
            if entry.id in (GUIDED, self._lessons[-1].name):
                self._list.add_option(None)  # A line between the groups.
        self._list.highlighted = self._list.get_option_index(self._chosen)

    def _all_entries(self) -> Iterator[Entry]:
        store = self.app.store
        name, meaning = guided.RUNGS[guided.rung(store)]
        yield Entry(GUIDED, name, "", f"Learn while you play a whole game. {meaning}")
        tallies = store.drills.all()
        for number, lesson in enumerate(self._lessons, 1):
            left, count = training.drills_left(lesson, tallies), len(lesson.drills)
            name, tiles = f"{number:2}. {lesson.title}", (left or lesson.drills)[0].tiles
            fact = f"{count - len(left)} of {count}" if left else "passed"
            opener = partial(LessonDrill, store, lesson)
            yield Entry(lesson.name, name, fact, lesson.words, tiles, opener, bool(left))
        if board := training.next_mistake(store):
            fact = f"{training.mistakes_left(store):,} to fix"
            about = "You made a mistake on these boards in your own games. Find a better move."
            drill = partial(MistakeDrill, store, board)
            yield Entry(MISTAKES, "Your mistakes", fact, about, board, drill, is_to_do=True)
        else:
            about = "You have no mistakes to fix. Finish a game, and the coach will look for some."
            yield Entry(MISTAKES, "Your mistakes", "none", about)
        yield Entry(PROGRESS, "Your progress", "", "See if your games are getting better.")
        for id, tiles in training.own_boards(tallies).items():
            name, about = f"Your {max(tiles)} board", "You chose this board as an exercise."
            yield Entry(id, name, str(tallies[id]), about, tiles, partial(own_drill, store, id))

    @on(OptionList.OptionHighlighted)
    def describe(self) -> None:
        entry = list(self._entries.values())[self._list.highlighted or 0]
        self._chosen, self._preview.tiles = entry.id, entry.tiles
        self._about.show(entry.about)
        self.can_delete = is_own(entry.id)

    @on(OptionList.OptionSelected)
    @foreground
    async def open_entry(self, event: OptionList.OptionSelected) -> None:
        store, entry = self.app.store, self._entries[str(event.option_id)]
        if entry.open_drill:
            drill = await self.app.run_job("Setting up the board", entry.open_drill)
            await self.app.push_screen(DrillScreen(drill))
        elif entry.id == GUIDED:
            await self.app.play(guided.next_game(store))
        elif entry.id == PROGRESS:
            tops = await self.app.run_job("Reading your games", partial(training.top_tiles, store))
            await self.app.push_screen(ProgressScreen(tops))
        else:
            self.say(entry.about)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "delete" or self.can_delete

    @foreground
    async def action_delete(self) -> None:
        name = self._chosen
        if await self.confirm("Delete this exercise?", "Its results are deleted too."):
            self.app.store.drills.set(name, None)
            self._chosen = PROGRESS
            self._fill()

    def on_paste(self, event: events.Paste) -> None:
        try:
            tiles = parse_board(event.text)
        except InputError:
            self.app.open_pasted(event.text)
        else:
            self.app.drill(pasted_position(tiles))
