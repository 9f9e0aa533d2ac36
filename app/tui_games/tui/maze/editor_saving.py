"""How the editor saves a drawing, alone or in a pack, and what it asks the player first.

A pack is a named set of levels. The `owner` holds the drawing, and does the writing.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from tui_games.core.text import printable
from tui_games.maze.formats.packs import Pack, own_packs
from tui_games.play.help import Question
from tui_games.play.level_list import Opener
from tui_games.play.my_levels import moves_whole, next_level
from tui_games.play.my_packs import pack_of
from tui_games.play.open_draft import OpenDraft
from tui_games.tui import keys
from tui_games.tui.jobs import in_thread
from tui_games.tui.maze.editor_dialogs import NewPackDialog
from tui_games.tui.maze.workshop import playable
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.sharing import export_file

Choice = tuple[str, Callable[[], Awaitable[None]]]
"""A line of the menu of packs, and what choosing it does."""


class Saver:
    """Saves the drawing, and shows its questions and messages on the editor's `page`.

    A save uses `in_thread` and not `run_job`, because the player can cancel a job with Esc.
    """

    def __init__(
        self,
        page: Page,
        owner: OpenDraft,
        on_saved: Callable[[], None],
        open_level: Callable[[Opener], Awaitable[None]],
    ) -> None:
        self._page = page
        self._app = page.app
        self._owner = owner
        self._on_saved = on_saved
        self._open_level = open_level

    async def save(self) -> None:
        """Save the drawing if it has changed, after asking about anything that is amiss."""
        if not self._owner.needs_saving:
            self._page.say("There are no changes to save.")
        elif await self._player_agrees(self._owner.question_before_saving):
            await in_thread(self._owner.save)
            self._show_saved()

    async def offer_packs(self) -> None:
        """Open the menu of packs, and do what the player chooses."""
        choices = await self._app.run_job("Reading the packs", self._pack_choices)
        action = await self._app.push_screen_wait(PickerDialog("Packs", choices))
        if action:
            await action()

    def _pack_choices(self) -> list[Choice]:
        """List the menu's choices: start a pack's next level, add to a pack, or export a pack."""
        store = self._app.store
        level = self._owner.level
        choices: list[Choice] = []
        if own_pack := pack_of(store, level):
            start_next = partial(self._start_next_level, own_pack)
            choices.append((f"Start the next level of {own_pack.name}", start_next))
        packs = own_packs(store.levels).values()
        # A level that is new, or loose in My levels, moves into the pack. Any other is copied.
        verb = "Move this level" if moves_whole(store, level) else "Add this drawing"
        for pack in packs:
            choices.append((f"{verb} to {pack.name}", partial(self._save_in_pack, pack)))
        choices.append((f"{verb} to a new pack", self._save_in_a_new_pack))
        for pack in packs:
            choices.append((f"Save {pack.name} as one file", partial(self._export, pack)))
        return choices

    async def _start_next_level(self, pack: Pack) -> None:
        await self._open_level(partial(next_level, pack))

    async def _save_in_a_new_pack(self) -> None:
        """Ask for a new pack's name, and save the drawing in it."""
        # If the drawing cannot be played, raise the error now, before asking for a name.
        playable(self._owner.draft)
        pack = await self._app.push_screen_wait(NewPackDialog(self._app.store))
        if pack:
            await self._save_in_pack(pack)

    async def _save_in_pack(self, pack: Pack) -> None:
        """Save the drawing as a level of this pack."""
        find_question = partial(self._owner.question_before_joining, pack)
        if await self._player_agrees(find_question):
            await in_thread(partial(self._owner.join, pack))
            self._show_saved()

    async def _export(self, pack: Pack) -> None:
        """Save a whole pack as one file, to send to someone."""
        find_question = partial(self._owner.question_before_exporting, pack)
        if not await self._player_agrees(find_question):
            return
        file = await self._app.run_job("Saving", partial(self._owner.export, pack))
        path = await export_file(self._app, file.name, file.text)
        if path:
            self._announce(f"Saved as {path}")

    async def _player_agrees(self, find_question: Callable[[], Question | None]) -> bool:
        """Return True if it is all right to go ahead.

        `find_question` returns a question for the player to confirm, or None if there is no need to
        ask.
        """
        question = await in_thread(find_question)
        if question is None:
            return True
        return await self._page.confirm(*question)

    def _show_saved(self) -> None:
        """Bring the editor up to date, and say where the level now is."""
        self._on_saved()
        level = self._owner.level
        if level.pack:
            next_key = self._app.key_for(keys.NEW)
            self._announce(f"Saved in {level.pack}. Press {next_key} to start its next level.")
        else:
            self._announce(f"Saved as {level.path}")

    def _announce(self, text: str) -> None:
        """Show a notification in place of any earlier ones."""
        self._app.clear_notifications()
        self._page.notify(printable(text), markup=False)
