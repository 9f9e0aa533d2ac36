"""A saved game's file.

`setup` gives the rules, `moves` is every move, the undone ones too, and `cursor` is how many of
them lead to the present. The game's `Metadata` is there under its own names. `table`, `played`,
`result`, `over` and a descent's `oil` repeat what a list of games shows, so that listing replays
nothing.
"""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tui_games.core import clock
from tui_games.core.game import AnyGame, Coaching, Game, Metadata
from tui_games.core.history import History
from tui_games.core.moves import MOVES_PATTERN, Aid
from tui_games.core.records import Record
from tui_games.core.rules import Leaderboard, Result
from tui_games.maze.descent import is_descent
from tui_games.maze.rules import MazeRules
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import NAME_PATTERN, Folder, decode, encode
from tui_games.store.settings import COACH
from tui_games.store.setups import read_setup, write_setup
from tui_games.store.upgrade import upgrade_game
from tui_games.twenty48 import rules as twenty48

KEY_PATTERN = r"[\w-]{1,80}"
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
    """How many lead to the present. A descent's undos and hints are not counted."""
    result: Result | None
    over: bool
    seed: int
    oil: int | None = None
    """What a descent has left. Older saves do not say."""


def file_of(game: AnyGame) -> str:
    return game.meta.file or game.meta.id


def summarise(game: AnyGame) -> Summary:
    rules = game.rules
    records = tuple(record._replace(line=None) for record in game.meta.records)
    origin = rules.name
    moves = game.history.cursor
    oil = None
    if is_descent(game):
        origin = DESCENT
        moves -= _aids_among(game.moves)
        oil = game.state.oil
    if isinstance(rules, MazeRules):
        origin = rules.origin.kind
    return Summary(
        file_of(game),
        game.meta._replace(records=records),
        origin,
        rules.leaderboard,
        clock.now(),
        moves,
        rules.result(game.state),
        game.over,
        rules.seed,
        oil,
    )


def encode_game(game: AnyGame, folder: Folder) -> bytes:
    summary, line = summarise(game), game.history.line
    meta = game.meta._asdict()
    del meta["file"], meta["coaching"]
    if (coaching := game.meta.coaching).level:
        meta["coaching"] = _coaching_document(coaching)
    # A level inside the store is named from there, so that the store can be moved.
    source, home = Path(game.meta.source), folder.path.absolute()
    if source.is_relative_to(home):
        meta["source"] = source.relative_to(home).as_posix()
    return encode(
        {
            "game": game.rules.name,
            "table": summary.leaderboard._asdict(),
            "played": summary.played.isoformat(timespec="milliseconds"),
            "result": summary.result and summary.result._asdict(),
            "over": summary.over,
            "oil": summary.oil,
            **meta,
            "records": [_with_line(record, line) for record in game.meta.records],
            "setup": write_setup(game.rules, folder),
            "cursor": game.history.cursor,
            "moves": line,
        }
    )


def decode_summary(data: bytes, name: str) -> Summary:
    return _read_summary(upgrade_game(decode(data), name), name)


def decode_game(data: bytes, kind: str, name: str, folder: Folder) -> AnyGame:
    """Replay a saved game, which also proves that it could have been played."""
    fields = upgrade_game(decode(data), name)
    meta = _read_summary(fields, name).meta
    rules = read_setup(kind, fields.child("setup"), folder)
    line = fields.matching("moves", MOVES_PATTERN)
    history = History.replay(rules, line)

    def with_line(record: Record, stored: Fields) -> Record:
        """Give a record its moves, unless they no longer lead to its result."""
        if stored.optional("on_line", stored.flag):
            moves = line[: record.moves] if record.moves <= len(line) else None
        else:
            moves = stored.optional("line", lambda key: stored.matching(key, MOVES_PATTERN))
        if moves is None:
            return record
        state = history.state_after(rules, moves)
        result = None if state is None else rules.result(state)
        if result is None or result.value != record.result.value:
            return record
        return record._replace(line=moves)

    records = tuple(map(with_line, meta.records, fields.children("records")))
    present = history.seek(rules, fields.number("cursor", most=len(line)))
    source = meta.source and str(folder.path.absolute() / meta.source)
    return Game(rules, present, meta._replace(records=records, source=source))


def record_document(record: Record) -> Document:
    document = record._asdict()
    del document["line"], document["leaderboard"]
    return document | {"table": record.leaderboard._asdict(), "result": record.result._asdict()}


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
        stops=fields.optional("stops", fields.number) or 0,
        seconds=fields.optional("seconds", fields.seconds),
        seconds_to_win=fields.optional("seconds_to_win", fields.seconds),
    )


def _with_line(record: Record, line: str) -> Document:
    """Return a record to store: with `on_line` if its moves start the game's, or else `line`."""
    if record.line and line.startswith(record.line):
        return record_document(record) | {"on_line": True}
    return record_document(record) | {"line": record.line}


def _read_summary(fields: Fields, name: str) -> Summary:
    result, setup = fields.optional("result", fields.child), fields.child("setup")
    coaching = fields.optional("coaching", fields.child)
    meta = Metadata(
        id=fields.matching("id", NAME_PATTERN),
        unranked=fields.text("unranked"),
        daily=fields.optional("daily", fields.date),
        undos=fields.number("undos"),
        hints=fields.number("hints"),
        helped=fields.flag("helped"),
        stops=fields.optional("stops", fields.number) or 0,
        seconds=fields.optional("seconds", fields.seconds),
        seconds_to_win=fields.optional("seconds_to_win", fields.seconds),
        source=fields.of_type("source", str),
        has_won=fields.flag("has_won"),
        records=tuple(map(read_record, fields.children("records"))),
        file=name,
        is_copy=bool(fields.optional("is_copy", fields.flag)),
        last_copy=fields.optional("last_copy", fields.text) or "",
        coaching=_read_coaching(coaching) if coaching else Coaching(),
    )
    origin = DESCENT if setup.optional("descent", setup.flag) else twenty48.NAME
    moves = fields.number("cursor")
    if origin == DESCENT:
        moves -= _aids_among(fields.matching("moves", MOVES_PATTERN)[:moves])
    if level_origin := setup.optional("origin", setup.child):
        origin = level_origin.text("kind")
    return Summary(
        name,
        meta,
        origin,
        _read_leaderboard(fields.child("table")),
        played=fields.time("played"),
        moves=moves,
        result=_read_result(result) if result else None,
        over=fields.flag("over"),
        seed=setup.number("seed"),
        oil=fields.optional("oil", fields.number),
    )


def _aids_among(moves: str) -> int:
    return sum(moves.count(aid) for aid in Aid)


def _coaching_document(coaching: Coaching) -> Document:
    document = coaching._asdict()
    document["holds"] = dict(document.pop("kinds"))
    document["boards"] = dict(coaching.boards)
    return document


def _read_coaching(fields: Fields) -> Coaching:
    kinds = fields.child("holds")
    boards = fields.optional("boards", fields.child) or Fields({})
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
