"""Dialogs. An answer is acted on before the next key is read, so no `dismiss` callbacks."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen

from tui_games.ui import keys
from tui_games.ui.keys import bind
from tui_games.ui.page import Sheet
from tui_games.ui.widgets.bars import Text
from tui_games.ui.widgets.choices import Choice, ChoiceList

T = TypeVar("T")

CANCEL = keys.escape("app.back", "Cancel")


class Dialog(Sheet, ModalScreen[None]):
    """A box over the page. On its own it says something, and Esc closes it."""

    BINDINGS = [CANCEL]

    def __init__(self, heading: str, text: str | Content = "") -> None:
        super().__init__()
        self._heading = heading
        self.text = Text(text, id="text")

    def compose(self) -> ComposeResult:
        self.fit()
        with Vertical(id="box") as box:
            box.border_title = Content(self._heading)
            yield from self.compose_body()
            yield self.key_bar
        yield self.size_notice

    def compose_body(self) -> ComposeResult:
        yield self.text


class Reading(Dialog):
    """A text that may be too long for the window."""

    BINDINGS = [
        *keys.PAGING,
        *keys.up_down("cursor"),
        bind("escape,enter,question_mark", "app.back", "Close", "esc"),
    ]

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield self.text

    def action_cursor(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)


class Confirm(Dialog):
    BINDINGS = [bind("y,enter", "yes", "Yes"), bind("n,escape", "app.back", "No")]

    def __init__(self, question: str, text: str, on_yes: Callable[[], Awaitable[None]]) -> None:
        super().__init__(question, text)
        self._on_yes = on_yes

    async def action_yes(self) -> None:
        await self.app.pop_screen()
        await self._on_yes()


class Picker(Dialog, Generic[T]):
    BINDINGS = [*keys.SCROLL, keys.enter("pick", "OK"), CANCEL]

    def __init__(
        self,
        heading: str,
        choices: Sequence[Choice[T]],
        on_pick: Callable[[T], Awaitable[None]],
        *,
        cursor: int = 0,
        about: Callable[[T], str] = lambda value: "",
    ) -> None:
        super().__init__(heading)
        self._list = ChoiceList(choices, cursor)
        self._on_pick = on_pick
        self._about = about

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield self.text

    def on_mount(self) -> None:
        self.watch(self._list, "cursor", self._describe)

    def action_cursor(self, step: int) -> None:
        self._list.cursor += step

    async def action_pick(self) -> None:
        picked = self._list.selected
        await self.app.pop_screen()
        if picked is not None:
            await self._on_pick(picked)

    def _describe(self) -> None:
        if self._list.selected is not None:
            self.text.text = self._about(self._list.selected)
