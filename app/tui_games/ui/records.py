"""Records: the high-score tables and every saved game, with what can be done to each."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_downloads_path
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.style import Style

from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.core.text import printable
from tui_games.store.outside import write_new
from tui_games.store.saved import Summary
from tui_games.store.scores import Entry, leaders
from tui_games.ui import keys
from tui_games.ui.app import required
from tui_games.ui.background import in_background
from tui_games.ui.dialogs import Confirm, Picker
from tui_games.ui.keys import bind
from tui_games.ui.kind import GameKind
from tui_games.ui.page import Page
from tui_games.ui.sharing import shared_document, shared_text
from tui_games.ui.statistics import statistics
from tui_games.ui.tables import GAME_COLUMNS, RECORD_COLUMNS, game_row, record_row
from tui_games.ui.widgets.bars import QUIET, STRONG, Text, pressing
from tui_games.ui.widgets.choices import Choice, ChoiceList


class _Tab(NamedTuple):
    kind: GameKind[Any]
    all_games: bool

    @property
    def label(self) -> str:
        return f"{self.kind.title} {'games' if self.all_games else 'best'}"


class _Loaded(NamedTuple):
    games: list[Summary]
    tables: list[list[Entry]]


class RecordsScreen(Page):
    BINDINGS = [
        *keys.PAGING,
        *keys.up_down("cursor"),
        *keys.left_right("turn_tab", "Tab"),
        bind("tab", "turn_tab(1)"),
        keys.enter("resume", "Resume"),
        bind("v", "replay", "Replay"),
        bind("e", "export", "To file"),
        bind("x,delete", "delete", "Delete"),
        bind("f", "filter"),
        keys.MENU,
    ]

    tab = var(0, init=False)
    unaided_only = var(False, init=False)

    def __init__(self) -> None:
        super().__init__("Records")
        self._tabs = [
            _Tab(kind, all_games) for kind in self.app.kinds.values() for all_games in (False, True)
        ]
        self._loaded: dict[str, _Loaded] = {}
        self._list: ChoiceList[str] = ChoiceList(click_opens=False)
        self._tab_bar, self._columns = Text(id="tabs"), Text(id="columns")
        self._statistics = Text(id="statistics")

    @property
    def _kind(self) -> GameKind[Any]:
        return self._tabs[self.tab].kind

    def compose_body(self) -> ComposeResult:
        yield self._tab_bar
        with Horizontal(id="records"):
            yield Vertical(self._columns, self._list)
            yield self._statistics

    def on_mount(self) -> None:
        self._show()
        self._load()

    def watch_tab(self) -> None:
        self._show(cursor=0)

    def watch_unaided_only(self) -> None:
        self._show(cursor=0)

    def on_resize(self) -> None:
        self.fit()  # The base class does this too, but after this handler.
        self._show()

    def action_cursor(self, step: int) -> None:
        self._list.cursor += step

    def action_turn_tab(self, step: int) -> None:
        self.tab = (self.tab + step) % len(self._tabs)

    def action_filter(self) -> None:
        self.unaided_only = not self.unaided_only

    async def action_resume(self) -> None:
        if name := self._list.selected:
            await self.app.play(partial(self._game, name))

    async def action_replay(self) -> None:
        if name := self._list.selected:
            await self.app.prepare("Opening the game", partial(self._game, name), self.app.replay)

    async def action_export(self) -> None:
        if name := self._list.selected:
            choices = [Choice(path, printable(str(path))) for path in export_folders()]
            export = partial(self._export, name)
            await self.app.push_screen(Picker("Save to which folder?", choices, export))

    async def action_delete(self) -> None:
        if name := self._list.selected:
            warning = "It cannot be brought back. Any high score that it set stays in the table."
            delete = partial(self._delete, name)
            await self.app.push_screen(Confirm("Delete this game?", warning, delete))

    def _game(self, name: str) -> Game[Any]:
        return required(self.app.store.games[self._kind.name].load(name))

    async def _export(self, name: str, folder: Path) -> None:
        def write() -> Path:
            game = self._game(name)
            path = folder / f"{game.kind}-{game.rules.seed}.json"
            try:
                return write_new(path, shared_text(shared_document(self._kind, game, None)))
            except OSError as error:
                raise InputError(printable(f"Cannot write {path}: {error.strerror}.")) from None

        async def report(path: Path) -> None:
            self.status.text = f"Saved as {path.name}"

        await self.app.prepare("Saving", write, report)

    async def _delete(self, name: str) -> None:
        self.app.store.delete(self._kind.name, name)
        games = self._loaded[self._kind.name].games
        games[:] = [game for game in games if game.name != name]
        self._show()
        self.status.text = "Deleted."

    @work
    async def _load(self) -> None:
        """The tables are a few small files, so they are shown before the games are read."""
        for kind in self.app.kinds:
            tables = self.app.store.scores[kind].tables
            self._loaded[kind] = _Loaded([], await in_background(partial(tables, [])))
            self._show(loading=True)
            games = await in_background(self.app.store.games[kind].summaries)
            self._loaded[kind] = _Loaded(games, await in_background(partial(tables, games)))
            self._show()

    def _show(self, cursor: int | None = None, *, loading: bool = False) -> None:
        kind, all_games = self._tabs[self.tab]
        loading = loading or kind.name not in self._loaded
        games, tables = self._loaded.get(kind.name, _Loaded([], []))
        if self.unaided_only:
            games = [game for game in games if game.unaided]
            tables = [[entry for entry in table if entry.record.unaided] for table in tables]
        if all_games:
            choices = [Choice(game.name, game_row(kind, game)) for game in games]
        else:
            choices = [choice for table in tables for choice in _table_choices(kind, table)]
        starred = all_games and not all(game.ranked for game in games)
        self.status.text = "* sets no record" if starred else ""
        self._list.empty_text = "  Reading…" if loading else "  Nothing here yet."
        self._list.set_choices(choices, cursor)
        self._columns.text = "  " + (GAME_COLUMNS if all_games else RECORD_COLUMNS)
        self._statistics.show("" if loading else statistics(kind, games))
        self._tab_bar.show(self._tab_labels())

    def _tab_labels(self) -> Content:
        labels = []
        for number, tab in enumerate(self._tabs):
            if number == self.tab:
                labels.append(Content.styled(f" {tab.label} ", f"{STRONG} reverse"))
            elif not self.has_class("-compact"):
                turn = Style.from_meta({"@click": f"screen.turn_tab({number - self.tab})"})
                labels.append(Content.styled(f" {tab.label} ", QUIET).stylize(turn))
        tick = "x" if self.unaided_only else " "
        unaided = Content.assemble(("f", STRONG), f" [{tick}] without help")
        return Content(" ").join([*labels, Content("   "), pressing("f", unaided)])


def export_folders() -> list[Path]:
    folders = []
    for place in (Path(), user_downloads_path(), Path.home()):
        with suppress(OSError):  # Even the working folder may have been deleted.
            folders.append(place.resolve(strict=True))
    return list(dict.fromkeys(folders))


def _table_choices(kind: GameKind[Any], table: Sequence[Entry]) -> list[Choice[str]]:
    return [
        Choice(
            game, record_row(kind, place, record), heading=None if place > 1 else record.table.title
        )
        for place, (game, record) in enumerate(leaders(table)[: kind.places], 1)
    ]
