"""The high scores of one kind of game, in a small file for each table.

Every entry is also in its saved game. When a game is deleted, its entries become "orphans", and are
kept in `orphans/`. So a table that is lost or damaged can be rebuilt from those two sources.

A "part" is a `Table` that holds only some of a table's entries. `joined` merges parts into one
table, and drops repeated entries. A table's file is changed only by joining parts to it. A "repair"
is a part that the file was found to lack, and that is waiting to be written.
"""

from collections import defaultdict
from collections.abc import Iterable

from tui_games.core.game import AnyGame, Game
from tui_games.core.history import History
from tui_games.core.records import Record, fastest_win
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.fields import Document
from tui_games.store.folder import FORMAT, Folder
from tui_games.store.game_file import Summary
from tui_games.store.saved_games import SavedGames
from tui_games.store.tables import (
    DAILY,
    DAILY_PUZZLE,
    DAILY_TABLES,
    Entry,
    Table,
    joined,
    parse_table,
    table_document,
)
from tui_games.store.upgrade import old_tables
from tui_games.store.writer import Unwritten, Writer

Parts = dict[str, list[Table]]
"""What belongs in some tables, by each table's key. `joined` makes one table of a key's parts."""
EVERY_TABLE = "every table"
"""The name under which a rebuild of all the tables waits to be written."""


class Scores:
    """Reads and adds to the tables of 2048, or of the maze. A `key` names one table."""

    def __init__(self, folder: Folder, writer: Writer, kind: str, games: SavedGames) -> None:
        self._folder = folder
        self._kind = kind
        self._games = games
        self._records_folder = f"records/{kind}"
        """The folder of the tables' files."""
        self._orphans_folder = f"orphans/{kind}"
        """The folder of the entries whose saved games have been deleted."""
        self._marker = f"{self._records_folder}/complete-{FORMAT}"
        """The path of an empty file, which is created once all the tables have been built."""

        # An `Unwritten` is a queue of named values. A moment after a value is put in the queue,
        # the writing thread calls `write` with the name and the value.
        self._repairs = Unwritten[Parts](writer, write=lambda _name, parts: self.merge(parts))
        """The entries that are waiting to be added to the tables' files."""
        self._new_orphans = Unwritten[Parts](
            writer, write=lambda _name, parts: self.keep_orphans(parts)
        )
        """The entries that are waiting to be added to the orphans' files."""

    def read_or_rebuild(self, key: str) -> Table:
        """Return a table, including any entries that are still waiting to be written.

        If the table's file is damaged, or the tables were never built, the table is made from the
        saved games and written a moment later. Every other way to read a table calls this.
        """
        parts: list[Table] = []
        for unwritten in self._unwritten_parts():
            parts += unwritten.get(key, [])
        # Read the file last. If the writing thread moves an entry to the file meanwhile, we then
        # see that entry twice, which is harmless, and never miss it.
        path = f"{self._records_folder}/{key}.json"
        stored = self._folder.read(path, parse_table, rebuild=lambda: self._replace_damaged(key))
        return joined(key, [*parts, stored])

    def table(self, key: str) -> list[Entry]:
        """Return a table's entries, best first."""
        return list(self.read_or_rebuild(key).entries)

    def best(self, key: str) -> Record | None:
        entries = self.table(key)
        if not entries:
            return None
        return entries[0].record

    def fastest_win(self, key: str) -> Record | None:
        return fastest_win(entry.record for entry in self.table(key))

    def tables(self) -> list[list[Entry]]:
        """Return the entries of all but the daily tables, with the tables sorted by title."""
        orphans = self._parts_with_orphans(games=[])
        tables = []
        for key in self._keys() | orphans.keys():
            table = joined(key, [*orphans[key], self.read_or_rebuild(key)])
            if not table.entries:
                continue
            # Each record names the table that it belongs to. The records in a daily table, or in
            # a table that an upgrade has replaced, name some other table.
            leaderboard = table.entries[0].record.leaderboard
            is_daily_or_replaced = leaderboard.key != key
            if not is_daily_or_replaced:
                tables.append(list(table.entries))
        return sorted(tables, key=_by_title)

    def repair(self, every_game: Iterable[Summary]) -> None:
        """Make the tables and the saved games agree, after a crash or a change made by hand."""
        sources = self._parts_with_orphans(every_game)
        for key in self._keys() | sources.keys():
            whole = self._add_to_table(key, sources[key])
            from_games_and_orphans = joined(key, sources[key])
            if whole != from_games_and_orphans:
                # The table has an entry that is in no saved game and is not an orphan, so its
                # game's file was removed by hand. Copy the table to the orphans, to keep it safe.
                self._new_orphans.put(key, {key: [whole]})

    def add_missing(self, game: Summary) -> None:
        """Enter any of a saved game's results that the tables lack.

        A game is written before its tables are, so a crash can come between the two.
        """
        for key, parts in parts_of([game]).items():
            self._add_to_table(key, parts)

    def game_at(self, entry: Entry) -> AnyGame | None:
        """Return an entry's game, at the position in which its record was set.

        Return None if the game has been deleted, or no longer has the moves that set the record.
        """
        game = self._games.load(entry.game)
        if game is None:
            return None
        for record in game.meta.records:
            # `line` is the moves that set a record. A table does not store it, so compare the rest.
            is_the_entry = record._replace(line=None) == entry.record
            if not is_the_entry or not record.line:
                continue
            if game.history.line.startswith(record.line):
                return game.at(len(record.line))
            # The player has since undone some of those moves, and played others.
            history = History.replay(game.rules, record.line)
            return Game(game.rules, history, game.meta)
        return None

    def merge(self, parts: Parts) -> None:
        """Add entries to the tables' files. The caller must hold the store's lock.

        If the tables have never been built, build them all first.
        """
        if not self._folder.exists(self._marker):
            self._write_parts(self._records_folder, self._collect_all_entries())
            self._folder.write(self._marker, b"")
        self._write_parts(self._records_folder, parts)

    def keep_orphans(self, parts: Parts) -> None:
        """Write entries to `orphans/`, for games that are deleted. The caller holds the lock."""
        self._write_parts(self._orphans_folder, parts)

    def _unwritten_parts(self) -> list[Parts]:
        """Return the entries that the tables' files may still lack.

        They come from games that are not yet written, from a rebuild if the tables were never
        built, and from repairs.
        """
        unwritten = [parts_of(self._games.unsaved())]
        if not self._folder.exists(self._marker):
            unwritten.append(self._rebuild())
        unwritten.extend(self._repairs.all().values())
        return unwritten

    def _keys(self) -> set[str]:
        """Name every table, whether it has a file or is still to be written."""
        keys: set[str] = set()
        for unwritten in self._unwritten_parts():
            keys.update(unwritten.keys())
        keys.update(self._folder.stems(self._records_folder))
        return keys

    def _add_to_table(self, key: str, parts: list[Table]) -> Table:
        """Join `parts` to a table and return the result. If that changed it, queue a repair."""
        stored = self.read_or_rebuild(key)
        whole = joined(key, [*parts, stored])
        if whole != stored:
            self._repairs.put(key, {key: [whole]})
        return whole

    def _write_parts(self, subfolder: str, parts: Parts) -> None:
        for key, new_parts in parts.items():
            self._add_to_file(f"{subfolder}/{key}.json", key, new_parts)

    def _add_to_file(self, path: str, key: str, new_parts: list[Table]) -> None:
        """Join some parts to a table's file. A damaged file is first made again from the games."""

        def with_new_parts(stored: Table | None) -> Document:
            table = joined(key, [*new_parts, stored])
            return table_document(table)

        def rebuilt_table() -> Table:
            every_part = self._collect_all_entries()
            return joined(key, every_part[key])

        self._folder.update(path, parse_table, with_new_parts, rebuild=rebuilt_table)

    def _rebuild(self) -> Parts:
        """Return the entries of every table, collected from the games, and have them written.

        If such a rebuild is already waiting to be written, return its entries instead.
        """
        parts = self._repairs.get(EVERY_TABLE)
        if parts is None:
            parts = self._collect_all_entries()
            is_new_store = not parts and not self._folder.exists("games")
            if not is_new_store:  # Merely looking at a new store should create no files.
                self._repairs.put(EVERY_TABLE, parts)
        return parts

    def _replace_damaged(self, key: str) -> Table:
        """Return a table made again from the saved games, and have its damaged file replaced."""
        # Queue a write that adds no entries. `_add_to_file` will find the damage, and rebuild.
        self._repairs.put(f"damaged {key}", {key: []})
        every_part = self._rebuild()
        return joined(key, every_part.get(key, []))

    def _collect_all_entries(self) -> Parts:
        """Return the entries of the saved games, of deleted ones, and of older formats' tables."""
        games = self._games.summaries()
        parts = self._parts_with_orphans(games)
        # Entries in format 1 lack a seed and a par, which are taken from their game's last record.
        record_by_game = {}
        for game in games:
            if game.meta.records:
                record_by_game[game.name] = game.meta.records[-1]
        for old_key, path in old_tables(self._folder, self._kind):
            old_table = self._folder.read(path, lambda data: parse_table(data, record_by_game))
            if old_table is None:
                continue
            for entry in old_table.entries:
                # An upgraded record names the table that it now belongs in. But an entry from a
                # daily table stays in that table, which its record never names.
                key = old_key if old_key in DAILY_TABLES else entry.record.leaderboard.key
                parts[key].append(Table([entry]))
        return parts

    def _parts_with_orphans(self, games: Iterable[Summary]) -> Parts:
        """Return the entries of these games, and of every deleted one."""
        parts = parts_of(games)
        for key in self._folder.stems(self._orphans_folder):
            if orphans := self._folder.read(f"{self._orphans_folder}/{key}.json", parse_table):
                parts[key].append(orphans)
        return parts


def parts_of(games: Iterable[Summary]) -> Parts:
    """Return the entries that some games have earned. A daily game's are in two tables."""
    parts: Parts = defaultdict(list)
    for game in games:
        for record in game.meta.records:
            key = record.leaderboard.key
            entry = Entry(game.name, game.meta.id, record)
            parts[key].append(Table([entry]))
            if game.meta.daily and game.meta.counts_for_its_day(record):
                # A daily table has the date that the game was for, even if it ended after midnight.
                daily_record = record._replace(date=game.meta.daily)
                daily_entry = entry._replace(record=daily_record)
                daily_key = DAILY_PUZZLE if key in PUZZLE_TABLES else DAILY
                parts[daily_key].append(Table([daily_entry]))
    return parts


def _by_title(table: list[Entry]) -> tuple[bool, str, str]:
    """A sort key that puts tables of points or floors before those of moves, each by title."""
    leaderboard = table[0].record.leaderboard
    return leaderboard.fewest_wins, leaderboard.title, leaderboard.key
