"""Making sense of pasted text: a path, a replay, a pack, codes, a command, a board or a drawing."""

import os
import re
import shlex
from contextlib import suppress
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
from tui_games.maze.formats.packs import LEVEL_BREAK, Pack, PackLevel, parse_pack, read_pack
from tui_games.maze.formats.text import format_draft, parse_draft, parse_level
from tui_games.maze.level import ONE_OF_EACH, WALL
from tui_games.maze.rules import NAME
from tui_games.maze.setup import level_rules
from tui_games.play.mazes import named_maze, new_maze, pack_run
from tui_games.play.my_levels import kept_copy, unused_pack_name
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

_SHARED_GAME = re.compile(r'\s*\{.*"moves"\s*:\s*"[^"]', re.DOTALL)
_COMMAND = re.compile(r"tui-games\s+(.*?)(?=tui-games|\n\s*\n|\Z)", re.DOTALL)
_PUNCTUATION = ",;:!?()[]<>*_`'\"“”|│\\"
_NOTHING_TO_OPEN = (
    "That cannot be opened. You can paste a level, a 2048 board, a shared game, a tui-games"
    " command or the path of a file."
)


class OfferPack(NamedTuple):
    """A pack that is not in My levels, for `keep_pack` if the player wants it."""

    pack: Pack


Pasted = Opening | OfferPack


def read_pasted(store: Store, text: str) -> Pasted:
    """Return what to open, or raise an `InputError` that says why nothing can be. May be slow."""
    text = "\n".join(text.removeprefix("\ufeff").splitlines())  # Terminals send CR for a line end.
    paths = _paths_in(text)
    if len(paths) > 1:
        entries = (PackLevel(printable(path.stem), path) for path in paths)
        return _pack(store, Pack(PASTED_PACK.name, "", PASTED_PACK, tuple(entries)))
    return _file(store, paths[0]) if paths else _text(store, text)


def _paths_in(text: str) -> list[Path]:
    """Return the files that a text names. Terminals quote a dropped file in several ways."""
    text = text.strip()
    if len(text) > MAX_PATH_LENGTH or not re.search(r"[/\\]|\w\.\w", text):
        return []
    readings = [[text.strip("'\"`")], text.splitlines()]
    with suppress(ValueError):
        readings.append([word.strip('"') for word in shlex.split(text, posix=os.name != "nt")])
    for words in readings:
        with suppress(ValueError, OSError, RuntimeError):  # No file could have such a name.
            paths = [_path(word) for word in words]
            if paths and all(path.name.strip(".") and path.exists() for path in paths):
                return paths
    if re.fullmatch(r"""['"]?(file://|~?/\w|[A-Za-z]:\\).*""", text):
        raise InputError(printable(f"There is no such file on this machine: {text}"))
    return []


def _path(word: str) -> Path:
    if word.startswith("file://"):
        # Not `url2pathname`, whose module is slow to import. On Windows a drive follows the slash.
        word = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(word).path))
    return Path(word).expanduser()


def _file(store: Store, path: Path) -> Pasted:
    if os.path.isdir(path) and (pack := read_pack(path)):
        return _pack(store, pack)
    with errors_about(printable(path.name)):
        if not os.path.isfile(path):  # Reading a device or a pipe might never end.
            raise InputError("it is not a file")
        return _text(store, read_text(path, MAX_MEGABYTES), path)


def _text(store: Store, text: str, path: Path | None = None) -> Pasted:
    """Open some text, which may be that of the file at `path`."""
    bare = unfenced(text)
    if looks_like_vrs(bare):
        return Watch(parse_vrs(bare))
    if _SHARED_GAME.match(bare):
        return Watch(parse_shared(bare))
    if pack := parse_pack(text, path or PASTED_PACK):
        return _pack(store, pack)
    if codes := list(dict.fromkeys(find_codes(text))):
        return _codes(store, codes, text)
    return _board_or_level(store, text, path)


def _pack(store: Store, pack: Pack) -> Pasted:
    if kept := kept_copy(store, pack):
        return Play(pack_run(store, kept))
    pack.first()  # Refuses a pack with nothing to play.
    if pack.name == PASTED_PACK.name:
        pack = pack._replace(name=unused_pack_name(store, pack.name))
    return OfferPack(pack)


def _codes(store: Store, codes: list[str], text: str) -> Pasted:
    """Open one level code, with the seed and fog that the text gives, or several as a pack."""
    if len(codes) == 1:
        asked = request_in(_command_in(text) or [NAME, *_words(text)])
        rules = level_rules(decode(codes[0]), seed=asked.seed)
        return Play(new_maze(store, rules, asked.fog))
    parts = []
    for place, code in enumerate(codes, 1):
        with errors_about(f"Code {place} of {len(codes)}"):
            parts.append(format_draft(Draft.of(decode(code))))
    pack = parse_pack(f"{LEVEL_BREAK}\n".join(parts), PASTED_PACK)
    assert pack
    return _pack(store, pack)


def _board_or_level(store: Store, text: str, path: Path | None) -> Pasted:
    """Try the text as a 2048 board, a level, a command and an unfinished map, in that order."""
    command = _command_in(text)
    try:
        if not command:
            return Play(pasted_position(parse_board(text)))
    except InputError as error:
        not_a_board = error
    try:
        level = parse_level(text, "Pasted level").level
    except InputError as error:
        if command:
            return Play(game_for(request_in(command), store))
        if draft := _unfinished(text):
            return Edit(store.drafts.open(path) if path else new_level(draft))
        raise InputError(_why_not(text, not_a_board, error)) from None
    game = named_maze(store, str(path)) if path else new_maze(store, level_rules(level))
    return Play(game)


def _why_not(text: str, as_board: InputError, as_level: InputError) -> str:
    """Give the reasons that fit what the text seems to be: prose, a map or numbers."""
    if re.search("[#$]", text):
        return f"That cannot be opened as a level: {as_level}."
    if not (any(map(is_numeric, split_lines(text))) or re.search(r"\{|/p/", text)):
        return _NOTHING_TO_OPEN
    return f"That cannot be opened.\nAs a 2048 board: {as_board}.\nAs a level: {as_level}."


def _command_in(text: str) -> list[str]:
    """Return the words after `tui-games`, to the end of the paragraph. Prose may be among them.

    The first command with options wins, since a message may also just name the game.
    """
    found = map(_words, _COMMAND.findall(text))
    commands = [words for words in found if words and words[0] in (NAME, twenty48.NAME)]
    return max(commands, key=lambda words: "--" in " ".join(words), default=[])


def _words(text: str) -> list[str]:
    """Split a command into words, undoing what chats and phones do to it."""
    text = re.sub(r"(?<!\S)[–—](?=[a-z])", "--", text)  # Phones turn two hyphens into a dash.
    text = re.sub(r"(?<=-)\n[\s>│]*(?=[a-z-])", "", text)  # Lines get wrapped at a hyphen.
    words = (word.rstrip(_PUNCTUATION + ".") for word in text.replace("=", " ").split())
    return [word.lstrip(_PUNCTUATION) for word in words if word]


def _unfinished(text: str) -> Draft | None:
    """Return a drawn map that lacks its player or its treasure, as a generator's does."""
    with suppress(InputError):
        draft = parse_draft(text)
        cells = set(b"".join(draft.grid))
        is_a_map = len(draft.grid) > 2 and WALL in cells and not draft.numeric
        if is_a_map and not cells.issuperset(ONE_OF_EACH):
            return draft
    return None
