"""The base class of the 2048 board and the maze's board.

A board paints itself on a `Canvas`, and hands that to Textual a row at a time, through Textual's
Line API. After a change it paints a new canvas, and refreshes only what differs from the old one.
"""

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
    """A widget that draws a game's position.

    A subclass implements `paint` and `natural_size`. It may also start an animation in `moved`.
    """

    app: BaseApp

    game: var[AnyGame | None] = var(None, init=False)

    @dataclass
    class Dragged(Message):
        """The mouse was dragged across the board, to make a move."""

        move: Move

    def __init__(self, game: AnyGame | None = None, *, preview: bool = False) -> None:
        """A `preview` takes no clicks, and shows the whole board however small it has to be."""
        super().__init__(classes="board")
        self.set_reactive(Board.game, game)
        self.set_reactive(Board.auto_links, False)  # There are no links for the mouse to light up.
        self.preview = preview
        self.frame = 0
        """The present frame of the animation."""
        self.frames = 0
        """How many frames the animation has."""
        self._timer: Timer | None = None
        self._canvas: Canvas | None = None
        """The canvas that was painted last, or None if the whole board must be painted afresh."""
        self._base_style = Style()
        """The widget's own colours, which are used wherever the canvas does not give any."""
        self._repaint_queued = False

    @property
    def animating(self) -> bool:
        return self.frame < self.frames

    def paint(self, canvas: Canvas) -> None:
        """Draw the whole board on a blank canvas."""
        raise NotImplementedError

    def natural_size(self, game: AnyGame, room: Size) -> Size:
        """Return the size at which the board would be drawn, given `room` to draw it in.

        The result is larger than `room` if the board cannot be made to fit.
        """
        return room

    def needs_whole_width(self, game: AnyGame, beside: Size, alone: Size) -> bool:
        """True if the board would be drawn larger without the figures (score and so on) beside it.

        `beside` is the board's room with the figures beside it, and `alone` is its room when it has
        the window's whole width.
        """
        size_alone = self.natural_size(game, alone)
        size_beside = self.natural_size(game, beside)
        return size_alone.height > size_beside.height

    def moved(self, game: AnyGame) -> None:
        """Called when the game has gone one move forward."""

    def shake(self) -> None:
        """Called when a move is refused or stopped, so that the board can show it."""

    def animate_for(self, frames: int) -> None:
        """Start an animation: repaint `frames` times, with `frame` counting up from 0."""
        if self.app.animation_level != "none":
            self.frame = 0
            self.frames = frames
            self.repaint()

    def repaint(self) -> None:
        """Ask for the board to be painted soon. Several requests in a row cause only one paint."""
        if not self._repaint_queued:
            self._repaint_queued = self.call_later(self._repaint_changes)

    def watch_game(self, old: AnyGame | None, new: AnyGame | None) -> None:
        """Repaint when the game changes, and call `moved` if it has gone one move forward."""
        # A game can change without its position changing, and it then keeps the same `history`.
        if old and new and old.history is not new.history:
            self.frames = 0  # Stop any animation, since it shows the old position.
            is_one_move_on = new.history.previous is old.state
            if is_one_move_on:
                self.moved(new)
        self.repaint()

    def notify_style_update(self) -> None:
        """Discard the canvas when Textual reports a change of style, such as a new theme."""
        super().notify_style_update()
        self._canvas = None

    def render_line(self, y: int) -> Strip:
        """Return row `y` of the board. Textual calls this for each row that it needs to draw.

        The first call paints the whole board on a canvas. Later calls just read their row from that
        canvas, until it is replaced or discarded, or the widget changes size.
        """
        canvas = self._reusable_canvas()
        if canvas is None:
            canvas = self._paint_new_canvas()
            # The widget's colours are looked up here, once, and not again for every row.
            self._base_style = self.rich_style
        return canvas.strip(y, self._base_style)

    def _schedule_next_frame(self) -> None:
        """During an animation, start the timer for the next frame, unless it is already running."""
        if self.animating and self._timer is None:
            self._timer = self.set_timer(FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        self._timer = None
        self.frame += 1
        self.repaint()

    def _reusable_canvas(self) -> Canvas | None:
        """Return the canvas that was painted last, or None if it is gone or is the wrong size."""
        canvas = self._canvas
        if canvas is None or (canvas.width, canvas.height) != self.size:
            return None
        return canvas

    def _paint_new_canvas(self) -> Canvas:
        width, height = self.size
        self._canvas = Canvas(width, height)
        if width and height:
            self.paint(self._canvas)
        return self._canvas

    def _repaint_changes(self) -> None:
        """Paint a new canvas, and have Textual redraw only what differs from the old one."""
        self._repaint_queued = False
        self._schedule_next_frame()
        old_canvas = self._reusable_canvas()
        if old_canvas is None:
            # There is nothing to compare with, so have Textual redraw the whole widget. It will
            # call `render_line`, which paints the new canvas.
            self._canvas = None
            self.refresh()
            return
        new_canvas = self._paint_new_canvas()
        regions = _changed_regions(old_canvas, new_canvas)
        if regions:  # Given no regions, `refresh` would redraw the whole widget.
            self.refresh(*regions)


def _changed_regions(old: Canvas, new: Canvas) -> list[Region]:
    """Return a region for each row that differs, from its left edge to its last changed column.

    Starting further right would save nothing, since Textual sends a row from its left edge anyway.
    """
    regions = []
    for y in range(new.height):
        width = new.changed_width(old, y)
        if width > 0:
            regions.append(Region(x=0, y=y, width=width, height=1))
    return regions
