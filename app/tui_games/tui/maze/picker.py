"""The choice of a level, by chapters, beside a picture of it."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.visual import VisualType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.maze.campaign import CAMPAIGN_PACK
from tui_games.maze.rules import MAX_STARS, MazeRules
from tui_games.play.deleting import Deletion
from tui_games.play.level_list import Chapter, Row, last_played, list_chapters
from tui_games.play.opening import Edit
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.scene import PlanScene
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.controls import CURSOR_KEYS, Choices
from tui_games.tui.widgets.text import QUIET, STRONG, KeyBar, Text, TitleBar, spread, stars

WIDTH = 28
TITLE = "Maze · Levels"
EDIT = keys.rebind(keys.EXPORT, "edit", "Edit", "Edit it, or a copy of it")
DELETE = replace(keys.DELETE, tooltip="Delete one of your own levels or packs")


class LevelList(Choices):
    BINDINGS = [
        *CURSOR_KEYS,
        *keys.sideways("screen.chapter", "Chapter"),
        Binding("enter", "select", "Play"),
    ]

    _highlighted_option: Option | None = None
    _coloured_prompt: VisualType = ""

    def watch_highlighted(self, highlighted: int | None) -> None:
        """Take the colours out of the highlighted line, since gold stars would be lost on it."""
        if self._highlighted_option in self.options:
            index = self.options.index(self._highlighted_option)
            self.replace_option_prompt_at_index(index, self._coloured_prompt)
        self._highlighted_option = self.highlighted_option
        if highlighted is not None:
            self._coloured_prompt = self.options[highlighted].prompt
            self.replace_option_prompt_at_index(highlighted, Content(str(self._coloured_prompt)))
        super().watch_highlighted(highlighted)


class LevelPicker(Page):
    CSS_PATH = "levels.tcss"
    AUTO_FOCUS = "LevelList"
    HELP_TITLE = "Levels"
    HELP = (
        "You can play the levels in any order. The whole map of a level with fog is shown once you"
        " have won it. ★ is a star won without help, and ✦ is one won with an undo or a hint."
        "\n\nPaste a level here, or drop its file, to play it. You can then keep it."
    )
    BINDINGS = [EDIT, DELETE, keys.HELP, keys.BACK]
    PALETTE_COMMANDS = (("Next chapter", "chapter(1)"), ("Previous chapter", "chapter(-1)"))

    can_delete = var(False, init=False, bindings=True)
    """True while the cursor is on one of the player's own levels."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[tuple[Chapter, Row | None]] = []
        """What each line of the list is. A heading has no row."""
        self._last_played: tuple[str, ...] | None = None
        self._is_deleting = False
        """True while a deletion's dialogs come and go. The list is read once, at its end."""
        self._title_bar = TitleBar(TITLE)
        self._list = LevelList()
        self._board = MazeBoard(preview=True)
        self._about = Text(id="about")
        self._panel = Vertical(self._board, self._about, id="preview", classes="panel")

    @property
    def _row(self) -> Row | None:
        return self._lines[self._list.highlighted or 0][1] if self._lines else None

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Horizontal(id="levels"):
            yield self._list
            yield self._panel
        yield KeyBar()

    @foreground
    async def on_screen_resume(self) -> None:
        if not self._is_deleting:
            await self._read_levels()

    async def _read_levels(self) -> None:
        """Read the levels afresh. The cursor keeps its level, unless another has been played."""
        store = self.app.store
        quick_list = partial(list_chapters, store, quick=True)
        chapters = await self.app.run_job("Reading the levels", quick_list)
        before = self._last_played
        self._last_played = last_played(store)
        self._show(chapters, () if before == self._last_played else self._last_played)
        if any(chapter.pack not in (None, CAMPAIGN_PACK) for chapter in chapters):
            self._read_packs()

    @work(group="packs", exclusive=True)
    async def _read_packs(self) -> None:
        self._show(await in_thread(partial(list_chapters, self.app.store)))

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)

    def _show(self, chapters: list[Chapter], go_to: tuple[str, ...] = ()) -> None:
        """List the chapters. The cursor goes to `go_to`, or its old row, or the nearest to that."""
        old_key = self._row.key if self._row else ()
        old_place = self._list.highlighted or 0
        self._lines = []
        for chapter in chapters:
            self._lines += [(chapter, row) for row in (None, *chapter.rows)]
        places = {row.key: place for place, (_, row) in enumerate(self._lines) if row}
        nearest = min(places.values(), key=lambda place: abs(place - old_place))
        place = places.get(go_to, places.get(old_key, nearest))
        self._list.set_options(_option(*line) for line in self._lines)
        self._list.highlighted = place
        top = place - self.size.height // 2
        self._list.call_after_refresh(self._list.scroll_to, y=top, animate=False)

    @on(OptionList.OptionHighlighted)
    def highlight(self, event: OptionList.OptionHighlighted) -> None:
        chapter, row = self._lines[self._list.highlighted or 0]
        if event.option_index == 1:  # Or the first chapter's heading could not be scrolled to.
            self._list.scroll_home(animate=False)
        title = TITLE
        rows = chapter.rows
        if pack := chapter.pack:
            title += f" · {pack.name}"
            if pack.author:
                title += f", by {pack.author}"
            rows = [each for other, each in self._lines if each and other.pack is pack]
        earned, helped, most = _count_stars(rows)
        with_help = f", {helped} with help" if helped else ""
        self._title_bar.show(title, f"{earned} of {most} stars{with_help}" if most else "")
        if row:
            self._preview(row)
        self.can_delete = row is not None and row.deletions is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "delete" or self.can_delete

    def action_chapter(self, by: int) -> None:
        firsts = [place + 1 for place, (_, row) in enumerate(self._lines) if row is None]
        if firsts:
            present = bisect(firsts, self._list.highlighted or 1) - 1
            self._list.highlighted = first = firsts[(present + by) % len(firsts)]
            self._list.scroll_to(y=first - 1, animate=False)

    @on(OptionList.OptionSelected)
    @foreground
    async def play(self) -> None:
        if row := self._row:
            await self.app.play(await self.app.run_job("Opening the level", row.deal))

    @foreground
    async def action_edit(self) -> None:
        if row := self._row:
            await self.app.open(Edit(await self.app.run_job("Opening the level", row.edit)))

    @foreground
    async def action_delete(self) -> None:
        row = self._row
        if row is None or row.deletions is None:
            return
        self._is_deleting = True
        try:
            deletions = await self.app.run_job("Reading the level", row.deletions)
            deletion = await self._choose(deletions)
            if deletion and await self.confirm(*deletion.question):
                await in_thread(deletion.carry_out)
        except InputError as error:  # The list is read again, since it may be out of date.
            self.notify(str(error), severity="error", markup=False)
        finally:
            self._is_deleting = False
        await self._read_levels()

    async def _choose(self, deletions: list[Deletion]) -> Deletion | None:
        if len(deletions) == 1:
            return deletions[0]
        choices = [(each.name, each) for each in deletions]
        return await self.app.push_screen_wait(PickerDialog("Delete which?", choices))

    @work(exclusive=True)
    async def _preview(self, row: Row) -> None:
        level = await in_thread(row.sample)
        title = level.title if level and row.stars else row.title
        self._panel.border_title = Content(title)
        self._panel.border_subtitle = f"{level.rows}×{level.columns}" if level else ""
        self._about.show(row.about)
        self._board.game = Game.begin(MazeRules(level, 0)) if level and row.secret else None
        self._board.plan = PlanScene(level.grid) if level else None


def _option(chapter: Chapter, row: Row | None) -> Option:
    if row is None:
        earned, _, most = _count_stars(chapter.rows)
        count = Content.styled(f"★ {earned}/{most}" if most else "", QUIET)
        return Option(spread(Content.styled(chapter.title, STRONG), count, WIDTH), disabled=True)
    drawn = Content.styled(f"{row.won:,} won" if row.won else "", QUIET)
    if row.stars:
        drawn = stars(row.stars.best, helped=True, alone=row.stars.unaided)
    return Option(spread(Content(f"{row.badge:>3} {row.title}"), drawn, WIDTH))


def _count_stars(rows: Iterable[Row]) -> tuple[int, int, int]:
    """Return the stars earned on these rows, how many needed help, and the most possible."""
    won = [row.stars for row in rows if row.stars]
    return sum(each.best for each in won), sum(each.helped for each in won), MAX_STARS * len(won)
