"""The base of every screen that fills the window."""

from typing import ClassVar

from textual import events, on
from textual.geometry import Size
from textual.widget import Widget

from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.keymap import keys_of
from tui_games.tui.screens.dialogs import ConfirmDialog
from tui_games.tui.widgets.text import Text
from tui_games.tui.workarounds import PatchedScreen

SMALLEST = Size(40, 12)
WIDTHS = ((0, "-narrow"), (80, "-usual-width"), (120, "-wide"))
HEIGHTS = ((0, "-short"), (22, "-usual-height"), (38, "-tall"))
"""The classes that a page gets for the stylesheet, and the size from which each applies."""


class Page(PatchedScreen[None]):
    app: BaseApp

    HELP_TITLE: ClassVar[str] = "Help"
    """The title of the dialog that shows the page's `HELP` and its keys."""
    PLACE: ClassVar[str] = ""
    """The name of a place in `PLACES` that Ctrl+P leaves out here, since it is this very page."""
    PALETTE_COMMANDS: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The names and actions that Ctrl+P offers here, besides those that have a key."""

    def __init__(self) -> None:
        super().__init__()
        self._warning = Text(id="warning")
        # Textual adds these classes only after a first layout, which would then be wasted.
        for extent, classes in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            self.add_class(max(each for each in classes if each[0] <= extent)[1], update=False)

    @property
    def smallest(self) -> Size:
        """The smallest window in which the page can be used."""
        return SMALLEST

    def help_text(self) -> str:
        return self.HELP or ""

    def legend(self) -> Widget | None:
        """Return a picture for the help, if there is one."""
        return None

    def say(self, remark: str) -> None:
        """Tell the player something briefly, such as why a key did nothing."""
        self.app.clear_notifications()
        self.notify(remark, timeout=3, markup=False)

    async def confirm(self, question: str, text: str) -> bool:
        return await self.app.push_screen_wait(ConfirmDialog(question, text))

    async def before_leaving(self) -> None:
        """Ask whatever must be asked before Esc closes the page."""

    def on_key(self, event: events.Key) -> None:
        if not (event.character or "").isalpha():
            return
        if not any(event.key in keys_of(each, self.app.keymap) for each in keys.declared(self)):
            self.say(f"“{event.character}” does nothing here. Press ? to see the keys.")

    def on_paste(self, event: events.Paste) -> None:
        self.take_paste(event.text)

    def take_paste(self, text: str) -> None:
        """Open what was pasted, or dropped on the window."""
        self.app.open_pasted(text)

    @on(events.Resize)
    def show_warnings(self) -> None:
        """Cover the page while the window is too small, or its top line while saving fails."""
        width, height = map(max, self.smallest, SMALLEST)
        too_small = self.app.size.width < width or self.app.size.height < height
        error = self.app.store.writer.save_error
        if too_small:
            self._warning.show(f"The window is too small.\nIt needs {width}×{height}.", layout=True)
        elif error:
            self._warning.show(f"Cannot save: {error}. Still trying.", layout=True)
        self._warning.set_class(too_small, "-too-small")
        self._warning.display = bool(too_small or error)
        if self._warning.display and not self._warning.is_attached and self.is_attached:
            self.mount(self._warning)
