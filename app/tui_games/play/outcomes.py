"""What can come of asking a game's owner for something. The screen or line mode must show it."""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.play.help import Question


class Done(NamedTuple):
    """The action was carried out. `remark` is anything to tell the player about it."""

    remark: str = ""


class Refused(NamedTuple):
    """The action cannot be carried out. `reason` tells the player why."""

    reason: str


class Stopped(NamedTuple):
    """A bad move was not made. The player may choose another, or go ahead with it."""

    move: Move
    reason: str
    go_ahead: Callable[[], "Outcome"]


class Ask(NamedTuple):
    """Nothing has been done yet. If the player says yes to the question, call `go_ahead`."""

    question: Question
    go_ahead: Callable[[], "Outcome"]


class Dealt(NamedTuple):
    """Another game, to open in place of this one."""

    game: AnyGame


Outcome = Done | Refused | Stopped | Ask | Dealt
