"""The app: the ways into each screen, which the menu and the palette share.

Each screen is imported when it is first opened, which keeps the others out of the launch.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.driver import Driver

from tui_games.assets import STYLESHEET
from tui_games.core.game import AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze.descent import is_descent
from tui_games.store import dailies, starting
from tui_games.store.descents import descent
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import foreground
from tui_games.tui.resizing import HEIGHTS, WIDTHS
from tui_games.tui.screens.page import Page
from tui_games.tui.themes import THEMES
from tui_games.twenty48 import rules as twenty48
from tui_games.twenty48.rules import Twenty48Game

if TYPE_CHECKING:
    from tui_games.store.drafts import OpenLevel

WARNING_SECONDS = 20


def _commands() -> type:
    from tui_games.tui.commands import GameCommands

    return GameCommands


class GamesApp(BaseApp, inherit_bindings=False):
    TITLE = "tui-games"
    CSS_PATH = STYLESHEET
    COMMANDS = {_commands}
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = list(WIDTHS)
    VERTICAL_BREAKPOINTS = list(HEIGHTS)
    BINDINGS = [
        keys.QUIT,
        keys.hidden(keys.THEME),
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
        Binding("pageup,pagedown", "ignore_page_key", priority=True),
    ]

    def __init__(
        self,
        store: Store | None = None,
        opening: "AnyGame | OpenLevel | None" = None,
        *,
        watching: bool = False,
        offering: bool = False,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """Open on the menu, on a level to edit, or on a game to play or, if `watching`, replay.

        If `offering`, ask whether to keep the game's level.
        """
        super().__init__(store or Store(), driver_class)
        self._opening, self._watching, self._offering = opening, watching, offering
        self._first_kind = twenty48.NAME
        """The game that the command line opened, on which the menu's cursor will start."""

    def on_load(self) -> None:
        # Queued now, it comes before any key. Done in `on_mount`, its first frame would be lost.
        self.call_later(self._open_first_page)

    def on_mount(self) -> None:
        warn = partial(self.notify, severity="warning", timeout=WARNING_SECONDS, markup=False)
        self.store.folder.on_warning(warn)
        self.store.writer.on_save_error = lambda _: self.call_later(self._show_warnings)
        # A process stopped halfway through a write would keep other windows from saving.
        self.app_suspend_signal.subscribe(self, lambda _: self.store.writer.flush(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def on_unmount(self) -> None:
        if not self.store.writer.save_error:
            self.store.writer.flush(timeout=0.5)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "ignore_page_key":
            paged = self.screen.query("OptionList:focus, CommandList")
            return any(not each.scrollable_content_region for each in paged)
        return not (action == "command_palette" and self.screen.is_modal)

    def action_ignore_page_key(self) -> None:
        """Textual crashes on paging a list that has no room, or has not been laid out yet."""

    def _show_warnings(self) -> None:
        for page in self._pages:
            page.call_later(page.show_warnings)

    async def _open_first_page(self) -> None:
        opening, self._opening = self._opening, None
        if opening:
            self._first_kind = opening.rules.name if isinstance(opening, Game) else maze.NAME
        if opening is None:
            await self.show_menu()
        elif not isinstance(opening, Game):
            await self.edit(opening)
        elif self._watching:
            await self.replay(opening)
        else:
            await self.play(opening)
            if self._offering:
                self._offer_level(opening)

    @foreground
    async def _offer_level(self, game: AnyGame) -> None:
        from tui_games.tui.pasting import offer_if_new

        await offer_if_new(self._pages[-1], game.rules.level)

    # Pages are a stack, with the menu at the bottom unless the command line asked for another.

    @property
    def _pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    async def show_menu(self) -> None:
        """Close every page but the menu."""
        from tui_games.tui.screens.menu import MenuScreen

        while len(self._pages) > 1:
            await self.pop_screen()
        if not self._pages:
            await self.push_screen(MenuScreen())
        elif not isinstance(self.screen, MenuScreen):
            await self.switch_screen(MenuScreen(self._first_kind))

    async def play(self, game: AnyGame, *, saving: bool = True) -> None:
        if is_descent(game):
            from tui_games.tui.maze.descent import DescentScreen

            await self.push_screen(DescentScreen(game, saving=saving))
        elif game.rules.name == maze.NAME:
            from tui_games.tui.maze.screen import MazeScreen

            await self.push_screen(MazeScreen(game, saving=saving))
        else:
            from tui_games.tui.twenty48.screen import Twenty48Screen

            await self.push_screen(Twenty48Screen(game, saving=saving))

    async def replay(self, game: AnyGame) -> None:
        if game.rules.name == maze.NAME:
            from tui_games.tui.maze.replay import MazeReplayScreen

            await self.push_screen(MazeReplayScreen(game))
        else:
            from tui_games.tui.twenty48.review import ReviewScreen

            await self.push_screen(ReviewScreen(game, playing=True))

    async def edit(self, level: "OpenLevel") -> None:
        from tui_games.tui.maze.editor import EditorScreen

        await self.push_screen(EditorScreen(level))

    @foreground
    async def drill(self, game: Twenty48Game) -> None:
        from tui_games.store.courses import course_from
        from tui_games.tui.twenty48.drill import DrillScreen

        course = await self.run_job("Finding a goal", partial(course_from, self.store, game))
        await self.push_screen(DrillScreen(course))

    @foreground
    async def open_pasted(self, text: str) -> None:
        from tui_games.tui.pasting import open_pasted

        self.clear_notifications()
        await open_pasted(self._pages[-1], text)

    @foreground
    async def action_back(self) -> None:  # type: ignore[override]
        if len(self._pages) > 1:
            await self.pop_screen()
        else:
            await self.show_menu()

    # The actions of the menu and the palette. Pages open straight from the menu, so that none
    # is ever open twice.

    @foreground
    async def action_menu(self) -> None:
        await self.show_menu()

    @foreground
    async def start(self, deal: Callable[[Store], AnyGame]) -> None:
        game = await self.run_job("Opening the game", partial(deal, self.store))
        await self.show_menu()
        await self.play(game)

    def action_play(self, kind: str) -> None:
        self.start(partial(starting.resume_or_new, kind=kind))

    def action_daily(self, name: str) -> None:
        self.start(partial(dailies.daily, name=name))

    @foreground
    async def action_today(self) -> None:
        from tui_games.tui.screens.today import today_picker

        standings = await self.run_job("Opening the games", partial(dailies.standings, self.store))
        if name := await self.push_screen_wait(today_picker(standings)):
            self.action_daily(name)

    def action_descent(self) -> None:
        self.start(descent)

    def action_level(self, name: str) -> None:
        from tui_games.store import mazes

        self.start(partial(mazes.bundled_level_run, name=name))

    def action_own_level(self, path: str) -> None:
        from tui_games.store import mazes

        self.start(partial(mazes.own_level_run, path=Path(path)))

    @foreground
    async def action_sizes(self) -> None:
        from tui_games.tui.twenty48.sizes import size_picker

        if size := await self.push_screen_wait(size_picker(self.store)):
            self.start(partial(starting.new_2048, size=size))

    @foreground
    async def action_levels(self) -> None:
        from tui_games.tui.maze.picker import LevelPicker

        await self.show_menu()
        await self.push_screen(LevelPicker())

    @foreground
    async def action_train(self) -> None:
        from tui_games.store.training import usual_home
        from tui_games.tui.twenty48.train import TrainScreen

        home = await self.run_job("Reading your games", partial(usual_home, self.store))
        await self.run_job("Reading your mistakes", self.store.mistakes.waiting)  # Fills a cache.
        await self.show_menu()
        await self.push_screen(TrainScreen(home))

    @foreground
    async def action_editor(self) -> None:
        from tui_games.store.drafts import level_to_edit

        level = await self.run_job("Opening the level", partial(level_to_edit, self.store.drafts))
        await self.show_menu()
        await self.edit(level)

    @foreground
    async def action_records(self) -> None:
        from tui_games.tui.screens.records import RecordsScreen

        await self.show_menu()
        await self.push_screen(RecordsScreen())

    def action_settings(self) -> None:
        from tui_games.tui.screens.settings import SettingsDialog

        self.push_screen(SettingsDialog())

    def action_help(self) -> None:
        from tui_games.tui.screens.help import HelpDialog

        self.push_screen(HelpDialog(self._pages[-1]))

    def action_next_theme(self) -> None:
        names = [theme.name for theme in THEMES]
        place = names.index(self.theme) + 1 if self.theme in names else 0
        self.theme = names[place % len(names)]
