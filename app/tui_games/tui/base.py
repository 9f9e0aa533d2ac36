"""What a screen may ask of the app. `app.py` imports the screens, so they import this instead."""

import asyncio
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from tui_games.core.game import AnyGame
from tui_games.play.open_2048 import Open2048
from tui_games.play.opening import Opening
from tui_games.play.owners import Owners
from tui_games.store.drafts import OpenLevel
from tui_games.store.settings import KEYBOARD, MOTION
from tui_games.store.store import Store
from tui_games.tui.input_queue import InputQueue
from tui_games.tui.jobs import in_thread
from tui_games.tui.keymap import in_cyrillic, keymap_for, keys_of, plain_key
from tui_games.tui.keys import QUIT
from tui_games.tui.look import Look, depth_of
from tui_games.tui.screens.dialogs import WaitingDialog
from tui_games.tui.terminal.filters import has_row_gaps, terminal_filters
from tui_games.tui.themes import THEMES
from tui_games.tui.workarounds import PatchedApp
from tui_games.twenty48.rules import Twenty48Game

T = TypeVar("T")
Deal = Callable[[Store], AnyGame]

PATIENCE_SECONDS = 0.75
"""How long a job may take before a dialog shows its progress and offers to cancel it."""


class BaseApp(PatchedApp):
    def __init__(self, store: Store, driver_class: type[Driver] | None = None) -> None:
        # `ansi_color` leaves a terminal's own 16 colours as they are, and makes NO_COLOR mean none.
        super().__init__(driver_class, ansi_color=True)
        self.store, self.owners = store, Owners(store)
        self.keymap: dict[str, str] = {}
        self.input_queue = InputQueue(self, super().on_event)
        self._motion_allowed = self.animation_level
        self._terminal_filters: list[LineFilter] = []
        self._look: Look | None = None
        self._cyrillic = False
        for theme in THEMES:
            self.register_theme(theme)
        chosen = store.settings.all().get("theme", "")
        self.start_in_theme(chosen if chosen in self.available_themes else THEMES[0].name)

    def on_mount(self) -> None:
        if not self.is_web:
            self._terminal_filters = terminal_filters(headless=self.is_headless)
        self.apply_settings()

    @abstractmethod
    async def show_menu(self) -> None:
        """Close every page but the menu."""

    @abstractmethod
    async def open(self, opening: Opening) -> None: ...

    @abstractmethod
    async def play(self, game: AnyGame) -> None:
        """Play a game on top of the present screen, to which Esc returns."""

    @abstractmethod
    async def replay(self, game: AnyGame) -> None: ...

    @abstractmethod
    async def review(self, game: Twenty48Game, owner: Open2048 | None) -> None:
        """`owner` is that of the player's own game, in which playing on may count as help."""

    @abstractmethod
    async def edit(self, level: OpenLevel) -> None: ...

    @abstractmethod
    def drill(self, game: Twenty48Game) -> None:
        """Drill a game's present position."""

    @abstractmethod
    def open_pasted(self, text: str) -> None: ...

    async def start(self, deal: Deal) -> None:
        """Play a game straight from the menu."""
        game = await self.run_job("Opening the game", partial(deal, self.store))
        await self.show_menu()
        await self.play(game)

    async def run_job(self, doing: str, job: Callable[[], T]) -> T:
        """Run a job on a thread, from a `@foreground` action.

        If it is slow, a dialog offers to cancel it, the action and the keys typed since.
        """
        fraction = deque([0.0], maxlen=1)
        task = asyncio.create_task(in_thread(job, fraction.append))
        try:
            await asyncio.wait([task], timeout=PATIENCE_SECONDS)
            if not task.done():
                self.input_queue.paused = True
                await self.push_screen(WaitingDialog(doing, task, lambda: fraction[0]))
                await asyncio.wait([task])
                if task.cancelled():
                    self.input_queue.clear()
                self.input_queue.paused = False
                await self.pop_screen()
            return task.result()
        finally:
            task.cancel()

    # Input.

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.MouseMove) and self._is_idle_move(event):
            return
        if isinstance(event, events.Key):
            event = plain_key(event)
        if self.input_queue.paused and self._is_for_waiting_dialog(event):
            await super().on_event(event)
        else:
            await self.input_queue.put(event)

    def _is_idle_move(self, event: events.MouseMove) -> bool:
        """True if the mouse stays over a board with no button down, which changes nothing."""
        over = self.mouse_over
        if event.button or not (over and over.has_class("board")):
            return False
        return event.screen_offset in over.region and (
            self.get_widget_at(*event.screen_offset)[0] is over
        )

    def _is_for_waiting_dialog(self, event: events.Event) -> bool:
        if isinstance(event, events.Key):
            return event.key in ("escape", "ctrl+c", *keys_of(QUIT, self.keymap))
        return isinstance(event, events.MouseEvent)

    def simulate_key(self, key: str) -> None:
        self.input_queue.put_first(events.Key(key, None))

    # The settings.

    def change_setting(self, key: str, value: str) -> None:
        self.store.settings.set(key, value)
        self.apply_settings()

    def apply_settings(self) -> None:
        settings = self.store.settings.all()
        self.animation_level = self._motion_allowed if MOTION.read(settings) == "on" else "none"
        self._cyrillic = KEYBOARD.read(settings) == "Cyrillic"
        self.keymap = keymap_for(settings)
        self.set_keymap(self.keymap)

    def watch_theme(self, theme: str) -> None:
        if self.is_running and theme != self.store.settings.all().get("theme", THEMES[0].name):
            self.store.settings.set("theme", theme)

    def get_key_display(self, binding: Binding) -> str:
        spelled = {"enter": "enter", "backspace": "bksp"}
        shown = spelled.get(binding.key) or super().get_key_display(binding)
        return in_cyrillic(shown) if self._cyrillic else shown

    def key_for(self, binding: Binding) -> str:
        """Return the key that the footer shows for a binding, under the player's keymap."""
        return self.get_key_display(binding.with_key(keys_of(binding, self.keymap)[0]))

    # The theme, as this terminal can show it.

    @property
    def look(self) -> Look:
        theme = self.current_theme
        if self._look is None or self._look.theme is not theme:
            depth = depth_of(theme, None if self.no_color else self.console.color_system or "")
            gaps = has_row_gaps(headless=self.is_headless)
            self._look = Look(theme, depth, blocks=not self._terminal_filters, row_gaps=gaps)
        return self._look

    def get_theme_variable_defaults(self) -> dict[str, str]:
        theme = self.current_theme
        foreground = theme.foreground or ("#e0e0e0" if theme.dark else "#202020")
        return {"quiet": foreground if theme.ansi else f"{foreground} 70%"}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._terminal_filters]
