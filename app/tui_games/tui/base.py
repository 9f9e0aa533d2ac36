"""The half of the app that screens use: the store, the settings, slow jobs and input.

The other half, `app.py`, imports the screens. They import this one, so that there is no circle.
"""

import asyncio
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase
from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from tui_games.core.game import AnyGame
from tui_games.play.open_2048 import Open2048
from tui_games.play.opening import Opening
from tui_games.play.owners import Owners
from tui_games.store.settings import KEYBOARD, MOTION, Setting
from tui_games.store.store import Store
from tui_games.tui.input_queue import InputQueue
from tui_games.tui.jobs import in_thread
from tui_games.tui.keymap import in_cyrillic, keymap_for, keys_of, plain_key
from tui_games.tui.keys import QUIT
from tui_games.tui.look import Depth, Look, depth_of, terminal_depth
from tui_games.tui.screens.dialogs import WaitingDialog
from tui_games.tui.terminal.colours import colour_filters
from tui_games.tui.terminal.filters import has_row_gaps, terminal_filters
from tui_games.tui.themes import THEME, themes_for
from tui_games.tui.workarounds import PatchedApp
from tui_games.twenty48.rules import Twenty48Game

T = TypeVar("T")
Deal = Callable[[Store], AnyGame]
"""A function that finds or makes the game to play."""

PATIENCE_SECONDS = 0.75
"""How long a job may take before a dialog shows its progress and offers to cancel it."""
QUIT_SECONDS = 1.0
"""How long Ctrl+C waits for the keys before it. It then quits, whatever they are waiting for."""


class BaseApp(PatchedApp):
    def __init__(self, store: Store, driver_class: type[Driver] | None = None) -> None:
        # `ansi_color` leaves a terminal's own 16 colours as they are, and makes NO_COLOR mean none.
        super().__init__(driver_class, ansi_color=True)
        self.store, self.owners = store, Owners(store)
        self.keymap: dict[str, str] = {}
        self.input_queue = InputQueue(self, super().on_event)
        self._allowed_animation = self.animation_level
        self._depth = terminal_depth(None if self.no_color else self.console.color_system or "")
        self._colour_filters = colour_filters(self._depth)
        self.set_class(self._depth is Depth.INDEXED, "-256-colours", update=False)
        self._terminal_filters: list[LineFilter] = []
        self._look: Look | None = None
        self._cyrillic = False
        for theme in themes_for(self._depth):
            self.register_theme(theme)
        chosen = store.settings.all().get(THEME.key, "")
        self.start_in_theme(chosen if chosen in self.available_themes else THEME.default)

    def on_mount(self) -> None:
        if not self.is_web:
            self._terminal_filters = terminal_filters(headless=self.is_headless)
        self.apply_settings()

    @abstractmethod
    async def show_menu(self) -> None:
        """Close every page but the menu."""

    @abstractmethod
    async def open(self, opening: Opening) -> None:
        """Open a game, a replay or the editor on top of the present screen."""

    @abstractmethod
    async def play(self, game: AnyGame) -> None:
        """Play a game on top of the present screen, to which Esc returns."""

    @abstractmethod
    async def review(self, game: Twenty48Game, owner: Open2048 | None) -> None:
        """Review a game. Pass its `owner` if it is the player's, so that help can be counted."""

    @abstractmethod
    def exercise(self, game: Twenty48Game) -> None:
        """Open a game's present position as an exercise."""

    @abstractmethod
    def open_pasted(self, text: str) -> None:
        """Open whatever the text holds, or say why it cannot be opened."""

    async def start(self, deal: Deal) -> None:
        """Close every page but the menu, and play the game that `deal` returns."""
        game = await self.run_job("Opening the game", partial(deal, self.store))
        await self.show_menu()
        await self.play(game)

    async def run_job(self, doing: str, job: Callable[[], T], patience: float | None = None) -> T:
        """Run a job on a thread, from a `@foreground` action.

        After `patience` seconds, a dialog offers to cancel it, the action and the keys typed since.
        """
        fraction = deque([0.0], maxlen=1)
        task = asyncio.create_task(in_thread(job, fraction.append))
        try:
            await asyncio.wait([task], timeout=patience or PATIENCE_SECONDS)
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
        """Send keys, clicks and pastes through the input queue."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.MouseMove) and self._is_idle_move(event):
            return
        if isinstance(event, events.Key):
            event = plain_key(event)
            if event.key == "ctrl+c":
                self.set_timer(QUIT_SECONDS, self.exit)
        if self.input_queue.paused and self._is_for_waiting_dialog(event):
            await super().on_event(event)
        else:
            await self.input_queue.put(event)

    def _is_idle_move(self, event: events.MouseMove) -> bool:
        """True if the mouse stays over a board with no button down, which changes nothing."""
        over = self.mouse_over
        if event.button or not (over and over.has_class("board")):
            return False
        place = event.screen_offset
        return over.region.contains(*place) and self.get_widget_at(*place)[0] is over

    def _is_for_waiting_dialog(self, event: events.Event) -> bool:
        if isinstance(event, events.Key):
            return event.key in ("escape", "ctrl+c", *keys_of(QUIT, self.keymap))
        return isinstance(event, events.MouseEvent)

    def simulate_key(self, key: str) -> None:
        """Press a key that was clicked in the footer, in the click's place in the queue."""
        self.input_queue.put_first(events.Key(key, None))

    # The settings.

    def change_setting(self, key: str, value: str) -> None:
        self.store.settings.set(key, value)
        self.apply_settings()

    def step_setting(self, setting: Setting, step: int) -> None:
        """Change a setting to its next value, or with -1 to the one before."""
        place = setting.values.index(setting.read(self.store.settings.all())) + step
        value = setting.values[place % len(setting.values)]
        self.change_setting(setting.key, value)
        if setting is THEME:
            self.theme = value

    def apply_settings(self) -> None:
        settings = self.store.settings.all()
        animated = MOTION.read(settings) == "on"
        self.animation_level = self._allowed_animation if animated else "none"
        self._cyrillic = KEYBOARD.read(settings) == "Cyrillic"
        self.keymap = keymap_for(settings)
        self.set_keymap(self.keymap)

    def watch_theme(self, theme: str) -> None:
        if self.is_running and theme != self.store.settings.all().get(THEME.key, THEME.default):
            self.store.settings.set(THEME.key, theme)

    def get_key_display(self, binding: Binding) -> str:
        """Name a key as it is printed on the keyboard, where Textual would write ^p or ⏎."""
        shown = binding.key
        if shown not in ("enter", "backspace"):
            shown = super().get_key_display(binding)
        if len(shown) > 1:
            return shown.replace("^", "ctrl+")
        return in_cyrillic(shown) if self._cyrillic else shown

    def key_for(self, binding: Binding) -> str:
        """Name a binding's first key, under the player's keymap."""
        return self.keys_for(binding).partition(" ")[0]

    def keys_for(self, binding: Binding) -> str:
        """Name a binding's first key and its other letters, such as "↑ w k"."""
        bound = keys_of(binding, self.keymap)
        bound[1:] = [key for key in bound[1:] if key in (*ascii_lowercase, "space")]
        return " ".join(self.get_key_display(binding.with_key(key)) for key in bound)

    # The theme, as this terminal can show it.

    @property
    def look(self) -> Look:
        """What the boards draw with. It is made again when the theme changes."""
        theme = self.current_theme
        if self._look is None or self._look.theme is not theme:
            depth = depth_of(theme, self._depth)
            gaps = has_row_gaps(headless=self.is_headless)
            self._look = Look(theme, depth, blocks=not self._terminal_filters, row_gaps=gaps)
        return self._look

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """Give Textual's own themes the `$quiet` colour that our stylesheets use."""
        theme = self.current_theme
        foreground = theme.foreground or ("#e0e0e0" if theme.dark else "#202020")
        return {"quiet": foreground if theme.ansi else f"{foreground} 70%"}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._colour_filters, *self._terminal_filters]
