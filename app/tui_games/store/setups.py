"""The `setup` of a saved game: all that is needed to make its rules again.

A maze's holds its whole level, so that the game outlives the level's file. `rows` is the map, with
a hexadecimal digit for each cell. A descent's has the seed and the edition, which deal its floors.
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
_TO_DIGITS = bytes.maketrans(bytes(range(16)), _DIGITS)
_FROM_DIGITS = bytes(_DIGITS.find(byte) % 256 for byte in range(256))


def write_setup(rules: Rules[Any], folder: Folder) -> Document:
    """Return the setup. A large map is written to a file of its own, so hold the lock."""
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
    if not folder.exists(map_path(level.digest)):
        folder.write(map_path(level.digest), encode(_map_document(level)))
    return setup | {"map": level.digest}


def read_setup(kind: str, setup: Fields, folder: Folder) -> Rules[Any]:
    if kind == twenty48.NAME:
        return read_twenty48_setup(setup)
    if setup.optional("descent", setup.flag):
        edition = edition_numbered(setup.optional("edition", setup.number))
        return DescentRules(setup.number("seed", most=MAX_SEED), setup.flag("fog"), edition)
    level = Level(
        _read_map(setup, folder),
        setup.text("title"),
        setup.text("tip"),
        setup.optional("level_seed", setup.number),
        setup.flag("known"),
        bool(setup.optional("lit", setup.flag)),
        bool(setup.optional("glint", setup.flag)),
    )
    rules = MazeRules(
        level,
        setup.number("seed", most=MAX_SEED),
        setup.optional("par", setup.number),
        _read_origin(setup.child("origin")),
        fog_lifted=setup.flag("fog_lifted"),
    )
    if setup.optional("stars_without_par", setup.number) == MAX_STARS:
        rules = rules._replace(stars_without_par=MAX_STARS)
    return rules.with_fog(setup.flag("fog"))


def twenty48_setup(rules: Twenty48Rules) -> Document:
    start = rows_of(rules.board) if rules.board else None
    return {"seed": rules.seed, "size": rules.size, "start": start}


def read_twenty48_setup(setup: Fields) -> Twenty48Rules:
    size, start = setup.number("size"), setup.optional("start", setup.grid)
    if size not in SIZES or (start is not None and len(start) != size):
        raise InputError(f"{size} is not the size of its board")
    board = None if start is None else checked_board(start)
    return Twenty48Rules(size, setup.number("seed", most=MAX_SEED), board)


def map_path(name: str) -> str:
    return f"{MAPS}/{name}.json"


def _read_origin(fields: Fields) -> Origin:
    kind = Kind(fields.matching("kind", "|".join(Kind)))
    return Origin(
        kind,
        fields.matching("name", "|".join(Grade)) if kind is Kind.PUZZLE else fields.text("name"),
        fields.optional("seed", fields.number),
    )


def _map_document(level: Level) -> Document:
    return {"rows": [row.translate(_TO_DIGITS).decode() for row in level.grid]}


def _read_map(setup: Fields, folder: Folder) -> list[bytes]:
    def parse(fields: Fields) -> list[bytes]:
        rows = fields.of_type("rows", list)
        if not all(type(row) is str and row.isascii() for row in rows):
            raise InputError("its level is not rows of digits")
        return [row.encode().translate(_FROM_DIGITS) for row in rows]

    name = setup.optional("map", lambda key: setup.matching(key, r"\w+"))
    if name is None:
        return parse(setup)
    if rows := folder.read(map_path(name), lambda data: parse(decode(data))):
        return rows
    raise InputError(f"its map, {map_path(name)}, is missing")
