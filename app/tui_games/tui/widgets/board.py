"""The base of both boards: one Line API widget that repaints only what changed."""

from dataclasses import dataclass

from rich.style import Style
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.tui.base import BaseApp
from tui_games.tui.widgets.canvas import Canvas

FRAME_SECONDS = 0.03


class Board(Widget):
    """A subclass implements `paint` and `natural_size`, and may animate from `moved`."""

    app: BaseApp

    game: var[AnyGame | None] = var(None, init=False)

    @dataclass
    class Dragged(Message):
        """The mouse was dragged across it, to make a move."""

        move: Move

    def __init__(self, game: AnyGame | None = None, *, preview: bool = False) -> None:
        """A `preview` takes no clicks, and shows the whole board however small it has to be."""
        super().__init__(classes="board")
        self.set_reactive(Board.game, game)
        self.set_reactive(Board.auto_links, False)
        self.preview = preview
        self.frame = self.frames = 0
        """The present frame of the animation, and how many it has."""
        self._timer: Timer | None = None
        self._canvas: Canvas | None = None
        self._base_style = Style()
        self._repaint_queued = False

    @property
    def animating(self) -> bool:
        return self.frame < self.frames

    def paint(self, canvas: Canvas) -> None:
        """Draw the whole board on a blank canvas."""
        raise NotImplementedError

    def natural_size(self, game: AnyGame, room: Size) -> Size:
        """Return the size it would be drawn at in `room`: more than that if it cannot fit."""
        return room

    def needs_whole_width(self, game: AnyGame, beside: Size, alone: Size) -> bool:
        """True if the board would be drawn larger in the room `alone` than `beside` the figures."""
        return self.natural_size(game, alone).height > self.natural_size(game, beside).height

    def moved(self, game: AnyGame) -> None:
        """Called when the game has gone one move forward."""

    def shake(self) -> None:
        """Called when a move is not made."""

    def animate_for(self, frames: int) -> None:
        """Start an animation: repaint `frames` times, with `frame` counting up from 0."""
        if self.app.animation_level != "none":
            self.frame, self.frames = 0, frames
            self.repaint()

    def repaint(self) -> None:
        """Paint soon, and only once however many keys arrive first."""
        if not self._repaint_queued:
            self._repaint_queued = self.call_later(self._repaint_changes)

    def watch_game(self, old: AnyGame | None, new: AnyGame | None) -> None:
        if old and new and old.history is not new.history:
            self.frames = 0
            if new.history.previous is old.state:
                self.moved(new)
        self.repaint()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._canvas = None

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas
        if canvas is None or (canvas.width, canvas.height) != self.size:
            canvas, self._base_style = self._painted(), self.rich_style
        return canvas.strip(y, self._base_style)

    def _next_frame(self) -> None:
        self._timer = None
        self.frame += 1
        self.repaint()

    def _painted(self) -> Canvas:
        self._canvas = Canvas(*self.size)
        if self.size:
            self.paint(self._canvas)
        return self._canvas

    def _repaint_changes(self) -> None:
        """Paint a new canvas, and have Textual send only what differs from the old one."""
        self._repaint_queued = False
        if self.animating and self._timer is None:
            self._timer = self.set_timer(FRAME_SECONDS, self._next_frame)
        old = self._canvas
        if old is None or (old.width, old.height) != self.size:
            self._canvas = None
            self.refresh()
            return
        new = self._painted()
        widths = (new.changed_width(old, y) for y in range(new.height))
        if changes := [Region(0, y, width, 1) for y, width in enumerate(widths) if width]:
            self.refresh(*changes)
