"""What can come of asking a game's owner for something. The screen or line mode must show it."""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.core.game import AnyGame
from tui_games.core.moves import Move
from tui_games.play.help import Question


class Done(NamedTuple):
    """It was done, and there may be something to say of it."""

    remark: str = ""


class Refused(NamedTuple):
    """It cannot be done."""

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
