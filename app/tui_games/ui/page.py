"""What every screen has in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.screen import Screen

from tui_games.ui.keys import QUIT
from tui_games.ui.widgets.bars import KeyBar, Text, TitleBar

if TYPE_CHECKING:
    from tui_games.ui.app import GamesApp

FULL_SIZE = Size(80, 24)
LARGE = Size(130, 40)
SMALLEST = Size(40, 12)


class Sheet(Screen[None]):
    """A page or a dialog. Its classes tell the stylesheet how large the window is."""

    app: GamesApp

    AUTO_FOCUS = None

    def __init__(self) -> None:
        super().__init__()
        self.key_bar = KeyBar()
        self.key_bar.keys = tuple(self.shown_keys())
        self.size_notice = Text(id="size-notice")

    def shown_keys(self) -> Sequence[Binding]:
        return [*(key for key in self.BINDINGS if isinstance(key, Binding)), QUIT]

    def size_needed(self) -> Size:
        return SMALLEST

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # On first showing, Textual would style again every widget that it has only just styled.
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        size = self.app.size
        self.set_class(not _holds(size, FULL_SIZE), "-compact")
        self.set_class(_holds(size, LARGE), "-large")
        needed = self.size_needed()
        self.set_class(not _holds(size, needed), "-tiny")
        self.size_notice.text = f"Needs {needed.width}×{needed.height}: enlarge the window."


class Page(Sheet):
    """A title line, a body, a line for messages, and the keys."""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.title_bar = TitleBar()
        self.title_bar.heading = heading
        self.status = Text(id="status")
        self._alert = Text(id="alert")

    def compose(self) -> ComposeResult:
        self.fit()
        yield self.title_bar
        yield self._alert
        yield from self.compose_body()
        yield self.status
        yield self.key_bar
        yield self.size_notice

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.watch(self.app, "trouble", self._show_trouble)

    def _show_trouble(self, trouble: str) -> None:
        if trouble or self._alert.text:
            self._alert.show(trouble and f"Cannot save: {trouble}. Still trying.")
            self._alert.display = bool(trouble)


def _holds(size: Size, needed: Size) -> bool:
    return size.width >= needed.width and size.height >= needed.height
