"""Textual's classes, with its faults and its needless work taken out. Nothing here is ours.

The one other workaround is `terminal/driver.py`, which reads keys in place of Textual.
"""

from typing import Any, TypeVar

from textual import events, on
from textual.app import App
from textual.binding import Binding
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Button, Footer

T = TypeVar("T")


class PatchedApp(App[None], inherit_bindings=False):
    BINDINGS = [Binding("pageup,pagedown", "ignore_page_key", priority=True)]

    def start_in_theme(self, name: str) -> None:
        """Set the theme before the app runs. Assigning it would parse the stylesheet twice."""
        self.set_reactive(App.theme, name)
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "ignore_page_key":
            paged = self.screen.query("OptionList:focus, CommandList")
            return any(not each.scrollable_content_region for each in paged)
        return True

    def action_ignore_page_key(self) -> None:
        """Swallow the key. Textual crashes on paging a list that has no room."""

    def watch_app_focus(self, focused: bool) -> None:
        """Focus a screen that opened while the terminal was in the background."""
        if focused and self.focused is None and self.screen.AUTO_FOCUS:
            self.screen.focus_next(self.screen.AUTO_FOCUS)


class PatchedScreen(Screen[None]):
    @on(events.Resize)
    def skip_stale_size(self, event: events.Resize) -> None:
        _skip_if_stale(self, event)

    @on(events.ScreenResume)
    def skip_first_restyle(self, event: events.ScreenResume) -> None:
        """Keep Textual from styling again the widgets that it has only just styled.

        A screen with its own stylesheet does need that: from Python 3.12, it is composed before
        the stylesheet is read.
        """
        if self.stack_updates == 0 and not self.CSS_PATH:
            event.refresh_styles = False

    @on(events.ScreenSuspend)
    def drop_drawn_lines(self) -> None:
        """Free the lines that Textual keeps of the last thousand widgets, even closed ones."""
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()


class PatchedModal(ModalScreen[T]):
    @on(events.Resize)
    def skip_stale_size(self, event: events.Resize) -> None:
        _skip_if_stale(self, event)


class PatchedFooter(Footer):
    _shown: list[Binding] | None = None

    async def recompose(self) -> None:
        """Rebuild only if a key has changed. Textual asks for it whenever the focus moves."""
        if not self.is_attached:
            return
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        if shown != self._shown or not self.children:
            self._shown = shown
            await super().recompose()
            # The keys just removed stay in memory, watching `compact`, until it changes.
            self.mutate_reactive(Footer.compact)


class PatchedButton(Button, inherit_css=False):
    """It has none of the stock styles, which are slow to parse."""

    def on_mount(self) -> None:
        self.active_effect_duration = 0  # While its effect lasts, a button ignores presses.

    def watch_label(self) -> None:
        self.refresh(layout=True)  # Textual would keep the old label's width.


def _skip_if_stale(screen: Screen[Any], event: events.Resize) -> None:
    """Keep Textual from handling a size that the window no longer has.

    It answers each new size with another `Resize`, so two sizes in one queue take turns for ever.
    """
    if event.size != screen.app.size:
        event.prevent_default().stop()
