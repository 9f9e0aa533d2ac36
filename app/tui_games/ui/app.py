"""The app: it holds the store, the look and the way from one page to another."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from textual import events
from textual.app import App
from textual.content import Content
from textual.driver import Driver
from textual.reactive import var
from textual.screen import Screen

from tui_games.assets import STYLESHEET
from tui_games.core.errors import InputError
from tui_games.core.game import Game, Record
from tui_games.store.store import Store
from tui_games.ui import keys
from tui_games.ui.background import in_background
from tui_games.ui.kind import GameKind, Setting
from tui_games.ui.themes import DARK, THEMES, Depth, Look

T = TypeVar("T")

THEME = Setting("theme", "Theme", tuple(theme.name for theme in THEMES), DARK)
MOTION = Setting("motion", "Motion", ("on", "off"), "on")

PATIENCE_SECONDS = 0.75
"""How long a job may take before a dialog offers to cancel it."""
NOTICE_SECONDS = 20
PAGE_DEPTH = 2
"""A page sits on Textual's own blank screen, and dialogs on the page."""


class GamesApp(App[None]):
    TITLE = "tui-games"
    CSS_PATH = STYLESHEET
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [keys.QUIT, keys.THEME, keys.bind("ctrl+z", "suspend_process")]

    trouble = var("")
    """Why games cannot be saved just now, if they cannot."""

    def __init__(
        self,
        store: Store,
        kinds: Mapping[str, GameKind[Any]],
        game: Game[Any] | None = None,
        *,
        watching: bool = False,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """Open on the menu or, given a game, on that: to play it, or if `watching` to replay it."""
        # `ansi_color` leaves a terminal's own 16 colours as they are, and makes NO_COLOR mean none.
        super().__init__(driver_class, ansi_color=True)
        self.store = store
        self.kinds = kinds
        self._opening_game = game
        self._watching = watching
        self._waiting: Screen[None] | None = None
        """The dialog of a slow job."""
        self._held_keys: list[events.Key] = []
        """Typed while that dialog is up, and kept for whatever the job opens."""
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = self._styled_theme = THEME.read(store.settings)
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would parse the stylesheet twice more at launch, for the theme it already has."""
        if self.theme != self._styled_theme:
            self._styled_theme = self.theme
            super().refresh_css(animate)

    @property
    def look(self) -> Look:
        depths = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}
        depth = depths.get(self.console.color_system or "", Depth.SIXTEEN)
        return Look(self.theme, Depth.NONE if self.no_color else depth)

    @property
    def motion(self) -> bool:
        return self.animation_level != "none" and MOTION.read(self.store.settings) == "on"

    def on_load(self) -> None:
        # Queued now, it comes before any key. Done in `on_mount`, its first frame would be lost.
        self.call_later(self._open_first_page)

    def on_mount(self) -> None:
        self.store.folder.tell_to(self._announce)
        self.store.writer.on_trouble = partial(self.call_later, setattr, self, "trouble")
        self.app_suspend_signal.subscribe(self, self._before_suspend, immediate=True)
        self.app_resume_signal.subscribe(self, self._after_resume)

    async def on_event(self, event: events.Event) -> None:
        if (
            isinstance(event, events.Key)
            and self._waiting is self.screen
            and event.key not in self.screen.active_bindings
        ):
            self._held_keys.append(event)
        else:
            await super().on_event(event)

    # Going from page to page.

    async def action_menu(self) -> None:
        from tui_games.ui.menu import MenuScreen  # Each page is imported when first opened.

        await self.go(MenuScreen())

    async def action_back(self) -> None:
        """Close a dialog, or a page that was opened from another."""
        if len(self.screen_stack) > PAGE_DEPTH:
            await self.pop_screen()
        else:
            await self.action_menu()

    async def play(self, find_game: Callable[[], Game[Any] | None]) -> None:
        def job() -> tuple[Game[Any], Record | None]:
            return self._with_best(required(find_game()))

        await self.prepare("Opening the game", job, lambda found: self._show_game(*found))

    async def replay(self, game: Game[Any], heading: str = "Replay") -> None:
        from tui_games.ui.replay import ReplayScreen

        await self.push_screen(ReplayScreen(self.kinds[game.kind], game, heading))

    async def read(self, heading: str, text: Content) -> None:
        from tui_games.ui.dialogs import Reading

        await self.push_screen(Reading(heading, text))

    async def prepare(
        self, doing: str, job: Callable[[], T], then: Callable[[T], Awaitable[None]]
    ) -> None:
        """Run a job off the UI thread, then act on its result.

        Called from a key's action, this holds back the keys behind it, so that they reach
        whatever it opens. If it is slow, a dialog offers to cancel both it and them.
        """
        outcome = in_background(job)

        async def finish() -> None:
            try:
                result = outcome.result()
            except InputError as error:
                self.notify(str(error), severity="error", markup=False)
            else:
                await then(result)

        await asyncio.wait([outcome], timeout=PATIENCE_SECONDS)
        if outcome.done():
            await finish()
            return

        from tui_games.ui.dialogs import Dialog

        async def finish_unless_cancelled() -> None:
            if self.screen is waiting:
                await self.pop_screen()
                await finish()
                for key in held_keys:
                    await self.on_event(key)

        held_keys = self._held_keys = []
        waiting = self._waiting = Dialog("One moment", f"{doing}…")
        await self.push_screen(waiting)
        outcome.add_done_callback(lambda _: self.call_later(finish_unless_cancelled))

    async def go(self, page: Screen[None]) -> None:
        """Show `page` in place of the present one and of any dialogs over it."""
        while len(self.screen_stack) > PAGE_DEPTH:
            await self.pop_screen()
        first = len(self.screen_stack) < PAGE_DEPTH
        await (self.push_screen(page) if first else self.switch_screen(page))

    async def _open_first_page(self) -> None:
        game, self._opening_game = self._opening_game, None
        if game is None:
            await self.action_menu()
        elif self._watching:
            await self.replay(game)
        else:
            await self._show_game(*self._with_best(game))

    async def _show_game(self, game: Game[Any], best: Record | None) -> None:
        kind = self.kinds[game.kind]
        await self.go(kind.screen()(kind, game, best))

    def _with_best(self, game: Game[Any]) -> tuple[Game[Any], Record | None]:
        return game, self.store.scores[game.kind].best(game.rules.table.key)

    # Settings, and what happens around the app.

    def change_setting(self, setting: Setting, step: int) -> None:
        self.store.change_setting(setting.key, setting.step(self.store.settings, step))
        self.theme = THEME.read(self.store.settings)

    def action_next_theme(self) -> None:
        self.change_setting(THEME, 1)

    def _announce(self, notice: str) -> None:
        self.notify(notice, severity="warning", timeout=NOTICE_SECONDS, markup=False)

    def _before_suspend(self, _: App[Any]) -> None:
        # A process stopped halfway through a write would keep other windows from saving.
        self.store.writer.flush()

    def _after_resume(self, _: App[Any]) -> None:
        self.refresh(layout=True)


def required(game: Game[Any] | None) -> Game[Any]:
    if game is None:
        raise InputError("That game's file is gone, or cannot be opened.")
    return game
