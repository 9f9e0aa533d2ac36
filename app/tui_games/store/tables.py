"""A table of high scores: which entries earn a place in it, and what its file holds.

A maze's "par" is the length of its shortest way. A table with `fewest_wins` is a maze's, in which
fewer moves are better.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from tui_games.core.records import Record, fastest_win
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import NAME_PATTERN, decode
from tui_games.store.game_file import read_record, record_document
from tui_games.store.upgrade import upgrade_table

PLACES = 10
DAILY = "daily"
DAILY_PUZZLE = "daily-puzzle"
DAILY_TABLES = (DAILY, DAILY_PUZZLE)
"""The keys of the tables that hold each date's best result in a daily game."""


class Entry(NamedTuple):
    game: str
    """The name of the saved game, which may since have been deleted."""
    id: str
    """The game's id. Copies of a game have the same id, so only the best of them is listed."""
    record: Record


class Table(NamedTuple):
    """A table as its file holds it, or a part that is to be joined to one."""

    entries: Sequence[Entry]
    solved: frozenset[int] = frozenset()
    """In the table for a grade of maze puzzle, the seed of every puzzle that has been solved."""
    at_par: frozenset[int] = frozenset()
    """The seeds that were solved by the shortest way, without help."""

    @property
    def counts(self) -> tuple[int, int]:
        """How many maze puzzles were solved, and how many of them by the shortest way."""
        return len(self.solved), len(self.at_par)


def listed(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries to show: the top ten games, and then any maze runs with no par.

    A maze run is ranked by its moves compared with par. A run with no par always sorts last, so it
    is shown even if that puts it outside the top ten.
    """
    shown = []
    for place, entry in enumerate(_best_of_each_game(entries), start=1):
        record = entry.record
        cannot_be_ranked = record.leaderboard.fewest_wins and not record.result.par
        if place <= PLACES or cannot_be_ranked:
            shown.append(entry)
    return shown


def joined(key: str, parts: Iterable[Table | None]) -> Table:
    """Merge parts into the table called `key`, keeping only the entries that earn a place.

    A daily table keeps the best entry of each date. A table of maze puzzles also notes the seed of
    every puzzle solved, even if its entry is not kept. A part that is None is skipped.
    """
    entries: list[Entry] = []
    solved: set[int] = set()
    at_par: set[int] = set()
    for part in parts:
        if part is not None:
            entries.extend(part.entries)
            solved.update(part.solved)
            at_par.update(part.at_par)
    if key in DAILY_TABLES:
        return Table(_best_of_each_date(entries))
    if key in PUZZLE_TABLES:
        for entry in entries:
            record = entry.record
            if record.seed is None:
                continue
            solved.add(record.seed)
            took_shortest_way = record.result.value == record.result.par
            if record.unaided and took_shortest_way:
                at_par.add(record.seed)
    return Table(_worth_keeping(entries), frozenset(solved), frozenset(at_par))


def table_document(table: Table) -> Document:
    """Return what a table's file holds."""
    entries = []
    for entry in table.entries:
        entries.append({"game": entry.game, "id": entry.id} | record_document(entry.record))
    return {"entries": entries, "solved": sorted(table.solved), "at_par": sorted(table.at_par)}


def parse_table(data: bytes, games: Mapping[str, Record] | None = None) -> Table:
    """Read a table's file.

    `games` has a record of each saved game, by name. Only a table of format 1 needs it, to fill
    in what its entries lack.
    """
    if games is None:
        games = {}
    file = decode(data)
    entries = []
    for fields in upgrade_table(file, games):
        name = fields.matching("game", NAME_PATTERN)
        entries.append(Entry(name, fields.text("id"), read_record(fields)))
    return Table(entries, _read_seeds(file, "solved"), _read_seeds(file, "at_par"))


def _read_seeds(file: Fields, key: str) -> frozenset[int]:
    if not file.has(key):
        return frozenset()
    return frozenset(file.numbers(key))


def _worth_keeping(entries: list[Entry]) -> list[Entry]:
    """Return the top ten, the entry with the best badge and the fastest win, best first.

    A badge is a result's second achievement: its largest tile, its stars or its oil.
    """
    # High scores can show only the games without help, so those have a top ten of their own.
    without_help = [entry for entry in entries if entry.record.unaided]
    kept = []
    for group in (entries, without_help):
        if group:
            one_per_game = _best_of_each_game(group)
            best_badge = max(one_per_game, key=lambda entry: entry.record.result.badge)
            kept.extend(listed(group))
            kept.append(best_badge)
    fastest = fastest_win(entry.record for entry in entries)
    kept.extend(entry for entry in entries if entry.record is fastest)
    without_repeats = dict.fromkeys(kept)  # Unlike a set, this keeps their order.
    return sorted(without_repeats, key=_place_in_table)


def _best_of_each_game(entries: Iterable[Entry]) -> list[Entry]:
    return _best_of_each(entries, group_of=lambda entry: entry.id)


def _best_of_each_date(entries: Iterable[Entry]) -> list[Entry]:
    return _best_of_each(entries, group_of=lambda entry: entry.record.date)


def _best_of_each(entries: Iterable[Entry], group_of: Callable[[Entry], str]) -> list[Entry]:
    """Group the entries by `group_of`, and return the best entry of each group, best first.

    Both sorts put better results first, and differ only in how they break a tie.
    """
    # The first sort chooses each group's winner. `merit` breaks a tie in favour of the entry with
    # more moves, which got further in its game.
    best_first = sorted(entries, key=lambda entry: entry.record.merit)
    winners: dict[str, Entry] = {}
    for entry in best_first:
        group = group_of(entry)
        if group not in winners:
            winners[group] = entry
    # The second sort puts the winners in the table's order, where a tie goes to the older entry.
    return sorted(winners.values(), key=_place_in_table)


def _place_in_table(entry: Entry) -> tuple[tuple[bool, float, int], str, str]:
    """A sort key that puts better results first. Of two equal results, the older comes first.

    The id comes last, so that equal results from the same day are always in the same order.
    """
    return entry.record.rank, entry.record.date, entry.id
