"""The app: the way between screens, and the notices that any of them may have to show.

Each screen is imported when it is first opened, which keeps the others out of the launch.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen
from textual.theme import ThemeProvider
from textual.widgets import Static

from tui_games.assets import STYLESHEET
from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.maze import rules as maze
from tui_games.store import starting
from tui_games.store.drafts import OpenLevel, level_to_edit
from tui_games.store.settings import SIZE
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import caught_up
from tui_games.tui.themes import THEMES
from tui_games.twenty48.rules import Twenty48Game

SMALLEST = Size(40, 12)
WARNING_SECONDS = 20
PAGE_DEPTH = 2
"""A page sits on Textual's own blank screen, and dialogs on the page."""


class GamesApp(BaseApp, inherit_bindings=False):
    TITLE = "tui-games"
    CSS_PATH = STYLESHEET
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-usual-width"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-usual-height"), (38, "-tall")]
    BINDINGS = [
        keys.QUIT,
        keys.bind("ctrl+c", "quit"),
        keys.hidden(keys.THEME),
        keys.bind("ctrl+z", "suspend_process"),
    ]

    save_error = var("", init=False)
    """Why games cannot be saved just now, if they cannot."""

    def __init__(
        self,
        store: Store | None = None,
        opening: AnyGame | OpenLevel | None = None,
        *,
        watching: bool = False,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """Open on the menu, on a level to edit, or on a game to play or, if `watching`, replay."""
        super().__init__(store or Store(), driver_class)
        self._opening, self._watching = opening, watching

    def on_load(self) -> None:
        # Queued now, it comes before any key. Done in `on_mount`, its first frame would be lost.
        self.call_later(self._open_first_page)

    def on_mount(self) -> None:
        self.apply_settings()
        warn = partial(self.notify, severity="warning", timeout=WARNING_SECONDS, markup=False)
        self.store.folder.on_warning(warn)
        self.store.writer.on_save_error = partial(self.call_later, setattr, self, "save_error")
        self.screen_change_signal.subscribe(self, lambda _: self.call_later(self._show_notices))
        # A process stopped halfway through a write would keep other windows from saving.
        self.app_suspend_signal.subscribe(self, lambda _: self.store.writer.flush(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def on_unmount(self) -> None:
        if not self.save_error:
            self.store.writer.flush(timeout=0.5)

    # Going from screen to screen.

    async def go(self, page: Screen[None]) -> None:
        """Show `page` in place of the present one and of any dialogs over it."""
        while len(self.screen_stack) > PAGE_DEPTH:
            await self.pop_screen()
        first = len(self.screen_stack) < PAGE_DEPTH
        # Textual adds the breakpoints' classes only after a first layout, which would be wasted.
        breakpoints = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        for extent, points in zip(self.size, breakpoints, strict=True):
            page.add_class(max(point for point in points if point[0] <= extent)[1], update=False)
        await (self.push_screen(page) if first else self.switch_screen(page))

    async def play(self, find_game: Callable[[], AnyGame | None]) -> None:
        def job() -> AnyGame:
            if game := find_game():
                return game
            raise InputError("That game's file is gone, or cannot be opened.")

        await self.prepare("Opening the game", job, lambda game: self.go(_play_screen(game)))

    async def try_out(self, game: AnyGame, *, saving: bool) -> None:
        await self.push_screen(_play_screen(game, saving=saving, on_top=True))

    async def replay(self, game: AnyGame, heading: str = "Replay") -> None:
        if game.rules.name == maze.NAME:
            from tui_games.tui.maze.replay import MazeReplayScreen

            await self.push_screen(MazeReplayScreen(game, heading))
        else:
            from tui_games.tui.twenty48.review import ReviewScreen

            await self.push_screen(ReviewScreen(game, playing=True))

    async def review(self, game: Twenty48Game, on_practice: Callable[[], object]) -> None:
        from tui_games.tui.twenty48.review import ReviewScreen

        await self.push_screen(ReviewScreen(game, on_practice))

    async def action_menu(self) -> None:
        from tui_games.tui.screens.menu import MenuScreen

        await self.go(MenuScreen())

    async def action_back(self) -> None:
        if len(self.screen_stack) > PAGE_DEPTH:
            await self.pop_screen()
        else:
            await self.action_menu()

    async def action_play(self, kind: str) -> None:
        await self.play(partial(starting.resume_or_new, self.store, kind))

    async def action_daily(self, kind: str) -> None:
        await self.play(partial(starting.daily, self.store, kind))

    async def action_sizes(self) -> None:
        from tui_games.tui.twenty48.sizes import size_picker

        async def start(size: int | None) -> None:
            if size:
                self.store.settings.set(SIZE.key, str(size))
                await self.play(partial(starting.new_2048, self.store))

        await self.push_screen(size_picker(self.store, min(self.size.width - 8, 48)), start)

    async def action_levels(self) -> None:
        from tui_games.tui.maze.picker import LevelPicker, list_levels

        job = partial(list_levels, self.store)
        await self.prepare("Reading the levels", job, lambda found: self.go(LevelPicker(*found)))

    async def action_puzzles(self) -> None:
        from tui_games.tui.twenty48.puzzles import PuzzleScreen, next_puzzle

        job = partial(next_puzzle, self.store)
        await self.prepare("Finding a puzzle", job, lambda tiles: self.go(PuzzleScreen(tiles)))

    async def action_editor(self) -> None:
        job = partial(level_to_edit, self.store.drafts)
        await self.prepare("Opening the level", job, self.edit)

    async def action_records(self) -> None:
        from tui_games.tui.screens.records import RecordsScreen

        await self.go(RecordsScreen())

    async def action_settings(self) -> None:
        from tui_games.tui.screens.settings import SettingsDialog

        await self.push_screen(SettingsDialog())

    async def action_help(self) -> None:
        from tui_games.tui.screens.help import HelpDialog

        await self.push_screen(HelpDialog(self.screen))

    async def action_cursor(self, action: str) -> None:
        """Move the cursor of the screen's list, or scroll its text."""
        from tui_games.tui.widgets.lists import move_cursor

        await move_cursor(self.screen.query_one(".-keyed"), action)

    def action_next_theme(self, step: int = 1) -> None:
        names = [theme.name for theme in THEMES]
        place = names.index(self.theme) + step if self.theme in names else 0
        self.theme = names[place % len(names)]

    async def action_edit_text(self, action: str) -> None:
        if field := self.focused:
            await caught_up(field)
            await field.run_action(action)

    async def action_change_theme(self) -> None:  # type: ignore[override]
        from tui_games.tui.commands import Palette

        await self.push_screen(Palette(ThemeProvider, "Search for a theme…"))

    async def action_command_palette(self) -> None:  # type: ignore[override]
        from tui_games.tui.commands import Palette

        if not isinstance(self.screen, Palette):
            await self.push_screen(Palette())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # The app's keys work under every dialog, except the one that asks for a key.
        return not (action in ("quit", "next_theme") and self.screen.has_class("-takes-any-key"))

    async def on_paste(self, event: events.Paste) -> None:
        if self.screen.has_class("-takes-paste"):
            from tui_games.tui.pasting import open_pasted

            self.clear_notifications()
            await open_pasted(self, event.text)

    def on_key(self, event: events.Key) -> None:
        """Only a key that no screen wanted gets this far."""
        if not self.screen.is_modal and (remark := keys.unbound(event, self.screen, self.keymap)):
            self.clear_notifications()
            self.notify(remark, timeout=3, markup=False)

    async def _open_first_page(self) -> None:
        opening, self._opening = self._opening, None
        if opening is None:
            await self.action_menu()
        elif isinstance(opening, OpenLevel):
            await self.edit(opening)
        elif self._watching:
            await self.replay(opening)
        else:
            await self.go(_play_screen(opening))

    async def edit(self, level: OpenLevel) -> None:
        from tui_games.tui.maze.editor import EditorScreen

        await self.go(EditorScreen(level))

    # Notices over any screen. The app pushes them: a screen that watched it would never be freed.

    def watch_theme(self, theme: str) -> None:
        if self.is_running and theme != self.store.settings.all().get("theme", THEMES[0].name):
            self.store.settings.set("theme", theme)

    async def watch_save_error(self) -> None:
        await self._show_notices()

    def on_resize(self) -> None:
        self.call_later(self._show_notices)

    async def _show_notices(self) -> None:
        screen = self.screen
        least = getattr(screen, "smallest", SMALLEST)
        width, height = max(least.width, SMALLEST.width), max(least.height, SMALLEST.height)
        cramped = self.size.width < width or self.size.height < height
        notices = {
            "save-error": self.save_error and f"Cannot save: {self.save_error}. Still trying.",
            "too-small": f"Needs {width}×{height}: enlarge the window." * cramped,
        }
        for name, text in notices.items():
            await screen.query_children(f"#{name}").remove()
            if text and screen.is_attached:
                await screen.mount(Static(text, id=name, markup=False))


def _play_screen(game: AnyGame, **options: Any) -> Screen[None]:
    if game.rules.name == maze.NAME:
        from tui_games.tui.maze.screen import MazeScreen

        return MazeScreen(game, **options)
    from tui_games.tui.twenty48.screen import Twenty48Screen

    return Twenty48Screen(game, **options)
