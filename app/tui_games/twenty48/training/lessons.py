"""The lessons, read from `lessons.toml` and turned to the player's corner.

A home is the corner in which a player keeps the largest tile, and the wall along which the other
large tiles lie.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import HOMES, Home, opposite
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.exercise import Exercise
from tui_games.twenty48.training.goal import Goal

WRITTEN_HOME = HOMES[0]
"""The home that the file's boards and words are written for: the bottom row, from the left."""


class Lesson(NamedTuple):
    name: str
    title: str
    words: str
    """The few sentences that teach its idea."""
    exercises: tuple[Exercise, ...]


@cache
def lessons_for(home: Home = WRITTEN_HOME) -> tuple[Lesson, ...]:
    """Return the lessons in order, for a player who keeps the large tiles at `home`."""
    text = Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8")
    tables = tomllib.loads(text)
    return tuple(_lesson(name, table, home) for name, table in tables.items())


def _lesson(name: str, table: dict[str, Any], home: Home) -> Lesson:
    """Make a lesson from its table in the file."""
    exercises = []
    for number, exercise_table in enumerate(table["exercises"], 1):
        exercises.append(_exercise(f"{name}-{number}", exercise_table, home))
    words = _filled_in(table["words"], home)
    return Lesson(name, table["title"], words, tuple(exercises))


def _filled_in(words: str, home: Home) -> str:
    """Return a lesson's words on one line, with its places and directions turned to `home`."""
    row_or_column = home.row_name.split()[-1]
    # The file names directions as they are for `WRITTEN_HOME`: down is toward the wall of the large
    # tiles, and left is along that wall toward the corner.
    filled = words.format(
        corner=home.corner_name,
        row=home.row_name,
        line=row_or_column,
        down=home.wall.word,
        left=home.side.word,
        up=opposite(home.wall).word,
        right=opposite(home.side).word,
    )
    return " ".join(filled.split())


def _exercise(name: str, table: dict[str, Any], home: Home) -> Exercise:
    """Make an exercise from its table, which has a board and some of the fields of a `Goal`."""
    goal_fields = dict(table)
    board = parse_board(goal_fields.pop("board"))
    chain = tuple(goal_fields.pop("chain", ()))  # TOML has only lists.
    goal = Goal(chain=chain, home=home, **goal_fields)
    tiles = turned_to(home, board)
    return Exercise(name, tiles, goal, home.corner(len(tiles)))


def turned_to(home: Home, tiles: Tiles) -> Tiles:
    """Turn or mirror a board that was written for `WRITTEN_HOME`, so that its home is `home`."""
    # A home's snake is the path through every cell, to and fro, from its corner.
    written_path = WRITTEN_HOME.snake(len(tiles))
    turned_path = home.snake(len(tiles))
    turned = [0] * len(tiles)
    for written_cell, turned_cell in zip(written_path, turned_path, strict=True):
        turned[turned_cell] = tiles[written_cell]
    return tuple(turned)
