"""The level editor. A key makes a new draft, and the board, the store and the search follow it."""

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
from tui_games.play.level_list import Opener, starting_points
from tui_games.store.drafts import OpenLevel
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.maze import editor_keys
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.editor_dialogs import DetailsDialog, NewPackDialog, fog_of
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


class EditorScreen(Page):
    CSS_PATH = "levels.tcss"
    HELP_TITLE = "The editor"
    HELP = (
        "Move with the arrows, and type a piece's letter to place it. To draw a line, hold Shift"
        " with an arrow, or drag the mouse. The right mouse button erases. A level with no fog"
        " and no wanderer is also given a difficulty."
        "\n\nYour drawing is kept even if you quit. A new level is saved in My levels."
    )
    BINDINGS = [*editor_keys.BINDINGS]
    PALETTE_COMMANDS = editor_keys.PALETTE_COMMANDS

    level: var[OpenLevel] = var[Any](None, init=False)
    cursor: var[Place] = var((0, 0), init=False)
    verdict: var[Verdict] = var(SEARCHING, init=False)
    win_step: var[int | None] = var(None, init=False)
    """How many moves of the win have been stepped through. None while the win is hidden."""

    def __init__(self, level: OpenLevel) -> None:
        super().__init__()
        self.set_reactive(EditorScreen.level, level)
        self._saved = None if level.changed else level.draft
        """What the file holds, or what the editor started from."""
        self._versions, self._version = [level.draft], 0
        """Each drawing that undo and redo can reach, and the place of the present one."""
        self._before_stroke = level.draft
        self._signs = NO_SIGNS
        self._board, self._title_bar, self._status = MazeBoard(), TitleBar(), Text(id="status")
        self._pieces = editor_keys.PieceList()

    @property
    def draft(self) -> Draft:
        return self.level.draft

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Horizontal(self._board, self._pieces, id="workshop")
        yield self._status
        yield KeyBar()

    # From the draft to the screen and the store.

    def on_mount(self) -> None:
        self._show_level()

    def watch_level(self) -> None:
        self.app.store.drafts.keep(self.level)
        self.cursor, self.verdict = self.cursor, Verdict(self.verdict.text)
        self._back_to_the_plan()
        self._show_level()

    def validate_cursor(self, place: Place) -> Place:
        grid = self.draft.grid
        return clamp(place[0], 0, len(grid) - 1), clamp(place[1], 0, len(grid[0]) - 1)

    def watch_cursor(self) -> None:
        self._board.plan = PlanScene(self.draft.grid, self.cursor, self._signs)

    def watch_verdict(self) -> None:
        """Show the plan with what the search found, or the win at the step that it has reached."""
        (text, win, idle), step = self.verdict, self.win_step
        self._signs = idle
        if win and step:
            line = win.moves
            self._board.marks = Marks(BY_LETTER[line[step]] if step < len(line) else None)
            text = Content(
                f"Move {step:,} of {len(line):,}. Press [ or ] to step, or w to hide the way."
            )
        elif win and step == 0:
            self._signs = {**arrows_of(win), **idle}
            text = Content.assemble(text, " Press ] to step.")
        self._board.game = win.at(step) if win and step else None
        self._status.show(text)
        self.watch_cursor()

    def watch_win_step(self) -> None:
        self.watch_verdict()

    def _back_to_the_plan(self) -> None:
        if self.win_step:
            self.win_step = 0

    def _show_level(self) -> None:
        level, facts = self.level, [self.level.size, fog_of(self.draft)]
        if level.changed:
            facts.append("not saved")
        self._title_bar.show(f"Editor · {level.name or 'New level'}", " · ".join(facts))
        self.watch_cursor()
        self._check(self.draft)

    @work(exclusive=True)
    async def _check(self, draft: Draft) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        self.verdict = SEARCHING
        self.verdict = await in_thread(partial(verdict_on, draft))
        self.verdict = await in_thread(partial(appraised, self.verdict))

    # Drawing.

    def action_step(self, down: int, right: int, paint: bool = False) -> None:
        self._back_to_the_plan()
        start = self.cursor
        self.cursor = start[0] + down, start[1] + right
        if paint:
            self._change(self.draft.painted([start, self.cursor], self._pieces.chosen))

    def action_put(self, piece: int) -> None:
        self._pieces.chosen = piece
        self._change(self.draft.painted([self.cursor], piece))

    def action_grow(self, down: int, right: int) -> None:
        rows, columns = len(self.draft.grid) + down, len(self.draft.grid[0]) + right
        self._change(self.draft.resized(clamp(rows, 1, MAX_SIDE), clamp(columns, 1, MAX_SIDE)))

    def action_shift(self, down: int, right: int) -> None:
        self._change(self.draft.shifted(down, right))

    def action_mirror(self) -> None:
        self._change(self.draft.mirrored())

    def action_flip(self) -> None:
        self._change(self.draft.flipped())

    @on(MazeBoard.Pressed)
    def draw(self, event: MazeBoard.Pressed) -> None:
        start, self.cursor = self.cursor, event.place
        if not event.dragging:
            self._before_stroke = self.draft
        places = line_between(start, self.cursor) if event.dragging else [self.cursor]
        piece = FLOOR if event.button == RIGHT_BUTTON else self._pieces.chosen
        self._change(self.draft.painted(places, piece), amend=self.draft is not self._before_stroke)

    def action_undo(self) -> None:
        self._go_to(max(self._version - 1, 0))

    def action_redo(self) -> None:
        self._go_to(min(self._version + 1, len(self._versions) - 1))

    def _change(self, draft: Draft | None, *, amend: bool = False) -> None:
        """To `amend` the last change makes a whole drag one step to undo."""
        if draft and draft != self.draft:
            version = self._version if amend else self._version + 1
            self._versions[version:] = [draft]
            self._go_to(version)

    def _go_to(self, version: int) -> None:
        self._version, draft = version, self._versions[version]
        self.level = self.level._replace(draft=draft, changed=draft != self._saved)

    # The rest of the keys.

    def action_toggle_win(self) -> None:
        self.win_step = 0 if self.win_step is None else None

    @foreground
    async def action_step_win(self, by: int) -> None:
        if self.verdict.win is None:  # The search may not have caught up with the keys.
            self.verdict = await self.app.run_job("Searching", partial(verdict_on, self.draft))
        if win := self.verdict.win:
            self.win_step = clamp((self.win_step or 0) + by, 0, len(win.moves))

    @foreground
    async def action_details(self) -> None:
        self._change(await self.app.push_screen_wait(DetailsDialog(self.draft)))

    @foreground
    async def action_test(self) -> None:
        await self.app.play(await self.app.run_job("Starting", partial(trial_run, self.draft)))

    @foreground
    async def action_copy(self) -> None:
        code = await self.app.run_job("Copying", lambda: encode(playable(self.draft)))
        if len(code) > MAX_COMMAND_CODE:
            raise InputError("This level is too large for a command. Save it, and send the file.")
        await copy(self.app, f"tui-games maze {code}")

    # Saving and packs. A write runs `in_thread`, where Esc cannot cancel it half done.

    @foreground
    async def action_save(self) -> None:
        if self.level.checksum is not None and not self.level.changed:
            self.notify("There are no changes to save.")
            return
        warning = await in_thread(partial(my_levels.warning_on_saving, self.level))
        if not warning or await self.confirm("Save it?", warning):
            save = partial(my_levels.save_level, self.app.store, self.level)
            self._show_saved(await in_thread(save))

    @foreground
    async def action_packs(self) -> None:
        choices = await self.app.run_job("Reading the packs", self._pack_choices)
        if action := await self.app.push_screen_wait(PickerDialog("Packs", choices)):
            await action()

    def _pack_choices(self) -> list[Choice]:
        store = self.app.store
        home, packs = my_levels.pack_of(store, self.level), own_packs(store.levels).values()
        put = "Move this level" if my_levels.moves_whole(store, self.level) else "Add this drawing"
        choices: list[Choice] = [
            (f"{put} to {pack.name}", partial(self._join, pack)) for pack in packs
        ]
        if home:
            start = partial(self._open, partial(my_levels.next_level, home))
            choices.insert(0, (f"Start the next level of {home.name}", start))
        choices.append((f"{put} to a new pack", self._start_pack))
        choices += [
            (f"Save {pack.name} as one file", partial(self._export, pack)) for pack in packs
        ]
        return choices

    async def _start_pack(self) -> None:
        playable(self.draft)  # If it is not, say so before asking for a name.
        if names := await self.app.push_screen_wait(NewPackDialog()):
            await self._join(my_levels.new_pack(*names))

    async def _join(self, pack: Pack) -> None:
        store, level = self.app.store, self.level
        warning = await in_thread(partial(my_levels.warning_on_joining, store, level, pack))
        if not warning or await self.confirm("Put it in the pack?", warning):
            self._show_saved(await in_thread(partial(my_levels.join_pack, store, level, pack)))

    async def _export(self, pack: Pack) -> None:
        name, text = await self.app.run_job("Saving", partial(my_levels.as_one_file, pack))
        if saved := await export_file(self.app, name, text):
            self.notify(printable(f"Saved as {saved}"), markup=False)

    def _show_saved(self, level: OpenLevel) -> None:
        self._saved, self.level = level.draft, level
        in_pack = f"Saved in {level.pack}. Press n to start its next level."
        self.app.clear_notifications()
        self.notify(printable(in_pack if level.pack else f"Saved as {level.path}"), markup=False)

    @foreground
    async def action_discard(self) -> None:
        warning = "You cannot get them back."
        if self.level.changed and await self.confirm("Throw away the changes?", warning):
            self.app.store.drafts.keep(self.level._replace(changed=False))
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
