"""The lessons, read from `lessons.toml` and turned to the player's corner."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.home import HOMES, Home, opposite
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.exercise import Exercise
from tui_games.twenty48.training.goal import Goal


class Lesson(NamedTuple):
    name: str
    title: str
    words: str
    exercises: tuple[Exercise, ...]


@cache
def lessons_for(home: Home = HOMES[0]) -> tuple[Lesson, ...]:
    text = Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8")
    return tuple(_lesson(name, table, home) for name, table in tomllib.loads(text).items())


def _lesson(name: str, table: dict[str, Any], home: Home) -> Lesson:
    words = table["words"].format(
        corner=home.corner_name,
        row=home.row_name,
        line=home.row_name.split()[-1],
        down=home.wall.word,
        left=home.side.word,
        up=opposite(home.wall).word,
        right=opposite(home.side).word,
    )
    exercises = (
        _exercise(f"{name}-{number}", home, **exercise)
        for number, exercise in enumerate(table["exercises"], 1)
    )
    return Lesson(name, table["title"], " ".join(words.split()), tuple(exercises))


def _exercise(
    name: str, home: Home, board: str, chain: tuple[int, ...] = (), **goal: Any
) -> Exercise:
    tiles = turned_to(home, parse_board(board))
    return Exercise(
        name, tiles, Goal(chain=tuple(chain), home=home, **goal), home.corner(len(tiles))
    )


def turned_to(home: Home, tiles: Tiles) -> Tiles:
    """Turn a board whose home is the first of `HOMES`, the bottom row from the left."""
    moved = dict(zip(home.snake(len(tiles)), HOMES[0].snake(len(tiles)), strict=True))
    return tuple(tiles[moved[cell]] for cell in range(len(tiles)))
