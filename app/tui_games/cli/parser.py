"""The commands and their options."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tui_games import __version__
from tui_games.maze.grades import parse_grade
from tui_games.maze.level import MAX_SNAKES, parse_dimensions
from tui_games.play.options import (
    LEVEL_HELP,
    MIXED_HELP,
    PUZZLE_HELP,
    RANDOM_HELP,
    SIZE_HELP,
    Parser,
    add_game_options,
    add_seed,
    option,
    size_number,
    whole_number,
)
from tui_games.store.store import KINDS
from tui_games.tui.labels import blurb
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.coach.advice import MAX_DEPTH

MAX_AUTOPLAY_GAMES = 10_000


def parse(arguments: Sequence[str]) -> Namespace:
    """Read the command line.

    In the result, `module` is the module in this package whose `run` carries the command out.
    For the commands that start the app, `opens` says what it opens on.
    """
    parser = Parser(
        prog="tui-games",
        description="2048 with a coach, and a maze with snakes. With no command, the menu opens.",
    )
    parser.add_argument("--version", action="version", version=f"tui-games {__version__}")
    parser.set_defaults(module="launch", opens="menu")
    _add_plain(parser)
    _add_commands(parser, arguments)
    options = parser.parse_args(arguments)
    # `options` has the attribute `plain` only if `--plain` was given.
    would_start_the_app = options.module == "launch"
    if "plain" in options and would_start_the_app:
        if options.opens not in ("menu", "game"):
            parser.error("--plain goes with 2048, with maze, or by itself")
        options.module = "plain"
    return options


def _add_commands(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    """Add every command. For speed, add a command's options only if it is in `arguments`."""
    commands = parser.add_subparsers(metavar="COMMAND")

    def add_command(name: str, summary: str, add_options: Callable[[ArgumentParser], None]) -> None:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(module=name)  # `add_options` may override this.
        if name in arguments:
            add_options(command)

    for kind in KINDS:
        add_command(kind, blurb(kind), partial(_add_play, kind=kind))
    add_command("show", "Print a game's board as text.", _add_show)
    add_command("scores", "Print the high scores.", _add_json)
    add_command("level", "List, check, make or draw maze levels.", _add_level)
    add_command("autoplay", "Let the computer play 2048, and print its results.", _add_autoplay)
    add_command("review", "Find the mistakes in a game of 2048.", _add_review)
    add_command("replay", "Watch a shared game.", _add_replay)


def _add_play(parser: ArgumentParser, kind: str) -> None:
    _add_setup(parser, kind)
    parser.set_defaults(module="launch", opens="game")
    _add_plain(parser)


def _add_plain(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--plain",
        action="store_true",
        # With a default of False, the `maze` command would overwrite the flag in `--plain maze`.
        default=SUPPRESS,
        help="play in lines of words, for a screen reader or a pipe",
    )


def _add_setup(parser: ArgumentParser, kind: str) -> None:
    """Add the options that choose a game, such as its seed."""
    parser.epilog = "With no option, your last game continues."
    add_game_options(parser, kind)


def _add_show(parser: ArgumentParser) -> None:
    games = parser.add_subparsers(metavar="GAME", required=True)
    for kind in KINDS:
        show = games.add_parser(kind, help=blurb(kind))
        _add_setup(show, kind)
        show.add_argument("--hint", action="store_true", help="suggest a move")
        _add_json(show)


def _add_level(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="list|check|new|edit", required=True)
    list_action = actions.add_parser("list", help="list the game's levels and your own")
    _add_json(list_action)
    check = actions.add_parser("check", help="print levels, their shortest way and any problems")
    _add_level_check(check)
    new = actions.add_parser("new", help="make a new level, and print it")
    _add_level_new(new)
    edit = actions.add_parser("edit", help="draw a level")
    _add_level_edit(edit)


def _add_level_check(parser: ArgumentParser) -> None:
    parser.set_defaults(module="level_check")
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help=LEVEL_HELP)
    add_seed(parser, "the snakes' seed (default: a new one on which you can win)")
    _add_json(parser)


def _add_level_new(parser: ArgumentParser) -> None:
    size_or_puzzle = parser.add_mutually_exclusive_group(required=True)
    size_or_puzzle.add_argument(
        "size", nargs="?", type=option(parse_dimensions), metavar="ROWSxCOLS", help=RANDOM_HELP
    )
    size_or_puzzle.add_argument(
        "--puzzle", type=option(parse_grade), metavar="GRADE", help=PUZZLE_HELP
    )
    add_seed(parser, "the same seed gives the same level")
    parser.add_argument(
        "--snakes",
        type=whole_number(0, MAX_SNAKES),
        metavar="N",
        help="how many snakes (default: more in a larger maze)",
    )
    parser.add_argument("--mixed", action="store_true", help=MIXED_HELP)


def _add_level_edit(parser: ArgumentParser) -> None:
    parser.set_defaults(module="launch", opens="editor")
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: your last drawing")


def _add_autoplay(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--size", type=size_number, default=DEFAULT_SIZE, metavar="N", help=SIZE_HELP
    )
    parser.add_argument(
        "--games",
        type=whole_number(1, MAX_AUTOPLAY_GAMES),
        default=1,
        metavar="N",
        help="how many to play (default 1)",
    )
    add_seed(parser, "the first game's seed; each later game adds 1")
    parser.add_argument(
        "--depth", type=whole_number(1, MAX_DEPTH), metavar="N", help="how many moves to look ahead"
    )
    _add_json(parser)


def _add_review(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a shared game (default: your last game)"
    )
    _add_json(parser)


def _add_replay(parser: ArgumentParser) -> None:
    parser.set_defaults(module="launch", opens="replay")
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a game as `show --json` prints it, or a .vrs replay",
    )


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
