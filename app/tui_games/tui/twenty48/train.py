"""The Train page: a guided game, the lessons, the player's mistakes and boards, and progress.

In a guided game, the coach stops bad moves before they are made. Each such time is a "stop". An
exercise's "tally" is the record of the player's tries and wins at it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.play import guided, own_mistakes, stops, training
from tui_games.play.exercises import LessonExercise, MistakeExercise, OpenExercise, own_exercise
from tui_games.play.opening import pasted_position
from tui_games.store.training import is_own
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.page import Page
from tui_games.tui.twenty48.exercise import ExerciseScreen
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.twenty48.progress import ProgressScreen, progress_in_brief
from tui_games.tui.widgets.controls import Choices
from tui_games.tui.widgets.text import QUIET, KeyBar, Text, TitleBar, spread
from tui_games.twenty48 import Twenty48Game
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import Home
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.lessons import lessons_for

GUIDED = "guided"
MISTAKES = "mistakes"
PROGRESS = "progress"
ROW_WIDTH = 33
LESSONS_HEADING = "Lessons" + "exercises won".rjust(ROW_WIDTH - len("Lessons"))
"""The words at the right of this heading label the figures in the lessons' rows."""
EXAMPLE = (0, 0, 0, 0, 2, 0, 0, 0, 8, 4, 2, 0, 128, 32, 8, 0)
EXAMPLE_MARKS = Marks(cells=(12,), arrow=Move.DOWN, corner=12)
"""A sample board, and the marks of a stop on it, for entries that have no real board to show."""


class Entry(NamedTuple):
    """A row of the list, and what is shown beside it."""

    id: str
    name: str
    fact: str
    """What stands at the right of the row, such as "1 of 3"."""
    about: str | Content
    """The description that is shown beside the list."""
    tiles: Tiles | None = None
    marks: Marks = Marks()
    open_exercise: Callable[[], OpenExercise] | None = None
    is_to_do: bool = False
    """True if the entry is unfinished. The first such entry is suggested as what to do next."""


class TrainScreen(Page):
    """A list of ways to train, beside a preview of the entry under the cursor."""

    CSS_PATH = "training.tcss"
    AUTO_FOCUS = "Choices"
    HELP_TITLE = "Train"
    HELP = (
        "A guided game is a whole game in which the coach stops your bad moves."
        "\n\nEach lesson has one idea and three exercises. To pass it, win each exercise once"
        " without help. Lessons use the corner that you use in your games."
        "\n\n“Your mistakes” shows boards from your own games. Find the best move to fix one. If"
        " you get it wrong, it comes back until you get it right twice in a row."
        "\n\nTo make your own exercise, paste a board here, or choose a move in a game's review."
    )
    BINDINGS = [keys.DELETE, keys.HELP, keys.BACK]

    can_delete = var(False, init=False, bindings=True)

    def __init__(self, home: Home) -> None:
        """`home` is the corner that the player uses. The lessons' boards are turned to match it."""
        super().__init__()
        self._home = home
        self._unfinished_game: Twenty48Game | None = None
        """The guided game that the player can continue, if there is one."""
        self._entries: dict[str, Entry] = {}
        self._highlighted_id = ""
        """The id of the entry under the cursor."""
        self._suggested_id = ""
        """The id of the entry that the title bar suggests doing next."""
        self._title_bar = TitleBar("2048 · Train")
        self._list = Choices()
        self._preview = Grid(preview=True)
        self._about = Text(id="entry-words")
        self._details = Vertical(self._preview, self._about, id="entry", classes="panel")

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Container(classes="centred"), Horizontal(id="training"):
            yield Container(self._list, id="entries", classes="panel")
            yield self._details
        yield KeyBar()

    @foreground
    async def on_screen_resume(self) -> None:
        """Bring the list up to date, since a game or an exercise may just have been played."""
        find_game = partial(training.guided_game_under_way, self.app.store)
        self._unfinished_game = await self.app.run_job("Reading your games", find_game)
        if not self.is_attached:  # Going to the menu uncovers this screen, and then closes it.
            return
        self._fill_list()
        self._review_games()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)  # Stop reviewing games, which would slow the next screen.

    @work(exclusive=True)
    async def _review_games(self) -> None:
        """Review any games that the coach has not yet seen, which adds to “Your mistakes”."""
        store = self.app.store
        games = await in_thread(partial(training.unreviewed, store))
        if not games:
            return
        self._title_bar.corner.show("The coach is checking your games…", layout=True)
        for game in games:
            await in_thread(partial(training.review_saved, store, game))
        self._fill_list()

    def _fill_list(self) -> None:
        entries_by_heading = {
            "Play with the coach": [self._guided_entry()],
            LESSONS_HEADING: self._lesson_entries(),
            "From your games": [
                self._mistakes_entry(),
                self._progress_entry(),
                *self._own_board_entries(),
            ],
        }
        self._entries = {}
        self._list.clear_options()
        for heading, entries in entries_by_heading.items():
            gap = "\n" if self._entries else ""  # A blank line above all but the first heading.
            self._list.add_option(Option(Content.styled(gap + heading, "bold"), disabled=True))
            for entry in entries:
                self._entries[entry.id] = entry
                row = spread(Content(f" {entry.name}"), Content(entry.fact), ROW_WIDTH)
                self._list.add_option(Option(row, entry.id))
        self._suggest_next_entry()

    def _suggest_next_entry(self) -> None:
        """Name the first unfinished entry in the title bar, or the guided game if all are done.

        Move the cursor to that entry too, unless the player has chosen another that still exists.
        """
        to_do = [entry.id for entry in self._entries.values() if entry.is_to_do]
        suggested = to_do[0] if to_do else GUIDED
        # `_suggested_id` is still the previous suggestion, on which the cursor was put last time.
        player_chose_another = self._highlighted_id != self._suggested_id
        choice_still_exists = self._highlighted_id in self._entries
        keep_cursor = player_chose_another and choice_still_exists
        if not keep_cursor:
            self._highlighted_id = suggested
        self._suggested_id = suggested
        name = self._entries[suggested].name.strip()
        self._title_bar.corner.show(f"What next: {name}", layout=True)
        self._list.highlighted = self._list.get_option_index(self._highlighted_id)

    def _guided_entry(self) -> Entry:
        """Return the row for the guided game that is under way, or else for a new one."""
        if self._unfinished_game:
            return _entry_to_continue(self._unfinished_game)
        reached = guided.level_reached(self.app.store)
        level = guided.LEVELS[reached]
        if reached == guided.OFF:  # After the last guided level comes a game without the coach.
            about = f"You have won at the last level, so now play on your own. {level.meaning}"
            return Entry(GUIDED, level.name, fact="", about=about, tiles=EXAMPLE)
        about = f"Learn while you play a whole game. {level.meaning} Win to reach the next level."
        if last := guided.last_result(self.app.store, reached):
            stop_count = counted(last.stops, "stop")
            about += f" Last time you {last.outcome} with {stop_count}."
        return Entry(GUIDED, level.name, fact="", about=about, tiles=EXAMPLE, marks=EXAMPLE_MARKS)

    def _lesson_entries(self) -> list[Entry]:
        """Return a row for each lesson. Its preview is the first exercise that is not yet won."""
        tallies = self.app.store.exercises.all()
        entries = []
        for number, lesson in enumerate(lessons_for(self._home), start=1):
            still_to_win = training.exercises_left(lesson, tallies)
            if still_to_win:
                total = len(lesson.exercises)
                fact = f"{total - len(still_to_win)} of {total}"
                next_exercise = still_to_win[0]
            else:
                fact = "passed"
                next_exercise = lesson.exercises[0]
            entry = Entry(
                id=lesson.name,
                name=f"{number:2}. {lesson.title}",
                fact=fact,
                about=lesson.words,
                tiles=next_exercise.tiles,
                marks=Marks(corner=next_exercise.corner),
                open_exercise=partial(LessonExercise, self.app.store, lesson),
                is_to_do=bool(still_to_win),
            )
            entries.append(entry)
        return entries

    def _mistakes_entry(self) -> Entry:
        store = self.app.store
        board = own_mistakes.next_mistake(store)
        if board is None:
            about = (
                "You have no mistakes to fix. Finish a game, and the boards where you went most"
                " wrong will wait for you here."
            )
            return Entry(MISTAKES, "Your mistakes", fact="none", about=about, tiles=EXAMPLE)
        return Entry(
            id=MISTAKES,
            name="Your mistakes",
            fact=f"{own_mistakes.mistakes_left(store):,} to fix",
            about="You chose a bad move on these boards in your own games. Find a better one.",
            tiles=board,
            open_exercise=partial(MistakeExercise, store, board),
            is_to_do=True,
        )

    def _progress_entry(self) -> Entry:
        more = ("\nOpen this to see if your games are getting better.", QUIET)
        about = Content.assemble(progress_in_brief(self.app.store), more)
        return Entry(PROGRESS, "Your progress", fact="", about=about)

    def _own_board_entries(self) -> list[Entry]:
        """Return a row for each board that the player has made into an exercise."""
        store = self.app.store
        tallies = store.exercises.all()
        entries = []
        for exercise_name, tiles in training.own_boards(tallies).items():
            entry = Entry(
                id=exercise_name,
                name=f"Your {max(tiles)} board",
                fact=str(tallies[exercise_name]),
                about="You chose this board as an exercise.",
                tiles=tiles,
                open_exercise=partial(own_exercise, store, exercise_name),
            )
            entries.append(entry)
        return entries

    @on(OptionList.OptionHighlighted)
    def describe(self) -> None:
        """Show the board and the words of the entry under the cursor."""
        option = self._list.highlighted_option
        if option is None or option.id is None:
            return
        entry = self._entries[option.id]
        self._highlighted_id = entry.id
        self._preview.tiles = entry.tiles
        self._preview.marks = entry.marks
        self._preview.display = entry.tiles is not None
        self._about.show(entry.about, layout=True)
        self._details.border_title = Content(entry.name.strip())
        self._details.border_subtitle = "an example" if entry.tiles is EXAMPLE else ""
        self.can_delete = is_own(entry.id)

    @on(OptionList.OptionSelected)
    @foreground
    async def open_entry(self, event: OptionList.OptionSelected) -> None:
        store = self.app.store
        entry = self._entries[str(event.option_id)]
        if entry.open_exercise:
            exercise = await self.app.run_job("Setting up the board", entry.open_exercise)
            await self.app.push_screen(ExerciseScreen(exercise))
        elif entry.id == GUIDED and self._unfinished_game:
            await self.app.play(self._unfinished_game)
        elif entry.id == GUIDED:
            await self.app.play(guided.next_game(store))
        elif entry.id == PROGRESS:
            read_tiles = partial(training.top_tiles, store)
            largest_tiles = await self.app.run_job("Reading your games", read_tiles)
            await self.app.push_screen(ProgressScreen(largest_tiles))
        else:  # This is “Your mistakes” with no mistakes to fix, as its description says.
            self.say(str(entry.about))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "delete":
            return self.can_delete
        return True

    @foreground
    async def action_delete(self) -> None:
        """Delete the player's own exercise that is under the cursor, if they confirm it."""
        exercise_name = self._highlighted_id
        if await self.confirm("Delete this exercise?", "Its results are deleted too."):
            self.app.store.exercises.set(exercise_name, None)  # Setting None deletes it.
            self._highlighted_id = PROGRESS  # This row is just above the player's own exercises.
            self._fill_list()

    def take_paste(self, text: str) -> None:
        """Make an exercise of a pasted board. Any other text is handled as on every page."""
        try:
            tiles = parse_board(text)
        except InputError:
            super().take_paste(text)
        else:
            self.app.exercise(pasted_position(tiles))


def _entry_to_continue(game: Twenty48Game) -> Entry:
    """Return the row for a guided game that is under way."""
    level = guided.LEVELS[game.meta.coaching.level]
    move_count = counted(game.history.cursor, "move")
    stop_count = counted(stops.count(game), "stop")
    return Entry(
        id=GUIDED,
        name=level.name,
        fact="continue",
        about=f"Go on with your game, after {move_count} and {stop_count}. {level.meaning}",
        tiles=game.state.tiles,
        marks=Marks(corner=stops.corner_of(game)),
        is_to_do=True,
    )
