"""High scores and saved games as rows of text, for the Records screen and `scores` alike."""

from typing import Any

from rich.cells import set_cell_size

from tui_games.core.game import Record
from tui_games.store.saved import Summary
from tui_games.ui.kind import GameKind

RECORD_COLUMNS = f"{'#':>2} {'result':>13}  {'date':10} {'moves':>7} {'undos':>5} {'hints':>5}"
GAME_COLUMNS = f"{'date':10} {'game':15} {'result':>13} state"


def record_row(kind: GameKind[Any], place: int, record: Record) -> str:
    return (
        f"{place:>2} {kind.result_text(record.result):>13}  {record.date}"
        f" {record.moves:>7,} {record.undos:>5,} {record.hints:>5,}"
    )


def game_row(kind: GameKind[Any], game: Summary) -> str:
    result = kind.result_text(game.result) if game.result else f"move {game.moves:,}"
    state = ("won" if game.has_won else "lost") if game.over else "open"
    return (
        f"{game.played[:10]} {set_cell_size(game.table.title, 15)} {result:>13}"
        f" {state}{'' if game.ranked else ' *'}"
    )
