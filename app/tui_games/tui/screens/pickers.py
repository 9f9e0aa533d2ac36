"""Two small choices on the menu: a new game of 2048, and one of today's games."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from tui_games.core import clock
from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.maze.grades import daily_grade
from tui_games.play import guided
from tui_games.play.modes import new_2048
from tui_games.play.one_attempt import Daily, Standing, standings
from tui_games.store.settings import SIZE
from tui_games.store.store import Store
from tui_games.tui import keys, labels
from tui_games.tui.base import BaseApp, Deal
from tui_games.tui.jobs import in_thread
from tui_games.tui.screens.dialogs import CLOSE, PickerDialog
from tui_games.tui.widgets.controls import CURSOR_KEYS, Choices
from tui_games.tui.widgets.text import KeyBar, Text
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.rules import NAME, leaderboard_for

DATE_CHECK_SECONDS = 1.0
DAILY_NAMES = {Daily.TWENTY48: "2048", Daily.DESCENT: "Maze descent", Daily.PUZZLE: "Maze puzzle"}


def size_picker(store: Store) -> PickerDialog[Deal]:
    """Offer a game of each size, and then the player's next guided game."""
    choices: list[tuple[str, Deal]] = []
    for size in SIZES:
        best = store.scores[NAME].best(leaderboard_for(size).key)
        score = f"   Your high score: {best.result.value:,}" if best else ""
        choices.append((f"{size}×{size}{score}", partial(new_2048, size=size)))
    level = guided.LEVELS[guided.level_reached(store)]
    choices.append((f"{level.name}, with a coach", guided.next_game))
    usual = SIZES.index(int(SIZE.read(store.settings.all())))
    return PickerDialog("New game of 2048", choices, usual)


def on_new_day(screen: Widget, react: Callable[[], object]) -> None:
    """Call `react` when the date changes, at midnight or when the computer wakes."""
    day = clock.today()

    def check() -> None:
        nonlocal day
        if day != clock.today():
            day = clock.today()
            react()

    screen.set_interval(DATE_CHECK_SECONDS, check)


class GameList(Choices):
    BINDINGS = [*CURSOR_KEYS, Binding("enter", "select", "Play")]


class TodayDialog(PickerDialog[Daily]):
    """Today's three games. The cursor starts on the first that is not done."""

    app: BaseApp

    HELP = (
        "There are three new games each day, and everyone gets the same ones. You have one attempt"
        " at each, which you can leave and come back to. When a game is over, you can copy your"
        " result and send it to a friend."
    )
    BINDINGS = [keys.HELP, CLOSE]
    LIST = GameList

    def __init__(self, today: Mapping[Daily, Standing]) -> None:
        lines = [(_line(which, standing), which) for which, standing in today.items()]
        waiting = (place for place, standing in enumerate(today.values()) if not standing.done)
        super().__init__(_heading(), lines, next(waiting, 0))

    def compose_body(self) -> ComposeResult:
        yield self.choices
        yield Text("Everyone gets the same three games today.", classes="note")
        yield KeyBar()

    def on_mount(self) -> None:
        on_new_day(self, self._reload)

    @work(exclusive=True)
    async def _reload(self) -> None:
        today = await in_thread(partial(standings, self.app.store))
        self.query_one("#box").border_title = _heading()
        for place, (which, standing) in enumerate(today.items()):
            self.choices.replace_option_prompt_at_index(place, _line(which, standing))


def _heading() -> str:
    return f"Today's games · {clock.now():%A} {clock.today()}"


def _line(which: Daily, standing: Standing) -> str:
    mark = "✓" if standing.done else " "
    days = f"{counted(standing.streak, 'day')} in a row" if standing.streak else ""
    return f"{mark} {DAILY_NAMES[which]:14}{_progress(which, standing):28} {days}"


def _progress(which: Daily, standing: Standing) -> str:
    game, record = standing.game, standing.record
    if which is Daily.DESCENT and record:
        return _descent_progress(standing, record)
    if record and not standing.done:
        return f"{labels.record_text(record)} so far"
    if record:
        return labels.record_text(record) + ("" if record.unaided else ", with help")
    if game and game.meta.unranked:
        return "not for high scores"
    if game and game.moves:
        return f"{counted(game.moves, 'move')} so far"
    grade = f" ({daily_grade(clock.today())})" if which is Daily.PUZZLE else ""
    return f"not played yet{grade}"


def _descent_progress(standing: Standing, record: Record) -> str:
    """The record's oil is from the last treasure, and the game shows what is left now."""
    game = standing.game
    if game is None or standing.done or game.meta.unranked:
        cleared = f"{counted(record.result.value, 'floor')} cleared"
        return cleared if record.unaided else f"{cleared}, with help"
    floor = f"on floor {record.result.value + 1}"
    return floor if game.oil is None else f"{floor}, with {game.oil} oil"
