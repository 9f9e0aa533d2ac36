"""What the puzzles of each grade are made of, and what they must be like."""

from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze.grades import Grade


class Recipe(NamedTuple):
    pieces: str
    """A glyph for each piece: H hunter, ^ patroller, B crate, k key. A key also adds a door."""
    plates: int
    """How many plates there are. With any, the treasure is behind a gate."""
    rows: int
    """The room's height. With its vault a puzzle has at most 8 rows, to be drawn large in 80×24."""
    columns: int


class Brief(NamedTuple):
    """What the puzzles of one grade must be like."""

    par: range
    retreats: int
    """The fewest times that a win may turn away from the treasure."""
    recipes: tuple[Recipe, ...]
    """The seed picks one of these. If it gives no puzzle, the first is used, as the quickest."""


BRIEFS = MappingProxyType({
    Grade.EASY: Brief(par=range(13, 25), retreats=1, recipes=(
        Recipe("H", plates=0, rows=5, columns=7),
        Recipe("HB", plates=1, rows=5, columns=5),
        Recipe("Hk", plates=0, rows=5, columns=6),
        Recipe("H", plates=1, rows=6, columns=6),
        Recipe("HH", plates=0, rows=5, columns=6),
        Recipe("H^", plates=1, rows=5, columns=5),
        Recipe("HB", plates=0, rows=5, columns=5),
        Recipe("H", plates=1, rows=5, columns=7),
    )),
    Grade.MEDIUM: Brief(par=range(19, 33), retreats=2, recipes=(
        Recipe("H", plates=1, rows=6, columns=7),
        Recipe("HB", plates=0, rows=5, columns=6),
        Recipe("Hk", plates=0, rows=6, columns=7),
        Recipe("H^", plates=0, rows=5, columns=7),
        Recipe("HH", plates=0, rows=5, columns=7),
        Recipe("^B", plates=2, rows=5, columns=5),
        Recipe("H", plates=0, rows=6, columns=7),
        Recipe("HB", plates=1, rows=5, columns=5),
    )),
    Grade.HARD: Brief(par=range(25, 43), retreats=2, recipes=(
        Recipe("HB", plates=1, rows=5, columns=6),
        Recipe("HH", plates=0, rows=7, columns=7),
        Recipe("HBk", plates=0, rows=5, columns=6),
        Recipe("H", plates=1, rows=6, columns=9),
        Recipe("HHk", plates=0, rows=5, columns=7),
        Recipe("HB", plates=2, rows=5, columns=5),
        Recipe("HB", plates=0, rows=6, columns=6),
        Recipe("HH", plates=1, rows=6, columns=7),
    )),
    Grade.EXPERT: Brief(par=range(32, 53), retreats=3, recipes=(
        Recipe("HB", plates=2, rows=5, columns=7),
        Recipe("HH", plates=1, rows=6, columns=9),
        Recipe("HBk", plates=0, rows=6, columns=7),
        Recipe("HB", plates=1, rows=6, columns=7),
        Recipe("HH", plates=2, rows=6, columns=7),
        Recipe("HBB", plates=2, rows=5, columns=6),
        Recipe("HHH", plates=0, rows=7, columns=7),
        Recipe("HHB", plates=1, rows=5, columns=6),
    )),
})  # fmt: skip
