"""The editor's forms: a level's details, and a new pack's name."""

from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.validation import Integer
from textual.widget import Widget
from textual.widgets import Input, Label

from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import Pack
from tui_games.maze.level import MAX_SIDE, MAX_TIP_LENGTH, MAX_TITLE_LENGTH
from tui_games.play.my_packs import new_pack
from tui_games.store.store import Store
from tui_games.tui.screens.dialogs import CANCEL, Dialog
from tui_games.tui.widgets.controls import Options, TextButton, TextField
from tui_games.tui.widgets.text import KeyBar

T = TypeVar("T")


class Fog(NamedTuple):
    """A kind of fog that a level can have."""

    choice: str
    """The words for this fog in the form, after the label "Fog"."""
    fact: str
    """The words for this fog in the editor's title bar."""
    known: bool = False
    """True if the walls and items show from the start."""
    lit: bool = False
    """True if everything shows, even the snakes."""
    glint: bool = False
    """True if the treasure and the items show through the fog."""


THICK = Fog("hides everything", "fog")
GLINT = Fog("lets the treasure and items show", "fog, but treasure shows", glint=True)
KNOWN = Fog("hides only snakes", "fog hides only snakes", known=True)
LIT = Fog("none", "no fog", known=True, lit=True)
FOG_BY_CHOICE = MappingProxyType({fog.choice: fog for fog in (THICK, GLINT, KNOWN, LIT)})


class FormDialog(Dialog[T | None], Generic[T]):
    """Labelled fields and an OK button. A subclass's `action_accept` gives the dialog's result."""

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
        """Take Enter in any field as OK."""
        await self.run_action("accept")


class NewPackDialog(FormDialog[Pack]):
    """Asks for a name and an author. The result is a new, empty pack of levels."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._name_field = _text_field("", "My pack", MAX_TITLE_LENGTH)
        self._author = _text_field("", "Your name, if you like", MAX_TITLE_LENGTH)
        super().__init__("New pack", {"Name": self._name_field, "Author": self._author})

    def action_accept(self) -> None:
        """Close the form with the new pack. If the name cannot be used, say so and stay open."""
        name = _typed_text(self._name_field)
        author = _typed_text(self._author)
        try:
            pack = new_pack(self._store, name, author)
        except InputError as error:
            self.notify(f"{error} Choose another name.", severity="error", markup=False)
            self._name_field.focus()
        else:
            self.dismiss(pack)


class DetailsDialog(FormDialog[Draft]):
    """Asks for a level's title, tip, size and fog. The result is the changed draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._title_field = _text_field(draft.title, "A name for the level", MAX_TITLE_LENGTH)
        self._tip = _text_field(draft.tip, "Shown when the level starts", MAX_TIP_LENGTH)
        self._rows = _size_field(len(draft.grid))
        self._columns = _size_field(len(draft.grid[0]))
        self._fog = Options(tuple(FOG_BY_CHOICE), fog_of(draft).choice)
        size = HorizontalGroup(
            self._rows, Label("rows"), self._columns, Label("columns"), id="size"
        )
        fields = {"Title": self._title_field, "Tip": self._tip, "Size": size, "Fog": self._fog}
        super().__init__("Details", fields)

    def action_accept(self) -> None:
        """Close the form with the changed draft, unless its size is not allowed."""
        if not (_holds_valid_size(self._rows) and _holds_valid_size(self._columns)):
            self.notify(f"A map has from 1 to {MAX_SIDE:,} rows and columns.", severity="error")
            return
        fog = FOG_BY_CHOICE[str(self._fog.value)]
        resized = self._draft.resized(int(self._rows.value), int(self._columns.value))
        draft = resized._replace(
            title=_typed_text(self._title_field),
            tip=_typed_text(self._tip),
            known=fog.known,
            lit=fog.lit,
            glint=fog.glint,
        )
        self.dismiss(draft)


def fog_of(draft: Draft) -> Fog:
    """Return the kind of fog that a drawing has."""
    if draft.known and draft.lit:
        return LIT
    if draft.known:
        return KNOWN
    if draft.glint:
        return GLINT
    return THICK


def _holds_valid_size(field: Input) -> bool:
    """True if a field holds a number of rows or columns that a map can have."""
    return field.value.isdecimal() and field.is_valid


def _text_field(text: str, placeholder: str, longest: int) -> TextField:
    return TextField(text, placeholder, max_length=longest, compact=True)


def _size_field(length: int) -> TextField:
    """Return a field for a number of rows or columns."""
    return TextField(str(length), type="integer", validators=Integer(1, MAX_SIDE), compact=True)


def _typed_text(field: Input) -> str:
    """Return a field's text, without control characters or spaces at its ends."""
    return printable(field.value).strip()
