"""The base of every screen that fills the window."""

from collections.abc import Sequence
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
"""The CSS classes that a page can have, each with the least width or height that it is for."""
REMARK_SECONDS = 3


def _class_for(size: int, breakpoints: Sequence[tuple[int, str]]) -> str:
    """Return the CSS class for a window's width or height.

    Each breakpoint is a minimum size and a class, smallest first. The last one that fits wins.
    """
    reached = [name for least_size, name in breakpoints if size >= least_size]
    return reached[-1]


class Page(PatchedScreen[None]):
    """A screen that fills the window, as opposed to a dialog, which lies over one."""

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
        # Add the size classes now. Textual would add them only after laying the page out, and
        # would then have to lay it out again.
        self.add_class(_class_for(self.app.size.width, WIDTHS), update=False)
        self.add_class(_class_for(self.app.size.height, HEIGHTS), update=False)

    @property
    def smallest(self) -> Size:
        """The smallest window in which the page can be used."""
        return SMALLEST

    def help_text(self) -> str:
        """Return the text that the help dialog shows above the table of keys."""
        return self.HELP if self.HELP else ""

    def legend(self) -> Widget | None:
        """Return a picture for the help, if there is one."""
        return None

    def say(self, remark: str) -> None:
        """Tell the player something briefly, such as why a key did nothing."""
        self.app.clear_notifications()
        self.notify(remark, timeout=REMARK_SECONDS, markup=False)

    async def confirm(self, question: str, text: str) -> bool:
        """Ask a question in a dialog, and return True for yes. Call it from `@foreground`."""
        return await self.app.push_screen_wait(ConfirmDialog(question, text))

    async def before_leaving(self) -> None:
        """Ask whatever must be asked before Esc closes the page."""

    def on_key(self, event: events.Key) -> None:
        """If a letter has no binding here, tell the player, so that the app does not seem stuck."""
        if event.character is None or not event.character.isalpha():
            return
        for binding in keys.declared(self):
            if event.key in keys_of(binding, self.app.keymap):
                return
        self.say(f"“{event.character}” does nothing here. Press ? to see the keys.")

    def on_paste(self, event: events.Paste) -> None:
        self.take_paste(event.text)

    def take_paste(self, text: str) -> None:
        """Open what was pasted, or dropped on the window."""
        self.app.open_pasted(text)

    @on(events.Resize)
    def show_warnings(self) -> None:
        """Show a warning if the window is too small or saving is failing. Otherwise hide it.

        The warning about the size covers the whole page. The one about saving covers the top line.
        """
        width, height = self.smallest
        width = max(width, SMALLEST.width)
        height = max(height, SMALLEST.height)
        too_small = self.app.size.width < width or self.app.size.height < height
        error = self.app.store.writer.save_error
        self._warning.set_class(too_small, "-too-small")
        if too_small:
            self._show_warning(f"The window is too small.\nIt needs {width}×{height}.")
        elif error:
            self._show_warning(f"Cannot save: {error}. Still trying.")
        else:
            self._warning.display = False

    def _show_warning(self, text: str) -> None:
        """Show the warning, and mount its widget the first time. Most pages never need it."""
        self._warning.show(text, layout=True)
        self._warning.display = True
        if self.is_attached and not self._warning.is_attached:
            self.mount(self._warning)
