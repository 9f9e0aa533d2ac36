"""Train: what is most worth doing now, above a list of all that there is to do."""

from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.play import guided, training
from tui_games.play.drills import LessonDrill, MistakeDrill, OpenDrill, own_drill
from tui_games.play.opening import pasted_position
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.page import Page
from tui_games.tui.twenty48.drill import DrillScreen
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.progress import ProgressScreen
from tui_games.tui.widgets.controls import Choices, TextButton
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar, spread
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import Home
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.drill import corner_name
from tui_games.twenty48.training.lessons import lessons_for

GUIDED, MISTAKES, PROGRESS = "guided", "mistakes", "progress"
NO_MISTAKES = "You have no mistakes to fix. Finish a game, and the coach will look for some."
ROW_WIDTH = 35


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

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._home = home
        self._lessons = {lesson.name: lesson for lesson in lessons_for(home)}
        self._own: dict[str, Tiles] = {}
        self._advised = ""
        """The id of the entry that is most worth doing."""
        self._why, self._start = Text(), TextButton("", "screen.start")
        self._start.can_focus = False  # The list opens on the same entry.
        self._panel = VerticalGroup(self._why, self._start, id="what-next", classes="panel")
        self._panel.border_title = "What next"
        self._list, self._preview = Choices(), Grid(preview=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("2048 · Train", f"You use the {corner_name(self._home)}")
        with Container(classes="centred"), Vertical():
            yield self._panel
            yield Horizontal(self._list, self._preview, id="training")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._show()
        self._review_games()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)  # Leave the processor to the drill that opens.

    @work(exclusive=True)
    async def _review_games(self) -> None:
        store = self.app.store
        for game in await in_thread(partial(training.unreviewed, store)):
            self._panel.border_subtitle = "The coach is checking your games…"
            await in_thread(partial(training.review_saved, store, game))
        if self._panel.border_subtitle:
            self._panel.border_subtitle = ""
            self._show()

    def _show(self) -> None:
        """Fill the list. If the player has not left the advised entry, follow the new advice."""
        chosen, advised_before = self._chosen, self._advised
        self._advised, self._start.label, why = self._what_next()
        self._why.show(why, layout=True)
        self._list.set_options(self._options())
        # Another window may have deleted the chosen drill.
        stays = chosen != advised_before and any(each.id == chosen for each in self._list.options)
        self._list.highlighted = self._list.get_option_index(chosen if stays else self._advised)

    def _what_next(self) -> tuple[str, str, str]:
        """Return the id of the entry to advise, the label of its button, and the reason."""
        store = self.app.store
        if left := training.lessons_left(self._lessons.values(), store.drills.all()):
            why = "Take the lessons in order, or learn as you play in a guided game."
            return left[0].name, f"Start: {left[0].title}", why
        if waiting := training.mistakes_left(store):
            why = f"You have {counted(waiting, 'mistake')} from your games to fix."
            return MISTAKES, "Start: Your mistakes", why
        why = "You have passed every lesson. Play a game to find more to practise."
        return PROGRESS, "See your progress", why

    def _options(self) -> list[Option | None]:
        def row(id: str, name: str, fact: str = "") -> Option:
            return Option(spread(Content(name), Content(fact), ROW_WIDTH), id)

        store = self.app.store
        tallies, lessons = store.drills.all(), []
        for number, lesson in enumerate(self._lessons.values(), 1):
            left, count = len(training.drills_left(lesson, tallies)), len(lesson.drills)
            fact = f"{count - left} of {count}" if left else "passed"
            lessons.append(row(lesson.name, f"{number:2} {lesson.title}", fact))
        self._own = training.own_boards(tallies)
        own = [
            row(name, f"Your {max(tiles)} board", str(tallies[name]))
            for name, tiles in self._own.items()
        ]
        waiting = training.mistakes_left(store)
        mistakes = row(MISTAKES, "Your mistakes", f"{waiting:,} to fix" if waiting else "none")
        game = row(GUIDED, guided.RUNGS[guided.rung(store)][0])
        return [game, None, *lessons, None, mistakes, row(PROGRESS, "Your progress"), *own]

    @on(OptionList.OptionHighlighted)
    def preview(self, event: OptionList.OptionHighlighted) -> None:
        id = str(event.option_id)
        if id in self._lessons:
            self._preview.tiles = LessonDrill(self.app.store, self._lessons[id]).drill.tiles
        elif id == MISTAKES:
            self._preview.tiles = training.next_mistake(self.app.store)
        else:
            self._preview.tiles = self._own.get(id)
        self.refresh_bindings()

    @property
    def _chosen(self) -> str:
        option = self._list.highlighted_option
        return str(option.id) if option else self._advised

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "delete" or self._chosen in self._own

    @foreground
    async def action_delete(self) -> None:
        name = self._chosen
        if await self.confirm("Delete this exercise?", "Its results are deleted too."):
            self.app.store.drills.set(name, None)
            self._list.action_cursor_up()
            self._show()

    @on(OptionList.OptionSelected)
    def choose(self, event: OptionList.OptionSelected) -> None:
        self._open(str(event.option_id))

    def action_start(self) -> None:
        self._open(self._advised)

    @foreground
    async def _open(self, id: str) -> None:
        store = self.app.store
        if id == GUIDED:
            await self.app.play(guided.next_game(store))
            return
        if id == PROGRESS:
            tops = await self.app.run_job("Reading your games", partial(training.top_tiles, store))
            await self.app.push_screen(ProgressScreen(tops))
            return
        drill: OpenDrill
        if id in self._lessons:
            drill = LessonDrill(store, self._lessons[id])
        elif id in self._own:
            drill = await self.app.run_job("Finding a goal", partial(own_drill, store, id))
        elif tiles := training.next_mistake(store):
            drill = await self.app.run_job(
                "Setting up the board", partial(MistakeDrill, store, tiles)
            )
        else:
            self.notify(NO_MISTAKES)
            return
        await self.app.push_screen(DrillScreen(drill))

    def on_paste(self, event: events.Paste) -> None:
        try:
            tiles = parse_board(event.text)
        except InputError:
            self.app.open_pasted(event.text)
        else:
            self.app.drill(pasted_position(tiles))
