"""The base of every game's board: one Line API widget that repaints only what changed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

from rich.style import Style
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui_games.core.game import Game
from tui_games.core.rules import S
from tui_games.ui.kind import Hint
from tui_games.ui.widgets.surface import Surface

if TYPE_CHECKING:
    from tui_games.ui.app import GamesApp

FRAME_SECONDS = 0.025


class Board(Widget, Generic[S]):
    """A subclass implements `paint` and `natural_size`, and may animate from `moved`."""

    app: GamesApp

    game: var[Game[Any] | None] = var(None)
    hint: var[Hint | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self.preview = False
        """True in the menu, where it must make do with any size."""
        self.frame = self.frames = 0
        """An animation is running while `frame` is less than `frames`."""
        self._timer: Timer | None = None
        self._surface: Surface | None = None
        self._base_style = Style()
        self._repaint_queued = False

    def paint(self, surface: Surface, game: Game[S]) -> None:
        raise NotImplementedError

    def natural_size(self, game: Game[S], room: Size) -> Size:
        """Return the size it would be drawn at in `room`: more than that if it cannot fit."""
        return room

    def moved(self, game: Game[S]) -> None:
        """Called when the game has gone one move forward."""

    def nudge(self) -> None:
        """Called when a move changed nothing."""

    def animate_for(self, frames: int) -> None:
        """Count `frame` up from 0, in place of any animation still running."""
        if self.app.motion:
            self.frame, self.frames = 0, frames
            if self._timer is None:
                self._timer = self.set_interval(FRAME_SECONDS, self._next_frame)
            self.repaint()

    def repaint(self) -> None:
        """Paint soon, and only once however many keys arrive first."""
        if not self._repaint_queued:
            self._repaint_queued = self.call_later(self._repaint_changes)

    def watch_game(self, old: Game[S] | None, new: Game[S] | None) -> None:
        if old and new and old.history is not new.history:
            self.frames = 0
            if new.history.previous is old.state:
                self.moved(new)
        self.repaint()

    def watch_hint(self) -> None:
        self.repaint()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._surface = None

    def render_line(self, y: int) -> Strip:
        if self._surface is None or (self._surface.width, self._surface.height) != self.size:
            self._surface, self._base_style = self._painted(), self.rich_style
        return self._surface.strip(y, self._base_style)

    def _next_frame(self) -> None:
        self.frame += 1
        if self._timer and self.frame >= self.frames:
            self._timer.stop()
            self._timer = None
        self.repaint()

    def _painted(self) -> Surface:
        surface = Surface(*self.size)
        if self.game and self.size:
            self.paint(surface, self.game)
        return surface

    def _repaint_changes(self) -> None:
        self._repaint_queued = False
        old = self._surface
        if old is None or (old.width, old.height) != self.size:
            self._surface = None
            self.refresh()
            return
        new = self._surface = self._painted()
        widths = (new.changed_width(old, y) for y in range(new.height))
        if changes := [Region(0, y, width, 1) for y, width in enumerate(widths) if width]:
            self.refresh(*changes)
