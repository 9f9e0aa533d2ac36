"""The moves that games are played with. Each is one letter, so a whole game is a string."""

from enum import StrEnum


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
        return "↑↓←→·"["UDLR.".index(self)]


DIRECTIONS = (Move.UP, Move.DOWN, Move.LEFT, Move.RIGHT)
