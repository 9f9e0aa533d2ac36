"""The choice of a level: the campaign by chapters, the player's own, and generated ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.core.chance import fresh_seed
from tui_games.core.game import Game
from tui_games.core.rules import Leaderboard
from tui_games.maze import MazeGame, setup
from tui_games.maze.level import Level
from tui_games.maze.levels.campaign import CAMPAIGN, CHAPTERS, bundled_level
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.own import own_levels
from tui_games.maze.rules import NAME, MazeRules, leaderboard_for
from tui_games.maze.stars import MAX_STARS
from tui_games.store.drafts import OpenLevel, new_level
from tui_games.store.starting import bundled_level_run, new_maze, own_level_run
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.scene import PlanScene
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.controls import CURSOR_KEYS, Choices
from tui_games.tui.widgets.text import STRONG, Text, TitleBar, footer, spread, stars

WIDTH = 28
MIXED_SIZES = ((9, 13), (13, 19), (19, 25), (41, 61))
CLASSIC_SIZES = ((7, 7), (13, 19), (19, 25), (41, 61), (101, 151))
EDIT = keys.rebind(keys.EXPORT, "edit", "Edit", "Edit it, or a copy of it")


class Row(NamedTuple):
    """A level or, with no `deal`, a heading."""

    label: str
    origin: str = ""
    deal: Callable[[], MazeGame] | None = None
    sample: Callable[[], Level | None] = lambda: None
    about: str = ""
    stars: int | None = None
    spoils: bool = False
    """True if the whole map would give the level away."""
    path: str = ""


def list_levels(store: Store) -> tuple[list[Row], int]:
    """Return the rows, and the place of the level last played."""
    rows = [*_campaign(store), *_own(store), *_generated(store)]
    last = store.resume(NAME)
    origin = last and last.rules.origin.name
    playable = [place for place, row in enumerate(rows) if row.deal]
    return rows, next((place for place in playable if rows[place].origin == origin), playable[0])


def _stars(store: Store, leaderboard: Callable[[bool], Leaderboard]) -> int:
    tables = (store.scores[NAME].table(leaderboard(fog).key) for fog in (True, False))
    return max((entry.record.result.badge for table in tables for entry in table), default=0)


def _campaign(store: Store) -> list[Row]:
    rows, numbers = [], {name: number for number, name in enumerate(CAMPAIGN, 1)}
    for chapter in CHAPTERS:
        rows.append(Row(chapter.title))
        for name in chapter.levels:
            level = bundled_level(name)
            earned = _stars(store, partial(leaderboard_for, level))
            deal = partial(bundled_level_run, store, name)
            label, spoils = f"{numbers[name]:>3} {level.title}", not (earned or level.known)
            rows.append(
                Row(label, name, deal, partial(bundled_level, name), level.tip, earned, spoils)
            )
    return rows


def _own(store: Store) -> list[Row]:
    rows = []
    for name, path, level, error in own_levels(store.levels):
        row = Row(f"    {name}", path.name, partial(own_level_run, store, path), path=str(path))
        if level:
            earned = _stars(store, partial(leaderboard_for, level))
            rows.append(
                row._replace(
                    sample=partial(lambda level: level, level), about=level.tip, stars=earned
                )
            )
        else:
            rows.append(row._replace(label=f"  ! {name}", about=f"It cannot be played: {error}"))
    return [Row("My levels"), *rows] if rows else []


def _generated(store: Store) -> list[Row]:
    def row(rows: int, columns: int, mixed: bool) -> Row:
        def rules(seed: int) -> MazeRules:
            return setup.random_rules(rows, columns, seed, mixed=mixed)

        pieces = "patrollers, hunters, keys and doors" if mixed else "wandering snakes"
        return Row(
            f"    {'Mixed' if mixed else 'Classic'} {rows}×{columns}",
            f"{rows}x{columns}",
            lambda: new_maze(store, rules(fresh_seed())),
            lambda: rules(0).level,
            f"A new maze every time, with {pieces}. This one is only an example.",
        )

    sizes = [*((*size, True) for size in MIXED_SIZES), *((*size, False) for size in CLASSIC_SIZES)]
    return [Row("Endless mazes"), *(row(*each) for each in sizes)]


class LevelList(Choices):
    BINDINGS = [*CURSOR_KEYS, Binding("enter", "select", "Play")]


class LevelPicker(Page):
    AUTO_FOCUS = "LevelList"
    HELP_TITLE = "Levels"
    HELP = (
        "Every level is open from the start. A map that is played in the fog is shown whole only"
        " once you have won it. Levels that you save in the editor are listed under My levels."
    )
    BINDINGS = [EDIT, keys.HELP, keys.BACK]

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._last_played: int | None = None
        self._list, self._title_bar = LevelList(), TitleBar("Maze · Levels")
        self._board, self._about = MazeBoard(preview=True), Text(id="about")
        self._panel = Vertical(self._board, self._about, id="preview", classes="panel")

    @property
    def _row(self) -> Row:
        return self._rows[self._list.highlighted or 0]

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Horizontal(id="levels"):
            yield self._list
            yield self._panel
        yield footer()

    @foreground
    async def on_screen_resume(self) -> None:
        """Read the levels afresh. The cursor keeps its place, unless another has been played."""
        rows, last_played = await in_thread(partial(list_levels, self.app.store))
        place = self._list.highlighted if last_played == self._last_played else last_played
        if not self.is_attached:
            return
        self._rows, self._last_played = rows, last_played
        self._list.set_options(map(_option, rows))
        self._list.highlighted = place
        self._list.call_after_refresh(self._list.scroll_to_highlight)
        earned = sum(row.stars or 0 for row in rows if row.origin in CAMPAIGN and not row.path)
        total = f"{earned} of {MAX_STARS * len(CAMPAIGN)}"
        self._title_bar.show("Maze · Levels", Content.assemble(("★ ", "$text-warning"), total))

    def on_paste(self, event: events.Paste) -> None:
        self.app.open_pasted(event.text)

    @on(OptionList.OptionHighlighted)
    def highlight(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == 1:  # Or the first chapter's heading could not be scrolled to.
            self._list.scroll_home(animate=False)
        self._preview(self._row)

    @on(OptionList.OptionSelected)
    @foreground
    async def play(self) -> None:
        if deal := self._row.deal:
            await self.app.play(await self.app.run_job("Opening the level", deal))

    @foreground
    async def action_edit(self) -> None:
        row = self._row

        def open_level() -> OpenLevel:
            level = None if row.path else row.sample()
            return (
                new_level(Draft.of(level)) if level else self.app.store.drafts.open(Path(row.path))
            )

        await self.app.edit(await self.app.run_job("Opening the level", open_level))

    @work(exclusive=True)
    async def _preview(self, row: Row) -> None:
        level = await in_thread(row.sample)
        self._panel.border_title = Content(
            level.title if level and row.stars is not None else row.label.strip()
        )
        self._panel.border_subtitle = f"{level.rows}×{level.columns}" if level else ""
        self._about.show(row.about)
        self._board.game = Game.begin(MazeRules(level, 0)) if level and row.spoils else None
        self._board.plan = PlanScene(level.grid) if level else None


def _option(row: Row) -> Option:
    if row.deal is None:
        return Option(Content.styled(row.label, STRONG), disabled=True)
    earned = Content() if row.stars is None else stars(row.stars)
    return Option(spread(Content(row.label), earned, WIDTH))
