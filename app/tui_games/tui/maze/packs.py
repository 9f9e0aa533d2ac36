"""The editor's dialogs for packs: adding or updating its level, and saving one as a single file."""

from functools import partial
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label

from tui_games.core.text import counted, printable
from tui_games.maze.level import MAX_TITLE_LENGTH
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.own import own_packs
from tui_games.maze.levels.packs import Pack, PackLevel
from tui_games.store.drafts import OpenLevel
from tui_games.store.packs import (
    add_to_pack,
    earlier_version,
    export_pack,
    new_pack,
    update_in_pack,
)
from tui_games.store.store import Store
from tui_games.tui.maze.details import FORM_KEYS
from tui_games.tui.screens.dialogs import Dialog
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.sharing import choose_folder
from tui_games.tui.widgets.controls import TextButton, TextField
from tui_games.tui.widgets.text import KeyBar

UPDATE, ADD, NEW, EXPORT = "update", "add", "new", "export"


class NewPackDialog(Dialog[tuple[str, str] | None]):
    """Answers with a name and an author."""

    AUTO_FOCUS = "Input"
    BINDINGS = [*FORM_KEYS]

    def __init__(self) -> None:
        super().__init__("New pack")
        self._fields = [TextField(max_length=MAX_TITLE_LENGTH, compact=True) for _ in range(2)]

    def compose_body(self) -> ComposeResult:
        for label, field in zip(("Name", "Author"), self._fields, strict=True):
            yield HorizontalGroup(Label(label), field, classes="field")
        yield HorizontalGroup(TextButton("OK", "screen.accept"), classes="buttons")
        yield KeyBar()

    @on(Input.Submitted)
    def action_accept(self) -> None:
        name, author = (printable(field.value).strip() for field in self._fields)
        self.dismiss((name or "My pack", author))


class Choice(NamedTuple):
    action: str
    pack: Pack | None = None
    entry: PackLevel | None = None
    """The one to update."""


def pack_choices(store: Store, work: OpenLevel, drafts: list[Draft]) -> list[tuple[str, Choice]]:
    """List what can be done with a level, of which `drafts` are the versions so far."""
    packs = own_packs(store.levels).values()
    updates, additions = [], []
    for pack in packs:
        label = f"Add this level to {pack.name}"
        if entry := earlier_version(pack, work, drafts):
            place = pack.entries.index(entry) + 1
            update = f"Update level {place} of {pack.name}: {entry.title}"
            updates.append((update, Choice(UPDATE, pack, entry)))
            label = f"Add it to {pack.name} as another level"
        additions.append((label, Choice(ADD, pack)))
    return [
        *updates,
        *additions,
        ("Start a new pack with this level", Choice(NEW)),
        *((f"Save {pack.name} as one file", Choice(EXPORT, pack)) for pack in packs),
    ]


async def carry_out(page: Page, choice: Choice, draft: Draft) -> Pack | None:
    """Return the pack that the level was added to, if it was."""
    app, store, (action, pack, entry) = page.app, page.app.store, choice
    if action == EXPORT and pack:
        if folder := await choose_folder(app):
            path = await app.run_job("Saving", partial(export_pack, pack, folder))
            app.notify(f"Saved as {printable(str(path))}", markup=False)
        return None
    if pack and entry:
        if await page.confirm(f"Replace {entry.title}?", "The pack's version is not kept."):
            await app.run_job("Saving", partial(update_in_pack, store, pack, entry, draft))
            app.notify(f"{pack.name} is updated.", markup=False)
        return None
    if action == ADD and pack:
        pack = await app.run_job("Saving", partial(add_to_pack, store, pack.path, draft))
    elif action == NEW and (names := await app.push_screen_wait(NewPackDialog())):
        pack = await app.run_job("Saving", partial(new_pack, store, *names, draft))
    if pack:
        app.notify(f"{pack.name} now has {counted(len(pack.entries), 'level')}.", markup=False)
    return pack
