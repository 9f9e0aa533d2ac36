"""Two dialogs that the menu opens: to choose a new game of 2048, and one of today's games.

`Daily` names one of today's three games, and a `Standing` is the player's progress in that game.
"""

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
    """Return a dialog that offers 2048 at each board size, and the player's next guided game.

    The dialog answers with a function that makes the chosen game.
    """
    choices: list[tuple[str, Deal]] = []
    for size in SIZES:
        label = f"{size}×{size}"
        best = store.scores[NAME].best(leaderboard_for(size).key)
        if best is not None:
            label += f"   Your high score: {best.result.value:,}"
        choices.append((label, partial(new_2048, size=size)))
    level = guided.LEVELS[guided.level_reached(store)]
    choices.append((f"{level.name}, with a coach", guided.next_game))
    usual_size = int(SIZE.read(store.settings.all()))
    return PickerDialog("New game of 2048", choices, highlighted=SIZES.index(usual_size))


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
        choices = [(_line(which, standing), which) for which, standing in today.items()]
        super().__init__(_heading(), choices, highlighted=_first_not_done(today))

    def compose_body(self) -> ComposeResult:
        yield self.choices
        yield Text("Everyone gets the same three games today.", classes="note")
        yield KeyBar()

    def on_mount(self) -> None:
        on_new_day(self, self._reload)

    @work(exclusive=True)
    async def _reload(self) -> None:
        """Show the new day's games."""
        store = self.app.store
        today = await in_thread(lambda: standings(store))
        self.query_one("#box").border_title = _heading()
        for index, which in enumerate(today):
            self.choices.replace_option_prompt_at_index(index, _line(which, today[which]))


def _first_not_done(today: Mapping[Daily, Standing]) -> int:
    """Return the index of the first game that is not done, or 0 if all of them are."""
    for index, standing in enumerate(today.values()):
        if not standing.done:
            return index
    return 0


def _heading() -> str:
    weekday = f"{clock.now():%A}"
    return f"Today's games · {weekday} {clock.today()}"


def _line(which: Daily, standing: Standing) -> str:
    """Return a game's line: a tick if it is done, its name, its progress and the daily streak."""
    tick = "✓" if standing.done else " "
    streak = ""
    if standing.streak:
        streak = f"{counted(standing.streak, 'day')} in a row"
    return f"{tick} {DAILY_NAMES[which]:14}{_progress(which, standing):28} {streak}"


def _progress(which: Daily, standing: Standing) -> str:
    """Say how far the player has got with one of today's games."""
    record = standing.record
    if record is None:
        return _progress_without_result(which, standing)
    if which is Daily.DESCENT:
        return _descent_progress(standing, record)
    result = labels.record_text(record)
    if not standing.done:
        return f"{result} so far"
    return result if record.unaided else f"{result}, with help"


def _progress_without_result(which: Daily, standing: Standing) -> str:
    """Say how far the player has got with one of today's games that has no result yet."""
    game = standing.game
    if game is not None and game.meta.unranked:
        return "not for high scores"
    if game is not None and game.moves > 0:
        return f"{counted(game.moves, 'move')} so far"
    if which is Daily.PUZZLE:
        return f"not played yet ({daily_grade(clock.today())})"
    return "not played yet"


def _descent_progress(standing: Standing, record: Record) -> str:
    """Say how many floors a descent cleared or, if it is still going, which floor it is on.

    A descent is one maze after another. Each maze is a floor, and the moves use up lamp oil.
    """
    game = standing.game
    floors_cleared = record.result.value
    # The result is final if the game has been deleted, is over, or has stopped counting.
    if game is None or standing.done or game.meta.unranked:
        cleared = f"{counted(floors_cleared, 'floor')} cleared"
        return cleared if record.unaided else f"{cleared}, with help"
    floor = f"on floor {floors_cleared + 1}"
    # Take the oil from the game. The record only has the oil that was left at the last treasure.
    if game.oil is None:
        return floor
    return f"{floor}, with {game.oil} oil"
