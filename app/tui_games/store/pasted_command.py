"""The command in a friend's message, as a result line ends with. Nothing in it is ever run."""

import re

from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.core.text import quoted
from tui_games.maze import rules as maze
from tui_games.maze.grades import parse_grade
from tui_games.maze.level import parse_dimensions
from tui_games.store.request import Request
from tui_games.twenty48.notation import parse_board

FLAGS = ("fog", "no-fog", "mixed", "daily", "descent")
VALUED = ("seed", "size", "board", "random", "map-seed", "puzzle")
"""The options that a result line can hold."""

_COMMAND = re.compile(r"tui-games\s+((?:maze|2048)\b.*?)(?=tui-games|\n\s*\n|\Z)", re.DOTALL)
_PUNCTUATION = ".,;:!?()[]<>*_`'\"“”|│"

Options = dict[str, str]


def find_command(text: str) -> list[str]:
    """Return the words after `tui-games`, to the end of the paragraph. Prose may be among them."""
    found = _COMMAND.search(text)
    return _words(found[1]) if found else []


def maze_options(text: str) -> tuple[int | None, bool | None]:
    """Return the seed and the fog that a text asks for."""
    options = _options(find_command(text) or _words(text))
    return _number(options, "seed"), _fog(options)


def request_in(command: list[str]) -> Request:
    kind, options = command[0], _options(command)
    if "daily" in options:  # It deals everyone the same game, whatever else the message says.
        return Request(kind, daily=True, puzzle=True if "puzzle" in options else None)
    request = Request(kind, _number(options, "seed"))
    if kind != maze.NAME:
        board = parse_board(options["board"]) if "board" in options else None
        return request._replace(size=_number(options, "size"), board=board)
    request = request._replace(fog=_fog(options))
    if "descent" in options:
        return request._replace(descent=True)
    if "puzzle" in options:
        return request._replace(puzzle=parse_grade(options["puzzle"]))
    if "random" in options:
        size, map_seed = parse_dimensions(options["random"]), _number(options, "map-seed")
        return request._replace(random=size, map_seed=map_seed, mixed="mixed" in options)
    if len(command) < 2 or command[1].startswith("--"):
        raise InputError("That command names no level. Run it in your shell.")
    return request._replace(level=command[1])


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<!\S)[–—](?=[a-z])", "--", text)  # Phones turn two hyphens into a dash.
    text = re.sub(r"(?<=-)\r?\n[\s>│]*(?=[a-z-])", "", text)  # Lines get wrapped at a hyphen.
    words = (word.strip(_PUNCTUATION) for word in text.replace("=", " ").split())
    return [word for word in words if word]


def _options(words: list[str]) -> Options:
    options = {}
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if found := re.fullmatch(r"--([a-z].*)", word):
            if found[1] not in FLAGS + VALUED:
                raise InputError(f"That command has {quoted(word)}. Run it in your shell.")
            options[found[1]] = following
    return options


def _number(options: Options, name: str) -> int | None:
    if name not in options:
        return None
    if not re.fullmatch(r"\d{1,20}", options[name]) or int(options[name]) > MAX_SEED:
        raise InputError(f"--{name} takes a whole number, not {quoted(options[name])}")
    return int(options[name])


def _fog(options: Options) -> bool | None:
    if "no-fog" in options:
        return False
    return True if "fog" in options else None
