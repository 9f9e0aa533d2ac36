"""Making sense of pasted text: a path, a replay, a pack, codes, a command, a board or a drawing.

A code is a whole maze level written as a short text, for sharing. Most functions here return what
the app should do: `Play` or `Watch` a game, `Edit` a drawing, or `OfferPack`.
"""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.text import printable, unfenced
from tui_games.maze.formats.code import decode, find_codes
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.lines import split_lines
from tui_games.maze.formats.numeric import is_numeric
from tui_games.maze.formats.pack_lines import LEVEL_BREAK
from tui_games.maze.formats.packs import Pack, PackLevel, parse_pack, read_pack
from tui_games.maze.formats.text import format_draft, parse_draft, parse_level
from tui_games.maze.level import ONE_OF_EACH, WALL, Level
from tui_games.maze.rules import NAME
from tui_games.maze.setup import level_rules
from tui_games.play.mazes import named_maze, new_maze, pack_run
from tui_games.play.my_packs import kept_copy, unused_pack_name
from tui_games.play.opening import Edit, Opening, Play, Watch, game_for, pasted_position
from tui_games.play.options import request_in
from tui_games.play.sharing import MAX_MEGABYTES, parse_shared
from tui_games.store.drafts import new_level
from tui_games.store.store import Store
from tui_games.twenty48 import rules as twenty48
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.vrs import looks_like_vrs, parse_vrs

MAX_PATH_LENGTH = 32_000
PASTED_PACK = Path("Pasted levels")
"""The path, and so the name, of a pack that did not come from one file."""
PASTED_LEVEL = "Pasted level"
"""The title of a level that has none of its own."""
SMALLEST_MAP_ROWS = 3
BYTE_ORDER_MARK = "\ufeff"

_MAY_BE_A_PATH = re.compile(r"[/\\]|\w\.\w")
"""A slash of either kind, or a dot as in `level.txt`."""
_SURELY_A_PATH = re.compile(r"""['"]?(file://|~?/\w|[A-Za-z]:\\).*""")
"""One line that begins as a file's URL, a path from the root or from home, or a Windows drive."""
_SHARED_GAME = re.compile(r'\s*\{.*"moves"\s*:\s*"[^"]', re.DOTALL)
"""A JSON object that has some moves."""
_COMMAND = re.compile(r"tui-games\s+(.*?)(?=tui-games|\n\s*\n|\Z)", re.DOTALL)
"""What follows `tui-games`, up to the next such command or the end of the paragraph."""
_DASH_BEFORE_OPTION = re.compile(r"(?<!\S)[–—](?=[a-z])")
"""Phones turn an option's two hyphens into a dash."""
_BREAK_AFTER_HYPHEN = re.compile(r"(?<=-)\n[\s>│]*(?=[a-z-])")
"""Chats wrap a line at a hyphen, and may begin the next with marks for a quotation."""
_PUNCTUATION = ",;:!?()[]<>*_`'\"“”|│\\"
_NOTHING_TO_OPEN = (
    "That cannot be opened. You can paste a level, a 2048 board, a shared game, a tui-games"
    " command or the path of a file."
)


class OfferPack(NamedTuple):
    """Ask whether to keep a pack that is not yet in My levels. On a yes, call `keep_pack`."""

    pack: Pack


Pasted = Opening | OfferPack


def read_pasted(store: Store, text: str) -> Pasted:
    """Return what to open, or raise an `InputError` that says why nothing can be. May be slow."""
    text = text.removeprefix(BYTE_ORDER_MARK)
    text = "\n".join(text.splitlines())  # Terminals send CR for the end of a line.
    paths = _paths_in(text)
    if not paths:
        return _open_text(store, text)
    if len(paths) == 1:
        return _open_file(store, paths[0])
    entries = [PackLevel(printable(path.stem), path) for path in paths]
    pack = Pack(name=PASTED_PACK.name, author="", path=PASTED_PACK, entries=tuple(entries))
    return _play_or_offer(store, pack)


def _paths_in(text: str) -> list[Path]:
    """Return the files that a text names, if it is nothing but their paths.

    Raise an `InputError` if it is clearly a path, but there is no such file.
    """
    text = text.strip()
    if len(text) > MAX_PATH_LENGTH or not _MAY_BE_A_PATH.search(text):
        return []
    for words in _ways_to_split(text):
        if paths := _existing_paths(words):
            return paths
    if _SURELY_A_PATH.fullmatch(text):
        raise InputError(printable(f"There is no such file on this machine: {text}"))
    return []


def _ways_to_split(text: str) -> list[list[str]]:
    """Return each way to read a text as paths, since terminals quote dropped files differently."""
    one_path = [text.strip("'\"`")]
    one_to_a_line = text.splitlines()
    try:
        shell_words = shlex.split(text, posix=os.name != "nt")
    except ValueError:  # A quotation mark is not closed.
        return [one_path, one_to_a_line]
    unquoted_words = [word.strip('"') for word in shell_words]  # On Windows the quotes are kept.
    return [one_path, one_to_a_line, unquoted_words]


def _existing_paths(words: list[str]) -> list[Path]:
    """Return the path that each word names. If any does not exist, return an empty list."""
    paths = []
    for word in words:
        try:
            path = _path_from(word)
            # `.`, `..` and `/` always exist, but are more likely to be punctuation than paths.
            has_a_name = path.name.strip(".") != ""
            if not has_a_name or not path.exists():
                return []
        except (ValueError, OSError, RuntimeError):  # No file could have such a name.
            return []
        paths.append(path)
    return paths


def _path_from(word: str) -> Path:
    """Return the path that a word names. It may be a `file://` URL, or begin with `~`."""
    if word.startswith("file://"):
        # This is what `url2pathname` does, but its module is slow to import.
        word = unquote(urlsplit(word).path)
        word = re.sub(r"^/(?=[A-Za-z]:)", "", word)  # On Windows, `/C:/maps` means `C:/maps`.
    return Path(word).expanduser()


def _open_file(store: Store, path: Path) -> Pasted:
    """Return what to open for a file, or for a folder of levels."""
    if os.path.isdir(path):
        pack = read_pack(path)
        if pack is not None:
            return _play_or_offer(store, pack)
    with errors_about(printable(path.name)):
        if not os.path.isfile(path):  # Reading a device or a pipe might never end.
            raise InputError("it is not a file")
        text = read_text(path, MAX_MEGABYTES)
        return _open_text(store, text, path)


def _open_text(store: Store, text: str, path: Path | None = None) -> Pasted:
    """Work out what some text holds, and return what to open. `path` is its file, if any."""
    bare = unfenced(text)  # A chat may have put it in a code block.
    if looks_like_vrs(bare):  # VRS is the format of 2048verse's replays.
        return Watch(parse_vrs(bare))
    if _SHARED_GAME.match(bare):
        return Watch(parse_shared(bare))
    pack_path = PASTED_PACK if path is None else path
    if pack := parse_pack(text, pack_path):
        return _play_or_offer(store, pack)
    codes = list(dict.fromkeys(find_codes(text)))  # This drops repeats, and keeps the order.
    if len(codes) == 1:
        return _play_code(store, codes[0], text)
    if codes:
        return _play_or_offer(store, _pack_of_codes(codes))
    if command := _command_in(text):
        return _open_level_or_command(store, text, path, command)
    return _open_board_or_level(store, text, path)


def _play_or_offer(store: Store, pack: Pack) -> Pasted:
    """Play a pack if My levels has it already, and otherwise offer to keep it."""
    if kept := kept_copy(store, pack):
        return Play(pack_run(store, kept))
    pack.first()  # This raises an `InputError` if none of its levels can be played.
    if pack.name == PASTED_PACK.name:  # It has no name of its own.
        pack = pack._replace(name=unused_pack_name(store, pack.name))
    return OfferPack(pack)


def _play_code(store: Store, code: str, text: str) -> Play:
    """Start a run on a level code, with any `--seed` or `--no-fog` in the text around it."""
    command = _command_in(text)
    if not command:
        command = [NAME, *_words(text)]  # The options may have been pasted without `tui-games`.
    request = request_in(command)
    rules = level_rules(decode(code), seed=request.seed)
    return Play(new_maze(store, rules, request.fog))


def _pack_of_codes(codes: list[str]) -> Pack:
    """Make a pack of several level codes."""
    drawings = []
    for number, code in enumerate(codes, 1):
        with errors_about(f"Code {number} of {len(codes)}"):
            draft = Draft.of(decode(code))
            drawings.append(format_draft(draft))
    pack_text = f"{LEVEL_BREAK}\n".join(drawings)
    pack = parse_pack(pack_text, PASTED_PACK)
    assert pack is not None  # Several maps with breaks between them are always a pack.
    return pack


def _open_level_or_command(store: Store, text: str, path: Path | None, command: list[str]) -> Play:
    """Play what a command asks for, unless the text is a level that only mentions the command."""
    try:
        level = parse_level(text, PASTED_LEVEL).level
    except InputError:
        request = request_in(command)
        return Play(game_for(request, store))
    return _play_level(store, level, path)


def _open_board_or_level(store: Store, text: str, path: Path | None) -> Opening:
    """Try a text as a 2048 board, as a level and as an unfinished map, in that order."""
    try:
        tiles = parse_board(text)
        return Play(pasted_position(tiles))
    except InputError as error:
        board_error = error
    try:
        level = parse_level(text, PASTED_LEVEL).level
    except InputError as error:
        level_error = error
    else:
        return _play_level(store, level, path)
    draft = _unfinished_map(text)
    if draft is None:
        raise InputError(_why_unopenable(text, board_error, level_error))
    if path is None:
        return Edit(new_level(draft))
    return Edit(store.drafts.open(path))


def _play_level(store: Store, level: Level, path: Path | None) -> Play:
    """Start a run on a level. One from a file is opened by its `path`, which the run keeps."""
    if path is None:
        return Play(new_maze(store, level_rules(level)))
    return Play(named_maze(store, str(path)))


def _why_unopenable(text: str, board_error: InputError, level_error: InputError) -> str:
    """Return a message on why a text is neither a 2048 board nor a level.

    It gives the parser's error only for what the text seems meant to be.
    """
    seems_drawn = "#" in text or "$" in text  # These stand for a wall and the treasure.
    if seems_drawn:
        return f"That cannot be opened as a level: {level_error}."
    has_numbers = any(is_numeric(line) for line in split_lines(text))
    seems_json_or_link = "{" in text or "/p/" in text  # A link to a 2048 board has `/p/`.
    if has_numbers or seems_json_or_link:
        return (
            f"That cannot be opened.\nAs a 2048 board: {board_error}.\nAs a level: {level_error}."
        )
    return _NOTHING_TO_OPEN


def _command_in(text: str) -> list[str]:
    """Find a `tui-games` command in a text, and return its words, or an empty list.

    The words are those after `tui-games`, to the end of the paragraph, so they may include prose.
    If there are several commands, return the first that has options, since a message may also just
    name the game. If none has options, return the first.
    """
    first_command: list[str] = []
    for passage in _COMMAND.findall(text):
        words = _words(passage)
        if not words or words[0] not in (NAME, twenty48.NAME):
            continue
        has_options = any("--" in word for word in words)
        if has_options:
            return words
        if not first_command:
            first_command = words
    return first_command


def _words(text: str) -> list[str]:
    """Split a command into words, undoing what chats and phones do to it."""
    text = _DASH_BEFORE_OPTION.sub("--", text)
    text = _BREAK_AFTER_HYPHEN.sub("", text)
    text = text.replace("=", " ")  # `--seed=5` is two words.
    words = []
    for word in text.split():
        word = word.rstrip(_PUNCTUATION + ".")
        if word:
            words.append(word.lstrip(_PUNCTUATION))  # A dot may begin a path, so it stays.
    return words


def _unfinished_map(text: str) -> Draft | None:
    """Return the drawing if a text is a map that lacks its player or its treasure, else None.

    Maps from other maze generators usually lack both. Only a map drawn in characters counts, and
    not one written in numbers.
    """
    try:
        draft = parse_draft(text)
    except InputError:
        return None
    kinds_of_piece = set(b"".join(draft.grid))  # Each row is bytes, with a piece in each.
    has_enough_rows = len(draft.grid) >= SMALLEST_MAP_ROWS
    is_a_map = has_enough_rows and WALL in kinds_of_piece and not draft.numeric
    has_player_and_treasure = kinds_of_piece.issuperset(ONE_OF_EACH)
    if is_a_map and not has_player_and_treasure:
        return draft
    return None
