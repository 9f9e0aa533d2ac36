"""The layout of a game: its board, its figures (such as the score), and a card for messages.

The figures and the card normally stand beside the board. If that would shrink the board, the layout
is "folded": the figures go in one line above the board, hints and reminders get no card, and any
other card floats over the board's area. In a very small window the layout is also "compact", and
has no card at all.
"""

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
"""The smallest window for the full layout: 80×24, less the status lines of tmux and the like."""
LARGE = Size(120, 38)
"""The smallest window in which the main number is drawn in large digits."""
SIDE_WIDTH = 24
LARGE_SIDE_WIDTH = 32
SIDE_PADDING = 3
FOLDED_PADDING = 2
"""The blank columns round the figures: when they are beside the board, and when they are folded."""
OTHER_ROWS = 3
"""The rows taken by the title, the status line and the footer."""
SIDE_HEIGHT = 17
"""The rows that the figures and a card need."""
LEAST_GAP = 2
WIDEST_GAP = 4
"""The fewest and the most columns between the board and the figures."""
FIGURES_DELAY_SECONDS = 0.006
"""The figures are painted a frame after the board, which is what the player is watching."""


class Figures(NamedTuple):
    """The numbers beside a board: a main one, such as the score, and a few smaller facts."""

    label: str
    value: int
    gain: int
    """What the last move added to `value`, or 0 to show nothing."""
    best: str
    facts: Sequence[tuple[str | Content, str | Content]]
    """Each is a name and its value."""
    gauge: Content | None = None
    """A short bar that shows the main number, beside its label."""
    most: int | None = None
    """The most that the main number can be, if it has a limit."""


class Notice(NamedTuple):
    """What a card says: a hint, a word from the coach, or how the game ended."""

    title: str
    lines: Sequence[str | Content]
    summary: str
    """The same in one line, for a window with no room for the card."""
    tone: str = "hint"
    """A class for the stylesheet: `hint`, `won` or `lost`."""
    offers: Sequence[Binding] = ()
    """What the player may do next. Each gets a button on the card."""


class Card(VerticalGroup):
    """A box that shows a `Notice` and its buttons. It is hidden while `notice` is None."""

    app: BaseApp

    notice: var[Notice | None] = var(None, init=False)

    def compose(self) -> ComposeResult:
        if self.notice:
            yield Text(Content("\n").join(self.notice.lines))
            for offer in self.notice.offers:
                yield self._button(offer)

    def watch_notice(self) -> None:
        notice = self.notice
        if notice is None:
            self.set_classes("")
            self.border_title = Content("")
        else:
            self.set_classes(f"-shown -{notice.tone}")
            self.set_class(bool(notice.offers), "-with-offers")
            self.border_title = Content(notice.title)
        self.refresh(recompose=True)

    def _button(self, offer: Binding) -> TextButton:
        key = self.app.key_for(offer)
        label = Content.assemble((f"{key:>5} ", STRONG), offer.description)
        button = TextButton(label, f"screen.{offer.action}")
        # The button is pressed by its own key or a click, so the keyboard stays with the game.
        button.can_focus = False
        return button


class GameView(Horizontal):
    """A board with its figures and its card. Setting `game` updates the board and the figures."""

    game: var[AnyGame] = var[Any](None, init=False)
    best: var[Record | None] = var(None, init=False)

    widest_side = SIDE_WIDTH
    """The figures and the card take up to this many columns, if the board does not need them."""

    def __init__(
        self, board: Board, figures: Callable[[AnyGame, Record | None], Figures], *below: Board
    ) -> None:
        """`figures` is a function that returns the numbers to show, given a game and its record.

        The widgets `below` share the space that is left under the figures and the card.
        """
        super().__init__()
        self.board = board
        self.card = Card()
        assert board.game
        self.set_reactive(GameView.game, board.game)
        self.folded = False
        """True while the figures are in one line above the board."""
        self._figures_of = figures
        self._score = Text(id="score")
        self._digits = Digits()
        self._facts = Text(id="facts")
        self._side = Vertical(self._score, self._digits, self._facts, self.card, *below, id="side")
        self._facts.set_class(not below, "-spaced")
        self._text_width = 0
        """The columns that a line of the figures has."""
        self._update_queued = False

    def compose(self) -> ComposeResult:
        self.fit()
        yield self.board.data_bind(GameView.game)
        yield self._side

    @property
    def compact(self) -> bool:
        """True in a window that has no room for the card."""
        return not _is_at_least(self.app.size, FULL_SIZE)

    @property
    def smallest(self) -> Size:
        """The size of the smallest window that can show the board."""
        width, height = self.board.natural_size(self.game, Size(0, 0))
        return Size(width, height + OTHER_ROWS)

    def fit(self) -> None:
        """Divide the window between the board and the figures, keeping them close together."""
        window = self.app.size
        is_large_window = _is_at_least(window, LARGE)
        side_width = LARGE_SIDE_WIDTH if is_large_window else SIDE_WIDTH
        # The board's room with the figures beside it, and with the figures in one row above it.
        room_beside = Size(window.width - side_width - LEAST_GAP, window.height - OTHER_ROWS)
        room_alone = Size(window.width, window.height - OTHER_ROWS - 1)
        board_size = self.board.natural_size(self.game, room_beside)
        both_fit_across = board_size.width + side_width <= window.width
        if self.compact or not both_fit_across:
            self.folded = True
        else:
            self.folded = self.board.needs_whole_width(self.game, room_beside, room_alone)
        has_large_digits = is_large_window and not self.folded
        self.update_classes(
            {"-folded": self.folded, "-compact": self.compact, "-large": has_large_digits}
        )
        if self.folded:
            self._put_figures_above()
        else:
            self._put_figures_beside(board_size, side_width)
        self._show_figures()

    def _put_figures_above(self) -> None:
        width = self.app.size.width
        self.board.styles.width = width
        self.board.styles.margin = 0
        self._side.styles.width = width
        self._side.styles.height = 1
        self._side.styles.margin = 0
        self._text_width = width - FOLDED_PADDING

    def _put_figures_beside(self, board_size: Size, least_side_width: int) -> None:
        """Give the board the width that it needs, and the figures a column at its right."""
        window = self.app.size
        spare_columns = window.width - board_size.width
        # Widen the figures' column up to `widest_side`, leaving a gap at each side of the board.
        side_width = min(self.widest_side, spare_columns - 2 * LEAST_GAP)
        side_width = max(side_width, least_side_width)
        # The gap is a margin and not part of the board, so it is not repainted with each move.
        gap = min(WIDEST_GAP, (spare_columns - side_width) // 2)
        self.board.styles.width = board_size.width
        self.board.styles.margin = (0, gap)
        # The figures start level with the top of the board, and have room for a card below them.
        spare_rows = window.height - OTHER_ROWS - max(board_size.height, SIDE_HEIGHT)
        rows_above = max(spare_rows // 2, 0)
        self._side.styles.width = side_width
        self._side.styles.height = "1fr"
        self._side.styles.margin = (rows_above, 0, 0, 0)
        self._text_width = side_width - SIDE_PADDING

    def on_resize(self) -> None:
        self.fit()

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        if old.rules is not new.rules:  # Under other rules, the board may have another size.
            self.fit()
        self._show_figures_soon()

    def watch_best(self) -> None:
        self._show_figures_soon()

    def _show_figures_soon(self) -> None:
        """Update the figures after a short delay, so that the board is painted first."""
        if not self._update_queued:
            self._update_queued = True
            self.set_timer(FIGURES_DELAY_SECONDS, self._show_figures)

    def _show_figures(self) -> None:
        self._update_queued = False
        figures = self._figures_of(self.game, self.best)
        if self.folded:
            self._show_in_one_line(figures)
        else:
            self._show_main_number(figures)
            self._show_facts(figures)

    def _show_in_one_line(self, figures: Figures) -> None:
        """Show the main number, the facts and the best result, in one line above the board.

        A compact window has room for only the first fact.
        """
        facts = figures.facts[:1] if self.compact else figures.facts
        named_facts = [Content.assemble(_quiet(name), " ", value) for name, value in facts]
        label = Content.styled(f"{figures.label} ", QUIET)
        left = Content.assemble(
            label, _main_number(figures), "   ", Content("   ").join(named_facts)
        )
        right = Content()
        if figures.best:
            right = Content.assemble(("Best ", QUIET), figures.best)
        self._score.show(spread(left, right, self._text_width))

    def _show_main_number(self, figures: Figures) -> None:
        """Show the main number and the best result side by side, each under its heading."""
        heading = Content(figures.label.upper())
        if figures.gauge is not None:
            heading += " " + figures.gauge
        best_heading = Content("BEST" if figures.best else "")
        headings = spread(heading, best_heading, self._text_width)
        number = _main_number(figures)
        if self.has_class("-large"):
            self._digits.update(str(figures.value))
            # The large digits show the number itself, so the line of text needs only its gain.
            # A number with a limit is still written in full, as in "12 of 40".
            if figures.most is None:
                number = _gain(figures)
        values = spread(number, Content.styled(figures.best, "bold"), self._text_width)
        self._score.show(headings.stylize_before(QUIET) + "\n" + values)

    def _show_facts(self, figures: Figures) -> None:
        """Show each fact on its own line, with its name at the left and its value at the right."""
        lines = []
        # The facts need a blank row above them, and the stylesheet's padding normally gives it.
        # The class "-spaced" moves that padding below them, so then add the blank row here.
        if self._facts.has_class("-spaced"):
            lines.append(Content())
        for name, value in figures.facts:
            lines.append(spread(_quiet(name), Content.assemble(value), self._text_width))
        self._facts.styles.max_height = len(lines) + 1  # One row is padding.
        self._facts.show(Content("\n").join(lines))


def _main_number(figures: Figures) -> Content:
    """Return the main number with its gain and its limit, if it has them: "12 +4 of 40"."""
    number = Content.assemble((f"{figures.value:,} ", STRONG), _gain(figures)).rstrip()
    if figures.most is not None:
        number += Content.styled(f" of {figures.most:,}", QUIET)
    return number


def _gain(figures: Figures) -> Content:
    if not figures.gain:
        return Content()
    return Content.styled(f"+{figures.gain:,}", "$text-success")


def _quiet(name: str | Content) -> Content:
    """Dim a fact's name, except for any part that has a colour of its own."""
    return Content.assemble(name).stylize_before(QUIET)


def _is_at_least(size: Size, needed: Size) -> bool:
    """True if `size` is at least as wide and as high as `needed`."""
    return size.width >= needed.width and size.height >= needed.height
