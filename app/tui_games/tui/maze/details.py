"""The editor's form for a level's title, tip and size."""

from textual.app import ComposeResult
from textual.containers import Grid
from textual.validation import Integer
from textual.widgets import Checkbox, Input, Label

from tui_games.core.text import printable
from tui_games.maze.level import MAX_SIDE, MAX_TIP_LENGTH, MAX_TITLE_LENGTH
from tui_games.maze.levels.draft import Draft
from tui_games.tui import keys
from tui_games.tui.jobs import caught_up
from tui_games.tui.maze.drawing import resized
from tui_games.tui.screens.dialogs import CANCEL, Dialog

MAP_IS = ("hidden by the fog", "known from the start")


class DetailsDialog(Dialog[Draft]):
    BINDINGS = [
        keys.bind("tab,down", "app.focus_next", "Next field"),
        keys.bind("shift+tab,up", "app.focus_previous"),
        keys.bind("space", "toggle_known"),  # A text field keeps the space bar for itself.
        *keys.EDITING,
        keys.enter("accept", "OK"),
        CANCEL,
    ]

    def __init__(self, draft: Draft) -> None:
        super().__init__("Details")
        self._draft = draft
        self._title_field = Input(draft.title, max_length=MAX_TITLE_LENGTH, compact=True)
        self._tip = Input(draft.tip, max_length=MAX_TIP_LENGTH, compact=True)
        self._sides = [
            Input(str(side), type="integer", validators=Integer(1, MAX_SIDE), compact=True)
            for side in (len(draft.grid), len(draft.grid[0]))
        ]
        self._known = Checkbox(MAP_IS[draft.known], draft.known, compact=True)

    def compose_body(self) -> ComposeResult:
        with Grid(id="fields"):
            fields = (self._title_field, self._tip, *self._sides, self._known)
            for label, field in zip(
                ("Title", "Tip", "Rows", "Columns", "Map"), fields, strict=True
            ):
                yield from (Label(label), field)

    def on_mount(self) -> None:
        self.set_focus(self._title_field)

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self._known.label = MAP_IS[event.value]

    def action_toggle_known(self) -> None:
        self._known.toggle()

    async def action_accept(self) -> None:
        for field in self.query(Input):
            await caught_up(field)
        if not all(side.value.isdecimal() and side.is_valid for side in self._sides):
            self.notify(f"A map has from 1 to {MAX_SIDE:,} rows and columns.", severity="error")
            return
        title, tip = (printable(field.value).strip() for field in (self._title_field, self._tip))
        draft = resized(self._draft, *(int(side.value) for side in self._sides))
        self.dismiss(draft._replace(title=title, tip=tip, known=self._known.value))
