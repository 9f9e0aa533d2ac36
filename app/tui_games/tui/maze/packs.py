"""The editor's dialogs for packs: adding its level to one, and saving one as a single file."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label

from tui_games.core.text import counted, printable
from tui_games.maze.level import MAX_TITLE_LENGTH
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.own import own_packs
from tui_games.maze.levels.packs import Pack
from tui_games.store.packs import add_to_pack, export_pack, new_pack
from tui_games.tui.base import BaseApp
from tui_games.tui.maze.details import FORM_KEYS
from tui_games.tui.screens.dialogs import Dialog, PickerDialog
from tui_games.tui.screens.sharing import choose_folder
from tui_games.tui.widgets.controls import TextButton, TextField
from tui_games.tui.widgets.text import KeyBar

ADD, NEW, EXPORT = "add", "new", "export"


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


async def manage_packs(app: BaseApp, draft: Draft) -> Pack | None:
    """Ask what to do, and do it. Return the pack that the level was added to, if it was."""
    store = app.store
    packs = (await app.run_job("Reading the packs", partial(own_packs, store.levels))).values()
    choices: list[tuple[str, tuple[str, Pack | None]]] = [
        *((f"Add this level to {pack.name}", (ADD, pack)) for pack in packs),
        ("Start a new pack with this level", (NEW, None)),
        *((f"Save {pack.name} as one file", (EXPORT, pack)) for pack in packs),
    ]
    chosen = await app.push_screen_wait(PickerDialog("Packs", choices))
    if chosen is None:
        return None
    action, pack = chosen
    if action == EXPORT and pack:
        if folder := await choose_folder(app):
            path = await app.run_job("Saving", partial(export_pack, pack, folder))
            app.notify(f"Saved as {printable(str(path))}", markup=False)
        return None
    if action == ADD and pack:
        pack = await app.run_job("Saving", partial(add_to_pack, store, pack.path, draft))
    elif action == NEW and (names := await app.push_screen_wait(NewPackDialog())):
        pack = await app.run_job("Saving", partial(new_pack, store, *names, draft))
    if pack:
        app.notify(f"{pack.name} now has {counted(len(pack.entries), 'level')}.", markup=False)
    return pack
