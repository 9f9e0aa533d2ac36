"""`tui-games scores`.

A leaderboard with `fewest_wins` is a maze's, where fewer moves are better. A maze's "par" is the
length of its shortest way.
"""

from argparse import Namespace

from tui_games.cli.output import open_store, print_json
from tui_games.core.records import Record, fastest_win
from tui_games.core.rules import Leaderboard
from tui_games.core.text import duration
from tui_games.maze.editions import moves_made
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.fields import Document
from tui_games.store.scores import Scores
from tui_games.store.store import KINDS, Store
from tui_games.store.tables import Entry, listed
from tui_games.tui import labels
from tui_games.twenty48 import rules as twenty48

UNKNOWN = "-"
TablesByKind = dict[str, list[list[Entry]]]
"""For 2048 and for the maze, the entries of each table."""


def run(options: Namespace) -> int:
    store = open_store()
    for kind in KINDS:
        store.scores[kind].repair(store.games[kind].summaries())
    tables = {kind: store.scores[kind].tables() for kind in KINDS}
    store.writer.flush()  # Write any repairs.
    if options.json:
        _print_as_json(tables, store)
    else:
        _print_as_text(tables, store)
    return 0


def _print_as_json(tables: TablesByKind, store: Store) -> None:
    document = {}
    for kind in KINDS:
        document[kind] = [_as_json(table, store.scores[kind]) for table in tables[kind]]
    print_json(document)


def _print_as_text(tables: TablesByKind, store: Store) -> None:
    blocks = []
    for kind in KINDS:
        for table in tables[kind]:
            blocks.append(_as_text(kind, table, store.scores[kind]))
    if blocks:
        print("\n\n".join(blocks))
    else:
        print("No high scores yet.")


def _as_text(kind: str, table: list[Entry], scores: Scores) -> str:
    leaderboard = table[0].record.leaderboard
    title = f"{labels.title(kind)} · {leaderboard.title}"
    if leaderboard.key in PUZZLE_TABLES:
        solved, at_par = scores.read_or_rebuild(leaderboard.key).counts
        title += f": {solved:,} solved, {at_par:,} by the shortest way without help"
    rows = [_headings(leaderboard)]
    for place, entry in enumerate(listed(table), 1):
        rows.append(_row(place, entry.record))
    lines = [title, *_in_columns(rows)]
    fastest = fastest_win(entry.record for entry in table)
    if kind == twenty48.NAME and fastest and fastest.seconds_to_win is not None:
        lines.append(f"Fastest win without help: {duration(fastest.seconds_to_win)}")
    return "\n".join(lines)


def _headings(leaderboard: Leaderboard) -> list[str]:
    headings = ["#", "result", "date", "moves", "time", "help"]
    if leaderboard.fewest_wins:
        headings.append("shortest way")
    return headings


def _row(place: int, record: Record) -> list[str]:
    time = UNKNOWN if record.seconds is None else duration(record.seconds)
    help_used = labels.help_used(record)
    if not help_used:
        help_used = "none"
    row = [
        str(place),
        labels.record_text(record),
        record.date,
        f"{moves_made(record):,}",
        time,
        help_used,
    ]
    if record.leaderboard.fewest_wins:
        row.append(str(record.result.par) if record.result.par else UNKNOWN)
    return row


def _in_columns(rows: list[list[str]]) -> list[str]:
    """Line up the rows' cells, each at the right of its column."""
    widths = []
    for column in zip(*rows, strict=True):  # This turns the rows into columns.
        widths.append(max(len(cell) for cell in column))
    lines = []
    for row in rows:
        cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(cells))
    return lines


def _as_json(table: list[Entry], scores: Scores) -> Document:
    leaderboard = table[0].record.leaderboard
    document: Document = {"table": leaderboard.title}
    if leaderboard.key in PUZZLE_TABLES:
        solved, at_par = scores.read_or_rebuild(leaderboard.key).counts
        document["solved"] = solved
        document["at_par"] = at_par
    document["entries"] = [_entry_as_json(entry, scores) for entry in listed(table)]
    return document


def _entry_as_json(entry: Entry, scores: Scores) -> Document:
    record = entry.record
    game = scores.game_at(entry)  # None if its moves are gone.
    document: Document = {
        "value": record.result.value,
        "badge": record.result.badge,
        "date": record.date,
        "moves": moves_made(record),
        "undos": record.undos,
        "hints": record.hints,
        "seed": record.seed,
        "stops": record.stops,
        "seconds": record.seconds,
        "seconds_to_win": record.seconds_to_win,
        "line": game.moves if game else None,
        "unaided": record.unaided,
    }
    if record.leaderboard.fewest_wins:
        document["par"] = record.result.par
    return document
