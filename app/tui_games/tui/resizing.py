"""The classes that a screen gets from the window's size, and a guard for quick resizes."""

from typing import Any

from textual import events
from textual.screen import Screen

WIDTHS = ((0, "-narrow"), (80, "-usual-width"), (120, "-wide"))
HEIGHTS = ((0, "-short"), (24, "-usual-height"), (38, "-tall"))
"""Each class, for the stylesheet, and the size from which it applies."""


def skip_if_stale(screen: Screen[Any], event: events.Resize) -> bool:
    """Keep Textual from handling a size that the window no longer has, and return whether it was.

    It answers each new size with another `Resize`, so two sizes in one queue take turns for ever.
    """
    stale = event.size != screen.app.size
    if stale:
        event.prevent_default().stop()
    return stale
