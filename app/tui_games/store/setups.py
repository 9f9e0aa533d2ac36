"""The `setup` of a saved game: all that is needed to make its rules again.

A maze's setup holds its whole level, so that the game still opens if the level's file is deleted.
`rows` is the map, with a hexadecimal digit for each cell. A descent's setup has the seed and the
edition, which together decide its floors.
"""

from typing import Any

from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.core.rules import Rules
from tui_games.maze.descent import DescentRules
from tui_games.maze.editions import edition_numbered
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
from tui_games.maze.rules import MAX_STARS, Kind, MazeRules, Origin
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import Folder, decode, encode
from tui_games.twenty48 import rules as twenty48
from tui_games.twenty48.board import SIZES, rows_of
from tui_games.twenty48.notation import checked_board
from tui_games.twenty48.rules import Twenty48Rules

MAPS = "maps"
MAX_INLINE_CELLS = 20_000
"""A larger map is written once, to a file of its own, rather than with every save."""

_DIGITS = b"0123456789abcdef"
_NOT_A_PIECE = 255
_TO_DIGITS = bytes.maketrans(bytes(range(len(_DIGITS))), _DIGITS)
"""A table for `bytes.translate`, which turns each piece's number in a row into its digit."""
_FROM_DIGITS = bytes(
    _DIGITS.index(byte) if byte in _DIGITS else _NOT_A_PIECE for byte in range(256)
)
"""The reverse of `_TO_DIGITS`. Any other character becomes a number that `Level` refuses."""


def write_setup(rules: Rules[Any], folder: Folder) -> Document:
    """Return the JSON for a game's rules.

    A large map is written to a file of its own, so the caller must hold the store's lock.
    """
    if isinstance(rules, Twenty48Rules):
        return twenty48_setup(rules)
    if isinstance(rules, DescentRules):
        return {
            "seed": rules.seed,
            "descent": True,
            "edition": rules.edition.number,
            "fog": rules.fog,
        }
    assert isinstance(rules, MazeRules)
    return _write_level_setup(rules, folder)


def _write_level_setup(rules: MazeRules, folder: Folder) -> Document:
    """Return a maze's setup, with either the map's rows or the name of the file that has them."""
    level = rules.level
    setup: Document = {
        "seed": rules.seed,
        "title": level.title,
        "tip": level.tip,
        "known": level.known,
        "lit": level.lit,
        "glint": level.glint,
        "level_seed": level.seed,
        "origin": rules.origin._asdict(),
        "par": rules.par,
        "fog": rules.fog,
        "fog_lifted": rules.fog_lifted,
        "stars_without_par": rules.stars_without_par,
    }
    if level.rows * level.columns <= MAX_INLINE_CELLS:
        return setup | _map_document(level)
    map_file = map_path(level.digest)
    if not folder.exists(map_file):
        folder.write(map_file, encode(_map_document(level)))
    return setup | {"map": level.digest}


def read_setup(kind: str, setup: Fields, folder: Folder) -> Rules[Any]:
    """Make a saved game's rules again. `kind` is `2048` or `maze`."""
    if kind == twenty48.NAME:
        return read_twenty48_setup(setup)
    if setup.optional_flag("descent"):
        return _read_descent_setup(setup)
    return _read_level_setup(setup, folder)


def _read_descent_setup(setup: Fields) -> DescentRules:
    edition = edition_numbered(setup.optional("edition", setup.number))
    seed = setup.number("seed", most=MAX_SEED)
    return DescentRules(seed, setup.flag("fog"), edition)


def _read_level_setup(setup: Fields, folder: Folder) -> MazeRules:
    level = Level(
        _read_map(setup, folder),
        title=setup.text("title"),
        tip=setup.text("tip"),
        seed=setup.optional("level_seed", setup.number),
        known=setup.flag("known"),
        lit=setup.optional_flag("lit"),
        glint=setup.optional_flag("glint"),
    )
    rules = MazeRules(
        level,
        seed=setup.number("seed", most=MAX_SEED),
        par=setup.optional("par", setup.number),
        origin=_read_origin(setup.child("origin")),
        fog_lifted=setup.flag("fog_lifted"),
    )
    # A win on a level whose shortest way is unknown earns one star. A game that was won under the
    # older rule, which gave three, says so here. No other stored value is accepted.
    if setup.optional("stars_without_par", setup.number) == MAX_STARS:
        rules = rules._replace(stars_without_par=MAX_STARS)
    return rules.with_fog(setup.flag("fog"))


def twenty48_setup(rules: Twenty48Rules) -> Document:
    start = rows_of(rules.board) if rules.board else None
    return {"seed": rules.seed, "size": rules.size, "start": start}


def read_twenty48_setup(setup: Fields) -> Twenty48Rules:
    size = setup.number("size")
    start = setup.optional("start", setup.grid)  # Only a game with a custom start has one.
    start_fits = start is None or len(start) == size
    if size not in SIZES or not start_fits:
        raise InputError(f"{size} is not the size of its board")
    board = None
    if start is not None:
        board = checked_board(start)
    return Twenty48Rules(size, setup.number("seed", most=MAX_SEED), board)


def map_path(name: str) -> str:
    return f"{MAPS}/{name}.json"


def _read_origin(fields: Fields) -> Origin:
    """Read where a level came from. For a maze puzzle, the `name` must be a grade of puzzle."""
    kind = Kind(fields.matching("kind", "|".join(Kind)))
    if kind is Kind.PUZZLE:
        fields.matching("name", "|".join(Grade))  # This raises if it is not a grade.
    name = fields.text("name")
    return Origin(kind, name, fields.optional("seed", fields.number))


def _map_document(level: Level) -> Document:
    return {"rows": [row.translate(_TO_DIGITS).decode() for row in level.grid]}


def _read_map(setup: Fields, folder: Folder) -> list[bytes]:
    """Return a level's rows, from the setup itself or from the file that it names."""
    if not setup.has("map"):
        return _read_rows(setup)
    map_file = map_path(setup.matching("map", r"\w+"))
    rows = folder.read(map_file, lambda data: _read_rows(decode(data)))
    if not rows:
        raise InputError(f"its map, {map_file}, is missing")
    return rows


def _read_rows(fields: Fields) -> list[bytes]:
    """Turn rows of hexadecimal digits into rows that have a piece's number in each byte."""
    rows = []
    for digits in fields.of_type("rows", list):
        if type(digits) is not str or not digits.isascii():
            raise InputError("its level is not rows of digits")
        rows.append(digits.encode().translate(_FROM_DIGITS))
    return rows
