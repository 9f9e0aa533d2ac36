"""Records: the best results and every saved game, with what can be done to each."""

import asyncio
from functools import partial

from rich.cells import cell_len
from rich.text import Text as RichText
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.reactive import var
from textual.widgets import DataTable, Tab, Tabs

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.core.rules import Leaderboard
from tui_games.maze import rules as maze
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_game import Ask, Refused
from tui_games.play.opening import Watch
from tui_games.play.records import delete_game
from tui_games.store.game_file import Summary
from tui_games.store.scores import Entry
from tui_games.store.store import KINDS
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.screens.listings import Listing, Row, list_best, list_games, totals
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.sharing import export_game
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.controls import CURSOR_KEYS
from tui_games.tui.widgets.text import KeyBar, Text

TABS = tuple((kind, every_game) for kind in KINDS for every_game in (False, True))
ROWS_AT_ONCE = 100
"""Thousands of games are added to the table a few at a time, so that keys are not held up."""
SHORTEST_NAME = 8
FRAME_WIDTH = 3
"""Of the table's borders and its scrollbar."""


class ResultTable(DataTable[RichText]):
    BINDINGS = [
        *map(keys.hidden, CURSOR_KEYS),
        *keys.sideways("screen.turn_tab", "Tab"),
        Binding("tab", "screen.turn_tab(1)"),
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
        Binding("enter", "select_cursor", "Resume"),
    ]

    def show(self, listing: Listing, place: int, width: int) -> None:
        """The column of names gives way, so that the others fit in `width`."""
        headings, lines = listing.headings, listing.lines
        widths = [max(map(cell_len, column)) for column in zip(headings, *lines, strict=True)]
        spare = width - FRAME_WIDTH - sum(widths) - 2 * self.cell_padding * len(widths)
        if spare < 0:
            full = widths[listing.name_column]
            widths[listing.name_column] = min(max(full + spare, SHORTEST_NAME), full)
        self.clear(columns=True)
        for heading, column_width in zip(_cells(listing, headings), widths, strict=True):
            self.add_column(heading, width=column_width)
        first = max(ROWS_AT_ONCE, place + 1)
        self.add_rows(_cells(listing, line) for line in lines[:first])
        self.move_cursor(row=place)
        self._add_the_rest(listing, first)

    @work(exclusive=True)
    async def _add_the_rest(self, listing: Listing, first: int) -> None:
        for start in range(first, len(listing.lines), ROWS_AT_ONCE):
            await asyncio.sleep(0.01)
            lines = listing.lines[start : start + ROWS_AT_ONCE]
            self.add_rows(_cells(listing, line) for line in lines)


class RecordsScreen(Page):
    CSS_PATH = "records.tcss"
    AUTO_FOCUS = "ResultTable"
    HELP_TITLE = "Records"
    HELP = (
        "The best results are ranked by score or, in the maze, by moves ÷ par. Each keeps the moves"
        " that set it until its game is deleted.\n\nThe totals are of the selected row's board size"
        " or level. The win rate is of the games that were won or ended."
    )
    BINDINGS = [
        keys.rebind(keys.REVIEW, "review", "Review"),
        keys.rebind(keys.REVIEW, "replay", "Replay"),
        keys.rebind(keys.FOG, "filter", "Unaided", "Only games without help"),
        keys.EXPORT,
        keys.DELETE,
        keys.hidden(keys.HELP),
        keys.BACK,
    ]

    tab = var(0, init=False, bindings=True)
    unaided_only = var(False, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._games: dict[str, list[Summary]] = {}
        self._tables: dict[str, list[list[Entry]]] = {}
        self._rows: list[Row] = []
        names = (f"{labels.title(kind)} {'games' if every else 'best'}" for kind, every in TABS)
        self._tabs = Tabs(*(Tab(name, id=f"tab-{place}") for place, name in enumerate(names)))
        self._tabs.can_focus = False  # The table keeps the focus, and turns the tabs itself.
        self._table = ResultTable(cursor_type="row", classes="panel")
        self._boards = dict(zip(KINDS, (Grid(preview=True), MazeBoard(preview=True)), strict=True))
        self._totals = Text(id="totals")
        self._totals_of: Leaderboard | None = None
        """The table whose totals are on screen. They are slow to add up, so not at every row."""
        self._details = Container(*self._boards.values(), self._totals, id="details")

    @property
    def _kind(self) -> str:
        return TABS[self.tab][0]

    @property
    def _selected(self) -> Row | None:
        return self._rows[min(self._table.cursor_row, len(self._rows) - 1)] if self._rows else None

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield Container(self._table, self._details.add_class("panel"), id="records")
        yield KeyBar()

    # From the store to the table.

    def on_screen_resume(self) -> None:
        self._load()

    def on_resize(self) -> None:
        self._show(self._table.cursor_row)

    def watch_tab(self) -> None:
        with self._tabs.prevent(Tabs.TabActivated):
            self._tabs.active = f"tab-{self.tab}"
        self._show()

    def watch_unaided_only(self) -> None:
        self._show()

    @work(group="load", exclusive=True)
    async def _load(self) -> None:
        """The tables are a few small files, so they are shown before the games are read."""
        store = self.app.store
        for kind in KINDS:
            if kind not in self._tables:
                self._tables[kind] = await in_thread(store.scores[kind].tables)
                self._show(self._table.cursor_row)
        for kind in KINDS:
            games = await in_thread(store.games[kind].summaries)
            self._tables[kind] = await in_thread(partial(store.scores[kind].tables, games))
            self._games[kind] = games
            if kind == self._kind:
                self._show(self._table.cursor_row)

    def _show(self, place: int = 0) -> None:
        kind, every_game = TABS[self.tab]
        if every_game:
            listing = list_games(self._counted_games())
        else:
            listing = list_best(kind, self._tables.get(kind, []), unaided=self.unaided_only)
        self._rows, self._totals_of = listing.rows, None
        loading = kind not in (self._games if every_game else self._tables)
        empty = "Reading…" if loading else "Nothing here yet"
        self._table.border_title = "Without help" if self.unaided_only else ""
        self._table.border_subtitle = "" if listing.rows else empty
        width = self.app.size.width
        self._table.show(listing, place, width * 3 // 5 if self.has_class("-wide") else width)
        self._show_selected()

    def _counted_games(self) -> list[Summary]:
        games = self._games.get(self._kind, [])
        if self.unaided_only:
            return [game for game in games if game.meta.unaided and not game.meta.unranked]
        return games

    @on(DataTable.RowHighlighted)
    def highlight(self) -> None:
        self._show_selected()

    @work(group="selected", exclusive=True)
    async def _show_selected(self) -> None:
        row, kind = self._selected, self._kind
        self.set_class(row is None, "-empty")
        for name, board in self._boards.items():
            board.display = name == kind
        if row is None:
            return
        leaderboard = row.record.leaderboard if isinstance(row, Entry) else row.leaderboard
        self._details.border_title = Content(leaderboard.title)
        if leaderboard != self._totals_of:
            games, scores = self._counted_games(), self.app.store.scores[kind]
            self._totals.show(await in_thread(partial(totals, games, leaderboard, scores)))
            self._totals_of = leaderboard
        try:
            game = await in_thread(partial(self._game, kind, row))
        except InputError:
            game = None
        self._boards[kind].game = game
        self._details.border_subtitle = "" if game else "its moves are gone"

    def _game(self, kind: str, row: Row) -> AnyGame:
        """Return a saved game as it stands, or a record's game as it stood then."""
        if isinstance(row, Summary):
            return self._saved_game(kind, row)
        if game := self.app.store.scores[kind].game_at(row):
            return game
        raise InputError("Those moves are gone, or cannot be opened.")

    def _saved_game(self, kind: str, row: Row) -> AnyGame:
        if game := self.app.store.games[kind].load(_file_name(row)):
            return game
        raise InputError("That game's file is gone, or cannot be opened.")

    # The keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != ("review" if self._kind == maze.NAME else "replay")

    @on(Tabs.TabActivated)
    def follow_tabs(self) -> None:
        self.tab = int(self._tabs.active.removeprefix("tab-"))

    def action_turn_tab(self, step: int) -> None:
        self.tab = (self.tab + step) % len(TABS)

    def action_filter(self) -> None:
        self.unaided_only = not self.unaided_only

    @on(DataTable.RowSelected)
    @foreground
    async def resume(self) -> None:
        if row := self._selected:
            load = partial(self._saved_game, self._kind, row)
            await self.app.play(await self.app.run_job("Opening the game", load))

    @foreground
    async def action_replay(self) -> None:
        if row := self._selected:
            await self.app.open(Watch(await self._open(row)))

    @foreground
    async def action_review(self) -> None:
        if row := self._selected:
            game = await self._open(row)
            owner = self.app.owners.open(game)
            await self.app.review(game, owner if isinstance(owner, Open2048) else None)

    @foreground
    async def action_export(self) -> None:
        if (row := self._selected) and (name := await export_game(self.app, await self._open(row))):
            self.notify(f"Saved as {name}", markup=False)

    @foreground
    async def action_delete(self) -> None:
        if (row := self._selected) is None:
            return
        kind, name = self._kind, _file_name(row)
        ask = partial(delete_game, self.app.store, kind, name)
        outcome = await self.app.run_job("Opening the game", ask)
        if isinstance(outcome, Refused):
            self.say(outcome.reason)
        elif isinstance(outcome, Ask) and await self.confirm(*outcome.question):
            await self.app.run_job("Deleting", outcome.go_ahead)
            self._games[kind] = [game for game in self._games.get(kind, []) if game.name != name]
            self._show(self._table.cursor_row)
            self._load()
            self.notify("Deleted.")

    async def _open(self, row: Row) -> AnyGame:
        return await self.app.run_job("Opening the game", partial(self._game, self._kind, row))


def _file_name(row: Row) -> str:
    return row.game if isinstance(row, Entry) else row.name


def _cells(listing: Listing, line: tuple[str, ...]) -> list[RichText]:
    return [
        RichText(
            text,
            justify="right" if column in listing.number_columns else "left",
            overflow="ellipsis",
            no_wrap=True,
        )
        for column, text in enumerate(line)
    ]
