"""The screen for choosing a level: a list in chapters, beside a preview of the chosen level.

A pack is a named set of levels, such as the campaign. A `Row` is one line of the list.
"""

from dataclasses import replace
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.maze.campaign import CAMPAIGN_PACK
from tui_games.maze.rules import MazeRules
from tui_games.play.deleting import Deletion
from tui_games.play.level_list import Chapter, Row, last_played, list_chapters
from tui_games.play.opening import Edit
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.level_list import FIRST_LEVEL, LevelList, count_stars
from tui_games.tui.maze.plan_scene import PlanScene
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar

TITLE = "Maze · Levels"
EDIT = keys.rebind(keys.EXPORT, "edit", "Edit", "Edit it, or a copy of it")
DELETE = replace(keys.DELETE, tooltip="Delete one of your own levels or packs")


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
        self._last_played: tuple[str, ...] | None = None
        """The key of the level that had been played last, when the list was read."""
        self._is_deleting = False
        """True during a deletion, so that closing each of its dialogs does not reread the list."""
        self._title_bar = TitleBar(TITLE)
        self._list = LevelList()
        self._board = MazeBoard(preview=True)
        self._about = Text(id="about")
        self._panel = Vertical(self._board, self._about, id="preview", classes="panel")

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
        """Read the levels again, and list them.

        The cursor stays on its level, unless a different level has been played since the last
        reading. Then the cursor goes to that level. The first list is a quick one, without the
        stars of the player's own packs, which are read afterwards.
        """
        store = self.app.store
        quick_list = partial(list_chapters, store, quick=True)
        chapters = await self.app.run_job("Reading the levels", quick_list)
        if not self.is_attached:  # Going to the menu uncovers this screen, and then closes it.
            return
        last_played_key = last_played(store)
        if last_played_key == self._last_played:
            self._list.show(chapters)
        else:
            self._last_played = last_played_key
            self._list.show(chapters, go_to=last_played_key)
        has_own_packs = any(chapter.pack not in (None, CAMPAIGN_PACK) for chapter in chapters)
        if has_own_packs:
            self._read_packs()

    @work(group="packs", exclusive=True)
    async def _read_packs(self) -> None:
        """List the levels again in the background, this time with the stars of every pack."""
        chapters = await in_thread(partial(list_chapters, self.app.store))
        self._list.show(chapters)

    def on_screen_suspend(self) -> None:
        """Stop reading packs and previews once another screen is on top."""
        self.workers.cancel_node(self)

    @on(OptionList.OptionHighlighted)
    def highlight(self, event: OptionList.OptionHighlighted) -> None:
        """Make the title, the preview and the footer follow the cursor."""
        if event.option_index == FIRST_LEVEL:
            self._list.scroll_home(animate=False)  # The cursor cannot reach the heading above.
        self._show_title(self._list.chapter)
        row = self._list.row
        if row:
            self._show_preview(row)
        self.can_delete = row is not None and row.deletions is not None

    def _show_title(self, chapter: Chapter) -> None:
        """Show the name of the chapter's pack in the title bar, with the stars earned in that pack.

        If the chapter belongs to no pack, count the chapter's own stars.
        """
        title = TITLE
        if pack := chapter.pack:
            title += f" · {pack.name}"
            if pack.author:
                title += f", by {pack.author}"
            count = count_stars(self._list.rows_in(pack))
        else:
            count = count_stars(chapter.rows)
        score = ""
        if count.most:
            score = f"{count.earned} of {count.most} stars"
        if count.helped:
            score += f", {count.helped} with help"
        self._title_bar.show(title, score)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer to delete only the player's own levels."""
        if action == "delete":
            return self.can_delete
        return True

    def action_chapter(self, by: int) -> None:
        self._list.jump_chapters(by)

    @on(OptionList.OptionSelected)
    @foreground
    async def play(self) -> None:
        """Start a game of the level that the cursor is on."""
        if row := self._list.row:
            game = await self.app.run_job("Opening the level", row.deal)
            await self.app.play(game)

    @foreground
    async def action_edit(self) -> None:
        """Open the level that the cursor is on in the editor."""
        if row := self._list.row:
            level = await self.app.run_job("Opening the level", row.edit)
            await self.app.open(Edit(level))

    @foreground
    async def action_delete(self) -> None:
        """Delete the level that the cursor is on, or its pack, once the player has agreed."""
        row = self._list.row
        if row is None or row.deletions is None:
            return
        self._is_deleting = True
        try:
            deletions = await self.app.run_job("Reading the level", row.deletions)
            deletion = await self._choose_deletion(deletions)
            if deletion and await self.confirm(*deletion.question):
                await in_thread(deletion.carry_out)
        except InputError as error:  # Carry on to reread the list, which may be out of date.
            self.notify(str(error), severity="error", markup=False)
        finally:
            self._is_deleting = False
        await self._read_levels()

    async def _choose_deletion(self, deletions: list[Deletion]) -> Deletion | None:
        """Ask what to delete, if there is a choice. Return None if the player cancels."""
        if len(deletions) == 1:
            return deletions[0]
        choices = [(deletion.name, deletion) for deletion in deletions]
        return await self.app.push_screen_wait(PickerDialog("Delete which?", choices))

    @work(exclusive=True)
    async def _show_preview(self, row: Row) -> None:
        """Show a level's whole map, or only its opening position if the map is still a secret.

        `row.secret` is true for a level with fog that the player has not won yet.
        """
        level = await in_thread(row.sample)
        self._about.show(row.about)
        if level is None:
            self._panel.border_title = Content(row.title)
            self._panel.border_subtitle = ""
            self._board.game = None
            self._board.plan = None
            return
        # A row without stars stands for many mazes, and this one is only a sample.
        self._panel.border_title = Content(level.title if row.stars else row.title)
        self._panel.border_subtitle = f"{level.rows}×{level.columns}"
        # The board shows its game if it has one, and otherwise its plan of the whole map.
        self._board.game = Game.begin(MazeRules(level, seed=0)) if row.secret else None
        self._board.plan = PlanScene(level.grid)
