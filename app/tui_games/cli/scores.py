"""`tui-games scores`."""

from argparse import Namespace

from tui_games.cli.output import open_store, print_json
from tui_games.core.records import Record
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.fields import Document
from tui_games.store.scores import Entry, Scores, listed
from tui_games.store.store import KINDS
from tui_games.tui import labels


def run(options: Namespace) -> int:
    store = open_store()
    tables = {kind: store.scores[kind].tables(store.games[kind].summaries()) for kind in KINDS}
    store.writer.flush()  # Reading may have rebuilt a damaged table.
    if options.json:
        print_json(
            {kind: [_as_json(each, store.scores[kind]) for each in tables[kind]] for kind in KINDS}
        )
    else:
        blocks = [
            _as_text(kind, table, store.scores[kind]) for kind in KINDS for table in tables[kind]
        ]
        print("\n\n".join(blocks) or "No high scores yet.")
    return 0


def _as_text(kind: str, table: list[Entry], scores: Scores) -> str:
    leaderboard = table[0].record.leaderboard

    width = max(13, *(len(labels.result_text(leaderboard, each.record.result)) for each in table))

    def line(*cells: object) -> str:
        text = "{:>2} {:>{width}}  {:10} {:>7} {:>5} {:>5}".format(*cells, width=width)
        return f"{text} {cells[-1]:>12}" if leaderboard.fewest_wins else text

    def row(place: int, record: Record) -> str:
        counts = (f"{count:,}" for count in (record.moves, record.undos, record.hints))
        result = labels.result_text(leaderboard, record.result)
        return line(place, result, record.date, *counts, record.result.par or "-")

    heading = line("#", "result", "date", "moves", "undos", "hints", "shortest way")
    rows = (row(place, entry.record) for place, entry in enumerate(listed(table), 1))
    title = f"{labels.title(kind)} · {leaderboard.title}"
    if leaderboard.key in PUZZLE_TABLES:
        solved, at_par = scores.read(leaderboard.key).counts
        title += f": {solved:,} solved, {at_par:,} by the shortest way without help"
    return "\n".join([title, heading, *rows])


def _as_json(table: list[Entry], scores: Scores) -> Document:
    def entry_json(entry: Entry) -> Document:
        record, game = entry.record, scores.game_at(entry)
        return {
            "value": record.result.value,
            "badge": record.result.badge,
            **{key: getattr(record, key) for key in ("date", "moves", "undos", "hints", "seed")},
            "line": game and game.moves,
            "unaided": record.unaided,
            **({"par": record.result.par} if record.leaderboard.fewest_wins else {}),
        }

    leaderboard = table[0].record.leaderboard
    counts = {}
    if leaderboard.key in PUZZLE_TABLES:
        counts["solved"], counts["at_par"] = scores.read(leaderboard.key).counts
    return {"table": leaderboard.title, **counts, "entries": [*map(entry_json, listed(table))]}
