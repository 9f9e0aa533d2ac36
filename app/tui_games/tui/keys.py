"""The bindings that screens share. Those with an `id` follow the player's keymap."""

from dataclasses import replace
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.geometry import clamp
from textual.screen import Screen

from tui_games.core.moves import Move


def rebind(binding: Binding, action: str, description: str = "", tooltip: str = "") -> Binding:
    """Return a copy of a binding, with the same keys but another action.

    The copy keeps the binding's id, so it still follows the player's keymap.
    """
    return replace(binding, action=action, description=description, tooltip=tooltip)


def hidden(binding: Binding) -> Binding:
    """Leave a binding out of the footer, but not out of the help."""
    return replace(binding, show=False)


def grouped(
    description: str, *bindings: Binding, tooltip: str = "", show: bool = True
) -> list[Binding]:
    """Return copies of some bindings that the footer shows as one, such as "←→ Step"."""
    group = Binding.Group(description, compact=True)
    members = []
    for binding in bindings:
        member = replace(binding, group=group, description=description, show=show)
        if tooltip:
            member = replace(member, tooltip=tooltip)
        members.append(member)
    return members


def sideways(action: str, description: str) -> list[Binding]:
    """Return bindings for left and right, which call an action with -1 and 1."""
    left = rebind(LEFT, f"{action}(-1)")
    right = rebind(RIGHT, f"{action}(1)")
    return grouped(description, left, right)


def long_name(binding: Binding) -> str:
    """Return the name that the help and Ctrl+P show: the tooltip, or else the description."""
    if binding.tooltip:
        return binding.tooltip
    return binding.description


def declared(screen: Screen[Any]) -> list[Binding]:
    """Return the bindings of the focused widget, the screen and the app, active or not."""
    innermost = screen if screen.focused is None else screen.focused
    bindings = []
    for node in innermost.ancestors_with_self:
        for binding in node.BINDINGS:
            if isinstance(binding, Binding):  # Textual's own widgets also have bare tuples.
                bindings.append(binding)
    return bindings


def offered(screen: Screen[Any]) -> list[ActiveBinding]:
    """Return one binding for each action that has a description and can be taken just now.

    The bindings are in the order in which the `BINDINGS` lists declare them.
    """
    # Textual lists a binding once for each of its keys. Keep the first.
    by_action: dict[str, ActiveBinding] = {}
    for active in screen.active_bindings.values():
        if active.binding.description:
            by_action.setdefault(active.binding.action, active)
    in_order = []
    for binding in declared(screen):
        if binding.action in by_action:
            in_order.append(by_action.pop(binding.action))
    return in_order


# The footer shows a description. The help shows the tooltip instead, if there is one.
UP = Binding("up,w,k,8", f"move('{Move.UP}')", "Up", id="up", tooltip="Move up")
LEFT = Binding("left,a,h,4", f"move('{Move.LEFT}')", "Left", id="left", tooltip="Move left")
DOWN = Binding("down,s,j,2", f"move('{Move.DOWN}')", "Down", id="down", tooltip="Move down")
RIGHT = Binding("right,d,l,6", f"move('{Move.RIGHT}')", "Right", id="right", tooltip="Move right")
MOVES = tuple(grouped("Move", *[replace(move, priority=True) for move in (LEFT, UP, DOWN, RIGHT)]))
"""A priority binding acts before its key has bubbled anywhere, so a move is painted sooner."""
WAIT = Binding("full_stop,space,5,kp_begin", f"move('{Move.WAIT}')", "Wait", id="wait")
RUN = Binding("g", "prime_run", "Run", id="run", tooltip="Run (then a direction)")
EXPLORE = Binding("o", "explore", "Explore", id="explore", tooltip="Explore the fog")
UNDO = Binding("u", "undo", "Undo", id="undo")
REDO = Binding("r", "redo", "Redo", id="redo")
NEW = Binding("n", "new", "New", id="new", tooltip="New game")
HINT = Binding("i", "hint", "Hint", id="hint")
AUTOPLAY = Binding("p", "autoplay", "Autoplay", id="autoplay", tooltip="Autoplay (computer plays)")
REVIEW = Binding("v", "review", "Review", id="review", tooltip="Review your moves")
FOG = Binding("f", "fog", "Fog", id="fog", tooltip="Fog on or off")
MAP = Binding("m", "whole_map", "Map", show=False, id="map", tooltip="Whole map or close view")
SNAKES = Binding("e", "snakes", "Snakes", id="snakes", tooltip="What the snakes will do")
REWIND = Binding("b", "rewind", "Rewind", id="rewind", tooltip="Undo until you can win")
COPY = Binding("c", "copy", "Copy", id="copy", tooltip="Copy the result")
# These are priority bindings because the app's other bindings do not work while a dialog is open.
THEME = Binding("t", "next_theme", "Theme", id="theme", tooltip="Next theme", priority=True)
QUIT = Binding("q,ctrl+q", "quit", "Quit", id="quit", tooltip="Save and quit", priority=True)
SEARCH = Binding("ctrl+p", "command_palette", "Search", tooltip="Search the app", priority=True)
REBINDABLE = (
    *(UP, DOWN, LEFT, RIGHT, WAIT, RUN, EXPLORE, UNDO, REDO, NEW, HINT),
    *(AUTOPLAY, REVIEW, FOG, MAP, SNAKES, REWIND, COPY, THEME, QUIT),
)
"""The bindings to which the player can give other keys, in the order that Settings lists them."""

YES = Binding("y", "yes", "Yes")
EXPORT = Binding("e", "export", "Share", tooltip="Save to a file, to share")
DELETE = Binding("x,delete", "delete", "Delete")
RESTART = Binding("backspace", "restart", "Restart", tooltip="Restart (undo all moves)")
HELP = Binding("question_mark,shift+slash", "app.help", "Help")
FASTER = Binding("plus,equals_sign,shift+equals_sign,add", "speed(1)", "Faster")
SLOWER = Binding("minus,subtract", "speed(-1)", "Slower")
BACK = Binding("escape", "app.back", "Back")
FIXED = (YES, EXPORT, DELETE, RESTART, HELP, FASTER, SLOWER, BACK)
"""No action can be given one of these keys."""

PACES = (1, 2, 4, 8, 15, 30, 60, 250)
"""The speeds of autoplay and of replays, in moves a second."""
DEFAULT_PACE = 4


def change_pace(pace: int, step: int) -> int:
    """Return the pace that is `step` places further along `PACES`, stopping at the ends."""
    index = PACES.index(pace) + step
    return PACES[clamp(index, 0, len(PACES) - 1)]
