"""A 2048 board as text: typed in with `--board`, and printed by `show`."""

import re

from tui_games.core.errors import InputError
from tui_games.core.text import counted, quoted
from tui_games.twenty48.board import SIZES, Tiles, rows_of

LARGEST_STARTING_POWER = 64
CELL_WIDTH = len("131072")


def parse_board(text: str) -> Tiles:
    """Read `2,2,0/0,0,0/0,4,0`. Spaces will do for commas, and a nested list for the whole."""
    lines = (line.strip(" \t\r,[") for line in re.split(r"[/;\n\]]", text))
    rows = [re.split(r"\s*,\s*|\s+", line) for line in lines if line]
    for number, row in enumerate(rows, 1):
        for word in row:
            if not word:
                raise InputError(f"row {number} has an empty cell: write 0 for it")
            if not re.fullmatch(r"\d{1,30}", word):
                raise _not_a_tile(word, number)
    return checked_board([[int(word) for word in row] for row in rows])


def checked_board(rows: list[list[int]]) -> Tiles:
    if len(rows) not in SIZES:
        raise InputError(
            f"a board has {SIZES[0]} to {SIZES[-1]} rows, with / between them, not {len(rows)}"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise InputError(
                f"row {number} has {counted(len(row), 'cell')}, not {len(rows)}: a board is square"
            )
        for tile in row:
            if tile and not (2 <= tile <= 2**LARGEST_STARTING_POWER and tile.bit_count() == 1):
                raise _not_a_tile(str(tile), number)
    if not any(map(any, rows)):
        raise InputError("the board is empty: it needs at least one tile")
    return tuple(tile for row in rows for tile in row)


def format_board(tiles: Tiles) -> str:
    return "/".join(",".join(map(str, row)) for row in rows_of(tiles))


def score_and_grid(tiles: Tiles, score: int, best: int = 0) -> str:
    return f"*** Score = {score}, High Score = {best} ***\n{ruled_grid(tiles)}"


def ruled_grid(tiles: Tiles) -> str:
    width = max(CELL_WIDTH, len(str(max(tiles))))
    rows = [
        "|" + "|".join(str(tile or "").center(width) for tile in row) + "|"
        for row in rows_of(tiles)
    ]
    rule = "-" * len(rows[0])
    return "\n".join([rule, *(f"{row}\n{rule}" for row in rows)])


def _not_a_tile(word: str, row: int) -> InputError:
    return InputError(
        f"{quoted(word)} in row {row} is not a tile:"
        f" use 0, or a power of two from 2 to 2^{LARGEST_STARTING_POWER}"
    )
