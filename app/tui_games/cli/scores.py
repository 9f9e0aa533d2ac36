"""`tui-games scores`."""

from argparse import Namespace

from tui_games.cli.output import open_store, print_json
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
    title = f"{labels.title(kind)} · {leaderboard.title}"
    if leaderboard.key in PUZZLE_TABLES:
        solved, at_par = scores.read(leaderboard.key).counts
        title += f": {solved:,} solved, {at_par:,} by the shortest way without help"
    rows = [["#", "result", "date", "moves", "undos", "hints", "shortest way"]]
    for place, (_, _, record) in enumerate(listed(table), 1):
        result = labels.result_text(leaderboard, record.result, helped=not record.unaided)
        counts = (f"{count:,}" for count in (record.moves, record.undos, record.hints))
        rows.append([str(place), result, record.date, *counts, str(record.result.par or "-")])
    layout = "{:>2} {:>{width}}  {:10} {:>7} {:>5} {:>5}"
    if leaderboard.fewest_wins:
        layout += " {:>12}"
    width = max(13, *(len(row[1]) for row in rows))
    return "\n".join([title, *(layout.format(*row, width=width) for row in rows)])


def _as_json(table: list[Entry], scores: Scores) -> Document:
    def entry_json(entry: Entry) -> Document:
        record, game = entry.record, scores.game_at(entry)
        return {
            "value": record.result.value,
            "badge": record.result.badge,
            **{key: getattr(record, key) for key in ("date", "moves", "undos", "hints", "seed")},
            "stops": record.stops,
            "seconds": record.seconds,
            "seconds_to_win": record.seconds_to_win,
            "line": game and game.moves,
            "unaided": record.unaided,
            **({"par": record.result.par} if record.leaderboard.fewest_wins else {}),
        }

    leaderboard = table[0].record.leaderboard
    counts = {}
    if leaderboard.key in PUZZLE_TABLES:
        counts["solved"], counts["at_par"] = scores.read(leaderboard.key).counts
    return {"table": leaderboard.title, **counts, "entries": [*map(entry_json, listed(table))]}
