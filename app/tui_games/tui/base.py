"""The part of the app that screens use: the store, the settings, slow jobs and input.

The rest of the app is in `app.py`, which imports the screens. The screens import this module
instead of `app.py`, which avoids a circular import.
"""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.theme import Theme

from tui_games.core.game import AnyGame
from tui_games.play.open_2048 import Open2048
from tui_games.play.opening import Opening
from tui_games.play.owners import Owners
from tui_games.store.settings import KEYBOARD, MOTION, Setting
from tui_games.store.store import Store
from tui_games.tui.input_queue import InputQueue
from tui_games.tui.jobs import JobProgress, in_thread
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
"""After Ctrl+C, how long earlier keys get to finish. The app then quits even if they have not."""
_KEYS_WORTH_NAMING = frozenset([*ascii_lowercase, "space"])
"""Besides a binding's first key, only these keys are named on screen."""


class BaseApp(PatchedApp):
    """What a screen can ask of `self.app`."""

    def __init__(self, store: Store, driver_class: type[Driver] | None = None) -> None:
        # With `ansi_color`, Textual leaves a terminal's own 16 colours as they are, and shows no
        # colour at all when NO_COLOR is set.
        super().__init__(driver_class, ansi_color=True)
        self.store = store
        self.owners = Owners(store)
        """For each open game, the one object that makes its moves and saves it."""
        self.keymap: dict[str, str] = {}
        """The keys of each binding that the settings have changed, by the binding's id."""
        self.input_queue = InputQueue(self, super().on_event)
        self._allowed_animation = self.animation_level
        self._has_cyrillic_keyboard = False
        self._depth = self._find_depth()
        self._colour_filters = colour_filters(self._depth)
        self._terminal_filters: list[LineFilter] = []
        self._look: Look | None = None
        self._set_up_themes()

    def _find_depth(self) -> Depth:
        """Return how many colours the terminal can show."""
        if self.no_color:
            return Depth.NONE
        return terminal_depth(self.console.color_system)

    def _set_up_themes(self) -> None:
        """Register our themes, and start in the one that the player saved, or else the default."""
        self.set_class(self._depth is Depth.INDEXED, "-256-colours", update=False)
        for theme in themes_for(self._depth):
            self.register_theme(theme)
        theme_name = self.store.settings.all().get(THEME.key, "")
        if theme_name not in self.available_themes:
            theme_name = THEME.default
        self.start_in_theme(theme_name)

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
        """Open the review of a game of 2048.

        If the game is the player's own, pass its `owner`, so that the review can count as help.
        """

    @abstractmethod
    def exercise(self, game: Twenty48Game) -> None:
        """Open a game's present position as an exercise."""

    @abstractmethod
    def open_pasted(self, text: str) -> None:
        """Open whatever the text holds, or say why it cannot be opened."""

    async def start(self, deal: Deal) -> None:
        """Close every page but the menu, and play the game that `deal` returns."""
        game = await self.run_job("Opening the game", lambda: deal(self.store))
        await self.show_menu()
        await self.play(game)

    async def run_job(self, doing: str, job: Callable[[], T], patience: float | None = None) -> T:
        """Run a slow function on a thread, and return its result.

        Call this from a `@foreground` action. If the job takes more than `patience` seconds, a
        dialog shows its progress, with the caption `doing`. If the player cancels in that dialog,
        this raises `CancelledError`, which ends the calling action too.
        """
        if patience is None:
            patience = PATIENCE_SECONDS
        progress = JobProgress()
        task = asyncio.create_task(in_thread(job, progress.report))
        try:
            await asyncio.wait([task], timeout=patience)
            if not task.done():
                await self._wait_behind_dialog(doing, task, progress)
            return task.result()
        finally:
            task.cancel()  # This stops the job if the caller was cancelled before the job ended.

    async def _wait_behind_dialog(
        self, doing: str, task: asyncio.Task[T], progress: JobProgress
    ) -> None:
        """Show a dialog with a job's progress until the job ends.

        Keys that are pressed meanwhile are queued. If the player cancels, they are thrown away.
        """
        self.input_queue.paused = True
        await self.push_screen(WaitingDialog(doing, task, progress))
        await asyncio.wait([task])
        if task.cancelled():
            self.input_queue.clear()
        self.input_queue.paused = False
        await self.pop_screen()

    # Input.

    async def on_event(self, event: events.Event) -> None:
        """Send keys, mouse events and pastes through the input queue. Handle other events now."""
        is_input = isinstance(event, events.InputEvent | events.Paste)
        # A forwarded event has been through the queue, and is bubbling back up from a widget.
        if not is_input or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.MouseMove) and self._is_hovering_over_board(event):
            return
        if isinstance(event, events.Key):
            event = plain_key(event)
            if event.key == "ctrl+c":  # Quit soon, even if the key gets stuck in the queue.
                self.set_timer(QUIT_SECONDS, self.exit)
        if self.input_queue.paused and self._is_for_waiting_dialog(event):
            await super().on_event(event)
        else:
            await self.input_queue.put(event)

    def _is_hovering_over_board(self, event: events.MouseMove) -> bool:
        """True if the mouse is moving within a board, with no button down.

        Such a movement changes nothing, so the event can be ignored.
        """
        hovered = self.mouse_over
        if event.button or hovered is None or not hovered.has_class("board"):
            return False
        x, y = event.screen_offset
        if not hovered.region.contains(x, y):
            return False
        on_top, _ = self.get_widget_at(x, y)  # A card with a message may be covering the board.
        return on_top is hovered

    def _is_for_waiting_dialog(self, event: events.Event) -> bool:
        """True for what must work while a job shows its progress: Esc, quitting and the mouse."""
        if isinstance(event, events.Key):
            return event.key in ("escape", "ctrl+c") or event.key in keys_of(QUIT, self.keymap)
        return isinstance(event, events.MouseEvent)

    def simulate_key(self, key: str) -> None:
        """Press a key for the player, who has clicked its name in the footer.

        The click has already waited its turn, so the key goes to the front of the input queue.
        """
        self.input_queue.put_first(events.Key(key, None))

    # The settings.

    def change_setting(self, key: str, value: str) -> None:
        self.store.settings.set(key, value)
        self.apply_settings()

    def step_setting(self, setting: Setting, step: int) -> None:
        """Change a setting to its next value, or with -1 to the one before."""
        present = setting.read(self.store.settings.all())
        index = (setting.values.index(present) + step) % len(setting.values)
        value = setting.values[index]
        self.change_setting(setting.key, value)
        if setting is THEME:
            self.theme = value

    def apply_settings(self) -> None:
        """Put the stored settings for animation and for the keyboard into effect."""
        settings = self.store.settings.all()
        if MOTION.read(settings) == "on":
            self.animation_level = self._allowed_animation
        else:
            self.animation_level = "none"
        self._has_cyrillic_keyboard = KEYBOARD.read(settings) == "Cyrillic"
        self.keymap = keymap_for(settings)
        self.set_keymap(self.keymap)

    def watch_theme(self, theme: str) -> None:
        """Save the theme, wherever it was chosen."""
        if not self.is_running:
            return
        saved_theme = self.store.settings.all().get(THEME.key, THEME.default)
        if theme != saved_theme:
            self.store.settings.set(THEME.key, theme)

    def get_key_display(self, binding: Binding) -> str:
        """Return the name to show for a key, as it is printed on the keyboard.

        For example, return "ctrl+p" and "enter" where Textual would write ^p and ⏎.
        """
        if binding.key in ("enter", "backspace"):
            return binding.key
        name = super().get_key_display(binding)
        if len(name) > 1:  # A "^" on its own is the caret key, and does not mean Ctrl.
            return name.replace("^", "ctrl+")
        if self._has_cyrillic_keyboard:
            return in_cyrillic(name)
        return name

    def key_for(self, binding: Binding) -> str:
        """Name a binding's first key, under the player's keymap."""
        names = self.keys_for(binding).split(" ")
        return names[0]

    def keys_for(self, binding: Binding) -> str:
        """Name a binding's first key, then any others that are letters or Space, as in "↑ w k"."""
        names = []
        for index, key in enumerate(keys_of(binding, self.keymap)):
            if index == 0 or key in _KEYS_WORTH_NAMING:
                names.append(self.get_key_display(binding.with_key(key)))
        return " ".join(names)

    # The theme, as this terminal can show it.

    @property
    def look(self) -> Look:
        """The theme as this terminal can show it. It is cached until the theme changes."""
        theme = self.current_theme
        if self._look is None or self._look.theme is not theme:
            self._look = self._make_look(theme)
        return self._look

    def _make_look(self, theme: Theme) -> Look:
        # `_terminal_filters` is empty unless the terminal is unable to draw block characters.
        can_draw_blocks = not self._terminal_filters
        return Look(
            theme,
            depth_of(theme, self._depth),
            blocks=can_draw_blocks,
            row_gaps=has_row_gaps(headless=self.is_headless),
        )

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """Give Textual's own themes the `$quiet` colour that our stylesheets use."""
        theme = self.current_theme
        foreground = theme.foreground
        if not foreground:
            foreground = "#e0e0e0" if theme.dark else "#202020"
        if theme.ansi:  # The terminal's own colours cannot be blended.
            return {"quiet": foreground}
        return {"quiet": f"{foreground} 70%"}

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Add our filters, which fit each painted line to the terminal's colours and characters."""
        return [*super().get_line_filters(), *self._colour_filters, *self._terminal_filters]
