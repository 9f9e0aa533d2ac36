"""Records: the best results and every saved game, with what can be done to each."""

import asyncio
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text as RichText
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import DataTable, Tab, Tabs

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.maze import rules as maze
from tui_games.store.game_file import Summary
from tui_games.store.scores import Entry, listed
from tui_games.store.store import KINDS
from tui_games.tui import keys, labels
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.screens.export import export_game
from tui_games.tui.screens.statistics import Statistics
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.chart import Chart
from tui_games.tui.widgets.text import Text, footer

TABS = tuple((kind, every_game) for kind in KINDS for every_game in (False, True))
ROWS_AT_ONCE = 100
"""Thousands of games are added to the table a few at a time, so that keys are not held up."""
LONGEST_NAME = 28
WIDE = 140


class RecordsScreen(Screen[None]):
    app: BaseApp

    HELP_TITLE = "Records"
    HELP = (
        "The best results are ranked by score or, in the maze, by moves ÷ par. Each keeps the moves"
        " that set it until its game is deleted.\n\nThe charts are of the selected row's board size"
        " or level, oldest game first. The win rate is of the games that were won or ended."
    )
    BINDINGS = [
        *map(keys.hidden, keys.CURSOR),
        *keys.sideways("turn_tab", "Tab"),
        keys.bind("tab", "turn_tab(1)"),
        keys.enter("resume", "Resume"),
        keys.doing(keys.REVIEW, "review", "Review"),
        keys.doing(keys.REVIEW, "replay", "Replay"),
        keys.doing(keys.FOG, "filter", "Unaided", "Only games without help"),
        keys.EXPORT,
        keys.DELETE,
        keys.hidden(keys.HELP),
        keys.MENU,
    ]

    tab = var(0, init=False, bindings=True)
    unaided_only = var(False, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._games: dict[str, list[Summary]] = {}
        self._tables: dict[str, list[list[Entry]]] = {}
        self._rows: list[Entry | Summary] = []
        names = (f"{labels.title(kind)} {'games' if every else 'best'}" for kind, every in TABS)
        self._tabs = Tabs(*(Tab(name, id=f"tab-{place}") for place, name in enumerate(names)))
        self._table = DataTable[RichText](cursor_type="row", classes="-keyed panel")
        self._tabs.can_focus = self._table.can_focus = False
        self._boards = dict(zip(KINDS, (Grid(preview=True), MazeBoard(preview=True)), strict=True))
        self._preview = Vertical(*self._boards.values(), id="preview", classes="panel")
        self._results, self._accuracy = Chart(classes="panel"), Chart(classes="panel")
        self._totals = Text(id="totals")

    @property
    def _kind(self) -> str:
        return TABS[self.tab][0]

    @property
    def _selected(self) -> Entry | Summary | None:
        return self._rows[min(self._table.cursor_row, len(self._rows) - 1)] if self._rows else None

    def compose(self) -> ComposeResult:
        self._accuracy.border_title = "Accuracy, by game"
        yield self._tabs
        yield Horizontal(self._table, self._preview, id="records")
        yield Horizontal(
            self._results, self._accuracy, self._totals.add_class("panel"), id="charts"
        )
        yield footer()

    def on_mount(self) -> None:
        self._show()
        self._load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != ("review" if self._kind == maze.NAME else "replay")

    def watch_tab(self) -> None:
        with self._tabs.prevent(Tabs.TabActivated):
            self._tabs.active = f"tab-{self.tab}"
        self._show()

    def watch_unaided_only(self) -> None:
        self._show()

    def on_tabs_tab_activated(self) -> None:
        self.tab = int(self._tabs.active.removeprefix("tab-"))

    def on_data_table_row_highlighted(self) -> None:
        self._show_selected()

    def on_data_table_row_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_turn_tab(self, step: int) -> None:
        self.tab = (self.tab + step) % len(TABS)

    def action_filter(self) -> None:
        self.unaided_only = not self.unaided_only

    async def action_resume(self) -> None:
        if row := self._selected:
            await self.app.play(partial(self.app.store.games[self._kind].load, _name(row)))

    async def action_replay(self) -> None:
        if row := self._selected:
            await self.app.prepare("Opening the game", partial(self._game, row), self.app.replay)

    async def action_review(self) -> None:
        store, kind, row = self.app.store, self._kind, self._selected

        def count_as_a_hint() -> None:
            if row and (game := store.games[kind].load(_name(row))):
                store.save(game.hinted(), current=False)

        if row:
            review = partial(self.app.review, on_practice=count_as_a_hint)
            await self.app.prepare("Opening the game", partial(self._game, row), review)

    async def action_export(self) -> None:
        async def report(path: Path) -> None:
            self.notify(f"Saved as {path.name}", markup=False)

        if row := self._selected:
            await export_game(self.app, partial(self._game, row), report)

    async def action_delete(self) -> None:
        kind, row = self._kind, self._selected

        async def deleted(_: None) -> None:
            self._games[kind] = [
                game for game in self._games.get(kind, []) if row and game.name != _name(row)
            ]
            self._show(self._table.cursor_row)
            self.notify("Deleted.")

        if row:
            delete = partial(
                self.app.prepare,
                "Deleting",
                partial(self.app.store.delete, kind, _name(row)),
                deleted,
            )
            warning = "It cannot be brought back. Any record that it set stays listed."
            await self.app.confirm("Delete this game?", warning, delete)

    def _game(self, row: Entry | Summary) -> AnyGame:
        """Return a saved game as it stands, or a record's game as it stood then."""
        store, kind = self.app.store, self._kind
        game = (
            store.scores[kind].game_at(row)
            if isinstance(row, Entry)
            else store.games[kind].load(row.name)
        )
        if game is None:
            raise InputError("Those moves are gone, or cannot be opened.")
        return game

    @work
    async def _load(self) -> None:
        """The tables are a few small files, so they are shown before the games are read."""
        store = self.app.store
        for kind in KINDS:
            self._tables[kind] = await in_thread(partial(store.scores[kind].tables, []))
            self._show(self._table.cursor_row)
        for kind in KINDS:
            games = await in_thread(store.games[kind].summaries)
            self._tables[kind] = await in_thread(partial(store.scores[kind].tables, games))
            self._games[kind] = games
            if kind == self._kind:
                self._show(self._table.cursor_row)

    def _show(self, place: int = 0) -> None:
        kind, every_game = TABS[self.tab]
        cells: list[tuple[str, ...]]
        headings: tuple[str, ...]
        if every_game:
            games = self._counted_games()
            self._rows, cells = [*games], [*map(_game_cells, games)]
            headings = ("Played", "Game", ">Result", "State")
        else:
            tables = [
                listed(entry for entry in table if entry.record.unaided or not self.unaided_only)
                for table in self._tables.get(kind, [])
            ]
            self._rows = [entry for table in tables for entry in table]
            cells = [_entry_cells(*pair) for table in tables for pair in enumerate(table, 1)]
            result = (
                ("Level", ">#", ">Moves", ">Par")
                if kind == maze.NAME
                else ("Board", ">#", ">Score", ">Tile")
            )
            headings = (*result, "Help", "Date")
        loading = kind not in (self._games if every_game else self._tables)
        empty = "Reading…" if loading else "Nothing here yet"
        self._table.border_title = "Without help" if self.unaided_only else ""
        self._table.border_subtitle = "" if cells else empty
        self._table.clear(columns=True)
        self._table.cell_padding = 2 if self.app.size.width >= WIDE else 1
        names = [heading.lstrip(">") for heading in headings]
        for heading, column in zip(headings, zip(names, *cells, strict=True), strict=True):
            width = min(max(map(cell_len, column)), LONGEST_NAME)
            self._table.add_column(_cell(column[0], heading), width=width)
        rows = [[*map(_cell, row, headings)] for row in cells[: max(ROWS_AT_ONCE, place + 1)]]
        self._table.add_rows(rows)
        self._table.move_cursor(row=place)
        self._add_the_rest(cells[len(rows) :], headings)
        self._show_selected()

    @work(group="rows", exclusive=True)
    async def _add_the_rest(self, cells: list[tuple[str, ...]], headings: tuple[str, ...]) -> None:
        for start in range(0, len(cells), ROWS_AT_ONCE):
            await asyncio.sleep(0.01)
            self._table.add_rows(
                [*map(_cell, row, headings)] for row in cells[start : start + ROWS_AT_ONCE]
            )

    def _counted_games(self) -> list[Summary]:
        return [
            game
            for game in self._games.get(self._kind, [])
            if game.unaided or not self.unaided_only
        ]

    @work(group="selected", exclusive=True)
    async def _show_selected(self) -> None:
        row, kind = self._selected, self._kind
        self.set_class(row is None, "-empty")
        self._accuracy.display = kind != maze.NAME
        self.set_class(kind == maze.NAME, "-maze")
        for name, board in self._boards.items():
            board.display = name == kind
        if row is None:
            return
        leaderboard = row.record.leaderboard if isinstance(row, Entry) else row.leaderboard
        statistics = await in_thread(partial(Statistics, self._counted_games(), leaderboard))
        self._results.border_title, self._results.series = statistics.results()
        self._accuracy.series = statistics.accuracy(self.app.store.accuracy.all())
        self._totals.border_title = self._preview.border_title = Content(leaderboard.title)
        self._totals.show(statistics.totals())
        try:
            game = await in_thread(partial(self._game, row))
        except InputError:
            game = None
        self._boards[kind].game = game
        self._preview.border_subtitle = f"seed {game.rules.seed}" if game else "its moves are gone"


def _name(row: Entry | Summary) -> str:
    return row.game if isinstance(row, Entry) else row.name


def _cell(text: str, heading: str) -> RichText:
    """A heading that starts with > is of a column of numbers."""
    return RichText(
        text, justify="right" if heading[0] == ">" else "left", overflow="ellipsis", no_wrap=True
    )


def _entry_cells(place: int, entry: Entry) -> tuple[str, ...]:
    record = entry.record
    leaderboard, result = record.leaderboard, record.result
    second = result.par or "" if leaderboard.fewest_wins else result.badge
    name = leaderboard.title if place == 1 else ""
    return (
        name,
        str(place),
        labels.result_text(leaderboard, result),
        str(second),
        labels.help_used(record),
        record.date,
    )


def _game_cells(game: Summary) -> tuple[str, ...]:
    result = labels.result_text(game.leaderboard, game.result) if game.result else ""
    state = ("won" if game.meta.has_won else "lost") if game.over else "open"
    return game.played[:10], labels.game_name(game.leaderboard, game.meta), result, state
