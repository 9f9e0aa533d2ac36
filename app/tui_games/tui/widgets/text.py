"""Lines of text. They are always `Content`, never markup: a level's title may be among them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from tui_games.tui import keys, labels

QUIET = "$quiet"
STRONG = "bold $text-primary"
GAP = Content("  ")
WAYS_OUT = ("app.help", "app.back", "dismiss", "quit")
"""The actions that a key bar leaves out last, when it is short of room."""


def spread(left: Content, right: Content, width: int) -> Content:
    """Put two texts at the two ends of a line. If both do not fit, the left one is cut short."""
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


def side_by_side(names: Sequence[str]) -> list[str]:
    """Respell a group's keys to be joined, as in "b or n", "←→" and "ctrl+←→"."""
    prefix = names[0][:-1]
    if all(key[:-1] == prefix and key[-1] in "←↑↓→" for key in names):
        return [names[0], *(key[-1] for key in names[1:])]
    return [names[0], *(f" or {key}" for key in names[1:])]


class KeyBar(Widget):
    """A footer of the keys that work just now, each of which can be clicked.

    Textual's `Footer` cuts off what does not fit, Help and Quit first. It is also slow to rebuild,
    with a widget for each key.
    """

    bindings = reactive[Sequence[Binding]](())

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._follow_screen())
        self._follow_screen()

    def _follow_screen(self) -> None:
        if self.screen.is_active:
            self.bindings = [
                each.binding for each in keys.offered(self.screen) if each.binding.show
            ]

    def render(self) -> Content:
        """Leave out keys from the end until the rest fit. The first one always stays."""
        groups = [list(group) for _, group in groupby(self.bindings, lambda b: b.group or b)]
        items = {group[0].action: self._item(group) for group in groups}
        optional = sorted([*items][1:], key=lambda action: action not in WAYS_OUT)
        while optional and GAP.join(items.values()).cell_length > self.size.width:
            del items[optional.pop()]
        return GAP.join(items.values())

    def _item(self, group: list[Binding]) -> Content:
        shown = side_by_side([self.app.get_key_display(binding) for binding in group])
        parts = [Content.styled(key, STRONG) for key in shown]
        parts[-1] += f" {group[0].description}"
        return Content().join(
            part.stylize(Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"}))
            for part, binding in zip(parts, group, strict=True)
        )


class Text(Static):
    """A `Static` that is repainted only if its text changes, and laid out again only if asked."""

    def __init__(self, text: str | Content = "", id: str | None = None, classes: str = "") -> None:
        self._shown = Content(text) if isinstance(text, str) else text
        super().__init__(self._shown, id=id, classes=classes, markup=False)
        self.set_reactive(Text.auto_links, False)

    def show(self, text: str | Content, *, layout: bool = False) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self._shown):
            self.update(content, layout=layout and content.cell_length != self._shown.cell_length)
            self._shown = content


class TitleBar(HorizontalGroup):
    """The top line of a page: a heading on the left, and a quieter note in the right corner."""

    def __init__(self, heading: str = "", corner: str | Content = "") -> None:
        super().__init__()
        self.heading, self.corner = Text(heading, id="heading"), Text(corner, id="corner")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.corner

    def show(self, heading: str, corner: str | Content = "") -> None:
        self.heading.show(heading)
        self.corner.show(corner, layout=True)
