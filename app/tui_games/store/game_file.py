"""A saved game's file.

`setup` gives the rules, `moves` is every move, the undone ones too, and `cursor` is how many of
them lead to the present. The game's `Metadata` is there under its own names. `table`, `played`,
`result`, `over` and a descent's `oil` repeat what a list of games shows, so that listing replays
nothing.

A "line" is a string of moves, with one letter for each. A "record" is a result that the game has
earned for the high scores.
"""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from tui_games.core import clock
from tui_games.core.game import AnyGame, Coaching, Game, Metadata
from tui_games.core.history import History
from tui_games.core.moves import MOVES_PATTERN, Aid
from tui_games.core.records import Record
from tui_games.core.rules import Leaderboard, Result, Rules
from tui_games.maze.descent import is_descent
from tui_games.maze.rules import MazeRules
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import NAME_PATTERN, Folder, decode, encode
from tui_games.store.settings import COACH
from tui_games.store.setups import read_setup, write_setup
from tui_games.store.upgrade import upgrade_game
from tui_games.twenty48 import rules as twenty48

KEY_PATTERN = r"[\w-]{1,80}"
"""What a leaderboard's key may be, since it names a file."""
DESCENT = "descent"


class Summary(NamedTuple):
    """What can be known of a saved game without replaying it."""

    name: str
    """The file's name, without its folder or `.json`."""
    meta: Metadata
    origin: str
    """`2048`, `descent`, or the kind of origin that a maze's level has."""
    leaderboard: Leaderboard
    played: datetime
    moves: int
    """How many moves have been made and not undone. A descent's undos and hints are left out."""
    result: Result | None
    over: bool
    seed: int
    oil: int | None = None
    """The oil left in a descent. None in other games, and in older saves."""


def file_of(game: AnyGame) -> str:
    """Return the name that a game is saved under: the file that it came from, or else its id."""
    if game.meta.file:
        return game.meta.file
    return game.meta.id


def summarise(game: AnyGame) -> Summary:
    """Return the summary that a game's file would give if it were written now."""
    rules = game.rules
    records_without_moves = tuple(record._replace(line=None) for record in game.meta.records)
    origin = rules.name  # This stands for 2048. A descent or a level replaces it below.
    moves = game.history.cursor
    oil = None
    if is_descent(game):
        origin = DESCENT
        moves -= _count_aids(game.moves)
        oil = game.state.oil
    if isinstance(rules, MazeRules):
        origin = rules.origin.kind
    return Summary(
        name=file_of(game),
        meta=game.meta._replace(records=records_without_moves),
        origin=origin,
        leaderboard=rules.leaderboard,
        played=clock.now(),
        moves=moves,
        result=rules.result(game.state),
        over=game.over,
        seed=rules.seed,
        oil=oil,
    )


def encode_game(game: AnyGame, folder: Folder) -> bytes:
    """Return the contents of a game's file."""
    summary = summarise(game)
    line = game.history.line
    return encode(
        {
            "game": game.rules.name,
            "table": summary.leaderboard._asdict(),
            "played": summary.played.isoformat(timespec="milliseconds"),
            "result": summary.result._asdict() if summary.result else None,
            "over": summary.over,
            "oil": summary.oil,
            **_metadata_document(game.meta, line, folder),
            "setup": write_setup(game.rules, folder),
            "cursor": game.history.cursor,
            "moves": line,
        }
    )


def decode_summary(data: bytes, name: str) -> Summary:
    fields = upgrade_game(decode(data), name)
    return _read_summary(fields, name)


def decode_game(data: bytes, kind: str, name: str, folder: Folder) -> AnyGame:
    """Return the game in a file's bytes, by replaying its moves, which also checks them.

    `kind` is `2048` or `maze`, and `name` is the file's name.
    """
    fields = upgrade_game(decode(data), name)
    meta = _read_summary(fields, name).meta
    rules = read_setup(kind, fields.child("setup"), folder)
    line = fields.matching("moves", MOVES_PATTERN)
    history = History.replay(rules, line)

    records = []
    for record, stored in zip(meta.records, fields.children("records"), strict=True):
        moves = _read_record_moves(stored, record, line)
        # Give a record its moves only if replaying them gives the result that it claims.
        if moves is not None and _value_after(moves, rules, history) == record.result.value:
            record = record._replace(line=moves)
        records.append(record)
    meta = meta._replace(records=tuple(records))

    if meta.source:
        # The path of a level inside the store is saved relative to the store, so make it absolute.
        # Joining leaves a path unchanged if it is absolute already.
        meta = meta._replace(source=str(folder.path.absolute() / meta.source))
    cursor = fields.number("cursor", most=len(line))
    return Game(rules, history.seek(rules, cursor), meta)


def record_document(record: Record) -> Document:
    """Return a record as JSON, without the moves that set it."""
    document = record._asdict()
    del document["line"]
    del document["leaderboard"]
    document["table"] = record.leaderboard._asdict()
    document["result"] = record.result._asdict()
    return document


def read_record(fields: Fields) -> Record:
    return Record(
        _read_leaderboard(fields.child("table")),
        _read_result(fields.child("result")),
        moves=fields.number("moves"),
        undos=fields.number("undos"),
        hints=fields.number("hints"),
        date=fields.date("date"),
        helped=fields.flag("helped"),
        seed=fields.optional("seed", fields.number),
        stops=fields.number("stops") if fields.has("stops") else 0,
        seconds=fields.optional("seconds", fields.seconds),
        seconds_to_win=fields.optional("seconds_to_win", fields.seconds),
    )


def _metadata_document(meta: Metadata, line: str, folder: Folder) -> Document:
    """Return a game's metadata as JSON. `line` is all of the game's moves."""
    document = meta._asdict()
    del document["file"]
    del document["coaching"]
    if meta.coaching.level:
        document["coaching"] = _coaching_document(meta.coaching)
    document["records"] = [_record_with_moves(record, line) for record in meta.records]
    # If the level's file is inside the store, save a relative path, so that the store can move.
    source = Path(meta.source)
    store_path = folder.path.absolute()
    if source.is_relative_to(store_path):
        document["source"] = source.relative_to(store_path).as_posix()
    return document


def _record_with_moves(record: Record, game_line: str) -> Document:
    """Return a record as JSON, with the moves that set it.

    Usually those are the first moves of `game_line`, which is all of the game's moves. Then
    `on_line` is stored in their place, so as not to store them twice.
    """
    document = record_document(record)
    if record.line and game_line.startswith(record.line):
        document["on_line"] = True
    else:
        document["line"] = record.line
    return document


def _read_record_moves(stored: Fields, record: Record, game_line: str) -> str | None:
    """Return the moves that set a record, or None if the file no longer has them.

    `stored` is the record's JSON. If it says `on_line`, the record's moves are the first moves of
    `game_line`, which is all of the game's moves. Otherwise they are stored under `line`.
    """
    if stored.optional_flag("on_line"):
        if record.moves > len(game_line):
            return None
        return game_line[: record.moves]
    if stored.has("line"):
        return stored.matching("line", MOVES_PATTERN)
    return None


def _value_after(moves: str, rules: Rules[Any], history: History[Any]) -> int | None:
    """Return the result of playing `moves` from the start: its points, moves or floors.

    Return None if the moves cannot be played, or earn no result.
    """
    state = history.state_after(rules, moves)
    if state is None:
        return None
    result = rules.result(state)
    if result is None:
        return None
    return result.value


def _read_summary(fields: Fields, name: str) -> Summary:
    result = fields.optional("result", fields.child)
    setup = fields.child("setup")
    meta = _read_metadata(fields, name)
    cursor = fields.number("cursor")
    origin = twenty48.NAME  # A descent or a maze's level replaces this below.
    moves = cursor
    if setup.optional_flag("descent"):
        origin = DESCENT
        line = fields.matching("moves", MOVES_PATTERN)
        moves -= _count_aids(line[:cursor])
    if setup.has("origin"):  # Only a maze's level has one.
        origin = setup.child("origin").text("kind")
    return Summary(
        name=name,
        meta=meta,
        origin=origin,
        leaderboard=_read_leaderboard(fields.child("table")),
        played=fields.time("played"),
        moves=moves,
        result=_read_result(result) if result else None,
        over=fields.flag("over"),
        seed=setup.number("seed"),
        oil=fields.optional("oil", fields.number),
    )


def _read_metadata(fields: Fields, name: str) -> Metadata:
    """Read the metadata of the game in the file called `name`.

    The records are read without the moves that set them. `decode_game` adds those.
    """
    coaching = Coaching()
    if fields.has("coaching"):
        coaching = _read_coaching(fields.child("coaching"))
    records = tuple(read_record(record) for record in fields.children("records"))
    return Metadata(
        id=fields.matching("id", NAME_PATTERN),
        unranked=fields.text("unranked"),
        daily=fields.optional("daily", fields.date),
        undos=fields.number("undos"),
        hints=fields.number("hints"),
        helped=fields.flag("helped"),
        stops=fields.number("stops") if fields.has("stops") else 0,
        seconds=fields.optional("seconds", fields.seconds),
        seconds_to_win=fields.optional("seconds_to_win", fields.seconds),
        source=fields.of_type("source", str),
        has_won=fields.flag("has_won"),
        records=records,
        file=name,
        is_copy=fields.optional_flag("is_copy"),
        last_copy=fields.text("last_copy") if fields.has("last_copy") else "",
        coaching=coaching,
    )


def _count_aids(moves: str) -> int:
    """Count the undos and hints in a descent, which records them as letters among its moves."""
    return sum(moves.count(aid) for aid in Aid)


def _coaching_document(coaching: Coaching) -> Document:
    document = coaching._asdict()
    del document["kinds"]
    # `kinds` counts the mistakes of each kind that the coach stopped. The file calls it `holds`.
    document["holds"] = dict(coaching.kinds)
    document["boards"] = dict(coaching.boards)
    return document


def _read_coaching(fields: Fields) -> Coaching:
    kinds = fields.child("holds")  # How many mistakes of each kind the coach has stopped.
    boards = fields.child("boards") if fields.has("boards") else Fields({})
    return Coaching(
        level=fields.matching("level", "|".join(COACH.values)),
        moves=fields.number("moves"),
        kinds=tuple((kind, kinds.number(kind)) for kind in kinds.document),
        boards=tuple((board, boards.number(board)) for board in boards.document),
        corner=fields.optional("corner", fields.number),
        corner_moved_at=fields.optional("corner_moved_at", fields.number),
    )


def _read_leaderboard(fields: Fields) -> Leaderboard:
    key = fields.matching("key", KEY_PATTERN)
    return Leaderboard(key, fields.text("title"), fields.flag("fewest_wins"))


def _read_result(fields: Fields) -> Result:
    par = fields.optional("par", fields.number)
    return Result(fields.number("value"), fields.number("badge"), par)
