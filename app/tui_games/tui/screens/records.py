"""The High scores screen: the best results and every saved game, and what can be done to each.

A `kind` is the name of one of the two games, 2048 or the maze. Each row on screen is either a high
score (an `Entry`) or a saved game (a `Summary`).
"""

from typing import NamedTuple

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
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.text import KeyBar, Text
from tui_games.twenty48 import rules as twenty48

SCORES = "high scores"
GAMES = "saved games"


class Subject(NamedTuple):
    """What a tab lists: the `SCORES` or the `GAMES` of one kind of game."""

    kind: str
    shows: str


TABS = (
    Subject(twenty48.NAME, SCORES),
    Subject(twenty48.NAME, GAMES),
    Subject(maze.NAME, SCORES),
    Subject(maze.NAME, GAMES),
)


class StillTabs(Tabs, can_focus=False):
    """Tabs with no animation. They never take the focus, because the table switches them."""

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
    """The index in `TABS` of the tab that is open."""
    without_help = var(False, init=False)

    def __init__(self, *, saved_games: bool = False) -> None:
        """Start on the high scores of 2048 or, if `saved_games`, on its saved games."""
        super().__init__()
        if saved_games:
            self.set_reactive(RecordsScreen.tab, TABS.index(Subject(twenty48.NAME, GAMES)))
        # These two are by kind of game. A kind is read from the store when its tab first opens.
        self._games: dict[str, list[Summary]] = {}
        self._score_tables: dict[str, list[list[Entry]]] = {}
        tabs = []
        for index, subject in enumerate(TABS):
            tabs.append(Tab(f"{labels.title(subject.kind)} {subject.shows}", id=f"tab-{index}"))
        self._tabs = StillTabs(*tabs, active=f"tab-{self.tab}")
        self._table = ResultTable()
        self._boards: dict[str, Board] = {
            twenty48.NAME: Grid(preview=True),
            maze.NAME: MazeBoard(preview=True),
        }
        self._totals = Text(id="totals")
        self._totals_of: Leaderboard | None = None
        """The leaderboard whose totals are shown. Totals are slow to add up, so they are reused."""
        self._details = Container(
            *self._boards.values(), self._totals, id="details", classes="panel"
        )

    @property
    def _kind(self) -> str:
        return TABS[self.tab].kind

    def compose(self) -> ComposeResult:
        with Container(id="page"):
            yield self._tabs
            yield Container(self._table, self._details, id="records")
        yield KeyBar()

    # From the store to the table.

    def on_screen_resume(self) -> None:
        self._load_and_repair()

    @work(group="load", exclusive=True)
    async def _load_and_repair(self) -> None:
        """Read the open tab's scores and saved games, and mend the scores where they disagree."""
        kind = self._kind
        scores = self.app.store.scores[kind]
        if kind not in self._score_tables:
            # The scores are quick to read, so show them before reading all the saved games.
            self._score_tables[kind] = await in_thread(scores.tables)
            self._fill_table()
        games = await in_thread(self.app.store.games[kind].summaries)
        await in_thread(lambda: scores.repair(games))
        # Read the scores again, because the repair may have changed them.
        self._score_tables[kind] = await in_thread(scores.tables)
        self._games[kind] = games
        self._totals_of = None  # The totals must be added up again.
        self._fill_table()

    def watch_tab(self) -> None:
        """Show the newly opened tab, and read its games from the store if that is not yet done."""
        # Move the underline without the message that a click on a tab sends, which sets `tab`.
        with self._tabs.prevent(Tabs.TabActivated):
            self._tabs.active = f"tab-{self.tab}"
        self._table.cursor = 0
        self._fill_table()
        if self._kind not in self._games:
            self._load_and_repair()

    def watch_without_help(self) -> None:
        self._table.border_title = "Only games without help" if self.without_help else ""
        self._totals_of = None
        self._fill_table()

    def _fill_table(self) -> None:
        """Fill the table for the open tab, from what has been read so far."""
        kind, shows = TABS[self.tab]
        if shows == GAMES:
            listing = listings.list_games(self._shown_games())
        else:
            tables = self._score_tables.get(kind, [])
            listing = listings.list_best(kind, tables, without_help=self.without_help)
        self.workers.cancel_group(self, "details")  # Stop loading the old row's board and totals.
        games_are_loaded = kind in self._games
        if_empty = "There are no games here yet." if games_are_loaded else "Reading…"
        self.set_class(not listing.rows, "-empty")
        self._table.show(listing, if_empty)

    def _shown_games(self) -> list[Summary]:
        """Return the open tab's saved games.

        The "Without help" filter also hides unranked games, which do not count for high scores.
        """
        games = self._games.get(self._kind, [])
        if self.without_help:
            return [game for game in games if game.meta.unaided and not game.meta.unranked]
        return games

    @work(group="details", exclusive=True)
    async def on_result_table_highlighted(self) -> None:
        """Show the chosen row's board, and the totals of its table."""
        row = self._table.selected
        if row is None:
            return
        kind = self._kind
        leaderboard = _leaderboard_of(row)
        games_are_loaded = kind in self._games
        if games_are_loaded and leaderboard != self._totals_of:
            await self._show_totals(leaderboard)
        self._boards[kind].game = await in_thread(lambda: self._load_game(row))
        for board_kind, board in self._boards.items():
            board.display = board_kind == kind

    async def _show_totals(self, leaderboard: Leaderboard) -> None:
        games = self._shown_games()
        scores = self.app.store.scores[self._kind]
        totals = await in_thread(lambda: listings.totals(games, leaderboard, scores))
        self._totals.show(totals)
        self._totals_of = leaderboard
        self._details.border_title = Content(leaderboard.title)

    def _load_game(self, row: Row, *, latest: bool = False) -> AnyGame | None:
        """Load a row's game, or return None if it can no longer be loaded.

        For a high score, return the game as it stood when the score was set. With `latest`, return
        the game as it was last saved instead.
        """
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
        game = await self._chosen_game(latest=True)
        await self.app.play(game)

    @foreground
    async def action_watch(self) -> None:
        """Replay the chosen maze, or review the chosen game of 2048."""
        game = await self._chosen_game()
        if self._kind == maze.NAME:
            await self.app.open(Watch(game))
            return
        # Reviewing an unfinished game counts as help. The review needs the game's owner, the
        # object that saves the game, to record that help.
        owner = self.app.owners.open(game)
        assert isinstance(owner, Open2048)
        await self.app.review(game, owner)

    @foreground
    async def action_export(self) -> None:
        game = await self._chosen_game()
        file_name = await export_game(self.app, game)
        if file_name is not None:
            self.notify(f"Saved as {file_name}", markup=False)

    @foreground
    async def action_delete(self) -> None:
        """Delete the chosen game, if the player confirms it and it may be deleted."""
        row = self._table.selected
        if row is None:
            return
        store = self.app.store
        kind = self._kind
        name = _file_name(row)
        # This deletes nothing yet. It returns a refusal, or the question to ask.
        outcome = await self.app.run_job("Opening the game", lambda: delete_game(store, kind, name))
        if isinstance(outcome, Refused):
            self.say(outcome.reason)
        elif isinstance(outcome, Ask):
            question, explanation = outcome.question
            if await self.confirm(question, explanation):
                await self.app.run_job("Deleting", outcome.go_ahead)
                self._show_deleted(kind, name)

    def _show_deleted(self, kind: str, name: str) -> None:
        """Take a deleted game off the list at once, since reading the store again takes a while."""
        self._games[kind] = [game for game in self._games.get(kind, []) if game.name != name]
        self._fill_table()
        self._load_and_repair()
        self.say("The game was deleted.")

    async def _chosen_game(self, *, latest: bool = False) -> AnyGame:
        """Load the game under the cursor. Raise an `InputError` if there is no game to load.

        `latest` has the same meaning as in `_load_game`.
        """
        row = self._table.selected
        if row is None:
            raise InputError("There are no games here yet.")
        game = await self.app.run_job(
            "Opening the game", lambda: self._load_game(row, latest=latest)
        )
        if game is None:
            raise InputError("That game was deleted, or cannot be opened.")
        return game


def _file_name(row: Row) -> str:
    """Return the name under which a row's game is saved."""
    if isinstance(row, Entry):
        return row.game
    return row.name


def _leaderboard_of(row: Row) -> Leaderboard:
    if isinstance(row, Entry):
        return row.record.leaderboard
    return row.leaderboard
