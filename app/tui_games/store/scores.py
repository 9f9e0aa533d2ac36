"""The high scores of one kind of game: a small file for each table, which only ever gains.

Every entry is also in its saved game or, once that is deleted, in `orphans/`. So a table that is
lost or damaged can be made again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tui_games.core.game import AnyGame, Game
from tui_games.core.history import History
from tui_games.core.records import Record, fastest_win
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


class Table(NamedTuple):
    """A table as its file holds it, or a part that is to be joined to one."""

    entries: Sequence[Entry]
    solved: frozenset[int] = frozenset()
    """For a grade of maze puzzle, the seed of every one that has been solved."""
    at_par: frozenset[int] = frozenset()
    """The seeds that were solved by the shortest way, without help."""

    @property
    def counts(self) -> tuple[int, int]:
        return len(self.solved), len(self.at_par)


Parts = dict[str, list[Table]]
"""What belongs in some tables, by key."""


class Scores:
    def __init__(self, folder: Folder, writer: Writer, kind: str, games: SavedGames) -> None:
        self._folder, self._kind, self._games = folder, kind, games
        self._records, self._orphans = f"records/{kind}", f"orphans/{kind}"
        self._marker = f"{self._records}/complete-{FORMAT}"
        """An empty file. While it is missing, the tables have yet to be built."""
        self._repairs = Unwritten[Parts](writer, lambda _, parts: self.merge(parts))
        self._new_orphans = Unwritten[Parts](writer, lambda _, parts: self.keep_orphans(parts))

    def read_or_rebuild(self, key: str) -> Table:
        """Return a table, with whatever is yet to be written counted in.

        If its file is damaged, or the tables were never built, it is made from the saved games
        and written a moment later. Every other way to read a table comes through here.
        """
        # The file comes last, so that what is written meanwhile is seen twice, not missed.
        parts = [*parts_of(self._games.unsaved()).get(key, ())]
        if not self._folder.exists(self._marker):
            parts += self._rebuild().get(key, ())
        for repair in self._repairs.all().values():
            parts += repair.get(key, ())
        path = f"{self._records}/{key}.json"
        stored = self._folder.read(path, _parse, partial(self._replace_damaged, key))
        return _joined(key, [*parts, stored])

    def table(self, key: str) -> list[Entry]:
        """Return a table's entries, best first."""
        return list(self.read_or_rebuild(key).entries)

    def best(self, key: str) -> Record | None:
        entries = self.table(key)
        return entries[0].record if entries else None

    def fastest_win(self, key: str) -> Record | None:
        return fastest_win(entry.record for entry in self.table(key))

    def tables(self) -> list[list[Entry]]:
        """Return all but the daily tables, by title."""
        orphans = self._with_orphans(parts_of([]))
        tables = []
        for key in self._keys() | orphans.keys():
            table = _joined(key, [*orphans[key], self.read_or_rebuild(key)])
            if table.entries and table.entries[0].record.leaderboard.key == key:
                tables.append(list(table.entries))
        return sorted(tables, key=_by_title)

    def repair(self, every_game: Iterable[Summary]) -> None:
        """Make the tables and the saved games agree, after a crash or a change made by hand."""
        sources = self._with_orphans(parts_of(every_game))
        for key in self._keys() | sources.keys():
            whole = self._add_to_table(key, sources[key])
            if whole != _joined(key, sources[key]):
                self._new_orphans.put(key, {key: [whole]})  # A game's file was removed by hand.

    def add_missing(self, game: Summary) -> None:
        """Enter any of a saved game's results that the tables lack.

        A game is written before its tables are, so a crash can come between the two.
        """
        for key, parts in parts_of([game]).items():
            self._add_to_table(key, parts)

    def game_at(self, entry: Entry) -> AnyGame | None:
        """Return an entry's game as it stood at the record, or None if those moves are gone."""
        game = self._games.load(entry.game)
        if game is None:
            return None
        for record in game.meta.records:
            if (line := record.line) and record._replace(line=None) == entry.record:
                if game.history.line.startswith(line):
                    return game.at(len(line))
                return Game(game.rules, History.replay(game.rules, line), game.meta)
        return None

    def merge(self, parts: Parts) -> None:
        """Add to what the tables' files hold now, so that no record falls. Hold the lock."""
        if not self._folder.exists(self._marker):
            self._add(self._records, self._gather())
            self._folder.write(self._marker, b"")
        self._add(self._records, parts)

    def keep_orphans(self, parts: Parts) -> None:
        """Keep a second copy of entries that no saved game will hold. Hold the lock."""
        self._add(self._orphans, parts)

    def _keys(self) -> set[str]:
        """Name every table, whether it has a file or is still to be written."""
        keys = set(parts_of(self._games.unsaved()))
        if not self._folder.exists(self._marker):
            keys.update(self._rebuild())
        for repair in self._repairs.all().values():
            keys.update(repair)
        keys.update(self._folder.stems(self._records))
        return keys

    def _add_to_table(self, key: str, parts: list[Table]) -> Table:
        """Return a table with some parts joined to it, and have it written if that changes it."""
        stored = self.read_or_rebuild(key)
        whole = _joined(key, [*parts, stored])
        if whole != stored:
            self._repairs.put(key, {key: [whole]})
        return whole

    def _add(self, subfolder: str, parts: Parts) -> None:
        def rebuilt(key: str) -> Table:
            return _joined(key, self._gather()[key])

        for key, new in parts.items():
            path, joined = f"{subfolder}/{key}.json", partial(_document, key, new)
            self._folder.update(path, _parse, joined, partial(rebuilt, key))

    def _rebuild(self) -> Parts:
        """Gather every table afresh and have it written, unless that is already waiting."""
        parts = self._repairs.get("every table")
        if parts is None:
            parts = self._gather()
            if parts or self._folder.exists("games"):  # Looking at a new store writes nothing.
                self._repairs.put("every table", parts)
        return parts

    def _replace_damaged(self, key: str) -> Table:
        self._repairs.put(f"damaged {key}", {key: []})
        return _joined(key, self._rebuild().get(key, ()))

    def _gather(self) -> Parts:
        """Return the entries of the saved games, of deleted ones, and of older formats' tables."""
        games = self._games.summaries()
        parts = self._with_orphans(parts_of(games))
        records = {game.name: record for game in games for record in game.meta.records}
        for key, path in old_tables(self._folder, self._kind):
            old = self._folder.read(path, partial(_parse, games=records))
            for entry in old.entries if old else ():
                present_key = key if key in DAILY_TABLES else entry.record.leaderboard.key
                parts[present_key].append(Table([entry]))
        return parts

    def _with_orphans(self, parts: Parts) -> Parts:
        for key in self._folder.stems(self._orphans):
            if orphans := self._folder.read(f"{self._orphans}/{key}.json", _parse):
                parts[key].append(orphans)
        return parts


def parts_of(games: Iterable[Summary]) -> Parts:
    """Return the entries that some games have earned. A daily game's are in two tables."""
    parts: Parts = defaultdict(list)
    for game in games:
        for record in game.meta.records:
            entry = Entry(game.name, game.meta.id, record)
            parts[record.leaderboard.key].append(Table([entry]))
            if game.meta.daily and game.meta.counts_for_its_day(record):
                on_its_day = entry._replace(record=record._replace(date=game.meta.daily))
                is_puzzle = record.leaderboard.key in PUZZLE_TABLES
                parts[DAILY_PUZZLE if is_puzzle else DAILY].append(Table([on_its_day]))
    return parts


def listed(entries: Iterable[Entry]) -> list[Entry]:
    """Return the top ten games, then any maze run that has no par to be ranked by."""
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


def _by_title(table: list[Entry]) -> tuple[bool, str, str]:
    leaderboard = table[0].record.leaderboard
    return leaderboard.fewest_wins, leaderboard.title, leaderboard.key


def _standing(entry: Entry) -> tuple[tuple[bool, float, int], str, str]:
    return entry.record.rank, entry.record.date, entry.id


def _joined(key: str, parts: Iterable[Table | None]) -> Table:
    """Make one table of several, with only the entries that are worth a place in it."""
    tables = [part for part in parts if part]
    entries = [entry for table in tables for entry in table.entries]
    if key in DAILY_TABLES:
        return Table(_leaders(entries, one_per=lambda entry: entry.record.date))
    # High scores can show only the games without help, so those have a top ten of their own.
    kept = []
    for group in filter(None, (entries, [entry for entry in entries if entry.record.unaided])):
        top_badge = max(_leaders(group), key=lambda entry: entry.record.result.badge)
        kept += [*listed(group), top_badge]
    fastest = fastest_win(entry.record for entry in entries)
    kept += [entry for entry in entries if entry.record is fastest]
    solved, at_par = set(), set()
    for record in (entry.record for entry in entries):
        if key in PUZZLE_TABLES and record.seed is not None:
            solved.add(record.seed)
            if record.unaided and record.result.value == record.result.par:
                at_par.add(record.seed)
    return Table(
        sorted(dict.fromkeys(kept), key=_standing),
        frozenset(solved).union(*(table.solved for table in tables)),
        frozenset(at_par).union(*(table.at_par for table in tables)),
    )


def _document(key: str, new: list[Table], stored: Table | None) -> Document:
    table = _joined(key, [*new, stored])
    entries = [
        {"game": entry.game, "id": entry.id, **record_document(entry.record)}
        for entry in table.entries
    ]
    return {"entries": entries, "solved": sorted(table.solved), "at_par": sorted(table.at_par)}


def _parse(data: bytes, games: Mapping[str, Record] | None = None) -> Table:
    """Only a table of format 1 needs `games`: see `upgrade_table`."""
    file = decode(data)
    entries = [
        Entry(fields.matching("game", NAME_PATTERN), fields.text("id"), read_record(fields))
        for fields in upgrade_table(file, games or {})
    ]
    solved, at_par = (file.optional(key, file.numbers) or () for key in ("solved", "at_par"))
    return Table(entries, frozenset(solved), frozenset(at_par))
