"""The high scores of one kind of game: a small file for each table, only ever merged into."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from tui_games.core.fields import Document
from tui_games.core.game import Record
from tui_games.store.folder import Folder, decode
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
        """`repair` is given what was rebuilt from the saved games, to `merge` when it can."""
        self._folder = folder
        self._subfolder = f"scores/{kind}"
        self._shelf = shelf
        self._repair = repair
        self._rebuilt: Tables | None = None

    def table(self, key: str) -> list[Entry]:
        """Return a table, best first, with whatever is yet to be written counted in."""
        # Unsaved games first: one that is written in between is then seen twice, not missed.
        unsaved = entries_of(self._shelf.unsaved()).get(key, [])
        existed = self._folder.exists(self._path(key))
        stored = self._folder.read(self._path(key), _parse)
        if stored is None and (existed or not self._folder.exists(self._subfolder)):
            self._rebuild()
        return _keep(key, [*(stored or []), *(self._rebuilt or {}).get(key, []), *unsaved])

    def best(self, key: str) -> Record | None:
        entries = self.table(key)
        return entries[0].record if entries else None

    def tables(self, games: Iterable[Summary]) -> list[list[Entry]]:
        """Return every table but the daily one, by title. A lost one is rebuilt from `games`."""
        from_games = entries_of(games)
        stored = set(self._folder.stems(self._subfolder))
        if lost := from_games.keys() - stored:
            self._repair({key: from_games[key] for key in lost})
        keys = stored | from_games.keys()
        tables = (_keep(key, self.table(key) + from_games.get(key, [])) for key in keys - {DAILY})
        return sorted(filter(None, tables), key=lambda entries: entries[0].record.table[::-1])

    def daily_results(self) -> dict[str, Record]:
        return {entry.record.date: entry.record for entry in self.table(DAILY)}

    def merge(self, tables: Tables) -> None:
        """Add entries to what the files hold now, so that no record falls. Hold the lock."""
        if not self._folder.exists(self._subfolder):
            self._rebuild()
            (self._folder.path / self._subfolder).mkdir(parents=True, exist_ok=True)
        for key, entries in tables.items():
            self.table(key)  # Finds any damage, and has it repaired.
            self._merge_table(key, entries)

    def _merge_table(self, key: str, entries: list[Entry]) -> None:
        def merged(stored: list[Entry] | None) -> Document | None:
            kept = _keep(key, [*(stored or []), *entries])
            if kept == stored:
                return None
            return {"entries": [{"game": game, **record_document(best)} for game, best in kept]}

        self._folder.update(self._path(key), _parse, merged)

    def _rebuild(self) -> None:
        rebuilt = entries_of(self._shelf.summaries())
        if rebuilt and rebuilt != self._rebuilt:
            self._repair(rebuilt)
        self._rebuilt = rebuilt

    def _path(self, key: str) -> str:
        return f"{self._subfolder}/{key}.json"


def entries_of(games: Iterable[Summary]) -> Tables:
    tables: Tables = defaultdict(list)
    for game in games:
        if game.record:
            tables[game.record.table.key].append(Entry(game.name, game.record))
            if game.daily:
                tables[DAILY].append(Entry(game.name, game.record._replace(date=game.daily)))
    return tables


def streak(days_played: Iterable[str], today: date) -> int:
    """Count the days in a row up to today. A streak is not broken until today is over."""
    played = set(days_played)
    day = today if today.isoformat() in played else today - timedelta(days=1)
    days = 0
    while (day - timedelta(days=days)).isoformat() in played:
        days += 1
    return days


def _keep(key: str, entries: list[Entry]) -> list[Entry]:
    """Return, best first, the entries worth a place in the file."""
    best_of: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: entry.record.merit):
        best_of.setdefault(entry.record.date if key == DAILY else entry.game, entry)
    ranked = sorted(best_of.values(), key=lambda entry: (entry.record.rank, entry.record.date))
    if key == DAILY or not ranked:
        return ranked
    # The filter for games played without help needs a top ten of its own.
    unaided = [entry for entry in ranked if entry.record.unaided]
    top_badge = max(ranked, key=lambda entry: entry.record.result.badge)
    kept = {*ranked[:PLACES], *unaided[:PLACES], top_badge}
    return [entry for entry in ranked if entry in kept]


def _parse(data: bytes) -> list[Entry]:
    return [
        Entry(fields.text("game"), read_record(fields))
        for fields in decode(data).children("entries")
    ]
