"""The high scores of one kind of game: a small file for each table, only ever merged into."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from tui_games.store.fields import Document
from tui_games.core.game import Record
from tui_games.store.folder import NAME_PATTERN, Folder, decode
from tui_games.store.saved import Summary, read_record, record_document
from tui_games.store.shelf import Shelf

PLACES = 10
DAILY = "daily"
"""The key of the table that holds the best result of each day's daily game."""


class Entry(NamedTuple):
    game: str
    """The name of the saved game, which may since have been deleted."""
    record: Record


Tables = dict[str, list[Entry]]


class Scores:
    def __init__(
        self, folder: Folder, kind: str, shelf: Shelf, repair: Callable[[Tables], None]
    ) -> None:
        """`repair` is given tables to `merge` when it can, which mends their files."""
        self._folder = folder
        self._subfolder = f"scores/{kind}"
        self._shelf = shelf
        self._repair = repair
        self._rebuilt: Tables | None = None
        """Stands in for damaged or lost files until they are repaired."""

    def table(self, key: str) -> list[Entry]:
        """Return a table, best first, with whatever is yet to be written counted in."""
        # Unsaved games first: one that is written in between is then seen twice, not missed.
        unsaved = entries_of(self._shelf.unsaved()).get(key, [])
        return _keep(key, self._stored(key) + unsaved)

    def best(self, key: str) -> Record | None:
        entries = self.table(key)
        return entries[0].record if entries else None

    def tables(self, games: Iterable[Summary]) -> list[list[Entry]]:
        """Return every table but the daily one, by title, restoring what they lack from `games`."""
        from_games, tables = entries_of(games), []
        for key in {*self._folder.stems(self._subfolder), *from_games}:
            stored = self.table(key)
            whole = _keep(key, stored + from_games.get(key, []))
            if whole != stored:
                self._repair({key: whole})
            if whole and key != DAILY:
                tables.append(whole)
        return sorted(tables, key=lambda entries: entries[0].record.table[::-1])

    def daily_results(self) -> dict[str, Record]:
        return {entry.record.date: entry.record for entry in self.table(DAILY)}

    def merge(self, tables: Tables) -> None:
        """Add entries to what the files hold now, so that no record falls. Hold the lock."""
        if not self._folder.exists(self._subfolder):
            for key, entries in self._from_games().items():
                self._merge_table(key, entries)
            (self._folder.path / self._subfolder).mkdir(parents=True, exist_ok=True)
        for key, entries in tables.items():
            self._merge_table(key, entries)
        self._rebuilt = None

    def _merge_table(self, key: str, entries: list[Entry]) -> None:
        def merged(stored: list[Entry] | None) -> Document:
            kept = _keep(key, [*(stored or []), *entries])
            return {"entries": [{"game": game, **record_document(best)} for game, best in kept]}

        self._folder.update(self._path(key), _parse, merged, lambda: self._from_games()[key])

    def _stored(self, key: str) -> list[Entry]:
        def rebuild_damaged() -> list[Entry]:
            self._repair({key: []})
            return self._stand_in(key)

        if self._folder.exists(self._subfolder):
            return self._folder.read(self._path(key), _parse, rebuild_damaged) or []
        if entries := self._stand_in(key):
            self._repair({})
        return entries

    def _stand_in(self, key: str) -> list[Entry]:
        rebuilt = self._rebuilt
        if rebuilt is None:
            rebuilt = self._rebuilt = self._from_games()
        return rebuilt.get(key, [])

    def _from_games(self) -> Tables:
        return entries_of(self._shelf.summaries())

    def _path(self, key: str) -> str:
        return f"{self._subfolder}/{key}.json"


def entries_of(games: Iterable[Summary]) -> Tables:
    tables: Tables = defaultdict(list)
    for game in games:
        for record in game.records:
            tables[record.table.key].append(Entry(game.name, record))
            if game.daily:
                tables[DAILY].append(Entry(game.name, record._replace(date=game.daily)))
    return tables


def streak(days_played: Iterable[str], today: date) -> int:
    """Count the days in a row up to today. A streak is not broken until today is over."""
    played = set(days_played)
    day = today if today.isoformat() in played else today - timedelta(days=1)
    days = 0
    while (day - timedelta(days=days)).isoformat() in played:
        days += 1
    return days


def leaders(
    entries: Iterable[Entry], one_per: Callable[[Entry], str] = lambda entry: entry.game
) -> list[Entry]:
    """Return each game's best entry, best first. Of equal results the earlier leads."""
    best: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: entry.record.merit):
        best.setdefault(one_per(entry), entry)
    return sorted(best.values(), key=_standing)


def _keep(key: str, entries: list[Entry]) -> list[Entry]:
    """Return, best first, the entries worth a place in the file."""
    if key == DAILY or not entries:
        return leaders(entries, one_per=lambda entry: entry.record.date)
    ranked = leaders(entries)
    # The filter for games played without help needs a top ten of its own.
    unaided = leaders(entry for entry in entries if entry.record.unaided)
    top_badge = max(ranked, key=lambda entry: entry.record.result.badge)
    return sorted(dict.fromkeys([*ranked[:PLACES], *unaided[:PLACES], top_badge]), key=_standing)


def _standing(entry: Entry) -> tuple[int, str, str]:
    return entry.record.rank, entry.record.date, entry.game


def _parse(data: bytes) -> list[Entry]:
    return [
        Entry(fields.matching("game", NAME_PATTERN), read_record(fields))
        for fields in decode(data).children("entries")
    ]
