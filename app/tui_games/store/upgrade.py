"""Reading files of older formats as if they were of the present one. Nothing here writes.

Each `_to_format_N` takes what the format before N wrote. Its docstring says what was different.
"""

import os
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from tui_games.core.game import AUTOPLAY, SET_UP
from tui_games.core.records import Record
from tui_games.maze.rules import MAX_STARS, Kind
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import Folder

# Twenty bundled puzzles were in fog before format 3. This is each one's digest then, and now.
_LIT_DIGESTS = MappingProxyType(
    {
        "2dc5da9dbb022f1e": "895014dc8c1a5e51",  # sentry
        "c5082166777de15c": "f712e6cc92ef8aea",  # lay-by
        "20c2d76cc226b612": "5a6b19739dfc0af7",  # crossings
        "28ac7e1dc7033ddb": "447cd3a412d9e217",  # clockwork
        "fd25ba4481653706": "f8b478da028c1711",  # light-sleeper
        "3c16fd259e85b05a": "f246acf9207c5f29",  # the-snag
        "0a0e4c8c44a2160c": "dc41bf8466575c3a",  # doorkeeper
        "b97cbadaa7025693": "4771142a81b91042",  # candles
        "88c1e01abd97efea": "29f1f11cf234f6f2",  # the-hook
        "e4d9b4b25eca6b16": "ddf2724e0bc7f46a",  # the-bell
        "2cb983ec50ee3037": "15d7af8913a58e05",  # locksmith
        "240d212c84af9d9f": "6f5a72b505a19587",  # turnkey
        "643ca4ff6ebfb580": "3a6751b38862498e",  # horseshoe
        "f0013cff8b50803e": "6573760a291442da",  # errand
        "9f403332632a9bea": "a2f10aae13f34f39",  # strongroom
        "9c6223434d17d432": "5c03aad068bdaf53",  # night-shift
        "ea139f85cf764667": "b74eaf4e8a48bc55",  # maypole
        "7f97018196009515": "de56b60e635adb96",  # high-table
        "f2e557284983cf91": "e40bdf1febb5932d",  # the-anvil
        "d45bc9e1c7220d37": "20102d76ee51ae2d",  # the-pack
    }
)
LIT_KEYS = MappingProxyType(
    {old + suffix: lit for old, lit in _LIT_DIGESTS.items() for suffix in ("", "-no-fog")}
)
"""For each table that those puzzles had, the key of the table that they have now."""


def upgrade_game(game: Fields, name: str) -> Fields:
    """Take a saved game through each format after its own."""
    version = game.number("format")
    if version < 2:
        game = _game_to_format_2(game, name)
    if version < 3:
        game = _with_lit_level(_game_to_format_3(game))
    if version < 4:
        game = _game_to_format_4(game)
    if version < 5:
        game = _game_to_format_5(game)
    return game


def old_tables(folder: Folder, kind: str) -> Iterator[tuple[str, str]]:
    """Yield the key and the path of each table whose entries now belong in another file.

    They are read when the tables are rebuilt, and left as they are.
    """
    for key in folder.stems(f"scores/{kind}"):
        yield key, f"scores/{kind}/{key}.json"
    for subfolder in (f"records/{kind}", f"orphans/{kind}"):
        for key in LIT_KEYS.keys() & folder.stems(subfolder):
            yield key, f"{subfolder}/{key}.json"


def upgrade_table(table: Fields, games: Mapping[str, Record]) -> list[Fields]:
    """Return a table's entries. `games` has a record of each saved game, by the game's name."""
    version, entries = table.number("format"), table.children("entries")
    if version < 2:
        entries = [_entry_to_format_2(entry, games.get(entry.text("game"))) for entry in entries]
    return [Fields(_relit(entry)) for entry in entries] if version < 4 else entries


def upgrade_values(file: Fields, name: str) -> Fields:
    """Return the values of a small file."""
    values = file.child("values")
    if file.number("format") >= 4:
        return values
    if name == "settings.json" and values.document.get("coach") == "on":
        return Fields(values.document | {"coach": "blunders"})
    if name != "puzzles.json":
        return values
    # The file of exercises also held generated ones. Those never missed are left out.
    kept = {}
    for board in values.document:
        old = values.child(board)
        if old.flag("own") or old.number("right") < old.number("asked"):
            kept[board] = _puzzle_to_format_4(old)
    return Fields(kept)


def _game_to_format_5(old: Fields) -> Fields:
    """Any win earned three stars on a level whose shortest way was not found. Those stay."""
    setup = old.child("setup")
    is_level = "origin" in setup.document
    par = setup.optional("par", setup.number)
    if not is_level or par is not None or not old.flag("has_won"):
        return old
    return Fields(old.document | {"setup": setup.document | {"stars_without_par": MAX_STARS}})


def _game_to_format_4(old: Fields) -> Fields:
    """A level inside the store was named by its whole path, which is wrong once the store moves."""
    inside = re.fullmatch(r"(.+)[/\\](levels[/\\].+)", old.of_type("source", str))
    if not inside or os.path.exists(inside[1]):
        return old
    return Fields(old.document | {"source": inside[2].replace("\\", "/")})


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
    if old.child("table").text("key") not in LIT_KEYS:
        return old
    setup = old.child("setup").document | {"lit": True, "fog": False, "fog_lifted": False}
    records = [_relit(record) for record in old.children("records")]
    return Fields(_relit(old) | {"setup": setup, "records": records})


def _relit(holder: Fields) -> Document:
    """Move a game or a record to its lit puzzle's table, if it was in one of the old ones."""
    table = holder.child("table")
    if (key := table.text("key")) not in LIT_KEYS:
        return holder.document
    lit = {"key": LIT_KEYS[key], "title": table.text("title").removesuffix(" (no fog)")}
    return holder.document | {"table": table.document | lit}


def _game_to_format_2(old: Fields, name: str) -> Fields:
    """A game had no id, did not say why it was unranked, and its records had no par or seed."""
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
            "table": _table_to_format_2(old.child("table")),
            "result": result and result.document | {"par": par},
            # Loading checks whether the game's moves still lead to each record.
            "records": [
                _record_to_format_2(record, par, seed) | {"on_line": True}
                for record in old.children("records")
            ],
        }
    )


def _entry_to_format_2(old: Fields, known: Record | None) -> Fields:
    """An entry had no par or seed. Its game has them, unless it has been deleted."""
    par, seed = (known.result.par, known.seed) if known else (None, None)
    return Fields(_record_to_format_2(old, par, seed) | {"id": old.text("game")})


def _record_to_format_2(old: Fields, par: int | None, seed: int | None) -> Document:
    return old.document | {
        "table": _table_to_format_2(old.child("table")),
        "result": old.child("result").document | {"par": par},
        "helped": False,
        "seed": seed,
    }


def _table_to_format_2(old: Fields) -> Document:
    """Each generated maze had a table of its own."""
    found = re.fullmatch(r"Random (\d+)×(\d+)( \(no fog\))?", old.text("title"), re.ASCII)
    if not found:
        return old.document
    key = f"random-{found[1]}x{found[2]}"
    return old.document | {"key": f"{key}-no-fog" if found[3] else key}
