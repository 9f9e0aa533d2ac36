"""Two small choices on the menu: one of today's games, and a new game of 2048."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import work
from textual.content import Content
from textual.widget import Widget

from tui_games.core import clock
from tui_games.core.text import counted
from tui_games.maze.grades import daily_grade
from tui_games.play import guided
from tui_games.play.modes import new_2048
from tui_games.play.one_attempt import Daily, Standing, standings
from tui_games.store.settings import SIZE
from tui_games.store.store import Store
from tui_games.tui import labels
from tui_games.tui.base import Deal
from tui_games.tui.jobs import in_thread
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.widgets.text import QUIET
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.rules import NAME, leaderboard_for

DATE_CHECK_SECONDS = 1.0


def size_picker(store: Store) -> PickerDialog[Deal]:
    """A game of each size, and then the player's guided game."""

    def label(size: int) -> str:
        leaderboard = leaderboard_for(size)
        best = store.scores[NAME].best(leaderboard.key)
        return f"{leaderboard.title}     best {best.result.value:,}" if best else leaderboard.title

    current = SIZES.index(int(SIZE.read(store.settings.all())))
    choices: list[tuple[str | Content, Deal]]
    choices = [(label(size), partial(new_2048, size=size)) for size in SIZES]
    name, meaning = guided.RUNGS[guided.rung(store)]
    choices.append((Content.assemble(name, "\n", (meaning, QUIET)), guided.next_game))
    return PickerDialog("New game of 2048", choices, current)


def on_new_day(screen: Widget, react: Callable[[], object]) -> None:
    """Call `react` when the date changes, be it at midnight or when the computer wakes."""
    day = clock.today()

    def check() -> None:
        nonlocal day
        if day != clock.today():
            day = clock.today()
            react()

    screen.set_interval(DATE_CHECK_SECONDS, check)


class TodayDialog(PickerDialog[Daily]):
    """Today's games. The cursor starts on the first that is not done."""

    def __init__(self, store: Store, today: Mapping[Daily, Standing]) -> None:
        super().__init__("", [])
        self._store = store
        self._list(today)

    def on_mount(self) -> None:
        on_new_day(self, self._reload)

    @work(exclusive=True)
    async def _reload(self) -> None:
        self._list(await in_thread(partial(standings, self._store)))
        await self.recompose()
        self.focus_next()

    def _list(self, today: Mapping[Daily, Standing]) -> None:
        self._title = f"Today, {clock.now():%A} {clock.today()}"
        self._choices = [(_line(which, standing), which) for which, standing in today.items()]
        waiting = (place for place, standing in enumerate(today.values()) if not standing.done)
        self._highlighted = next(waiting, 0)


def _line(which: Daily, standing: Standing) -> Content:
    return Content.assemble(
        ("✓ " if standing.done else "  ", "bold $text-success"),
        f"{labels.title(which):8}{_progress(which, standing):15}",
        (f" streak {standing.streak}" if standing.streak else "", QUIET),
    )


def _progress(which: Daily, standing: Standing) -> str:
    game, record = standing.game, standing.record
    if record:
        result = labels.result_text(record.leaderboard, record.result)
        if not standing.done:
            return f"{result} so far"
        return result if record.unaided else f"{result}, helped"
    if game and game.meta.unranked:
        return "does not count"
    if game and game.moves:
        return f"{counted(game.moves, 'move')} so far"
    return f"to play, {daily_grade(clock.today())}" if which is Daily.PUZZLE else "to play"
