"""The app, which keeps a stack of pages and chooses the screen for each game, replay or level.

A page is a screen that fills the window. An `Opening` is a request to play a game, watch a replay
or edit a level.

Each screen is imported only when it is first opened, so that the app starts quickly.
"""

from asyncio import CancelledError
from collections.abc import Callable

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
LAST_SAVE_SECONDS = 0.5
"""How long the closing app waits for the last save to be written."""
BLANK_SECONDS = 0.005
"""How long the window may stay empty at launch, before it shows the progress of a slow opening."""


def _game_commands() -> type[Provider]:
    """Return what Ctrl+P searches. Textual calls this only when the search is opened."""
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
        """`opening` is the game, replay or level to show first. With none, start on the menu.

        If the opening is slow to prepare, pass a function that returns it. The app then runs the
        function and shows its progress.
        """
        if store is None:
            store = Store()
        super().__init__(store, driver_class)
        self._opening = opening
        self._first_kind = twenty48.NAME
        """The game that the command line opened, on which the menu's cursor will start."""
        self.refusal: InputError | None = None
        """The error that ended the app, if the function passed as `opening` raised one."""

    def on_load(self) -> None:
        # Queue the opening of the first page now, so that it comes before any key press. If the
        # page were opened from `on_mount` instead, its first frame would be lost.
        self.call_later(self._open_first_page)

    def on_mount(self) -> None:
        """Subscribe to the store's warnings, and to the app being suspended (Ctrl+Z) or resumed.

        There is no `super()` call, because Textual calls each base class's `on_mount` itself.
        """
        self.store.folder.on_warning(self._warn)
        self.store.writer.on_save_error = lambda _: self.call_later(self._show_warnings)
        # Finish writing before the process is suspended. If it were suspended halfway through a
        # write, other windows could not save.
        self.app_suspend_signal.subscribe(self, lambda _: self.store.writer.flush(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def on_unmount(self) -> None:
        """Wait briefly for the last save to be written, unless saving is already failing."""
        if not self.store.writer.save_error:
            self.store.writer.flush(timeout=LAST_SAVE_SECONDS)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disable Ctrl+P while the search that it opens is already on screen."""
        if action == "command_palette":
            return not isinstance(self.screen, CommandPalette)
        return super().check_action(action, parameters)

    def _warn(self, warning: str) -> None:
        self.notify(warning, severity="warning", timeout=WARNING_SECONDS, markup=False)

    def _show_warnings(self) -> None:
        """Tell every page that saving has begun to fail, or works again."""
        for page in self._pages:
            page.call_later(page.show_warnings)

    async def _open_first_page(self) -> None:
        """Open whatever the command line asked for, or else the menu."""
        opening = self._opening
        self._opening = None  # Drop the reference, or a long game would stay in memory.
        if opening is None:
            await self.show_menu()
        elif callable(opening):
            self._open_slowly(opening)
        else:
            await self._open_first(opening)

    async def _open_first(self, opening: Opening) -> None:
        """Open what the command line asked for, and note its game for the menu's cursor."""
        if isinstance(opening, Edit):
            self._first_kind = maze.NAME
        else:
            self._first_kind = opening.game.rules.name
        await self.open(opening)

    @foreground
    async def _open_slowly(self, job: Callable[[], Opening]) -> None:
        """Run `job` while showing its progress, then open the game, replay or level it returns.

        If the job raises an `InputError`, end the app. If the player cancels, show the menu.
        """
        try:
            opening = await self.run_job("Getting the game ready", job, patience=BLANK_SECONDS)
        except InputError as error:
            self.refusal = error
            self.exit()
        except CancelledError:
            # Quitting cancels the job too. Textual sets `return_code` when the app is told to exit.
            is_quitting = self.return_code is not None
            if not is_quitting:
                await self.show_menu()
        else:
            await self._open_first(opening)

    # Pages are a stack, with the menu at the bottom unless the command line asked for another.

    @property
    def _pages(self) -> list[Page]:
        """The open screens that are not dialogs. The last is on top."""
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    async def show_menu(self) -> None:
        """Close every page but the bottom one, and make sure that this page is the menu."""
        from tui_games.tui.screens.menu import MenuScreen

        while len(self._pages) > 1:
            await self.pop_screen()
        if not self._pages:
            await self.push_screen(MenuScreen())
        elif not isinstance(self.screen, MenuScreen):
            # The bottom page is the one that the command line opened. The menu takes its place.
            await self.switch_screen(MenuScreen(self._first_kind))

    async def open(self, opening: Opening) -> None:
        match opening:
            case Play(game):
                await self.play(game)
            case Watch(game) if game.rules.name == maze.NAME:
                from tui_games.tui.maze.replay import MazeReplayScreen

                await self.push_screen(MazeReplayScreen(game))
            case Watch(game):
                await self.review(game, owner=None, playing=True)
            case Edit(level):
                from tui_games.tui.maze.editor import EditorScreen

                await self.push_screen(EditorScreen(level))

    async def play(self, game: AnyGame) -> None:
        """Find the game's owner, which makes and saves its moves, and open the screen for it."""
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

        exercise = await self.run_job("Finding a goal", lambda: position_exercise(self.store, game))
        await self.push_screen(ExerciseScreen(exercise))

    @foreground
    async def open_pasted(self, text: str) -> None:
        self.clear_notifications()
        await open_pasted(self._pages[-1], text)

    @foreground
    async def action_back(self) -> None:  # type: ignore[override]
        """Close the top page. If it is the only page, show the menu in its place."""
        await self._pages[-1].before_leaving()
        if len(self._pages) > 1:
            await self.pop_screen()
        else:
            await self.show_menu()

    @foreground
    async def action_go(self, place: str) -> None:
        """Go to one of the `PLACES`, as the menu's buttons and Ctrl+P do."""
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
