"""A board with the figures beside it or, where that would shrink the board, in a strip above."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import Digits

from tui_games.core.game import AnyGame
from tui_games.core.records import Record
from tui_games.tui.base import BaseApp
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.controls import TextButton
from tui_games.tui.widgets.text import QUIET, STRONG, Text, spread

FULL_SIZE = Size(80, 22)
"""The least window for the full layout: 80×24, less the status lines of tmux and the like."""
LARGE = Size(120, 38)
SIDE_WIDTH, LARGE_SIDE_WIDTH = 24, 32
OTHER_ROWS = 3
"""The rows taken by the title, the status line and the footer."""
SIDE_HEIGHT = 17
"""The rows that the figures and a card need."""
LEAST_GAP, BOARD_MARGIN = 2, 4
"""The fewest and the most columns between the board and the figures."""
FIGURES_DELAY_SECONDS = 0.006
"""The figures are painted a frame after the board, which is what the player is watching."""


class Figures(NamedTuple):
    """The numbers beside a board: a main one, such as the score, and a few smaller facts."""

    label: str
    value: int
    gain: int
    """What the last move added to it, if that is worth showing."""
    best: str
    facts: Sequence[tuple[str | Content, str | Content]]
    gauge: Content | None = None
    """A short bar that shows the main number, beside its label."""
    most: int | None = None
    """The most that the main number can be, if it has a limit."""


class Notice(NamedTuple):
    """A hint, or how the game ended."""

    title: str
    lines: Sequence[str | Content]
    summary: str
    """The same in one line, for a window with no room for the card."""
    tone: str = "hint"
    """A class for the stylesheet: `hint`, `won` or `lost`."""
    offers: Sequence[Binding] = ()


class Card(VerticalGroup):
    """Shows a `Notice`, with a button for each of its offers. Without one it is hidden."""

    app: BaseApp

    notice: var[Notice | None] = var(None, init=False)

    def compose(self) -> ComposeResult:
        if self.notice:
            yield Text(Content("\n").join(self.notice.lines))
            yield from map(self._button, self.notice.offers)

    def watch_notice(self) -> None:
        notice = self.notice
        self.set_classes(f"-shown -{notice.tone}" if notice else "")
        self.set_class(bool(notice and notice.offers), "-with-offers")
        self.border_title = Content(notice.title if notice else "")
        self.refresh(recompose=True)

    def _button(self, offer: Binding) -> TextButton:
        label = Content.assemble((f"{self.app.key_for(offer):>5} ", STRONG), offer.description)
        button = TextButton(label, f"screen.{offer.action}")
        button.can_focus = False  # Its key is shown, and the arrows belong to the game.
        return button


class GameView(Horizontal):
    """A board, its figures and its card, which follow the `game` that is bound to this."""

    game: var[AnyGame] = var[Any](None, init=False)
    best: var[Record | None] = var(None, init=False)

    widest_side = SIDE_WIDTH
    """The figures and the card take up to this many columns, if the board does not need them."""

    def __init__(
        self, board: Board, figures: Callable[[AnyGame, Record | None], Figures], *below: Board
    ) -> None:
        """The widgets `below` share the space that is left under the figures and the card."""
        super().__init__()
        self.board, self.card = board, Card()
        assert board.game
        self.set_reactive(GameView.game, board.game)
        self.folded = False
        """True while the figures are in one line above the board."""
        self._figures = figures
        self._score, self._facts, self._digits = Text(id="score"), Text(id="facts"), Digits()
        self._side = Vertical(self._score, self._digits, self._facts, self.card, *below, id="side")
        self._facts.set_class(not below, "-spaced")
        self._width = 0
        self._update_queued = False

    def compose(self) -> ComposeResult:
        self.fit()
        yield self.board.data_bind(GameView.game)
        yield self._side

    @property
    def compact(self) -> bool:
        """True in a window that has no room for the card."""
        return not _holds(self.app.size, FULL_SIZE)

    @property
    def smallest(self) -> Size:
        width, height = self.board.natural_size(self.game, Size(0, 0))
        return Size(width, height + OTHER_ROWS)

    def fit(self) -> None:
        """Divide the window between the board and the figures, keeping them close together."""
        width, height = self.app.size
        side = LARGE_SIDE_WIDTH if _holds(self.app.size, LARGE) else SIDE_WIDTH
        room_beside = Size(width - side - LEAST_GAP, height - OTHER_ROWS)
        beside = self.board.natural_size(self.game, room_beside)
        self.folded = (
            self.compact
            or beside.width > width - side
            or self.board.needs_whole_width(
                self.game, room_beside, Size(width, height - OTHER_ROWS - 1)
            )
        )
        large = side == LARGE_SIDE_WIDTH and not self.folded
        side = max(side, min(self.widest_side, width - beside.width - 2 * LEAST_GAP))
        self._side.styles.width = width if self.folded else side
        self.update_classes({"-folded": self.folded, "-compact": self.compact, "-large": large})
        # The gap is a margin and not part of the board, so it is not repainted with each move.
        margin = 0 if self.folded else min(BOARD_MARGIN, (width - side - beside.width) // 2)
        self.board.styles.width = width if self.folded else beside.width
        self.board.styles.margin = (0, margin)
        # The figures start level with the top of the board, and have room for a card below them.
        spare = height - OTHER_ROWS - max(beside.height, SIDE_HEIGHT)
        self._side.styles.height = 1 if self.folded else "1fr"
        self._side.styles.margin = (0 if self.folded else max(spare // 2, 0), 0, 0, 0)
        self._width = width - 2 if self.folded else side - 3
        self._update()

    def on_resize(self) -> None:
        self.fit()

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        if old.rules is not new.rules:
            self.fit()
        self.watch_best()

    def watch_best(self) -> None:
        if not self._update_queued:
            self._update_queued = True
            self.set_timer(FIGURES_DELAY_SECONDS, self._update)

    def _update(self) -> None:
        self._update_queued = False
        label, value, gain, best, facts, gauge, most = self._figures(self.game, self.best)
        gained = Content.styled(f"+{gain:,}" if gain else "", "$text-success")
        number = Content.assemble((f"{value:,} ", STRONG), gained).rstrip()
        if most is not None:
            number += Content.styled(f" of {most:,}", QUIET)
        rows = [
            (Content.assemble(name).stylize_before(QUIET), Content.assemble(fact))
            for name, fact in facts
        ]
        if self.folded:
            line = Content("   ").join(
                name + " " + fact for name, fact in rows[: 1 if self.compact else None]
            )
            left = Content.assemble((f"{label} ", QUIET), number, "   ", line)
            right = Content.assemble(("Best " if best else "", QUIET), best)
            self._score.show(spread(left, right, self._width))
            return
        heading = Content(label.upper())
        if gauge is not None:
            heading += " " + gauge
        heads = spread(heading, Content("BEST" if best else ""), self._width)
        if self.has_class("-large"):
            self._digits.update(str(value))
            if most is None:
                number = gained
        values = spread(number, Content.styled(best, "bold"), self._width)
        self._score.show(heads.stylize_before(QUIET) + "\n" + values)
        lines = [spread(*row, self._width) for row in rows]
        if self._facts.has_class("-spaced"):
            lines.insert(0, Content())
        self._facts.styles.max_height = len(lines) + 1
        self._facts.show(Content("\n").join(lines))


def _holds(size: Size, needed: Size) -> bool:
    return size.width >= needed.width and size.height >= needed.height
