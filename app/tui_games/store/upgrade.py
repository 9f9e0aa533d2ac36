"""Reading files of older formats as if they were of the present one. Nothing here writes.

Each `_to_format_N` takes what the format before N wrote, and returns what N would have written.

A level's "par" is the length of its shortest way. A "lit" level has no fog. Twenty of the bundled
puzzles became lit in format 3. That changed their digests, which are the keys of their high-score
tables.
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

# For each of the twenty puzzles that became lit, its digest in fog and its digest now.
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
_LIT_NO_FOG_KEYS = MappingProxyType({f"{foggy}-no-fog": lit for foggy, lit in _LIT_DIGESTS.items()})
LIT_KEYS = MappingProxyType(_LIT_DIGESTS | _LIT_NO_FOG_KEYS)
"""For each table that those puzzles had, the key of the table that they have now."""


def upgrade_game(game: Fields, name: str) -> Fields:
    """Upgrade a saved game's JSON to the present format, one format at a time."""
    version = game.number("format")
    if version < 2:
        game = _game_to_format_2(game, name)
    if version < 3:
        game = _game_to_format_3(game)
        game = _with_lit_level(game)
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
        # The tables that the bundled puzzles had while they were in fog.
        foggy_keys = LIT_KEYS.keys() & folder.stems(subfolder)
        for key in foggy_keys:
            yield key, f"{subfolder}/{key}.json"


def upgrade_table(table: Fields, games: Mapping[str, Record]) -> list[Fields]:
    """Return a table's entries, upgraded to the present format.

    `games` has a record of each saved game, by the game's name. Entries in format 1 take their par
    and seed from it.
    """
    version = table.number("format")
    entries = table.children("entries")
    if version < 2:
        entries = [_entry_to_format_2(entry, games) for entry in entries]
    if version < 4:
        entries = [Fields(_on_lit_table(entry)) for entry in entries]
    return entries


def upgrade_values(file: Fields, name: str) -> Fields:
    """Return the values in a `KeyValueFile`, upgraded to the present format.

    Only the settings and the player's mistakes have changed shape, both in format 4.
    """
    values = file.child("values")
    if file.number("format") >= 4:
        return values
    if name == "settings.json":
        return _settings_to_format_4(values)
    if name == "puzzles.json":
        return _mistakes_to_format_4(values)
    return values


def _with_keys(fields: Fields, **changes: object) -> Document:
    """Return a copy of a JSON object, with some keys set."""
    return fields.document | changes


def _game_to_format_5(game: Fields) -> Fields:
    """Let a game that was won keep three stars, if its level's shortest way was not found.

    Any win on such a level used to earn three, and now earns one.
    """
    setup = game.child("setup")
    is_level = "origin" in setup.document
    par = setup.optional("par", setup.number)
    if is_level and par is None and game.flag("has_won"):
        new_setup = _with_keys(setup, stars_without_par=MAX_STARS)
        return Fields(_with_keys(game, setup=new_setup))
    return game


def _game_to_format_4(game: Fields) -> Fields:
    """If the store has moved, make the path of a level in My levels relative to the store.

    Before format 4, `source` was always an absolute path. The store is taken to have moved if the
    folder before `levels` in that path no longer exists.
    """
    source = game.of_type("source", str)
    # A folder, then `levels`, and then the rest, with either kind of slash between them.
    match = re.fullmatch(r"(?P<store>.+)[/\\](?P<level>levels[/\\].+)", source)
    if not match or os.path.exists(match["store"]):
        return game
    relative_source = match["level"].replace("\\", "/")
    return Fields(_with_keys(game, source=relative_source))


def _settings_to_format_4(settings: Fields) -> Fields:
    """Turn the coach's old setting of `on` into a level of coaching. `off` is still valid."""
    if settings.document.get("coach") == "on":
        return Fields(_with_keys(settings, coach="blunders"))
    return settings


def _mistakes_to_format_4(exercises: Fields) -> Fields:
    """Keep the boards from the player's own games, and any others that they got wrong.

    The file of mistakes used to hold generated boards too.
    """
    mistakes = {}
    for board in exercises.document:
        exercise = exercises.child(board)
        # `asked` is how often the board was asked, and `right` how often it was answered well.
        if exercise.flag("own") or exercise.number("right") < exercise.number("asked"):
            mistakes[board] = _progress_to_format_4(exercise)
    return Fields(mistakes)


def _progress_to_format_4(exercise: Fields) -> Document:
    """Work out how many more right answers a board needs, from what older formats stored.

    `due` was the turn on which the board would be asked again, or null once it was learned.
    `streak` was the number of right answers in a row. A board that was missed the last time it was
    asked needs two right answers, and any other board that is not yet learned needs one.
    """
    due = exercise.optional("due", exercise.number)
    if due is None:
        return {"needed": 0, "turn": 1}  # A turn of 0 would mean that the board is new.
    just_missed = exercise.number("asked") > 0 and exercise.number("streak") == 0
    needed = 2 if just_missed else 1
    return {"needed": needed, "turn": due}


def _game_to_format_3(game: Fields) -> Fields:
    """Turn a level's origin into an object. It used to be a string of command-line arguments."""
    setup = game.child("setup")
    if "origin" not in setup.document:
        return game
    arguments = setup.text("origin")
    is_from_file = game.of_type("source", str) != ""
    new_setup = _with_keys(setup, origin=_origin_to_format_3(arguments, is_from_file))
    return Fields(_with_keys(game, setup=new_setup))


def _origin_to_format_3(arguments: str, is_from_file: bool) -> Document:
    """Tell from the arguments that opened it whether a level is generated, bundled or a file."""
    if not arguments:
        return {"kind": Kind.UNNAMED.value, "name": ""}
    if not is_from_file:
        pattern = r"--random (?P<size>\d+x\d+)(?P<mixed> --mixed)? --map-seed (?P<seed>\d{1,16})"
        if generated := re.fullmatch(pattern, arguments, re.ASCII):
            kind = Kind.MIXED if generated["mixed"] else Kind.CLASSIC
            return {"kind": kind.value, "name": generated["size"], "seed": int(generated["seed"])}
        if re.fullmatch(r"[a-z][a-z0-9-]*", arguments):
            return {"kind": Kind.BUNDLED.value, "name": arguments}
    return {"kind": Kind.FILE.value, "name": arguments}


def _with_lit_level(game: Fields) -> Fields:
    """Take the fog off a game on one of the bundled puzzles that used to have it.

    That is safe, since the same moves lead to the same places in the light.
    """
    if game.child("table").text("key") not in LIT_KEYS:
        return game
    setup = _with_keys(game.child("setup"), lit=True, fog=False, fog_lifted=False)
    records = [_on_lit_table(record) for record in game.children("records")]
    return Fields(_on_lit_table(game) | {"setup": setup, "records": records})


def _on_lit_table(game_or_record: Fields) -> Document:
    """Return a game's or a record's JSON, moved to the new table if its puzzle became lit."""
    table = game_or_record.child("table")
    key = table.text("key")
    if key not in LIT_KEYS:
        return game_or_record.document
    title = table.text("title").removesuffix(" (no fog)")
    lit_table = _with_keys(table, key=LIT_KEYS[key], title=title)
    return _with_keys(game_or_record, table=lit_table)


def _game_to_format_2(game: Fields, name: str) -> Fields:
    """Add what format 1 lacked: an id, why the game is unranked, and records' pars and seeds."""
    setup = game.child("setup")
    result = game.optional("result", game.child)
    new_setup = setup.document
    if "rows" in setup.document:  # Only a maze has rows.
        new_setup = _level_setup_to_format_2(game)
    par = setup.optional("par", setup.number)
    seed = setup.number("seed")
    unranked = _why_unranked_in_format_1(game)
    table = _table_to_format_2(game.child("table"))
    records = []
    for record in game.children("records"):
        new_record = _record_to_format_2(record, par, seed)
        # Assume that the game's own moves set the record. Loading the game checks that.
        new_record["on_line"] = True
        records.append(new_record)
    upgraded = _with_keys(
        game,
        id=name,
        setup=new_setup,
        unranked=unranked,
        helped=False,
        source="",
        table=table,
        result=_with_keys(result, par=par) if result else None,
        records=records,
    )
    return Fields(upgraded)


def _level_setup_to_format_2(game: Fields) -> Document:
    """Return a maze's setup, with what format 1 left out."""
    setup = game.child("setup")
    # In format 1, winning or losing revealed the whole map, so the fog counts as lifted. The
    # exception is a game that still stands at its win, which was earned before the map was shown.
    has_ended = game.flag("has_won") or game.flag("over")
    stands_at_its_win = game.has("result")
    ending_showed_map = has_ended and not stands_at_its_win
    fog_lifted = setup.flag("fog_lifted") or ending_showed_map
    origin = setup.text("origin")
    if origin.startswith("'"):
        # It was quoted for a shell: put in single quotes, with each one inside written '"'"'.
        origin = origin[1:-1].replace("'\"'\"'", "'")
    return _with_keys(setup, tip="", known=False, fog_lifted=fog_lifted, origin=origin)


def _why_unranked_in_format_1(game: Fields) -> str:
    """Return why a game does not count for the high scores, or "" if it does count.

    Format 1 stored whether a game counted, but not why. There were two possible reasons:
    `SET_UP`, when the player chose the starting position, so that the game never counted, and
    `AUTOPLAY`, when the game counted until the computer played a move in it.
    """
    if game.flag("ranked"):
        return ""
    # Only a game that counts can set a record for the high scores.
    once_counted = bool(game.children("records"))
    if once_counted:
        return AUTOPLAY
    return SET_UP  # With no record, either reason is possible, and this one is assumed.


def _entry_to_format_2(entry: Fields, games: Mapping[str, Record]) -> Fields:
    """Give a table's entry an id. If its game is still saved, add that game's par and seed."""
    name = entry.text("game")
    par = None
    seed = None
    if name in games:
        par = games[name].result.par
        seed = games[name].seed
    return Fields(_record_to_format_2(entry, par, seed) | {"id": name})


def _record_to_format_2(record: Fields, par: int | None, seed: int | None) -> Document:
    table = _table_to_format_2(record.child("table"))
    result = _with_keys(record.child("result"), par=par)
    return _with_keys(record, table=table, result=result, helped=False, seed=seed)


def _table_to_format_2(table: Fields) -> Document:
    """Put all generated mazes of one size on one table. Each used to have its own."""
    pattern = r"Random (?P<rows>\d+)×(?P<columns>\d+)(?P<no_fog> \(no fog\))?"
    title = re.fullmatch(pattern, table.text("title"), re.ASCII)
    if not title:
        return table.document
    key = f"random-{title['rows']}x{title['columns']}"
    if title["no_fog"]:
        key += "-no-fog"
    return _with_keys(table, key=key)
