"""The editor's form for a level's title, tip, size and kind of map."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.validation import Integer
from textual.widgets import Input, Label

from tui_games.core.text import printable
from tui_games.maze.level import MAX_SIDE, MAX_TIP_LENGTH, MAX_TITLE_LENGTH
from tui_games.maze.levels.draft import Draft
from tui_games.tui.maze.drawing import resized
from tui_games.tui.screens.dialogs import CANCEL, Dialog
from tui_games.tui.widgets.controls import Options, TextButton, TextField
from tui_games.tui.widgets.text import KeyBar

FOG, GLINT = "hidden by the fog", "hidden, but the treasure glints"
KNOWN, LIT = "known, but not its snakes", "lit: everything shows"
FORM_KEYS = (
    Binding("tab,down", "app.focus_next", "Next field"),
    Binding("shift+tab,up", "app.focus_previous"),
    CANCEL,
)


class DetailsDialog(Dialog[Draft | None]):
    AUTO_FOCUS = "Input"
    BINDINGS = [*FORM_KEYS]

    def __init__(self, draft: Draft) -> None:
        super().__init__("Details")
        self._draft = draft
        self._title_field = TextField(draft.title, max_length=MAX_TITLE_LENGTH, compact=True)
        self._tip = TextField(draft.tip, max_length=MAX_TIP_LENGTH, compact=True)
        self._sides = [
            TextField(str(side), type="integer", validators=Integer(1, MAX_SIDE), compact=True)
            for side in (len(draft.grid), len(draft.grid[0]))
        ]
        shown, hidden = LIT if draft.lit else KNOWN, GLINT if draft.glint else FOG
        self._map = Options((FOG, GLINT, KNOWN, LIT), shown if draft.known else hidden)

    def compose_body(self) -> ComposeResult:
        fields = (self._title_field, self._tip, *self._sides, self._map)
        for label, field in zip(("Title", "Tip", "Rows", "Columns", "Map"), fields, strict=True):
            yield HorizontalGroup(Label(label), field, classes="field")
        yield HorizontalGroup(TextButton("OK", "screen.accept"), classes="buttons")
        yield KeyBar()

    @on(Input.Submitted)
    def action_accept(self) -> None:
        if not all(side.value.isdecimal() and side.is_valid for side in self._sides):
            self.notify(f"A map has from 1 to {MAX_SIDE:,} rows and columns.", severity="error")
            return
        title, tip = (printable(field.value).strip() for field in (self._title_field, self._tip))
        draft = resized(self._draft, *(int(side.value) for side in self._sides))
        kind = self._map.value
        draft = draft._replace(known=kind in (KNOWN, LIT), lit=kind == LIT, glint=kind == GLINT)
        self.dismiss(draft._replace(title=title, tip=tip))
