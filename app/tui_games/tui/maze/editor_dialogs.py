"""The editor's forms: a level's details, and a new pack's name."""

from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.validation import Integer
from textual.widget import Widget
from textual.widgets import Input, Label

from tui_games.core.text import printable
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import MAX_SIDE, MAX_TIP_LENGTH, MAX_TITLE_LENGTH
from tui_games.tui.screens.dialogs import CANCEL, Dialog
from tui_games.tui.widgets.controls import Options, TextButton, TextField
from tui_games.tui.widgets.text import KeyBar

FOG, GLINT = "fog", "fog, but treasure shows"
KNOWN, LIT = "fog hides only snakes", "no fog"

T = TypeVar("T")


class FormDialog(Dialog[T | None], Generic[T]):
    """Labelled fields and an OK button. A subclass answers in `action_accept`."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("tab,down", "app.focus_next", "Next field"),
        Binding("shift+tab,up", "app.focus_previous"),
        CANCEL,
    ]

    def __init__(self, title: str, fields: dict[str, Widget]) -> None:
        super().__init__(title)
        self._fields = fields

    def compose_body(self) -> ComposeResult:
        for label, field in self._fields.items():
            yield HorizontalGroup(Label(label), field, classes="field")
        yield HorizontalGroup(TextButton("OK", "screen.accept"), classes="buttons")
        yield KeyBar()

    async def on_input_submitted(self) -> None:
        await self.run_action("accept")


class NewPackDialog(FormDialog[tuple[str, str]]):
    """Answers with a name and an author."""

    def __init__(self) -> None:
        self._name_field = TextField(max_length=MAX_TITLE_LENGTH, compact=True)
        self._author = TextField(max_length=MAX_TITLE_LENGTH, compact=True)
        super().__init__("New pack", {"Name": self._name_field, "Author": self._author})

    def action_accept(self) -> None:
        self.dismiss((_typed(self._name_field), _typed(self._author)))


class DetailsDialog(FormDialog[Draft]):
    """Answers with the draft, with its new title, tip, size and kind of map."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._title_field = TextField(draft.title, max_length=MAX_TITLE_LENGTH, compact=True)
        self._tip = TextField(draft.tip, max_length=MAX_TIP_LENGTH, compact=True)
        self._sides = [
            TextField(str(side), type="integer", validators=Integer(1, MAX_SIDE), compact=True)
            for side in (len(draft.grid), len(draft.grid[0]))
        ]
        self._map = Options((FOG, GLINT, KNOWN, LIT), fog_of(draft))
        fields = (self._title_field, self._tip, *self._sides, self._map)
        labels = ("Title", "Tip", "Rows", "Columns", "Fog")
        super().__init__("Details", dict(zip(labels, fields, strict=True)))

    def action_accept(self) -> None:
        if not all(side.value.isdecimal() and side.is_valid for side in self._sides):
            self.notify(f"A map has from 1 to {MAX_SIDE:,} rows and columns.", severity="error")
            return
        draft = self._draft.resized(*(int(side.value) for side in self._sides))
        kind = self._map.value
        draft = draft._replace(known=kind in (KNOWN, LIT), lit=kind == LIT, glint=kind == GLINT)
        self.dismiss(draft._replace(title=_typed(self._title_field), tip=_typed(self._tip)))


def fog_of(draft: Draft) -> str:
    if draft.known:
        return LIT if draft.lit else KNOWN
    return GLINT if draft.glint else FOG


def _typed(field: Input) -> str:
    return printable(field.value).strip()
