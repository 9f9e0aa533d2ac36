"""The least that a Textual game could cost: one Line API board, and no rules."""

import sys

from rich.segment import Segment
from rich.style import Style
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

COLOURS = tuple(Style(color="black", bgcolor=f"#{shade:02x}a060") for shade in range(0, 256, 16))


class Board(Widget):
    DEFAULT_CSS = "Board { width: 32; height: 13; }"

    moves = reactive(0)

    def render_line(self, y: int) -> Strip:
        if y == 0:
            return Strip([Segment(f"Moves {self.moves}".ljust(32), COLOURS[0])])
        cells = ((self.moves + (y - 1) // 3 * 4 + x) % len(COLOURS) for x in range(4))
        return Strip([Segment(f"{cell:^8}", COLOURS[cell]) for cell in cells])


class Floor(App[None]):
    BINDINGS = [Binding("up,down,left,right", "move", priority=True)]

    def compose(self) -> ComposeResult:
        self.board = Board()
        yield self.board

    def action_move(self) -> None:
        self.board.moves += 1


class WithFooter(Floor):
    """The same with a stock footer of ten keys, which is as many as a game shows."""

    BINDINGS = [(key, f"key_{key}", "Quit" if key == "j" else "Key") for key in "abcdefghij"]

    def compose(self) -> ComposeResult:
        from textual.widgets import Footer

        yield from super().compose()
        yield Footer(compact=True, show_command_palette=False)


if __name__ == "__main__":
    (WithFooter if sys.argv[1:] else Floor)().run()
