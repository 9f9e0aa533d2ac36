"""Reading files of older formats as if they were of the present one. Nothing here writes."""

import re

from tui_games.core.game import AUTOPLAY, SET_UP
from tui_games.core.rules import Leaderboard
from tui_games.maze.origin import Kind
from tui_games.store.fields import Document, Fields
from tui_games.store.relit import present_key, present_table

OLD_SCORES = "scores"
"""Where format 1 kept its leaderboards. They are read once, and left as they are."""


def upgrade_game(game: Fields, name: str) -> Fields:
    """Take a saved game through each format after its own."""
    version = game.number("format")
    if version < 2:
        game = _game_to_format_2(game, name)
    if version < 3:
        game = _with_lit_level(_game_to_format_3(game))
    return game


def upgrade_puzzles(values: Fields) -> Fields:
    """Formats 2 and 3 also held generated puzzles. Those that were never missed are left out."""
    kept = {}
    for board in values.document:
        old = values.child(board)
        if "own" not in old.document:  # It is of the present format.
            kept[board] = old.document
        elif old.flag("own") or old.number("right") < old.number("asked"):
            kept[board] = _puzzle_to_format_4(old)
    return Fields(kept)


def _puzzle_to_format_4(old: Fields) -> Document:
    """`due` was the turn on which it would come back, or null once it was learned."""
    due = old.optional("due", old.number)
    if due is None:
        return {"needed": 0, "turn": 1}
    just_missed = old.number("asked") > 0 and old.number("streak") == 0
    return {"needed": 2 if just_missed else 1, "turn": due}


def _game_to_format_3(old: Fields) -> Fields:
    """A level's origin was a command line."""
    setup = old.child("setup")
    if "origin" not in setup.document:
        return old
    text, from_file = setup.text("origin"), bool(old.of_type("source", str))
    generated = re.fullmatch(r"--random (\d+x\d+)( --mixed)? --map-seed (\d{1,16})", text, re.ASCII)
    origin: Document
    if generated and not from_file:
        kind = Kind.MIXED if generated[2] else Kind.CLASSIC
        origin = {"kind": kind.value, "name": generated[1], "seed": int(generated[3])}
    elif re.fullmatch(r"[a-z][a-z0-9-]*", text) and not from_file:
        origin = {"kind": Kind.BUNDLED.value, "name": text}
    else:
        origin = {"kind": (Kind.FILE if text else Kind.UNNAMED).value, "name": text}
    return Fields(old.document | {"setup": setup.document | {"origin": origin}})


def _with_lit_level(old: Fields) -> Fields:
    """Most bundled puzzles were in fog. The same moves lead to the same places in the light."""

    def relit(holder: Fields) -> Document:
        table = holder.child("table")
        was = Leaderboard(table.text("key"), table.text("title"), table.flag("fewest_wins"))
        return holder.document | {"table": present_table(was)._asdict()}

    key = old.child("table").text("key")
    if present_key(key) == key:
        return old
    setup = old.child("setup").document | {"lit": True, "fog": False, "fog_lifted": False}
    records = [relit(record) for record in old.children("records")]
    return Fields(relit(old) | {"setup": setup, "records": records})


def _game_to_format_2(old: Fields, name: str) -> Fields:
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
    key = f"random-{found[1]}x{found[2]}"
    return old.document | {"key": f"{key}-no-fog" if found[3] else key}
