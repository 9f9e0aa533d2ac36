"""Lines of text. They are always `Content`, never markup: a level's title may be among them."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from tui_games.tui import labels
from tui_games.tui.workarounds import PatchedFooter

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


def stars(count: int, *, helped: bool = False, alone: int = 0) -> Content:
    """Return `labels.stars` in colour."""
    styles = {"★": "bold $text-warning", "✦": "$text-secondary", "☆": QUIET}
    drawn = labels.stars(count, helped=helped, alone=alone)
    return Content.assemble(*((star, styles[star]) for star in drawn))


class KeyBar(PatchedFooter):
    def __init__(self, *, palette: bool = False) -> None:
        super().__init__(compact=True, show_command_palette=palette)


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
