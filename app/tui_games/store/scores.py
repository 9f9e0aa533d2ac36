"""The leaderboards of one kind of game: a small file for each, only ever merged into."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core.game import AnyGame, Game
from tui_games.core.history import History
from tui_games.core.records import Record
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.fields import Document
from tui_games.store.folder import FORMAT, NAME_PATTERN, Folder, decode
from tui_games.store.game_file import Summary, read_record, record_document
from tui_games.store.saved_games import SavedGames
from tui_games.store.upgrade import old_tables, upgrade_table
from tui_games.store.writer import Unwritten, Writer

PLACES = 10
DAILY, DAILY_PUZZLE = DAILY_TABLES = ("daily", "daily-puzzle")
"""The keys of the tables that hold each date's best result in a daily game."""


class Entry(NamedTuple):
    game: str
    """The name of the saved game, which may since have been deleted."""
    id: str
    record: Record


Tables = dict[str, list[Entry]]


class Solved(NamedTuple):
    """The seeds of a grade's puzzles that have been solved. Its table keeps only the best ten."""

    seeds: frozenset[int] = frozenset()
    at_par: frozenset[int] = frozenset()
    """Those solved in the fewest moves, without help."""

    @property
    def counts(self) -> tuple[int, int]:
        return len(self.seeds), len(self.at_par)

    def with_entries(self, entries: Iterable[Entry]) -> "Solved":
        seeds, at_par = set(self.seeds), set(self.at_par)
        for record in (entry.record for entry in entries):
            if record.seed is not None:
                seeds.add(record.seed)
                if record.unaided and record.result.value == record.result.par:
                    at_par.add(record.seed)
        return Solved(frozenset(seeds), frozenset(at_par))


class Scores:
    def __init__(self, folder: Folder, writer: Writer, kind: str, games: SavedGames) -> None:
        self._folder, self._kind, self._games = folder, kind, games
        self._subfolder = f"records/{kind}"
        self._orphans = f"orphans/{kind}"
        """The folder with a second copy of the records whose games are gone."""
        self._marker = f"{self._subfolder}/complete-{FORMAT}"
        """A file that is written once every table has been built. Until then they are rebuilt."""
        self._rebuilt: Tables | None = None
        """Stands in for damaged or lost files until they are repaired."""
        self._repairs = Unwritten[Tables](writer, lambda _, tables: self.merge(tables))
        self._new_orphans = Unwritten[Tables](writer, lambda _, tables: self.keep_orphans(tables))

    def table(self, key: str) -> list[Entry]:
        """Return a table, best first, with whatever is yet to be written counted in."""
        return _keep(key, self._known(key))

    def solved(self, key: str) -> Solved:
        """Return the puzzles that have been solved for a grade's table."""
        entries = self._known(key)
        stored = self._folder.read(_solved_path(key), _parse_solved) or Solved()
        return stored.with_entries(entries)

    def best(self, key: str) -> Record | None:
        entries = self.table(key)
        return entries[0].record if entries else None

    def tables(self, games: Iterable[Summary] | None = None) -> list[list[Entry]]:
        """Return all but the daily tables, by title. Given every game, restore what they lack."""
        sources, tables = self._with_orphans(entries_of(games or ())), []
        unwritten = () if self._folder.exists(self._marker) else self._stand_in()
        for key in {*self._folder.stems(self._subfolder), *sources, *unwritten}:
            stored = self.table(key)
            whole = _keep(key, sources[key] + stored)
            solved = self.solved(key) if key in PUZZLE_TABLES else None
            if whole != stored or (solved and solved.with_entries(sources[key]) != solved):
                self._repairs.put(key, {key: sources[key] + stored})
            # Entries that no game holds: their games were deleted by hand.
            only_here = set(whole) - set(sources[key])
            if only_here and games is not None:
                self._new_orphans.put(key, {key: list(only_here)})
            if whole and whole[0].record.leaderboard.key == key:
                tables.append(whole)
        return sorted(tables, key=lambda entries: entries[0].record.leaderboard[::-1])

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
            self._folder.update(path, _parse, partial(_merged, key, entries, every_seed=True))

    def _with_orphans(self, tables: Tables) -> Tables:
        for key in self._folder.stems(self._orphans):
            tables[key] += self._folder.read(f"{self._orphans}/{key}.json", _parse) or []
        return tables

    def _merge_table(self, key: str, entries: list[Entry]) -> None:
        def with_solved(stored: Solved | None) -> Document:
            solved = (stored or Solved()).with_entries(entries + self._stored(key))
            return {name: sorted(seeds) for name, seeds in solved._asdict().items()}

        if key in PUZZLE_TABLES:
            self._folder.update(_solved_path(key), _parse_solved, with_solved)
        merged = partial(_merged, key, entries)
        self._folder.update(self._path(key), _parse, merged, lambda: self._rebuild()[key])

    def _known(self, key: str) -> list[Entry]:
        # Unsaved games first: one that is written in between is then seen twice, not missed.
        return entries_of(self._games.unsaved()).get(key, []) + self._stored(key)

    def _stored(self, key: str) -> list[Entry]:
        def rebuild_damaged() -> list[Entry]:
            self._repairs.put(f"damaged {key}", {key: []})
            return self._stand_in().get(key, [])

        entries = self._folder.read(self._path(key), _parse, rebuild_damaged) or []
        if not self._folder.exists(self._marker) and (stand_in := self._stand_in()):
            self._repairs.put("every table", {})
            entries = entries + stand_in.get(key, [])
        return entries

    def _stand_in(self) -> Tables:
        rebuilt = self._rebuilt
        if rebuilt is None:
            rebuilt = self._rebuilt = self._rebuild()
        return rebuilt

    def _rebuild(self) -> Tables:
        """Gather the entries of the saved games, of deleted ones, and of older formats' tables."""
        games = {game.name: game for game in self._games.summaries()}
        tables = self._with_orphans(entries_of(games.values()))
        for key, path in old_tables(self._folder, self._kind):
            for entry in self._folder.read(path, partial(_parse, games=games)) or []:
                tables[key if key in DAILY_TABLES else entry.record.leaderboard.key].append(entry)
        return tables

    def _path(self, key: str) -> str:
        return f"{self._subfolder}/{key}.json"


def entries_of(games: Iterable[Summary]) -> Tables:
    tables: Tables = defaultdict(list)
    for game in games:
        for record in game.meta.records:
            entry = Entry(game.name, game.meta.id, record)
            tables[record.leaderboard.key].append(entry)
            if game.meta.daily and game.meta.counts_for_its_day(record):
                on_its_day = entry._replace(record=record._replace(date=game.meta.daily))
                is_puzzle = record.leaderboard.key in PUZZLE_TABLES
                tables[DAILY_PUZZLE if is_puzzle else DAILY].append(on_its_day)
    return tables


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


def _keep(key: str, entries: list[Entry], *, every_seed: bool = False) -> list[Entry]:
    """Return, best first, the entries worth a place in the file."""
    if key in DAILY_TABLES or not entries:
        return _leaders(entries, one_per=lambda entry: entry.record.date)
    # The filter for games played without help needs a top ten, and a best badge, of its own.
    unaided = [entry for entry in entries if entry.record.unaided]
    kept = []
    for group in filter(None, (entries, unaided)):
        top_badge = max(_leaders(group), key=lambda entry: entry.record.result.badge)
        kept += [*listed(group), top_badge]
        if every_seed and key in PUZZLE_TABLES:
            kept += _leaders(group, one_per=lambda entry: str(entry.record.seed))
    return sorted(dict.fromkeys(kept), key=_standing)


def _merged(
    key: str, entries: list[Entry], stored: list[Entry] | None, *, every_seed: bool = False
) -> Document:
    return {
        "entries": [
            {"game": entry.game, "id": entry.id, **record_document(entry.record)}
            for entry in _keep(key, [*entries, *(stored or [])], every_seed=every_seed)
        ]
    }


def _standing(entry: Entry) -> tuple[tuple[bool, float, int], str, str]:
    return entry.record.rank, entry.record.date, entry.id


def _parse(data: bytes, games: Mapping[str, Summary] = MappingProxyType({})) -> list[Entry]:
    """`games` has, by name, the saved games that know what an old table left out."""
    return [
        Entry(fields.matching("game", NAME_PATTERN), fields.text("id"), read_record(fields))
        for fields in upgrade_table(decode(data), games)
    ]


def _solved_path(key: str) -> str:
    return f"solved/{key}.json"


def _parse_solved(data: bytes) -> Solved:
    fields = decode(data)
    return Solved(*(frozenset(fields.numbers(name)) for name in Solved._fields))
