"""The command in a friend's message, as a result line ends with. Nothing in it is ever run."""

import re

from tui_games.core.chance import MAX_SEED, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.game import SET_UP, AnyGame, Game
from tui_games.core.text import quoted
from tui_games.maze import rules as maze
from tui_games.maze import setup
from tui_games.maze.descent.rules import toggle_fog
from tui_games.maze.puzzles.grades import parse_grade
from tui_games.store import starting
from tui_games.store.dailies import Daily, daily
from tui_games.store.descents import descent
from tui_games.store.graded import attempt
from tui_games.store.store import Store
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import new_rules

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


def game_of(store: Store, command: list[str]) -> AnyGame:
    kind, options = command[0], _options(command)
    seed = _number(options, "seed")
    if "daily" in options:
        return daily(store, Daily.PUZZLE if "puzzle" in options else kind)
    if kind != maze.NAME:
        board = parse_board(options["board"]) if "board" in options else None
        rules = new_rules(_number(options, "size"), seed, board)
        return Game.begin(rules, unranked=SET_UP if board else "")
    if "descent" in options:
        run = descent(store, seed)
        return (
            toggle_fog(run) if _fog(options) is False and run.rules.fog and run.untouched else run
        )
    if "puzzle" in options:
        grade = parse_grade(options["puzzle"])
        return attempt(store, setup.puzzle_rules(grade, seed_or_fresh(seed)))
    if "random" in options:
        map_seed = _number(options, "map-seed")
        map_seed = seed_or_fresh(seed if map_seed is None else map_seed)
        rows, columns = setup.parse_dimensions(options["random"])
        generated = setup.random_rules(rows, columns, map_seed, seed, mixed="mixed" in options)
        return starting.new_maze(store, generated, _fog(options))
    if len(command) < 2 or command[1].startswith("--"):
        raise InputError("That command names no level. Run it in your shell.")
    return starting.named_maze(store, command[1], seed, _fog(options))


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
