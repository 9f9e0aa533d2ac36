"""The lines of text around every page."""

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from tui_games.ui.keys import first_key, key_name

QUIET = "$secondary"
STRONG = "bold $primary"
KEYS_ALWAYS_SHOWN = 3


def spread(left: Content, right: Content, width: int) -> Content:
    """Put two texts at the two ends of a line. The left one gives way."""
    room = max(width - right.cell_length - bool(right), 0)
    return left.truncate(room, ellipsis=True, pad=True) + " " * bool(right) + right


def pressing(key: str, content: Content) -> Content:
    """Make a click on `content` press a key, so that it joins the same queue as typed ones."""
    return content.stylize(Style.from_meta({"@click": f"app.simulate_key({key!r})"}))


def key_button(binding: Binding, key_width: int = 0) -> Content:
    label = Content.assemble((key_name(binding).ljust(key_width), STRONG), " ", binding.description)
    return pressing(first_key(binding), label)


class Text(Widget):
    """Plain words or `Content`. Never markup: a level's title may be in it."""

    text: reactive[str | Content] = reactive[str | Content]("", layout=False)

    def __init__(self, text: str | Content = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Text.auto_links, False)
        self.set_reactive(Text.text, text)

    def show(self, text: str | Content) -> None:
        """Change the text, where the new one may need another size or differ in style alone."""
        self.text = text
        self.refresh(layout=True)

    def render(self) -> Content:
        return Content(self.text) if isinstance(self.text, str) else self.text


class TitleBar(Widget):
    heading = reactive("")
    corner = reactive("")

    def render(self) -> Content:
        heading, corner = Content.styled(self.heading, "bold"), Content.styled(self.corner, QUIET)
        return spread(heading, corner, self.size.width)


class KeyBar(Widget):
    """The keys that work here, each a button. Those in the middle give way in a narrow window."""

    keys: reactive[tuple[Binding, ...]] = reactive(())

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(KeyBar.auto_links, False)

    def render(self) -> Content:
        keys = [binding for binding in self.keys if binding.description]
        while len(keys) > 1 and _width(keys) > self.size.width:
            del keys[-KEYS_ALWAYS_SHOWN - 1 if len(keys) > 2 * KEYS_ALWAYS_SHOWN else -1]
        return Content("  ").join(map(key_button, keys))


def _width(keys: list[Binding]) -> int:
    return cell_len("  ".join(f"{key_name(key)} {key.description}" for key in keys))
