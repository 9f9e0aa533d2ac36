"""Textual's own controls, adapted to follow the keys that the player uses for the directions."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Select
from textual.widgets.option_list import Option

from tui_games.tui import keys
from tui_games.tui.workarounds import PatchedButton

CURSOR_KEYS = tuple(
    keys.grouped("Choose", keys.rebind(keys.UP, "cursor_up"), keys.rebind(keys.DOWN, "cursor_down"))
)


class TextButton(PatchedButton):
    """A button of one line."""

    def __init__(self, label: str | Content, action: str, id: str | None = None) -> None:
        if isinstance(label, str):
            label = Content(label)  # A plain string would be read as markup.
        super().__init__(label, id=id, action=action)


class Choices(OptionList):
    """A list whose lines are never read as markup."""

    BINDINGS = [*CURSOR_KEYS, Binding("enter", "select", "OK")]

    def __init__(self, options: Iterable[Option] = (), highlighted: int = 0) -> None:
        super().__init__(*options, markup=False)
        self._first_highlighted = highlighted

    def on_mount(self) -> None:
        if self.option_count:
            self.highlighted = self._first_highlighted
            self.call_after_refresh(self.scroll_to_highlight)


class Options(Select[str], inherit_bindings=False):
    """A field with a few values, which the left and right keys step through.

    It does not use the up and down keys, so that they can move between the fields of a form.
    """

    BINDINGS = [*keys.sideways("step", "Change"), Binding("enter,space", "show_overlay")]

    def __init__(self, values: tuple[str, ...], value: str) -> None:
        options = [(choice, choice) for choice in values]  # Each value is its own label.
        super().__init__(
            options, value=value, allow_blank=False, type_to_search=False, compact=True
        )
        self._values = values

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "step":
            return not self.expanded
        return True

    def action_step(self, by: int) -> None:
        """Choose the next value, or the previous one if `by` is -1. The values wrap round."""
        index = self._values.index(str(self.value))
        new_index = (index + by) % len(self._values)
        self.value = self._values[new_index]


class TextField(Input):
    """A text field in which Alt with an arrow moves by a word, as is usual on macOS."""

    BINDINGS = [
        Binding("alt+b,alt+left", "cursor_left_word"),
        Binding("alt+f,alt+right", "cursor_right_word"),
    ]


class Reader(VerticalScroll):
    """A scrolling box for text that may be too long to show at once."""

    BINDINGS = [
        *keys.grouped(
            "Scroll", keys.rebind(keys.UP, "scroll_up"), keys.rebind(keys.DOWN, "scroll_down")
        )
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Keep "Scroll" out of the footer while all of the text is in view."""
        if action in ("scroll_up", "scroll_down"):
            return self.show_vertical_scrollbar
        return True

    def watch_show_vertical_scrollbar(self) -> None:
        self.refresh_bindings()
