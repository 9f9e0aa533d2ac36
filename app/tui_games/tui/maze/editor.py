"""The level editor.

The screen's `owner` holds the drawing and makes every change to it. After a change, the screen
redraws the map and searches for the shortest way to win. The `verdict` is what that search found.

The board usually shows the "plan", which is the drawing itself. While the player steps through the
shortest way, the board shows that game instead.
"""

import asyncio
from functools import partial
from typing import Any

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from tui_games.core.errors import InputError
from tui_games.core.moves import BY_LETTER
from tui_games.maze.formats.code import MAX_COMMAND_CODE, encode
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import FLOOR, MAX_SIDE
from tui_games.maze.rules import MazeGame
from tui_games.play.level_list import Opener, starting_points
from tui_games.play.open_draft import DISCARD, OpenDraft
from tui_games.store.drafts import OpenLevel
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze import editor_keys
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.editor_dialogs import DetailsDialog, fog_of
from tui_games.tui.maze.editor_saving import Saver
from tui_games.tui.maze.piece_palette import PiecePalette
from tui_games.tui.maze.plan_scene import NO_SIGNS, PlanScene
from tui_games.tui.maze.run_scene import Marks
from tui_games.tui.maze.scene import Place
from tui_games.tui.maze.workshop import (
    Verdict,
    appraised,
    arrows_of,
    line_between,
    playable,
    trial_run,
    verdict_on,
)
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.sharing import copy
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar

PAUSE_SECONDS = 0.15
"""How long the drawing must rest before the search starts, so that keys stay quick."""
RIGHT_BUTTON = 3
SEARCHING = Verdict(Content("Searching…"))
IN_A_LINE = "The arrows now draw a line. Press l again to end it."


class EditorScreen(Page):
    CSS_PATH = "levels.tcss"
    HELP_TITLE = "The editor"
    HELP = (
        "Move with the arrows, and type a piece's key to place it. You can also click a piece and"
        " draw with the mouse, whose right button erases. Your drawing is kept even if you quit."
        " If your terminal does not send one of these keys, look for its action in Ctrl+P."
    )
    BINDINGS = [*editor_keys.BINDINGS]
    PALETTE_COMMANDS = editor_keys.PALETTE_COMMANDS

    level: var[OpenLevel] = var[Any](None, init=False)
    """The level that is on screen: its drawing, its name, and whether it has unsaved changes."""
    cursor: var[Place] = var((0, 0), init=False)
    verdict: var[Verdict] = var(SEARCHING, init=False)
    win_step: var[int | None] = var(None, init=False)
    """How the shortest way is shown.

    None hides it, 0 draws it all on the plan in arrows, and any other number shows the position
    after that many of its moves.
    """
    in_a_line = var(False, init=False)
    """True while the arrow keys draw a line. It is for terminals that cannot send Shift+arrow."""

    def __init__(self, level: OpenLevel) -> None:
        super().__init__()
        self.owner = OpenDraft(self.app.store, level)
        self.set_reactive(EditorScreen.level, level)
        self._saver = Saver(self, self.owner, on_saved=self.follow_owner, open_level=self._open)
        self._signs = NO_SIGNS
        """What is written on the plan: the win's arrows, and the verdict's question marks."""
        self._title_bar = TitleBar()
        self._board = MazeBoard()
        self._pieces = PiecePalette()
        self._status = Text(id="status")

    @property
    def draft(self) -> Draft:
        return self.owner.draft

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Horizontal(self._board, self._pieces, id="workshop")
        yield self._status
        yield KeyBar()

    # From the owner to the screen.

    def on_mount(self) -> None:
        self.watch(self._board, "zoom", self._follow_zoom, init=False)
        self._show_title()
        self._show_plan()
        self._search_after_a_pause()

    def _follow_zoom(self, zoom: int) -> None:
        """Draw the pieces beside the map at the size that the map draws them."""
        self._pieces.zoom = zoom

    def follow_owner(self) -> None:
        """Show the level as its owner now has it."""
        self.level = self.owner.level

    def watch_level(self, old: OpenLevel, new: OpenLevel) -> None:
        """Update the title and, if the drawing has changed, show it and search it again."""
        self._show_title()
        if new.draft != old.draft:
            self.cursor = self.validate_cursor(self.cursor)  # The map may have shrunk.
            # The old win and marks are out of date. Keep only the text, until the next search.
            self.verdict = Verdict(self.verdict.text)
            self._back_to_the_plan()
            self._show_plan()
            self._search_after_a_pause()

    def validate_cursor(self, place: Place) -> Place:
        """Keep the cursor on the map. Textual calls this whenever the cursor is set."""
        row, column = place
        grid = self.draft.grid
        last_row = len(grid) - 1
        last_column = len(grid[0]) - 1
        return clamp(row, 0, last_row), clamp(column, 0, last_column)

    def watch_cursor(self) -> None:
        self._show_plan()

    def watch_verdict(self) -> None:
        self._show_verdict()

    def watch_win_step(self) -> None:
        self._show_verdict()

    def watch_in_a_line(self) -> None:
        self._show_verdict()

    def _show_title(self) -> None:
        facts = [self.level.size, fog_of(self.draft).fact]
        if self.level.changed:
            facts.append("not saved")
        name = self.level.name if self.level.name else "New level"
        self._title_bar.show(f"Editor · {name}", " · ".join(facts))

    def _show_plan(self) -> None:
        self._board.plan = PlanScene(self.draft.grid, self.cursor, self._signs)

    def _show_verdict(self) -> None:
        """Show what the search found, on the board and in the status line.

        The board shows the plan whenever its `game` is None. This also sets `_signs`, which
        `_show_plan` writes on the plan: the verdict's question marks, and any arrows.
        """
        win = self.verdict.win
        step = self.win_step
        text = self.verdict.text
        self._signs = self.verdict.marked
        if win is None or step is None:  # There is no way to show, or it is hidden.
            self._board.game = None
        elif step == 0:  # The whole way is drawn on the plan, in arrows.
            self._board.game = None
            self._signs = {**arrows_of(win), **self.verdict.marked}
            text += " Press ] to step."
        else:
            self._show_win_at(win, step)
            progress = f"Move {step:,} of {len(win.moves):,}."
            text = Content(f"{progress} Press [ or ] to step, or w to hide the way.")
        # While a line is being drawn, the status line says how to end it instead.
        self._status.show(IN_A_LINE if self.in_a_line else text)
        self._show_plan()

    def _show_win_at(self, win: MazeGame, step: int) -> None:
        """Show the position after `step` moves of the win, with an arrow for the next."""
        if step < len(win.moves):
            next_move = BY_LETTER[win.moves[step]]
            self._board.marks = Marks(step=next_move)
        else:
            self._board.marks = Marks()
        self._board.game = win.at(step)

    def _back_to_the_plan(self) -> None:
        """If the player is stepping through the shortest way, show the plan with arrows again."""
        if self.win_step:  # It is neither None nor 0.
            self.win_step = 0

    @work(exclusive=True)
    async def _search_after_a_pause(self) -> None:
        """Find the shortest way first, and then the difficulty and any pieces that do nothing.

        The worker is exclusive, so the next change to the drawing cancels it.
        """
        await asyncio.sleep(PAUSE_SECONDS)
        self.verdict = SEARCHING
        self.verdict = await in_thread(partial(verdict_on, self.draft))
        self.verdict = await in_thread(partial(appraised, self.verdict))

    # Drawing.

    def action_step(self, down: int, right: int, paint: bool = False) -> None:
        """Move the cursor.

        With `paint`, or while a line is being drawn, also put the chosen piece on the cell that the
        cursor leaves and on the cell that it reaches.
        """
        self._back_to_the_plan()
        start = self.cursor
        row, column = start
        self.cursor = (row + down, column + right)
        if paint or self.in_a_line:
            self._stroke([start, self.cursor])

    def action_put(self, piece: int) -> None:
        """Choose a piece, and put it at the cursor."""
        self._pieces.chosen = piece
        self._stroke([self.cursor])

    def action_line(self) -> None:
        """Start a line at the cursor, or end the line that is being drawn."""
        self.in_a_line = not self.in_a_line
        if self.in_a_line:
            self._stroke([self.cursor])

    def on_screen_suspend(self) -> None:
        self.in_a_line = False

    @on(MazeBoard.Pressed)
    def draw_with_the_mouse(self, event: MazeBoard.Pressed) -> None:
        """Draw the chosen piece, or erase with the right button.

        A press and the drag that follows it make one stroke, which a single undo takes back.
        """
        start = self.cursor
        self.cursor = event.place
        piece = FLOOR if event.button == RIGHT_BUTTON else self._pieces.chosen
        if event.dragging:  # Carry on the stroke that began when the button went down.
            self.owner.paint(line_between(start, self.cursor), piece)
        else:
            self.owner.begin_stroke()
            self.owner.paint([self.cursor], piece)
        self.follow_owner()

    def action_grow(self, down: int, right: int) -> None:
        """Add rows at the bottom and columns on the right. Negative numbers remove them."""
        rows = clamp(len(self.draft.grid) + down, 1, MAX_SIDE)
        columns = clamp(len(self.draft.grid[0]) + right, 1, MAX_SIDE)
        self._change(self.draft.resized(rows, columns))

    def action_shift(self, down: int, right: int) -> None:
        self._change(self.draft.shifted(down, right))

    def action_mirror(self) -> None:
        self._change(self.draft.mirrored())

    def action_flip(self) -> None:
        self._change(self.draft.flipped())

    @foreground
    async def action_details(self) -> None:
        """Open the form for the title, tip, size and fog."""
        if draft := await self.app.push_screen_wait(DetailsDialog(self.draft)):
            self._change(draft)

    def action_undo(self) -> None:
        self.owner.undo()
        self.follow_owner()

    def action_redo(self) -> None:
        self.owner.redo()
        self.follow_owner()

    def _stroke(self, places: list[Place]) -> None:
        """Put the chosen piece on these places, as one change to undo."""
        self.owner.begin_stroke()
        self.owner.paint(places, self._pieces.chosen)
        self.follow_owner()

    def _change(self, draft: Draft) -> None:
        self.owner.change(draft)
        self.follow_owner()

    # Trying it out.

    def action_toggle_win(self) -> None:
        """Show the shortest way on the plan, or hide it."""
        self.win_step = 0 if self.win_step is None else None

    @foreground
    async def action_step_win(self, by: int) -> None:
        """Go forward through the shortest win by some moves, or back if `by` is negative."""
        if self.verdict.win is None:  # The search may not have caught up with the keys.
            self.verdict = await self.app.run_job("Searching", partial(verdict_on, self.draft))
        if win := self.verdict.win:
            step = 0 if self.win_step is None else self.win_step
            self.win_step = clamp(step + by, 0, len(win.moves))

    @foreground
    async def action_test(self) -> None:
        """Play the drawing as it stands."""
        game = await self.app.run_job("Starting", partial(trial_run, self.draft))
        await self.app.play(game)

    @foreground
    async def action_copy(self) -> None:
        """Copy a command that plays this level, with the whole level written into it as a code."""
        code = await self.app.run_job("Copying", lambda: encode(playable(self.draft)))
        if len(code) > MAX_COMMAND_CODE:
            raise InputError("This level is too large for a command. Save it, and send the file.")
        await copy(self.app, f"tui-games maze {code}")

    # Saving and opening.

    @foreground
    async def action_save(self) -> None:
        await self._saver.save()

    @foreground
    async def action_packs(self) -> None:
        await self._saver.offer_packs()

    @foreground
    async def action_discard(self) -> None:
        """Throw away the unsaved changes and leave, if the player is sure."""
        if not self.level.changed:
            self.say("There are no changes to throw away.")
        elif await self.confirm(*DISCARD):
            self.owner.discard()
            await self.run_action("app.back")

    @foreground
    async def action_open(self) -> None:
        """Let the player choose another level to edit, or to use as the start of a new level."""
        list_levels = partial(starting_points, self.app.store, self.level)
        choices = await self.app.run_job("Reading the levels", list_levels)
        if opener := await self.app.push_screen_wait(PickerDialog("Start from", choices)):
            await self._open(opener)

    async def _open(self, opener: Opener) -> None:
        """Replace this screen with an editor for the level that `opener` reads."""
        level = await self.app.run_job("Opening the level", opener)
        await self.app.switch_screen(EditorScreen(level))
