"""Widgets and helpers for lines of text.

Text is always `Content`, and is never read as markup, since it may include words that a player
wrote, such as a level's title.
"""

from collections.abc import Iterable, Sequence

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
"""The actions for help and for leaving. A key bar that is short of room drops these last."""


def spread(left: Content, right: Content, width: int) -> Content:
    """Put two texts at the two ends of a line. If both do not fit, the left one is cut short."""
    if right:
        right = Content(" ") + right
    left_width = max(width - right.cell_length, 0)
    return left.truncate(left_width, ellipsis=True, pad=True) + right


def solid(blocks: Iterable[str], colour: str) -> Content:
    """Colour a row of block characters.

    A full block becomes a space in reverse video, since many fonts leave a seam round the glyph.
    """
    parts = []
    for block in blocks:
        if block == "█":
            parts.append((" ", f"{colour} reverse"))
        else:
            parts.append((block, colour))
    return Content.assemble(*parts)


def stars(count: int, *, helped: bool = False, alone: int = 0) -> Content:
    """Draw `count` stars in colour: ★ if won without help, ✦ if won with it, and ☆ for the rest.

    If the win was `helped`, `alone` is how many stars another win earned without help.
    """
    styles = {"★": "bold $text-warning", "✦": "$text-secondary", "☆": QUIET}
    drawn = labels.stars(count, helped=helped, alone=alone)
    styled_stars = [(star, styles[star]) for star in drawn]
    return Content.assemble(*styled_stars)


def side_by_side(names: Sequence[str]) -> list[str]:
    """Return a piece of text for each key's name. Joined, they read "b or n", "←→" or "ctrl+←→".

    Arrows with the same modifiers are run together. Any other keys get "or" between them.
    """
    first, *others = names
    modifiers = first[:-1]  # Such as "ctrl+", if the first is an arrow.
    arrow_keys = [modifiers + arrow for arrow in "←↑↓→"]
    if all(name in arrow_keys for name in names):
        later_pieces = [name.removeprefix(modifiers) for name in others]
    else:
        later_pieces = [f" or {name}" for name in others]
    return [first, *later_pieces]


class KeyBar(Widget):
    """A footer of the keys that work just now, each of which can be clicked.

    Textual's `Footer` cuts off what does not fit, Help and Quit first. It is also slow to rebuild,
    with a widget for each key.
    """

    bindings = reactive[Sequence[Binding]](())

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._update_bindings())
        self._update_bindings()

    def _update_bindings(self) -> None:
        if self.screen.is_active:
            offered = keys.offered(self.screen)
            self.bindings = [active.binding for active in offered if active.binding.show]

    def render(self) -> Content:
        """Return the line of keys, dropping some if they do not all fit.

        Keys are dropped from the right, except that those in `WAYS_OUT` are kept until all the
        others have gone. The first key is never dropped.
        """
        items_by_action = {}
        for group in _grouped(self.bindings):
            items_by_action[group[0].action] = self._item(group)
        all_but_first = list(items_by_action)[1:]
        from_the_right = list(reversed(all_but_first))
        drop_first = [action for action in from_the_right if action not in WAYS_OUT]
        drop_last = [action for action in from_the_right if action in WAYS_OUT]
        line = GAP.join(items_by_action.values())
        for action in drop_first + drop_last:
            if line.cell_length <= self.size.width:
                break
            del items_by_action[action]
            line = GAP.join(items_by_action.values())
        return line

    def _item(self, group: list[Binding]) -> Content:
        """Return a group's keys and what they do, such as "←→ Step". Clicking a key presses it."""
        key_names = [self.app.get_key_display(binding) for binding in group]
        parts = [Content.styled(name, STRONG) for name in side_by_side(key_names)]
        # The keys share one description, which goes after the last of them.
        parts[-1] += f" {group[0].description}"
        clickable_parts = []
        for part, binding in zip(parts, group, strict=True):
            on_click = Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"})
            clickable_parts.append(part.stylize(on_click))
        return Content().join(clickable_parts)


def _grouped(bindings: Sequence[Binding]) -> list[list[Binding]]:
    """Split bindings into lists. Neighbours with the same `group` share a list.

    A binding that has no group gets a list to itself.
    """
    groups: list[list[Binding]] = []
    previous_group = None
    for binding in bindings:
        if binding.group is not None and binding.group == previous_group:
            groups[-1].append(binding)
        else:
            groups.append([binding])
        previous_group = binding.group
    return groups


class Text(Static):
    """A `Static` that is repainted only if its text changes, and laid out again only if asked."""

    def __init__(self, text: str | Content = "", id: str | None = None, classes: str = "") -> None:
        self._shown = Content(text) if isinstance(text, str) else text
        super().__init__(self._shown, id=id, classes=classes, markup=False)
        self.set_reactive(Text.auto_links, False)

    def show(self, text: str | Content, *, layout: bool = False) -> None:
        """Change the text. Pass `layout=True` if the widget must be resized to fit a new length."""
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self._shown):
            has_new_length = content.cell_length != self._shown.cell_length
            self.update(content, layout=layout and has_new_length)
            self._shown = content


class TitleBar(HorizontalGroup):
    """The top line of a page: a heading on the left, and a quieter note in the right corner."""

    def __init__(self, heading: str = "", corner: str | Content = "") -> None:
        super().__init__()
        self.heading = Text(heading, id="heading")
        self.corner = Text(corner, id="corner")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.corner

    def show(self, heading: str, corner: str | Content = "") -> None:
        self.heading.show(heading)
        self.corner.show(corner, layout=True)
