"""What goes into the generated puzzles of each grade."""

from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze.puzzles.grades import Grade


class Recipe(NamedTuple):
    pieces: str
    """The glyphs of the snakes, crates and key. A key brings a door."""
    plates: int
    """They bring a gate."""
    rows: int
    """With its vault, a puzzle has at most 8: the most that are drawn large in 80×24."""
    columns: int


class Brief(NamedTuple):
    par: range
    retreats: int
    """The fewest times that a win may turn away from the treasure."""
    recipes: tuple[Recipe, ...]
    """Seeds take these in turn. The first is quick to find, and stands in for any that fails."""


BRIEFS = MappingProxyType({
    Grade.EASY: Brief(range(13, 25), 1, (
        Recipe("H", 0, 5, 7),
        Recipe("HB", 1, 5, 5),
        Recipe("Hk", 0, 5, 6),
        Recipe("H", 1, 6, 6),
        Recipe("HH", 0, 5, 6),
        Recipe("H^", 1, 5, 5),
        Recipe("HB", 0, 5, 5),
        Recipe("H", 1, 5, 7),
    )),
    Grade.MEDIUM: Brief(range(19, 33), 2, (
        Recipe("H", 1, 6, 7),
        Recipe("HB", 0, 5, 6),
        Recipe("Hk", 0, 6, 7),
        Recipe("H^", 0, 5, 7),
        Recipe("HH", 0, 5, 7),
        Recipe("^B", 2, 5, 5),
        Recipe("H", 0, 6, 7),
        Recipe("HB", 1, 5, 5),
    )),
    Grade.HARD: Brief(range(25, 43), 2, (
        Recipe("HB", 1, 5, 6),
        Recipe("HH", 0, 7, 7),
        Recipe("HBk", 0, 5, 6),
        Recipe("H", 1, 6, 9),
        Recipe("HHk", 0, 5, 7),
        Recipe("HB", 2, 5, 5),
        Recipe("HB", 0, 6, 6),
        Recipe("HH", 1, 6, 7),
    )),
    Grade.EXPERT: Brief(range(32, 53), 3, (
        Recipe("HB", 2, 5, 7),
        Recipe("HH", 1, 6, 9),
        Recipe("HBk", 0, 6, 7),
        Recipe("HB", 1, 6, 7),
        Recipe("HH", 2, 6, 7),
        Recipe("HBB", 2, 5, 6),
        Recipe("HHH", 0, 7, 7),
        Recipe("HHB", 1, 5, 6),
    )),
})  # fmt: skip
