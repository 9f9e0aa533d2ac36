"""A game as its file holds it: the setup, a string of moves and a cursor."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tui_games.core import clock
from tui_games.store.fields import Document, Fields
from tui_games.core.game import Game, Record
from tui_games.core.history import History
from tui_games.core.moves import MOVES_PATTERN
from tui_games.core.rules import Result, Rules, Table
from tui_games.store.folder import decode

RulesReader = Callable[[Fields], Rules[Any]]
"""Makes a game's rules again from its setup."""

TABLE_KEY_PATTERN = r"[\w-]{1,80}"
DATE_PATTERN = r"\d{4}-\d\d-\d\d"


class Summary(NamedTuple):
    """What a list of games shows, stored so that no game need be replayed to list it."""

    kind: str
    name: str
    """The file's name, without its folder or `.json`."""
    table: Table
    played: str
    moves: int
    undos: int
    hints: int
    result: Result | None
    has_won: bool
    over: bool
    ranked: bool
    daily: str | None
    records: tuple[Record, ...]

    @property
    def unaided(self) -> bool:
        return self.ranked and not (self.undos or self.hints)

    @classmethod
    def of(cls, game: Game[Any], name: str) -> "Summary":
        return cls.read(Fields(_facts(game)), game.kind, name)

    @classmethod
    def read(cls, fields: Fields, kind: str, name: str) -> "Summary":
        result = fields.optional("result", fields.child)
        return cls(
            kind=kind,
            name=name,
            table=_read_table(fields.child("table")),
            played=fields.matching("played", DATE_PATTERN + r"T[\d:.+-]+"),
            moves=fields.number("cursor"),
            undos=fields.number("undos"),
            hints=fields.number("hints"),
            result=None if result is None else _read_result(result),
            has_won=fields.flag("has_won"),
            over=fields.flag("over"),
            ranked=fields.flag("ranked"),
            daily=fields.optional("daily", lambda key: fields.matching(key, DATE_PATTERN)),
            records=tuple(map(read_record, fields.children("records"))),
        )


def game_document(game: Game[Any]) -> Document:
    return {**_facts(game), "setup": game.rules.setup(), "moves": game.history.line}


def read_game(data: bytes, kind: str, read_rules: RulesReader) -> Game[Any]:
    """Replay a saved game, which also proves that it could have been played."""
    fields = decode(data)
    summary = Summary.read(fields, kind, "")
    rules = read_rules(fields.child("setup"))
    line = fields.matching("moves", MOVES_PATTERN)
    cursor = fields.number("cursor", most=len(line))
    return Game(
        kind,
        rules,
        History.replay(rules, line).seek(cursor),
        undos=summary.undos,
        hints=summary.hints,
        ranked=summary.ranked,
        has_won=summary.has_won,
        daily=summary.daily,
        records=summary.records,
    )


def record_document(record: Record) -> Document:
    return {**record._asdict(), "table": record.table._asdict(), "result": record.result._asdict()}


def read_record(fields: Fields) -> Record:
    return Record(
        _read_table(fields.child("table")),
        _read_result(fields.child("result")),
        moves=fields.number("moves"),
        undos=fields.number("undos"),
        hints=fields.number("hints"),
        date=fields.matching("date", DATE_PATTERN),
    )


def _read_table(fields: Fields) -> Table:
    key = fields.matching("key", TABLE_KEY_PATTERN)
    return Table(key, fields.text("title"), fields.flag("fewest_wins"))


def _read_result(fields: Fields) -> Result:
    return Result(fields.number("value"), fields.number("badge"))


def _facts(game: Game[Any]) -> Document:
    result = game.rules.result(game.state)
    return {
        "game": game.kind,
        "table": game.rules.table._asdict(),
        "played": clock.now().isoformat(timespec="milliseconds"),
        "cursor": game.history.cursor,
        "undos": game.undos,
        "hints": game.hints,
        "result": result._asdict() if result else None,
        "has_won": game.has_won,
        "over": game.state.over,
        "ranked": game.ranked,
        "daily": game.daily,
        "records": [record_document(record) for record in game.records],
    }
