"""The replay of a run."""

from textual import events
from textual.app import ComposeResult
from textual.widgets import ProgressBar

from tui_games.maze import MazeGame
from tui_games.maze.descent import is_descent
from tui_games.tui import keys
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.descent_panel import descent_figures
from tui_games.tui.maze.maze_view import MazeView
from tui_games.tui.maze.notices import figures
from tui_games.tui.screens.replay import STEP_KEYS, ReplayScreen
from tui_games.tui.widgets.text import KeyBar


class MazeReplayScreen(ReplayScreen):
    HELP_TITLE = "Replay"
    HELP = "Watching changes nothing. Click the bar to go to that part of the game."
    BINDINGS = [*STEP_KEYS, keys.FASTER, keys.SLOWER, keys.MAP, keys.HELP, keys.BACK]

    def __init__(self, game: MazeGame, heading: str = "Replay") -> None:
        super().__init__(game, heading, playing=True)
        total = max(self.length, 1)
        self._bar = ProgressBar(total, show_percentage=False, show_eta=False, id="place")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        figures_of = descent_figures if is_descent(self.game) else figures
        view = MazeView(MazeBoard(self.game), figures_of)
        yield view.data_bind(ReplayScreen.game)
        yield self._bar
        yield KeyBar()

    def watch_game(self) -> None:
        """Move the bar to the number of moves that have been shown."""
        super().watch_game()
        self._bar.progress = self.game.history.cursor

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer the key for the whole map only where it would change something."""
        if action == "whole_map":
            # Textual may ask before the view has been composed.
            return any(view.has_two_views for view in self.query(MazeView))
        return super().check_action(action, parameters)

    def action_whole_map(self) -> None:
        self.query_one(MazeView).toggle_whole_map()

    def on_click(self, event: events.Click) -> None:
        """Go to the part of the game that was clicked on the bar."""
        bar = self._bar.content_region
        if bar.contains_point(event.screen_offset):
            last_x = max(bar.width - 1, 1)
            fraction = (event.screen_x - bar.x) / last_x
            self.go_to(round(fraction * self.length))
