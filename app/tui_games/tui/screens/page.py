"""The base of every screen that fills the window."""

from typing import ClassVar

from textual import events, on
from textual.binding import Binding
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from tui_games.tui.base import BaseApp
from tui_games.tui.keymap import keys_of
from tui_games.tui.screens.dialogs import ConfirmDialog
from tui_games.tui.widgets.controls import TextButton
from tui_games.tui.workarounds import PatchedScreen

SMALLEST = Size(40, 12)
WIDTHS = ((0, "-narrow"), (80, "-usual-width"), (120, "-wide"))
HEIGHTS = ((0, "-short"), (24, "-usual-height"), (38, "-tall"))
"""The classes that a page gets for the stylesheet, and the size from which each applies."""


class Page(PatchedScreen):
    app: BaseApp

    HELP_TITLE: ClassVar[str] = "Help"
    """The title of the dialog that shows `help_text` and the keys."""
    PALETTE_COMMANDS: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The names and actions that this page adds to the command palette."""

    def __init__(self) -> None:
        super().__init__()
        self._warnings: tuple[str, str, bool] = ("", "", False)
        # Textual adds these classes only after a first layout, which would then be wasted.
        for extent, classes in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            self.add_class(max(each for each in classes if each[0] <= extent)[1], update=False)

    @property
    def smallest(self) -> Size:
        """The least window that it can be used in."""
        return SMALLEST

    def help_text(self) -> str:
        return self.HELP or ""

    def legend(self) -> Widget | None:
        """Return a picture for the help, if there is one."""
        return None

    def say(self, remark: str) -> None:
        """Tell the player why a key did nothing."""
        self.app.clear_notifications()
        self.notify(remark, timeout=3, markup=False)

    async def confirm(self, question: str, text: str) -> bool:
        return await self.app.push_screen_wait(ConfirmDialog(question, text))

    def refresh_bindings(self) -> None:
        """Rebuild the footer, which is slow, only once the waiting keys have been dealt with."""
        self.app.input_queue.when_caught_up(super().refresh_bindings)

    def all_bindings(self) -> list[Binding]:
        """Return those of the focused widget, the page and the app, whether or not they apply."""
        nodes = (self.focused or self).ancestors_with_self
        return [each for node in nodes for each in node.BINDINGS if isinstance(each, Binding)]

    def on_key(self, event: events.Key) -> None:
        if not (event.character or "").isalpha():
            return
        if not any(event.key in keys_of(each, self.app.keymap) for each in self.all_bindings()):
            self.say(f"“{event.character}” does nothing here: ? lists the keys.")

    @on(events.Resize)
    async def show_warnings(self) -> None:
        """Say over the page, for as long as it is so, that it cannot save or lacks room."""
        width, height = map(max, self.smallest, SMALLEST)
        window, error = self.app.size, self.app.store.writer.save_error
        fits = window.width >= width and window.height >= height
        warnings = (
            f"Cannot save: {error}. Still trying." if error else "",
            "" if fits else f"Needs {width}×{height}: enlarge the window.",
            # A narrow window cuts the footer short, and with it the mouse's way back.
            window.width < WIDTHS[1][0] and "escape" in self.active_bindings,
        )
        if warnings == self._warnings:
            return
        self._warnings = cannot_save, too_small, footer_is_cut = warnings
        self.set_class(footer_is_cut, "-footer-cut")
        widgets: list[Widget] = [
            Static(text, id=name, markup=False)
            for name, text in (("save-error", cannot_save), ("too-small", too_small))
            if text
        ]
        if footer_is_cut:
            widgets.insert(0, TextButton("‹", action="app.back", id="back"))
        await self.query_children("#back, #save-error, #too-small").remove()
        if self.is_attached:  # The player may have quit meanwhile.
            await self.mount_all(widgets)
