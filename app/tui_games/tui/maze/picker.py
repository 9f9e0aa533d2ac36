"""The choice of a level: the campaign by chapters, the player's own, and generated ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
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
from tui_games.store.starting import named_maze, new_maze
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.scene import PlanScene
from tui_games.tui.widgets.lists import Choices
from tui_games.tui.widgets.text import STRONG, Text, TitleBar, footer, spread, stars

WIDTH = 28
MIXED_SIZES = ((9, 13), (13, 19), (19, 25), (41, 61))
CLASSIC_SIZES = ((7, 7), (13, 19), (19, 25), (41, 61), (101, 151))
EDIT = keys.doing(keys.EXPORT, "edit", "Edit", "Edit it, or a copy of it")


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
    origin = last and last.rules.origin.partition(" --map-seed")[0]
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
            deal = partial(lambda name: new_maze(store, setup.bundled_rules(name)), name)
            label, spoils = f"{numbers[name]:>3} {level.title}", not (earned or level.known)
            rows.append(
                Row(label, name, deal, partial(bundled_level, name), level.tip, earned, spoils)
            )
    return rows


def _own(store: Store) -> list[Row]:
    rows = []
    for name, path, level, error in own_levels(store.levels):
        row = Row(f"    {name}", path.name, partial(named_maze, store, str(path)), path=str(path))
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
            f"--random {rows}x{columns}{' --mixed' * mixed}",
            lambda: new_maze(store, rules(fresh_seed())),
            lambda: rules(0).level,
            f"A new maze every time, with {pieces}. This one is only an example.",
        )

    sizes = [*((*size, True) for size in MIXED_SIZES), *((*size, False) for size in CLASSIC_SIZES)]
    return [Row("Endless mazes"), *(row(*each) for each in sizes)]


class LevelPicker(Screen[None]):
    app: BaseApp

    HELP_TITLE = "Levels"
    HELP = (
        "Every level is open from the start. A map that is played in the fog is shown whole only"
        " once you have won it. Levels that you save in the editor are listed under My levels."
    )
    BINDINGS = [*keys.CURSOR, keys.enter("play", "Play"), EDIT, keys.HELP, keys.MENU]

    def __init__(self, rows: list[Row], place: int) -> None:
        super().__init__()
        self._rows = rows
        self._list = Choices(map(_option, rows), place)
        self._board, self._about = MazeBoard(preview=True), Text(id="about")
        self._panel = Vertical(self._board, self._about, id="preview", classes="panel")

    @property
    def _row(self) -> Row:
        return self._rows[self._list.highlighted or 0]

    def compose(self) -> ComposeResult:
        earned = sum(
            row.stars or 0 for row in self._rows if row.origin in CAMPAIGN and not row.path
        )
        total = Content.assemble(
            ("★ ", "$text-warning"), f"{earned} of {MAX_STARS * len(CAMPAIGN)}"
        )
        yield TitleBar("Maze · Levels", total)
        with Horizontal(id="levels"):
            yield self._list
            yield self._panel
        yield footer()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == 1:  # Or the first chapter's heading could not be scrolled to.
            self._list.scroll_home(animate=False)
        self._preview(self._row)

    async def action_play(self) -> None:
        if deal := self._row.deal:
            await self.app.play(deal)

    async def action_edit(self) -> None:
        row = self._row

        def open_level() -> OpenLevel:
            level = None if row.path else row.sample()
            return (
                new_level(Draft.of(level)) if level else self.app.store.drafts.open(Path(row.path))
            )

        await self.app.prepare("Opening the level", open_level, self.app.edit)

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
