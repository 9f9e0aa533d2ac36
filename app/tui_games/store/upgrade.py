"""Reading files of format 1 as if they were of format 2. Nothing here writes."""

import re

from tui_games.core.game import AUTOPLAY, SET_UP
from tui_games.store.fields import Document, Fields

OLD_SCORES = "scores"
"""Where format 1 kept its leaderboards. They are read once, and left as they are."""


def upgrade_game(old: Fields, name: str) -> Fields:
    setup, result = old.child("setup"), old.optional("result", old.child)
    new_setup = setup.document
    if "rows" in new_setup:
        # Any ending showed the whole map, and only a win that still stands came before that.
        ended = old.flag("has_won") or old.flag("over")
        lifted = setup.flag("fog_lifted") or (ended and result is None)
        origin = setup.text("origin")
        if origin.startswith("'"):  # It was quoted for a shell.
            origin = origin[1:-1].replace("'\"'\"'", "'")
        new_setup |= {"tip": "", "known": False, "fog_lifted": lifted, "origin": origin}
    par, seed = setup.optional("par", setup.number), setup.number("seed")
    unranked = "" if old.flag("ranked") else AUTOPLAY if old.children("records") else SET_UP
    return Fields(
        old.document
        | {
            "id": name,
            "unranked": unranked,
            "helped": False,
            "source": "",
            "table": _upgrade_table(old.child("table")),
            "result": result and result.document | {"par": par},
            # Loading checks whether the game's moves still lead to each record.
            "records": [
                upgrade_record(record, par, seed) | {"on_line": True}
                for record in old.children("records")
            ],
        }
    )


def upgrade_record(old: Fields, par: int | None, seed: int | None) -> Document:
    return old.document | {
        "table": _upgrade_table(old.child("table")),
        "result": old.child("result").document | {"par": par},
        "helped": False,
        "seed": seed,
    }


def _upgrade_table(old: Fields) -> Document:
    """Each generated maze had a table of its own."""
    found = re.fullmatch(r"Random (\d+)×(\d+)( \(no fog\))?", old.text("title"), re.ASCII)
    if not found:
        return old.document
    return old.document | {"key": f"random-{found[1]}x{found[2]}{'-no-fog' * bool(found[3])}"}
