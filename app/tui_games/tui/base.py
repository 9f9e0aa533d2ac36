"""What every screen may ask of the app. `app.py` adds the way between screens."""

import asyncio
import os
import sys
from abc import abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.store.drafts import OpenLevel
from tui_games.store.settings import MOTION
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.jobs import in_thread
from tui_games.tui.look import Depth, Look
from tui_games.tui.themes import THEMES
from tui_games.twenty48.rules import Twenty48Game

T = TypeVar("T")

PATIENCE_SECONDS = 0.75
"""How long a job may take before a dialog shows its progress and offers to cancel it."""


class BaseApp(App[None]):
    def __init__(self, store: Store, driver_class: type[Driver] | None = None) -> None:
        # `ansi_color` leaves a terminal's own 16 colours as they are, and makes NO_COLOR mean none.
        super().__init__(driver_class, ansi_color=True)
        self.store = store
        self.keymap: dict[str, str] = {}
        self._motion_allowed = self.animation_level
        self._look: Look | None = None
        for theme in THEMES:
            self.register_theme(theme)
        chosen = store.settings.all().get("theme", "")
        # Assigning the theme would have the stylesheet parsed a second time.
        self.set_reactive(App.theme, chosen if chosen in self.available_themes else THEMES[0].name)
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

    # Going from screen to screen.

    @abstractmethod
    async def play(self, find_game: Callable[[], AnyGame | None]) -> None:
        """Find or deal a game, off the UI thread, and play it in place of what is open."""

    @abstractmethod
    async def try_out(self, game: AnyGame, *, saving: bool) -> None:
        """Play a game on top of the present screen, to which Esc returns."""

    @abstractmethod
    async def replay(self, game: AnyGame, heading: str = "Replay") -> None: ...

    @abstractmethod
    async def review(self, game: Twenty48Game, on_practice: Callable[[], object]) -> None:
        """`on_practice` is called if the player plays on from one of its moves."""

    @abstractmethod
    async def edit(self, level: OpenLevel) -> None: ...

    async def prepare(
        self, doing: str, job: Callable[[], T], then: Callable[[T], Awaitable[Any]]
    ) -> None:
        """Run a job off the UI thread, then act on its result.

        Called from a key's action, this holds back the keys behind it, so that they reach
        whatever it opens. If it is slow, a dialog offers to cancel both it and them.
        """
        fraction = deque([0.0], maxlen=1)
        task = asyncio.create_task(in_thread(job, fraction.append))

        async def finish() -> None:
            try:
                result = task.result()
            except InputError as error:
                self.notify(str(error), severity="error", timeout=10, markup=False)
            else:
                await then(result)

        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        if task.done():
            await finish()
        else:
            from tui_games.tui.screens.waiting import WaitingDialog

            await self.push_screen(WaitingDialog(doing, task, lambda: fraction[0], finish))

    async def confirm(self, question: str, text: str, on_yes: Callable[[], Any]) -> None:
        from tui_games.tui.screens.dialogs import ConfirmDialog

        def answered(yes: bool | None) -> Any:
            return on_yes() if yes else None

        await self.push_screen(ConfirmDialog(question, text), answered)

    async def copy(self, text: str) -> None:
        from tui_games.tui.screens.dialogs import CopiedDialog

        self.copy_to_clipboard(text)
        await self.push_screen(CopiedDialog(text))

    def simulate_key(self, key: str) -> None:
        """A click presses a key, but the second of a double click must not reach another screen."""
        clicked = self.screen

        async def press_if_still_there() -> None:
            if self.screen is clicked:
                await keys.press(self, key)

        self.call_later(press_if_still_there)

    # The settings, and the terminal at hand.

    def change_setting(self, key: str, value: str) -> None:
        self.store.settings.set(key, value)
        self.apply_settings()

    def apply_settings(self) -> None:
        settings = self.store.settings.all()
        self.animation_level = self._motion_allowed if MOTION.read(settings) == "on" else "none"
        if (keymap := keys.keymap(settings)) != self.keymap:
            self.keymap = keymap
            self.set_keymap(keymap)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        theme = self.current_theme
        foreground = theme.foreground or ("#e0e0e0" if theme.dark else "#202020")
        return {"quiet": foreground if theme.ansi else f"{foreground} 70%"}

    def get_key_display(self, binding: Binding) -> str:
        spelled = {"enter": "enter", "backspace": "bksp"}
        return spelled.get(binding.key) or super().get_key_display(binding)

    def key_for(self, binding: Binding) -> str:
        """Return the key that the footer shows for a binding, under the player's keymap."""
        return self.get_key_display(binding.with_key(keys.keys_of(binding, self.keymap)[0]))

    @property
    def look(self) -> Look:
        theme = self.current_theme
        if self._look is None or self._look.theme is not theme:
            depths = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}
            depth = depths.get(self.console.color_system or "", Depth.SIXTEEN)
            depth = Depth.NONE if self.no_color else Depth.SIXTEEN if theme.ansi else depth
            self._look = Look(theme, depth, blocks=not self._terminal_filters)
        return self._look

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._terminal_filters]

    @cached_property
    def _terminal_filters(self) -> list[LineFilter]:
        console = os.environ.get("TERM", "").startswith("linux")
        encoding = sys.__stderr__.encoding if sys.__stderr__ else "utf-8"
        if self.is_web or self.is_headless or sys.platform == "win32":
            encoding = "utf-8"
        if "utf" in encoding.lower() and not console:
            return []
        from tui_games.tui.filters import EightBackgrounds, PlainGlyphs

        return [*[EightBackgrounds()] * console, PlainGlyphs(encoding)]
