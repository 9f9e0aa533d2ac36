"""A bare Textual app, with one board drawn by the Line API and no rules.

It is called the floor, because no Textual game could cost less. The benchmark compares with it.
"""

import sys

from rich.segment import Segment
from rich.style import Style
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

SIZE = 4
TILE_HEIGHT = 3
COLOURS = tuple(Style(color="black", bgcolor=f"#{shade:02x}a060") for shade in range(0, 256, 16))


class Board(Widget):
    DEFAULT_CSS = "Board { width: 32; height: 13; }"

    moves = reactive(0)

    def render_line(self, y: int) -> Strip:
        """Draw a line of the board: the count of moves, or a part of one row of tiles."""
        if y == 0:
            return Strip([Segment(f"Moves {self.moves}".ljust(32), COLOURS[0])])
        row = (y - 1) // TILE_HEIGHT
        segments = []
        for column in range(SIZE):
            # Every tile changes with every move, as most do in a real game.
            tile = (self.moves + row * SIZE + column) % len(COLOURS)
            segments.append(Segment(f"{tile:^8}", COLOURS[tile]))
        return Strip(segments)


class Floor(App[None]):
    BINDINGS = [Binding("up,down,left,right", "move", priority=True)]

    def compose(self) -> ComposeResult:
        self.board = Board()
        yield self.board

    def action_move(self) -> None:
        self.board.moves += 1


class WithFooter(Floor):
    """The bare app plus Textual's own footer, showing ten keys as a real game does."""

    BINDINGS = [(key, f"key_{key}", "Key") for key in "abcdefghi"] + [("j", "key_j", "Quit")]

    def compose(self) -> ComposeResult:
        # Imported here, so that the import does not slow the launch of the app with no footer.
        from textual.widgets import Footer

        yield from super().compose()
        yield Footer(compact=True, show_command_palette=False)


if __name__ == "__main__":
    app = WithFooter() if "footer" in sys.argv[1:] else Floor()
    app.run()
