"""The level editor. A key goes to the drawing's owner, and the board and the search follow."""

import asyncio
from collections.abc import Awaitable, Callable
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
from tui_games.core.text import printable
from tui_games.maze.formats.code import MAX_COMMAND_CODE, encode
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import Pack, own_packs
from tui_games.maze.level import FLOOR, MAX_SIDE
from tui_games.play import my_levels
from tui_games.play.help import Question
from tui_games.play.level_list import Opener, starting_points
from tui_games.play.open_draft import DISCARD, OpenDraft
from tui_games.store.drafts import OpenLevel
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze import editor_keys
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.editor_dialogs import DetailsDialog, NewPackDialog, fog_of
from tui_games.tui.maze.piece_palette import PiecePalette
from tui_games.tui.maze.scene import NO_SIGNS, Marks, Place, PlanScene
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
from tui_games.tui.screens.sharing import copy, export_file
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar

PAUSE_SECONDS = 0.15
"""How long the drawing must rest before the search starts, so that keys stay quick."""
RIGHT_BUTTON = 3
Choice = tuple[str, Callable[[], Awaitable[object]]]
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
    """What is on screen."""
    cursor: var[Place] = var((0, 0), init=False)
    verdict: var[Verdict] = var(SEARCHING, init=False)
    win_step: var[int | None] = var(None, init=False)
    """How many moves of the win have been stepped through. None while the win is hidden."""
    in_a_line = var(False, init=False)
    """True while the arrows draw, as they do with Shift in the terminals that can send it."""

    def __init__(self, level: OpenLevel) -> None:
        super().__init__()
        self.owner = OpenDraft(self.app.store, level)
        self.set_reactive(EditorScreen.level, level)
        self._signs = NO_SIGNS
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
        self._pieces.zoom = zoom

    def follow_owner(self) -> None:
        self.level = self.owner.level

    def watch_level(self, old: OpenLevel, new: OpenLevel) -> None:
        self._show_title()
        if new.draft != old.draft:
            self.cursor = self.validate_cursor(self.cursor)  # The map may have shrunk.
            self.verdict = Verdict(self.verdict.text)  # Its win and its marks are out of date.
            self._back_to_the_plan()
            self._show_plan()
            self._search_after_a_pause()

    def validate_cursor(self, place: Place) -> Place:
        grid = self.draft.grid
        row = clamp(place[0], 0, len(grid) - 1)
        column = clamp(place[1], 0, len(grid[0]) - 1)
        return row, column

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
        self._title_bar.show(f"Editor · {self.level.name or 'New level'}", " · ".join(facts))

    def _show_plan(self) -> None:
        self._board.plan = PlanScene(self.draft.grid, self.cursor, self._signs)

    def _show_verdict(self) -> None:
        """Show the plan with what the search found, or the win at the step that it has reached."""
        text, win, self._signs = self.verdict
        step = self.win_step
        if win and step:
            next_move = BY_LETTER[win.moves[step]] if step < len(win.moves) else None
            self._board.marks = Marks(next_move)
            self._board.game = win.at(step)
            place = f"Move {step:,} of {len(win.moves):,}."
            text = Content(f"{place} Press [ or ] to step, or w to hide the way.")
        else:
            self._board.game = None
        if win and step == 0:
            self._signs = {**arrows_of(win), **self.verdict.marked}
            text += " Press ] to step."
        self._status.show(IN_A_LINE if self.in_a_line else text)
        self._show_plan()

    def _back_to_the_plan(self) -> None:
        if self.win_step:
            self.win_step = 0

    @work(exclusive=True)
    async def _search_after_a_pause(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        self.verdict = SEARCHING
        self.verdict = await in_thread(partial(verdict_on, self.draft))
        self.verdict = await in_thread(partial(appraised, self.verdict))

    # Drawing.

    def action_step(self, down: int, right: int, paint: bool = False) -> None:
        self._back_to_the_plan()
        start = self.cursor
        self.cursor = start[0] + down, start[1] + right
        if paint or self.in_a_line:
            self._stroke([start, self.cursor])

    def action_put(self, piece: int) -> None:
        self._pieces.chosen = piece
        self._stroke([self.cursor])

    def action_line(self) -> None:
        self.in_a_line = not self.in_a_line
        if self.in_a_line:
            self._stroke([self.cursor])

    def on_screen_suspend(self) -> None:
        self.in_a_line = False

    @on(MazeBoard.Pressed)
    def draw_with_the_mouse(self, event: MazeBoard.Pressed) -> None:
        start = self.cursor
        self.cursor = event.place
        piece = FLOOR if event.button == RIGHT_BUTTON else self._pieces.chosen
        if event.dragging:
            self.owner.paint(line_between(start, self.cursor), piece)
        else:
            self.owner.begin_stroke()
            self.owner.paint([self.cursor], piece)
        self.follow_owner()

    def action_grow(self, down: int, right: int) -> None:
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
        if draft := await self.app.push_screen_wait(DetailsDialog(self.draft)):
            self._change(draft)

    def action_undo(self) -> None:
        self.owner.undo()
        self.follow_owner()

    def action_redo(self) -> None:
        self.owner.redo()
        self.follow_owner()

    def _stroke(self, places: list[Place]) -> None:
        self.owner.begin_stroke()
        self.owner.paint(places, self._pieces.chosen)
        self.follow_owner()

    def _change(self, draft: Draft) -> None:
        self.owner.change(draft)
        self.follow_owner()

    # Trying it out.

    def action_toggle_win(self) -> None:
        self.win_step = 0 if self.win_step is None else None

    @foreground
    async def action_step_win(self, by: int) -> None:
        if self.verdict.win is None:  # The search may not have caught up with the keys.
            self.verdict = await self.app.run_job("Searching", partial(verdict_on, self.draft))
        if win := self.verdict.win:
            self.win_step = clamp((self.win_step or 0) + by, 0, len(win.moves))

    @foreground
    async def action_test(self) -> None:
        game = await self.app.run_job("Starting", partial(trial_run, self.draft))
        await self.app.play(game)

    @foreground
    async def action_copy(self) -> None:
        code = await self.app.run_job("Copying", lambda: encode(playable(self.draft)))
        if len(code) > MAX_COMMAND_CODE:
            raise InputError("This level is too large for a command. Save it, and send the file.")
        await copy(self.app, f"tui-games maze {code}")

    # Saving and packs. A write runs `in_thread`, where Esc cannot cancel it half done.

    async def _agrees(self, find_question: Callable[[], Question | None]) -> bool:
        """Ask the owner's question, if it has one. True if the player is happy to go ahead."""
        question = await in_thread(find_question)
        return question is None or await self.confirm(*question)

    @foreground
    async def action_save(self) -> None:
        if not self.owner.needs_saving:
            self.say("There are no changes to save.")
        elif await self._agrees(self.owner.question_before_saving):
            await in_thread(self.owner.save)
            self._show_saved()

    @foreground
    async def action_packs(self) -> None:
        choices = await self.app.run_job("Reading the packs", self._pack_choices)
        if action := await self.app.push_screen_wait(PickerDialog("Packs", choices)):
            await action()

    def _pack_choices(self) -> list[Choice]:
        store = self.app.store
        packs = own_packs(store.levels).values()
        put = "Move this level" if my_levels.moves_whole(store, self.level) else "Add this drawing"
        choices: list[Choice] = []
        if home := my_levels.pack_of(store, self.level):
            start = partial(self._open, partial(my_levels.next_level, home))
            choices.append((f"Start the next level of {home.name}", start))
        for pack in packs:
            choices.append((f"{put} to {pack.name}", partial(self._join, pack)))
        choices.append((f"{put} to a new pack", self._start_pack))
        for pack in packs:
            choices.append((f"Save {pack.name} as one file", partial(self._export, pack)))
        return choices

    async def _start_pack(self) -> None:
        playable(self.draft)  # If it is not, say so before asking for a name.
        if pack := await self.app.push_screen_wait(NewPackDialog(self.app.store)):
            await self._join(pack)

    async def _join(self, pack: Pack) -> None:
        if await self._agrees(partial(self.owner.question_before_joining, pack)):
            await in_thread(partial(self.owner.join, pack))
            self._show_saved()

    async def _export(self, pack: Pack) -> None:
        if await self._agrees(partial(self.owner.question_before_exporting, pack)):
            file = await self.app.run_job("Saving", partial(self.owner.export, pack))
            if path := await export_file(self.app, file.name, file.text):
                self._announce(f"Saved as {path}")

    def _show_saved(self) -> None:
        self.follow_owner()
        if self.level.pack:
            next_key = self.app.key_for(keys.NEW)
            self._announce(f"Saved in {self.level.pack}. Press {next_key} to start its next level.")
        else:
            self._announce(f"Saved as {self.level.path}")

    def _announce(self, text: str) -> None:
        self.app.clear_notifications()
        self.notify(printable(text), markup=False)

    @foreground
    async def action_discard(self) -> None:
        if not self.level.changed:
            self.say("There are no changes to throw away.")
        elif await self.confirm(*DISCARD):
            self.owner.discard()
            await self.run_action("app.back")

    @foreground
    async def action_open(self) -> None:
        listing = partial(starting_points, self.app.store, self.level)
        choices = await self.app.run_job("Reading the levels", listing)
        if opener := await self.app.push_screen_wait(PickerDialog("Start from", choices)):
            await self._open(opener)

    async def _open(self, opener: Opener) -> None:
        level = await self.app.run_job("Opening the level", opener)
        await self.app.switch_screen(EditorScreen(level))
