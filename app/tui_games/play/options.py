"""The options that choose a game. One parser reads them from the command line and from a paste.

A pasted command may sit in a chat message. The message's other words are called prose here.
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, NoReturn, Self, TypeVar

from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.core.moves import parse_moves
from tui_games.core.text import quoted
from tui_games.maze import rules as maze
from tui_games.maze.grades import Grade, parse_grade
from tui_games.maze.level import parse_dimensions
from tui_games.store.settings import COACH
from tui_games.twenty48.board import SIZES, Tiles
from tui_games.twenty48.notation import parse_board

T = TypeVar("T")

LEVEL_HELP = "one of the game's levels or your own, a file, a pack or a level code"
RANDOM_HELP = "a new maze, from 7x7 to 1000x1000"
PUZZLE_HELP = "a maze puzzle, with no fog: easy, medium, hard or expert"
MIXED_HELP = "add more kinds of snake, a key and a door"
COACH_HELP = "stop only blunders, mistakes too, or even small slips (default: Settings)"
SIZE_HELP = "3 to 8 (default 4)"

_OPTION = re.compile("--[a-z]")
_WHOLE_NUMBER = re.compile(r"\s*\d{1,20}\s*")
_IN_PLACE_OF_A_LEVEL = frozenset({"random", "puzzle", "descent", "daily"})
"""The options that choose a maze by themselves."""


class Request(NamedTuple):
    """The options of `tui-games 2048` and `tui-games maze`. An option not given is None."""

    kind: str
    seed: int | None = None
    moves: str | None = None
    daily: bool | None = None
    size: int | None = None
    board: Tiles | None = None
    coach: str | None = None
    level: str | None = None
    random: tuple[int, int] | None = None
    mixed: bool | None = None
    map_seed: int | None = None
    puzzle: Grade | Literal[True] | None = None
    """True for `--puzzle` with no grade."""
    descent: bool | None = None
    fog: bool | None = None

    @classmethod
    def of(cls, options: Namespace) -> Self:
        """Pick out a game's options from all that argparse has read."""
        values = {name: value for name, value in vars(options).items() if name in cls._fields}
        return cls(**values)

    @property
    def given(self) -> set[str]:
        """The names of the options that were given."""
        names = {name for name, value in self._asdict().items() if value is not None}
        names.discard("kind")  # It names the game, and is not an option.
        return names


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Raise one plain line, where argparse would print the whole usage and exit."""
        raise InputError(f"{message} (see `{self.prog} --help`)")


def option(read: Callable[[str], T]) -> Callable[[str], T]:
    """Wrap a function that parses text, so that it can be the `type` of an argparse option.

    An `InputError` is raised again as an `ArgumentTypeError`, so that argparse adds the option's
    name to the message.
    """

    def checked(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return checked


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse `type` that takes a whole number from `least` to `most`."""

    def read(text: str) -> int:
        if _WHOLE_NUMBER.fullmatch(text):
            number = int(text)
            if least <= number <= most:
                return number
        raise InputError(f"{quoted(text)} is not a whole number from {least} to {most}")

    return option(read)


seed_number = whole_number(0, MAX_SEED)
size_number = whole_number(SIZES[0], SIZES[-1])


def add_seed(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument("--seed", type=seed_number, metavar="N", help=meaning)


def add_game_options(parser: ArgumentParser, kind: str, *, with_level: bool = True) -> None:
    """Add to a parser the options of one `kind` of game, `2048` or `maze`.

    `with_level=False` leaves out the maze's positional LEVEL argument. That is for a pasted
    command, where argparse would mistake any prose for a level.
    """
    parser.set_defaults(kind=kind)
    if kind == maze.NAME:
        _add_maze_options(parser, with_level=with_level)
        letters = "U, D, L, R, and . to wait"
        daily_help = "today's descent"
    else:
        _add_twenty48_options(parser)
        letters = "U, D, L and R"
        daily_help = "today's game"
    add_seed(parser, "the same seed and moves always give the same game")
    parser.add_argument(
        "--moves",
        type=option(parse_moves),
        metavar="TEXT",
        help=f"moves to make first: {letters} (does not count for high scores)",
    )
    parser.add_argument("--daily", action="store_true", default=None, help=daily_help)


def request_in(words: Sequence[str]) -> Request:
    """Read the words after `tui-games` in a pasted command. Prose among them is passed over."""
    kind, *rest = words
    command = _without_later_prose(rest)
    parser = Parser(prog=f"tui-games {kind}", add_help=False, allow_abbrev=False)
    add_game_options(parser, kind, with_level=False)
    options, prose = parser.parse_known_args(command)
    _refuse_doubtful_options(pasted=rest, command=command, prose=prose)
    request = Request.of(options)
    needs_level = kind == maze.NAME and request.given.isdisjoint(_IN_PLACE_OF_A_LEVEL)
    if needs_level and prose:
        return request._replace(level=prose[0])  # The first word left over names the level.
    return request


def _refuse_doubtful_options(pasted: list[str], command: list[str], prose: list[str]) -> None:
    """Raise an `InputError` if a pasted option would be ignored or might be misread.

    `pasted` is all the words, and `command` is the first part of them, which went to the parser.
    `prose` is the words of `command` that the parser did not recognise.
    """
    for word in prose:
        if _is_option(word):
            raise InputError(f"That command has {quoted(word)}. Run it in your shell.")
    if "--moves" in command:  # `.` is the move "wait", but might be a sentence's full stop.
        raise InputError("That command has '--moves'. Run it in your shell.")
    # An option that comes after some prose never reached the parser. If there are several, the
    # error names the first in alphabetical order.
    for word in sorted(pasted):
        if _is_option(word) and word not in command:
            raise InputError(f"{quoted(word)} is apart from its command. Paste only the command.")


def _without_later_prose(words: list[str]) -> list[str]:
    """Return the pasted words without the prose that follows the options and their values.

    The first word after the options is kept, since it may be a level's name. So `--seed 5 cellar is
    fun` becomes `--seed 5 cellar`.
    """
    kept: list[str] = []
    previous = ""
    options_have_begun = False
    for word in words:
        if _is_option(word):
            options_have_begun = True
        elif previous == "--puzzle" and word.lower() not in tuple(Grade):
            break  # `--puzzle` may stand alone, so this word is prose and not a wrong grade.
        elif options_have_begun and not _is_option(previous):
            # This word is neither an option nor an option's value, so the options have ended.
            kept.append(word)  # It may be a level's name.
            break
        kept.append(word)
        previous = word
    return kept


def _is_option(word: str) -> bool:
    return _OPTION.match(word) is not None


def _add_twenty48_options(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=size_number, metavar="N", help=SIZE_HELP)
    parser.add_argument(
        "--board",
        type=option(parse_board),
        metavar="ROWS",
        help="a starting board, such as 2,2,0/0,0,0/0,4,0 or 110000020 (does not count)",
    )
    parser.add_argument("--coach", choices=COACH.values, help=COACH_HELP)


def _add_maze_options(parser: ArgumentParser, *, with_level: bool) -> None:
    which_maze = parser.add_mutually_exclusive_group()
    if with_level:
        which_maze.add_argument("level", nargs="?", metavar="LEVEL", help=LEVEL_HELP)
    which_maze.add_argument(
        "--random", type=option(parse_dimensions), metavar="ROWSxCOLS", help=RANDOM_HELP
    )
    which_maze.add_argument(
        "--puzzle",
        nargs="?",
        const=True,
        type=option(parse_grade),
        metavar="GRADE",
        help=f"{PUZZLE_HELP}; --puzzle --daily is today's",
    )
    which_maze.add_argument(
        "--descent",
        action="store_true",
        default=None,
        help="one floor after another, until you have no oil; with no seed, it continues",
    )
    parser.add_argument("--mixed", action="store_true", default=None, help=MIXED_HELP)
    parser.add_argument(
        "--map-seed",
        type=seed_number,
        metavar="N",
        help="with --random: the seed of the map, if not --seed",
    )
    parser.add_argument(
        "--fog", action=BooleanOptionalAction, help="hide what is out of sight (default: Settings)"
    )
