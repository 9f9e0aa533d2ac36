"""Lines of text. They are always `Content`, never markup: a level's title may be among them."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Footer, Static

from tui_games.maze.rules import MAX_STARS

QUIET = "$quiet"
STRONG = "bold $text-primary"


def spread(left: Content, right: Content, width: int) -> Content:
    """Put two texts at the two ends of a line. The left one gives way."""
    if right:
        right = Content(" ") + right
    return left.truncate(max(width - right.cell_length, 0), ellipsis=True, pad=True) + right


def solid(blocks: Iterable[str], colour: str) -> Content:
    """Colour a row of block characters. Full ones become spaces, which leave no seam."""
    return Content.assemble(
        *((" ", f"{colour} reverse") if block == "█" else (block, colour) for block in blocks)
    )


def stars(count: int) -> Content:
    earned, missed = Content.styled("★", "bold $text-warning"), Content.styled("☆", QUIET)
    return Content().join(earned if star < count else missed for star in range(MAX_STARS))


class KeyBar(Footer):
    def __init__(self, *, palette: bool = False) -> None:
        super().__init__(compact=True, show_command_palette=palette)
        self._shown: list[Binding] = []

    async def recompose(self) -> None:
        """Textual asks for this slow step whenever the focus moves, even if no key has changed."""
        if not self.is_attached:
            return
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        if shown != self._shown or not self.children:
            self._shown = shown
            await super().recompose()
            # The keys just removed stay in memory, watching `compact`, until it changes.
            self.mutate_reactive(Footer.compact)


class Text(Static):
    """A `Static` of a fixed size, which is repainted only if its text changes."""

    def __init__(self, text: str | Content = "", id: str | None = None, classes: str = "") -> None:
        self._shown = Content(text) if isinstance(text, str) else text
        super().__init__(self._shown, id=id, classes=classes, markup=False)
        self.set_reactive(Text.auto_links, False)

    def show(self, text: str | Content, *, layout: bool = False) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self._shown):
            self._shown = content
            self.update(content, layout=layout)


class TitleBar(HorizontalGroup):
    def __init__(self, heading: str = "", corner: str | Content = "") -> None:
        super().__init__()
        self.heading, self.corner = Text(heading, id="heading"), Text(corner, id="corner")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.corner

    def show(self, heading: str, corner: str | Content = "") -> None:
        self.heading.show(heading)
        self.corner.show(corner, layout=True)
