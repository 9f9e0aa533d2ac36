"""The moves that games are played with. Each is one letter, so a whole game is a string."""

import re
from enum import StrEnum
from types import MappingProxyType

from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.text import quoted


class Move(StrEnum):
    UP = "U"
    DOWN = "D"
    LEFT = "L"
    RIGHT = "R"
    WAIT = "."

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def arrow(self) -> str:
        return _ARROWS[self]


class Aid(StrEnum):
    """An undo or a hint in the descent. They cost oil, so they are written among the moves."""

    UNDO = "Z"
    HINT = "H"


DIRECTIONS = (Move.UP, Move.DOWN, Move.LEFT, Move.RIGHT)
MOVES_PATTERN = r"[UDLR.ZH]*"
BY_LETTER = MappingProxyType({move.value: move for move in Move})
_BY_WORD = MappingProxyType({move.word: move for move in Move})
_ARROWS = MappingProxyType(
    {Move.UP: "↑", Move.DOWN: "↓", Move.LEFT: "←", Move.RIGHT: "→", Move.WAIT: "·"}
)


def as_move(move: object) -> Move:
    """Read one move: `Move.LEFT`, `"left"` or `"L"`, in either case."""
    if type(move) is Move:
        return move
    if isinstance(move, str):
        name = move.strip().lower()
        if name in _BY_WORD:
            return _BY_WORD[name]
        if name.upper() in BY_LETTER:
            return BY_LETTER[name.upper()]
    raise IllegalMoveError(f"{quoted(str(move))} is not a move: use up, down, left, right or wait")


def parse_moves(text: str) -> str:
    """Return typed moves as a string of capitals, without any spaces or commas between them.

    Moves may be typed in either case. The capitals Z and H, which stand for a paid undo and a paid
    hint, are allowed too, though only the descent's rules accept them.
    """
    if stray := re.search(r"[^UDLRZHudlr.,\s]", text):
        raise InputError(
            f"{quoted(stray.group())} at position {stray.start() + 1} is not a move:"
            " use U, D, L, R, and . to wait"
        )
    return re.sub(r"[,\s]", "", text).upper()
