"""Stock lists that take no focus. Their screen's keys drive them, and so keep their order."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class Choices(OptionList, can_focus=False):
    def __init__(self, options: Iterable[Option] = (), highlighted: int = 0) -> None:
        super().__init__(*options, classes="-keyed", markup=False)
        self._first_highlighted = highlighted

    def on_mount(self) -> None:
        if self.option_count:
            self.highlighted = self._first_highlighted
            self.call_after_refresh(self.scroll_to_highlight)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")


async def move_cursor(widget: Widget, action: str) -> None:
    """Run one of `OptionList`'s actions, or the nearest that a table or a text has."""
    if not isinstance(widget, OptionList):
        if hasattr(widget, "move_cursor"):
            others = {"first": "scroll_top", "last": "scroll_bottom"}
        else:
            others = {"first": "scroll_home", "last": "scroll_end"}
            others |= {"cursor_up": "scroll_up", "cursor_down": "scroll_down"}
        action = others.get(action, action)
    await widget.run_action(action)
