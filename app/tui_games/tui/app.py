"""The app: a stack of pages, and which screen shows what.

A screen is imported when it is first opened, which keeps it out of the launch.
"""

from asyncio import CancelledError
from collections.abc import Callable
from functools import partial

from textual.binding import Binding
from textual.command import CommandPalette, Provider
from textual.driver import Driver

from tui_games.assets import STYLESHEET
from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.maze import rules as maze
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_maze import OpenMaze
from tui_games.play.opening import Edit, Opening, Play, Watch
from tui_games.store.store import Store
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import foreground
from tui_games.tui.pasting import open_pasted
from tui_games.tui.places import PLACES
from tui_games.tui.screens.dialogs import Dialog
from tui_games.tui.screens.help import HelpDialog
from tui_games.tui.screens.page import HEIGHTS, WIDTHS, Page
from tui_games.tui.themes import THEME
from tui_games.twenty48 import rules as twenty48
from tui_games.twenty48.rules import Twenty48Game

WARNING_SECONDS = 20
BLANK_SECONDS = 0.005
"""How long the window may stay empty at launch, before it shows the progress of a slow opening."""


def _game_commands() -> type[Provider]:
    from tui_games.tui.commands import GameCommands

    return GameCommands


class GamesApp(BaseApp):
    TITLE = "tui-games"
    CSS_PATH = STYLESHEET
    COMMANDS = {_game_commands}
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = list(WIDTHS)
    VERTICAL_BREAKPOINTS = list(HEIGHTS)
    BINDINGS = [
        keys.SEARCH,
        keys.QUIT,
        keys.hidden(keys.THEME),
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        store: Store | None = None,
        opening: Opening | Callable[[], Opening] | None = None,
        *,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """With no `opening`, start on the menu. A function is a slow job that will return one."""
        super().__init__(store or Store(), driver_class)
        self._opening = opening
        self._first_kind = twenty48.NAME
        """The game that the command line opened, on which the menu's cursor will start."""
        self.refusal: InputError | None = None
        """Why the app ended at once, if its slow opening turned out not to be possible."""

    def on_load(self) -> None:
        # Queue the first page ahead of any key. From `on_mount`, its first frame would be lost.
        self.call_later(self._open_first_page)

    def on_mount(self) -> None:
        """Listen to the store. Textual also calls the `on_mount` of each base class."""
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
        if action == "command_palette":
            return not isinstance(self.screen, CommandPalette)
        return super().check_action(action, parameters)

    def _show_warnings(self) -> None:
        for page in self._pages:
            page.call_later(page.show_warnings)

    async def _open_first_page(self) -> None:
        opening = self._opening
        self._opening = None  # A long game would otherwise stay in memory.
        if opening is None:
            await self.show_menu()
        elif callable(opening):
            self._open_slowly(opening)
        else:
            await self._open_first(opening)

    async def _open_first(self, opening: Opening) -> None:
        self._first_kind = maze.NAME if isinstance(opening, Edit) else opening.game.rules.name
        await self.open(opening)

    @foreground
    async def _open_slowly(self, job: Callable[[], Opening]) -> None:
        """Show the job's progress, and then what it opens. If it is cancelled, show the menu."""
        try:
            opening = await self.run_job("Getting the game ready", job, BLANK_SECONDS)
        except InputError as error:
            self.refusal = error
            self.exit()
        except CancelledError:
            if self.return_code is None:  # Quitting cancels it too.
                await self.show_menu()
        else:
            await self._open_first(opening)

    # Pages are a stack, with the menu at the bottom unless the command line asked for another.

    @property
    def _pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    async def show_menu(self) -> None:
        from tui_games.tui.screens.menu import MenuScreen

        while len(self._pages) > 1:
            await self.pop_screen()
        if not self._pages:
            await self.push_screen(MenuScreen())
        elif not isinstance(self.screen, MenuScreen):
            await self.switch_screen(MenuScreen(self._first_kind))

    async def open(self, opening: Opening) -> None:
        match opening:
            case Play(game):
                await self.play(game)
            case Watch(game) if game.rules.name == maze.NAME:
                from tui_games.tui.maze.replay import MazeReplayScreen

                await self.push_screen(MazeReplayScreen(game))
            case Watch(game):
                await self.review(game, None, playing=True)
            case Edit(level):
                from tui_games.tui.maze.editor import EditorScreen

                await self.push_screen(EditorScreen(level))

    async def play(self, game: AnyGame) -> None:
        screen: Page
        match self.owners.open(game):
            case Open2048() as owner:
                from tui_games.tui.twenty48.screen import Twenty48Screen

                screen = Twenty48Screen(owner)
            case OpenMaze() as owner:
                from tui_games.tui.maze.screen import MazeScreen

                screen = MazeScreen(owner)
            case OpenDescent() as owner:
                from tui_games.tui.maze.descent import DescentScreen

                screen = DescentScreen(owner)
        await self.push_screen(screen)

    async def review(
        self, game: Twenty48Game, owner: Open2048 | None, *, playing: bool = False
    ) -> None:
        from tui_games.tui.twenty48.review import ReviewScreen

        await self.push_screen(ReviewScreen(game, owner, playing=playing))

    @foreground
    async def exercise(self, game: Twenty48Game) -> None:
        from tui_games.play.exercises import position_exercise
        from tui_games.tui.twenty48.exercise import ExerciseScreen

        exercise = await self.run_job(
            "Finding a goal", partial(position_exercise, self.store, game)
        )
        await self.push_screen(ExerciseScreen(exercise))

    @foreground
    async def open_pasted(self, text: str) -> None:
        self.clear_notifications()
        await open_pasted(self._pages[-1], text)

    @foreground
    async def action_back(self) -> None:  # type: ignore[override]
        await self._pages[-1].before_leaving()
        if len(self._pages) > 1:
            await self.pop_screen()
        else:
            await self.show_menu()

    @foreground
    async def action_go(self, place: str) -> None:
        await PLACES[place].visit(self)

    def action_help(self) -> None:
        """Show the help of the dialog on screen or, if it has none, of the page under it."""
        screen = self.screen
        if isinstance(screen, Dialog) and screen.HELP:
            self.push_screen(HelpDialog(screen))
        else:
            self.push_screen(HelpDialog(self._pages[-1]))

    def action_command_palette(self) -> None:
        self.push_screen(CommandPalette(placeholder="Search for an action, a screen or a level"))

    def action_next_theme(self) -> None:
        self.step_setting(THEME, 1)
