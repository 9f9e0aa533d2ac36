"""A list to choose from. It takes no focus and no keys: its screen moves the cursor."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.reactive import reactive
from textual.widget import Widget

from tui_games.ui.widgets.bars import QUIET, STRONG, spread

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    value: T
    label: str
    detail: str = ""
    """Shown at the right."""
    note: str | None = None
    """A line below."""
    heading: str | None = None
    """A line above."""

    @property
    def height(self) -> int:
        return 1 + (self.note is not None) + (self.heading is not None)


class ChoiceList(Widget, Generic[T]):
    """Only the lines in view are drawn, so thousands of choices cost no more than ten."""

    cursor = reactive(0)

    def __init__(
        self, choices: Sequence[Choice[T]] = (), cursor: int = 0, *, click_opens: bool = True
    ) -> None:
        """Without `click_opens`, a first click only selects."""
        super().__init__()
        self._click_opens = click_opens
        self._top = 0
        self.empty_text = ""
        self.set_choices(choices, cursor)

    @property
    def selected(self) -> T | None:
        return self._choices[self.cursor].value if self._choices else None

    def set_choices(self, choices: Sequence[Choice[T]], cursor: int | None = None) -> None:
        self._choices = choices
        self._first_lines = [0, *accumulate(choice.height for choice in choices)]
        self.cursor = self.cursor if cursor is None else cursor
        self.refresh(layout=True)

    def validate_cursor(self, cursor: int) -> int:
        return clamp(cursor, 0, max(len(self._choices) - 1, 0))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._first_lines[-1]

    def render(self) -> Content:
        if not self._choices:
            return Content.styled(self.empty_text, QUIET)
        height, total = self.size.height, self._first_lines[-1]
        start, end = self._first_lines[self.cursor : self.cursor + 2]
        self._top = max(min(max(self._top, end - height), start, total - height), 0)
        first = self._index_at(self._top)
        lines = []
        for index in range(first, min(self._index_at(self._top + height) + 1, len(self._choices))):
            lines += self._lines(self._choices[index], index == self.cursor)
        lines = lines[self._top - self._first_lines[first] :][:height]
        if lines and self._top:
            lines[0] += Content.styled(" ↑", QUIET)
        if len(lines) > 1 and self._top + height < total:
            lines[-1] += Content.styled(" ↓", QUIET)
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        index = self._index_at(self._top + event.get_content_offset_capture(self).y)
        if 0 <= index < len(self._choices):
            opens = self._click_opens or index == self.cursor
            self.cursor = index
            if opens:
                self.app.simulate_key("enter")

    def on_mouse_scroll_down(self) -> None:
        self.cursor += 1

    def on_mouse_scroll_up(self) -> None:
        self.cursor -= 1

    def _index_at(self, line: int) -> int:
        return bisect_right(self._first_lines, line) - 1

    def _lines(self, choice: Choice[T], selected: bool) -> list[Content]:
        def line(left: Content, right: str = "") -> Content:
            detail = Content.styled(right, "" if selected else QUIET)
            return spread(left, detail, self.size.width - len(" ↓"))

        main = line(Content(("› " if selected else "  ") + choice.label), choice.detail + " ")
        lines = [main.stylize(f"{STRONG} reverse") if selected else main]
        if choice.heading is not None:
            lines.insert(0, line(Content.styled(choice.heading, STRONG)))
        if choice.note is not None:
            lines.append(line(Content.styled(f"  {choice.note}", QUIET)))
        return lines
