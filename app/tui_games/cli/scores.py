"""`tui-games scores`."""

from argparse import Namespace

from tui_games.cli.common import complain, open_store, print_json
from tui_games.store.fields import Document
from tui_games.core.game import Record
from tui_games.registry import KINDS
from tui_games.store.scores import PLACES, leaders
from tui_games.ui.tables import RECORD_COLUMNS, record_row


def run(options: Namespace) -> int:
    store = open_store()
    store.folder.tell_to(complain)
    tables = {
        name: [
            [entry.record for entry in leaders(table)[:PLACES]]
            for table in store.scores[name].tables(store.games[name].summaries())
        ]
        for name in KINDS
    }
    store.writer.flush()  # Reading may have rebuilt a damaged table.
    if options.json:
        print_json({name: [_as_json(table) for table in found] for name, found in tables.items()})
        return 0
    blocks = []
    for name, kind in KINDS.items():
        for table in tables[name]:
            rows = [record_row(kind, place, record) for place, record in enumerate(table, 1)]
            heading = f"{kind.title} · {table[0].table.title}"
            blocks.append("\n".join([heading, RECORD_COLUMNS, *rows]))
    print("\n\n".join(blocks) or "No high scores yet.")
    return 0


def _as_json(records: list[Record]) -> Document:
    entries = [
        {
            **record.result._asdict(),
            "date": record.date,
            "moves": record.moves,
            "undos": record.undos,
            "hints": record.hints,
        }
        for record in records
    ]
    return {"table": records[0].table.title, "entries": entries}
