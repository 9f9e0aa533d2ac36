"""Subclasses of Textual's classes that avoid its faults. Each method says which one.

The other workarounds are in `terminal/`, which reads the keys in place of Textual.
"""

from typing import TypeVar

from textual import events, on
from textual.app import App
from textual.binding import Binding
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button

T = TypeVar("T")


class PatchedApp(App[None], inherit_bindings=False):
    BINDINGS = [Binding("pageup,pagedown", "ignore_page_key", priority=True)]

    def start_in_theme(self, name: str) -> None:
        """Set the theme before the app runs.

        Assigning to `self.theme` would also work, but would parse the stylesheet twice.
        """
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

    def refresh_css(self, animate: bool = True) -> None:
        """Restyle only the screens that are visible. Textual would restyle every open screen.

        Hidden screens are marked, and are restyled when they are next shown.
        """
        self.stylesheet.set_variables(self.get_css_variables())
        self.stylesheet.reparse()
        self.stylesheet.apply(self, animate=animate)
        in_view = True
        for screen in reversed(self.screen_stack):  # From the top down.
            if in_view:
                self.stylesheet.update(screen, animate=animate)
                in_view = screen.is_modal  # The screen under a dialog shows through.
            elif isinstance(screen, PatchedScreen):
                screen.has_old_styles = True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable the binding that swallows Page Up and Page Down only when it is needed.

        It is needed while those keys would reach a list that the window has squeezed to no size.
        """
        if action != "ignore_page_key":
            return True
        option_lists = self.screen.query("OptionList:focus, CommandList")
        return any(options.scrollable_content_region.area == 0 for options in option_lists)

    def action_ignore_page_key(self) -> None:
        """Swallow the key. Textual crashes on paging a list that has no room."""

    def watch_app_focus(self, focused: bool) -> None:
        """When the terminal regains the focus, focus a widget if none has it.

        A screen that opened while the terminal was in the background has no focused widget.
        """
        if focused and self.focused is None and self.screen.AUTO_FOCUS:
            self.screen.focus_next(self.screen.AUTO_FOCUS)


class PatchedScreen(Screen[T]):
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    """Textual repaints the whole screen when the focus moves. The two widgets repaint anyway."""
    has_old_styles = False
    """True if the theme changed while another screen hid this one."""

    @on(events.ScreenResume)
    def catch_up_with_theme(self, event: events.ScreenResume) -> None:
        """Have Textual restyle the screen, if the theme changed while it was hidden."""
        if self.has_old_styles:
            self.has_old_styles = False
            event.refresh_styles = True

    @on(events.Resize)
    def skip_stale_size(self, event: events.Resize) -> None:
        """Ignore a `Resize` event for a size that the window no longer has.

        Textual responds to a new size by posting another `Resize`. If events for two different
        sizes were in the queue, each would look new after the other, and they would repeat for
        ever.
        """
        if event.size != self.app.size:
            event.prevent_default().stop()

    @on(events.ScreenResume)
    def skip_first_restyle(self, event: events.ScreenResume) -> None:
        """When a screen is first shown, stop Textual from styling its widgets a second time.

        A screen with its own stylesheet is an exception. From Python 3.12, such a screen is
        composed before its stylesheet is read, so its widgets do need to be styled again.
        """
        is_first_showing = self.stack_updates == 0
        if is_first_showing and not self.CSS_PATH:
            event.refresh_styles = False

    @on(events.ScreenSuspend)
    def drop_drawn_lines(self) -> None:
        """Free the memory of this screen's painted lines, by marking each widget for repainting.

        Textual would keep the lines of the last thousand widgets, even closed ones.
        """
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()


class PatchedButton(Button, inherit_css=False):
    """A button without the stock styles, which are slow to parse."""

    def on_mount(self) -> None:
        # Turn off the "pressed" animation, because a button ignores presses while it lasts.
        self.active_effect_duration = 0

    def watch_label(self) -> None:
        self.refresh(layout=True)  # Textual would keep the old label's width.
