"""High scores: the best results and every saved game, with what can be done to each."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.reactive import var
from textual.widgets import Tab, Tabs

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.core.rules import Leaderboard
from tui_games.maze import rules as maze
from tui_games.play.open_2048 import Open2048
from tui_games.play.opening import Watch
from tui_games.play.outcomes import Ask, Refused
from tui_games.play.records import delete_game
from tui_games.store.game_file import Summary
from tui_games.store.store import KINDS
from tui_games.store.tables import Entry
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.screens import listings
from tui_games.tui.screens.listings import Row
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.result_table import ResultTable
from tui_games.tui.screens.sharing import export_game
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.text import KeyBar, Text

SCORES, GAMES = "high scores", "saved games"
TABS = tuple((kind, shown) for kind in KINDS for shown in (SCORES, GAMES))


class StillTabs(Tabs, can_focus=False):
    """The table keeps the focus, and turns the tabs itself."""

    def _highlight_active(self, animate: bool = True) -> None:
        """Move the underline at once. Sliding it would cost more than showing the new list."""
        super()._highlight_active(animate=False)


class RecordsScreen(Page):
    CSS_PATH = "records.tcss"
    AUTO_FOCUS = "ResultTable"
    HELP_TITLE = "High scores"
    HELP = (
        "In 2048, the highest score is first. In the maze, the first is the game that came closest"
        " to the shortest way. ★ is a star won without help, and ✦ is a star won with help, such as"
        " an undo or a hint.\n\nThe totals are for the board size or the level that is chosen."
    )
    BINDINGS = [
        keys.rebind(keys.REVIEW, "watch", "Watch", "Watch and review the moves"),
        keys.DELETE,
        keys.EXPORT,
        keys.rebind(keys.FOG, "filter", "Without help", "Show only games without help"),
        keys.HELP,
        keys.BACK,
    ]

    tab = var(0, init=False)
    without_help = var(False, init=False)

    def __init__(self, *, saved_games: bool = False) -> None:
        super().__init__()
        if saved_games:
            self.set_reactive(RecordsScreen.tab, TABS.index((KINDS[0], GAMES)))
        self._games: dict[str, list[Summary]] = {}
        self._tables: dict[str, list[list[Entry]]] = {}
        names = (f"{labels.title(kind)} {shown}" for kind, shown in TABS)
        tabs = [Tab(name, id=f"tab-{place}") for place, name in enumerate(names)]
        self._tabs = StillTabs(*tabs, active=f"tab-{self.tab}")
        self._table = ResultTable()
        self._boards = dict(zip(KINDS, (Grid(preview=True), MazeBoard(preview=True)), strict=True))
        self._totals = Text(id="totals")
        self._totals_of: Leaderboard | None = None
        """The table whose totals are on screen. They are slow to add up, so not at every row."""
        self._details = Container(*self._boards.values(), self._totals, id="details")

    @property
    def _kind(self) -> str:
        return TABS[self.tab][0]

    def compose(self) -> ComposeResult:
        with Container(id="page"):
            yield self._tabs
            yield Container(self._table, self._details.add_class("panel"), id="records")
        yield KeyBar()

    # From the store to the table.

    def on_screen_resume(self) -> None:
        self._load()

    @work(group="load", exclusive=True)
    async def _load(self) -> None:
        """Read one game's files. The scores are few and small, so they are shown first."""
        kind, store = self._kind, self.app.store
        if kind not in self._tables:
            self._tables[kind] = await in_thread(store.scores[kind].tables)
            self._show()
        games = await in_thread(store.games[kind].summaries)
        await in_thread(partial(store.scores[kind].repair, games))
        self._tables[kind] = await in_thread(store.scores[kind].tables)
        self._games[kind] = games
        self._totals_of = None
        self._show()

    def watch_tab(self) -> None:
        with self._tabs.prevent(Tabs.TabActivated):
            self._tabs.active = f"tab-{self.tab}"
        self._table.cursor = 0
        self._show()
        if self._kind not in self._games:
            self._load()

    def watch_without_help(self) -> None:
        self._table.border_title = "Only games without help" if self.without_help else ""
        self._totals_of = None
        self._show()

    def _show(self) -> None:
        kind, shown = TABS[self.tab]
        if shown == GAMES:
            listing = listings.list_games(self._shown_games())
        else:
            tables = self._tables.get(kind, [])
            listing = listings.list_best(kind, tables, without_help=self.without_help)
        self.workers.cancel_group(self, "details")
        empty = "There are no games here yet." if kind in self._games else "Reading…"
        self.set_class(not listing.rows, "-empty")
        self._table.show(listing, empty)

    def _shown_games(self) -> list[Summary]:
        games = self._games.get(self._kind, [])
        if self.without_help:
            return [game for game in games if game.meta.unaided and not game.meta.unranked]
        return games

    @work(group="details", exclusive=True)
    async def on_result_table_highlighted(self) -> None:
        """Show the chosen row's board, and the totals of its table."""
        if (row := self._table.selected) is None:
            return
        kind, scores = self._kind, self.app.store.scores[self._kind]
        leaderboard = row.record.leaderboard if isinstance(row, Entry) else row.leaderboard
        if leaderboard != self._totals_of and kind in self._games:
            add_up = partial(listings.totals, self._shown_games(), leaderboard, scores)
            self._totals.show(await in_thread(add_up))
            self._totals_of = leaderboard
            self._details.border_title = Content(leaderboard.title)
        self._boards[kind].game = await in_thread(partial(self._game, row))
        for name, board in self._boards.items():
            board.display = name == kind

    def _game(self, row: Row, *, latest: bool = False) -> AnyGame | None:
        """Return a row's game. For a high score it is as it stood then, unless `latest`."""
        if isinstance(row, Entry) and not latest:
            return self.app.store.scores[self._kind].game_at(row)
        return self.app.store.games[self._kind].load(_file_name(row))

    # The keys.

    def on_tabs_tab_activated(self) -> None:
        self.tab = int(self._tabs.active.removeprefix("tab-"))

    def action_turn_tab(self, step: int) -> None:
        self.tab = (self.tab + step) % len(TABS)

    def action_filter(self) -> None:
        self.without_help = not self.without_help

    @foreground
    async def action_resume(self) -> None:
        await self.app.play(await self._open(latest=True))

    @foreground
    async def action_watch(self) -> None:
        game = await self._open()
        if self._kind == maze.NAME:
            await self.app.open(Watch(game))
        else:
            owner = self.app.owners.open(game)
            await self.app.review(game, owner if isinstance(owner, Open2048) else None)

    @foreground
    async def action_export(self) -> None:
        if name := await export_game(self.app, await self._open()):
            self.notify(f"Saved as {name}", markup=False)

    @foreground
    async def action_delete(self) -> None:
        if (row := self._table.selected) is None:
            return
        kind, name = self._kind, _file_name(row)
        ask = partial(delete_game, self.app.store, kind, name)
        outcome = await self.app.run_job("Opening the game", ask)
        if isinstance(outcome, Refused):
            self.say(outcome.reason)
        elif isinstance(outcome, Ask) and await self.confirm(*outcome.question):
            await self.app.run_job("Deleting", outcome.go_ahead)
            self._games[kind] = [game for game in self._games.get(kind, []) if game.name != name]
            self._show()
            self._load()
            self.say("The game was deleted.")

    async def _open(self, *, latest: bool = False) -> AnyGame:
        if (row := self._table.selected) is None:
            raise InputError("There are no games here yet.")
        game = await self.app.run_job("Opening the game", partial(self._game, row, latest=latest))
        if game is None:
            raise InputError("That game was deleted, or cannot be opened.")
        return game


def _file_name(row: Row) -> str:
    return row.game if isinstance(row, Entry) else row.name
