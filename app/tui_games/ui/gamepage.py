"""A page around a board. It owns the one reactive model that its widgets draw."""

from typing import Any, Generic

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.reactive import var

from tui_games.core.game import Game
from tui_games.core.rules import S
from tui_games.ui.kind import GameKind
from tui_games.ui.page import SMALLEST, Page

SIDE_WIDTH, LARGE_SIDE_WIDTH = 23, 31
BOARD_MARGIN = 12
OTHER_ROWS = 3
"""The title, the status line and the keys."""


class GamePage(Page, Generic[S]):
    game: var[Game[Any]] = var[Any](None, init=False)

    def __init__(self, kind: GameKind[S], game: Game[S], heading: str = "") -> None:
        super().__init__(heading)
        self.kind = kind
        self.board = kind.board()
        self._side = Vertical(id="side")
        self.set_reactive(GamePage.game, game)
        self.board.set_reactive(type(self.board).game, game)

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="table"):
            yield self.board.data_bind(GamePage.game)
            with self._side:
                yield from self.compose_side()

    def compose_side(self) -> ComposeResult:
        raise NotImplementedError

    def size_needed(self) -> Size:
        least = self.board.natural_size(self.game, Size(0, 0))
        height = least.height + OTHER_ROWS
        return Size(max(least.width, SMALLEST.width), max(height, SMALLEST.height))

    def fit(self) -> None:
        """Give the board no more width than it uses, so that the panel stays beside it."""
        super().fit()
        width, height = self.app.size
        side = width
        if not self.has_class("-compact"):
            side = LARGE_SIDE_WIDTH if self.has_class("-large") else SIDE_WIDTH
            room = Size(width - side, height - OTHER_ROWS)
            wanted = self.board.natural_size(self.game, room).width + BOARD_MARGIN
            width = min(room.width, wanted)
        self.board.styles.width, self._side.styles.width = width, side
