"""The leaderboards of one kind of game: a small file for each, only ever merged into."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from tui_games.core.game import AnyGame, Game
from tui_games.core.history import History
from tui_games.core.records import Record
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import NAME_PATTERN, Folder, decode
from tui_games.store.game_file import Summary, read_record, record_document
from tui_games.store.relit import former_keys, present_key, present_table
from tui_games.store.saved_games import SavedGames
from tui_games.store.upgrade import OLD_SCORES, upgrade_record
from tui_games.store.writer import Submit

PLACES = 10
DAILY, DAILY_PUZZLE = DAILY_TABLES = ("daily", "daily-puzzle")
"""The keys of the tables that hold each daily game's best result on its own date."""


class Entry(NamedTuple):
    game: str
    """The name of the saved game, which may since have been deleted."""
    id: str
    record: Record


Tables = dict[str, list[Entry]]


class Scores:
    def __init__(self, folder: Folder, submit: Submit, kind: str, games: SavedGames) -> None:
        self._folder, self._submit, self._kind, self._games = folder, submit, kind, games
        self._subfolder = f"records/{kind}"
        self._orphans = f"orphans/{kind}"
        """A second copy of the records whose games are gone, for a rebuilt table to draw on."""
        self._marker = f"{self._subfolder}/complete"
        """Written once every table has been built, so that a crash halfway cannot lose one."""
        self._rebuilt: Tables | None = None
        """Stands in for damaged or lost files until they are repaired."""

    def table(self, key: str) -> list[Entry]:
        """Return a table, best first, with whatever is yet to be written counted in."""
        # Unsaved games first: one that is written in between is then seen twice, not missed.
        unsaved = entries_of(self._games.unsaved()).get(key, [])
        carried_over = [
            _carried_over(entry) for old in former_keys(key) for entry in self._stored(old)
        ]
        return _keep(key, unsaved + self._stored(key) + carried_over)

    def best(self, key: str) -> Record | None:
        entries = self.table(key)
        return entries[0].record if entries else None

    def tables(self, games: Iterable[Summary] | None = None) -> list[list[Entry]]:
        """Return all but the daily tables, by title. Given every game, restore what they lack."""
        sources, tables = self._with_orphans(entries_of(games or ())), []
        unwritten = () if self._folder.exists(self._marker) else self._stand_in()
        keys = (*self._folder.stems(self._subfolder), *sources, *unwritten)
        for key in set(map(present_key, keys)):
            stored = self.table(key)
            whole = _keep(key, sources[key] + stored)
            if whole != stored:
                self._repair({key: whole})
            # Their games were deleted by hand, or by a version that kept no second copy.
            only_here = [entry for entry in whole if entry not in sources[key]]
            if only_here and games is not None:
                keep = partial(self.keep_orphans, {key: only_here})
                self._submit(f"orphans {self._kind} {key}", keep)
            if whole and key not in DAILY_TABLES:
                tables.append(whole)
        return sorted(tables, key=lambda entries: entries[0].record.leaderboard[::-1])

    def daily_results(self, key: str = DAILY) -> dict[str, Record]:
        return {entry.record.date: entry.record for entry in self.table(key)}

    def game_at(self, entry: Entry) -> AnyGame | None:
        """Return an entry's game as it stood at the record, or None if those moves are gone."""
        game = self._games.load(entry.game)
        for record in game.meta.records if game else ():
            if game and record.line and record._replace(line=None) == entry.record:
                line = str(record.line)
                if game.history.line.startswith(line):
                    return game.at(len(line))
                return Game(game.rules, History.replay(game.rules, line), game.meta)
        return None

    def merge(self, tables: Tables) -> None:
        """Add entries to what the files hold now, so that no record falls. Hold the lock."""
        if not self._folder.exists(self._marker):
            for key, entries in self._rebuild().items():
                self._merge_table(key, entries)
            self._folder.write(self._marker, b"")
        for key, entries in tables.items():
            self._merge_table(key, entries)
        self._rebuilt = None

    def keep_orphans(self, tables: Tables) -> None:
        """Keep a second copy of entries that no saved game will hold. Hold the lock."""
        for key, entries in tables.items():
            path = f"{self._orphans}/{key}.json"
            self._folder.update(path, _parse, partial(_merged, key, entries))

    def _with_orphans(self, tables: Tables) -> Tables:
        for key in self._folder.stems(self._orphans):
            tables[key] += self._folder.read(f"{self._orphans}/{key}.json", _parse) or []
        return tables

    def _merge_table(self, key: str, entries: list[Entry]) -> None:
        merged = partial(_merged, key, entries)
        self._folder.update(self._path(key), _parse, merged, lambda: self._rebuild()[key])

    def _repair(self, tables: Tables) -> None:
        self._submit(f"scores {self._kind} {sorted(tables)}", partial(self.merge, tables))

    def _stored(self, key: str) -> list[Entry]:
        def rebuild_damaged() -> list[Entry]:
            self._repair({key: []})
            return self._stand_in().get(key, [])

        entries = self._folder.read(self._path(key), _parse, rebuild_damaged) or []
        if not self._folder.exists(self._marker) and (stand_in := self._stand_in()):
            self._repair({})
            entries = entries + stand_in.get(key, [])
        return entries

    def _stand_in(self) -> Tables:
        rebuilt = self._rebuilt
        if rebuilt is None:
            rebuilt = self._rebuilt = self._rebuild()
        return rebuilt

    def _rebuild(self) -> Tables:
        """Gather the entries of the saved games, of deleted ones, and of any tables of format 1."""
        games = {game.name: game for game in self._games.summaries()}
        tables = self._with_orphans(entries_of(games.values()))
        old_folder = f"{OLD_SCORES}/{self._kind}"
        for key in self._folder.stems(old_folder):
            parse = partial(_parse_old, games)
            for entry in self._folder.read(f"{old_folder}/{key}.json", parse) or []:
                tables[key if key == DAILY else entry.record.leaderboard.key].append(entry)
        return tables

    def _path(self, key: str) -> str:
        return f"{self._subfolder}/{key}.json"


def entries_of(games: Iterable[Summary]) -> Tables:
    tables: Tables = defaultdict(list)
    for game in games:
        for record in game.meta.records:
            entry = Entry(game.name, game.meta.id, record)
            tables[record.leaderboard.key].append(entry)
            if record.date == game.meta.daily:
                is_puzzle = record.leaderboard.key in PUZZLE_TABLES
                tables[DAILY_PUZZLE if is_puzzle else DAILY].append(entry)
    return tables


def streak(days_played: Iterable[str], today: date) -> int:
    """Count the days in a row up to today. A streak is not broken until today is over."""
    played = set(days_played)
    day = today if today.isoformat() in played else today - timedelta(days=1)
    days = 0
    while (day - timedelta(days=days)).isoformat() in played:
        days += 1
    return days


def listed(entries: Iterable[Entry]) -> list[Entry]:
    """Return the top ten games, then any whose moves cannot be ranked for want of a par."""
    return [
        entry
        for place, entry in enumerate(_leaders(entries))
        if place < PLACES or (entry.record.leaderboard.fewest_wins and not entry.record.result.par)
    ]


def _leaders(
    entries: Iterable[Entry], one_per: Callable[[Entry], str] = lambda entry: entry.id
) -> list[Entry]:
    """Return each game's best entry, best first. Of equal results the earlier leads."""
    best: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: entry.record.merit):
        best.setdefault(one_per(entry), entry)
    return sorted(best.values(), key=_standing)


def _keep(key: str, entries: list[Entry]) -> list[Entry]:
    """Return, best first, the entries worth a place in the file."""
    if key in DAILY_TABLES or not entries:
        return _leaders(entries, one_per=lambda entry: entry.record.date)
    # The filter for games played without help needs a top ten, and a best badge, of its own.
    unaided = [entry for entry in entries if entry.record.unaided]
    kept = []
    for group in filter(None, (entries, unaided)):
        top_badge = max(_leaders(group), key=lambda entry: entry.record.result.badge)
        kept += [*listed(group), top_badge]
        if key in PUZZLE_TABLES:  # Every puzzle that has been solved is counted.
            kept += _leaders(group, one_per=lambda entry: str(entry.record.seed))
    return sorted(dict.fromkeys(kept), key=_standing)


def _merged(key: str, entries: list[Entry], stored: list[Entry] | None) -> Document:
    return {
        "entries": [
            {"game": entry.game, "id": entry.id, **record_document(entry.record)}
            for entry in _keep(key, [*entries, *(stored or [])])
        ]
    }


def _carried_over(entry: Entry) -> Entry:
    table = present_table(entry.record.leaderboard)
    return entry._replace(record=entry.record._replace(leaderboard=table))


def _standing(entry: Entry) -> tuple[tuple[bool, float, int], str, str]:
    return entry.record.rank, entry.record.date, entry.id


def _parse(data: bytes) -> list[Entry]:
    return [
        Entry(fields.matching("game", NAME_PATTERN), fields.text("id"), read_record(fields))
        for fields in decode(data).children("entries")
    ]


def _parse_old(games: dict[str, Summary], data: bytes) -> list[Entry]:
    entries = []
    for fields in decode(data).children("entries"):
        name = fields.matching("game", NAME_PATTERN)
        game = games.get(name)
        par, seed = (game.par, game.seed) if game else (None, None)
        record = read_record(Fields(upgrade_record(fields, par, seed)))
        entries.append(Entry(name, game.meta.id if game else name, record))
    return entries
