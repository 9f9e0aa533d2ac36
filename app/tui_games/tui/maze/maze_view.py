"""The maze's board beside its panel."""

from collections.abc import Callable

from tui_games.core.game import AnyGame
from tui_games.core.records import Record
from tui_games.maze.descent import is_descent, on_floor
from tui_games.tui.maze.board import MazeBoard, RunGame
from tui_games.tui.maze.legend import MapAndPieces
from tui_games.tui.widgets.panel import Figures, GameView

FiguresOf = Callable[[AnyGame, Record | None], Figures]
"""A function that returns the panel's figures, given a game and the best result so far."""


class MazeView(GameView):
    """The board beside its panel, for a run or a replay."""

    board: MazeBoard

    def __init__(self, board: MazeBoard, figures: FiguresOf) -> None:
        super().__init__(board, figures, MapAndPieces(board))

    @property
    def has_two_views(self) -> bool:
        """True if switching between the whole map and the close view would change anything."""
        has_fog = on_floor(self.game).rules.fog
        # A folded panel is one line above the board. In a compact window it is always folded.
        panel_made_way_for_the_map = self.folded and not self.compact
        if has_fog and panel_made_way_for_the_map:
            return True  # The close view would bring the panel back.
        return self.board.has_two_views(self.board.size)

    def watch_game(self, old: RunGame, new: RunGame) -> None:
        """Lay out the board and the panel again when the fog comes or goes in a descent.

        That happens when a lantern lights up a floor, and when the next floor starts in fog.
        """
        if is_descent(new) and on_floor(old).rules.fog != on_floor(new).rules.fog:
            self.fit()
        super().watch_game(old, new)

    def toggle_whole_map(self) -> None:
        """Switch between the whole map and the close view."""
        self.board.whole_map = not self.board.whole_map
        self.fit()
