"""`tui-games --plain`, with or without a game: reading lines, and printing their replies."""

import re
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from types import MappingProxyType

from tui_games.cli.output import exit_status, open_store, print_error, save_last_changes
from tui_games.core.errors import InputError
from tui_games.core.files import MEGABYTE, decode_text
from tui_games.plain.menu import Menu
from tui_games.play.opening import game_for
from tui_games.play.options import Request

MAX_LINE_LENGTH = 10_000
MOST_BYTES_IN_A_CHARACTER = 4
ARROWS = MappingProxyType({"A": "up", "B": "down", "C": "right", "D": "left"})
"""Each arrow key's word, by the letter that ends its escape sequence."""


def run(options: Namespace) -> int:
    store = open_store()
    store.writer.on_save_error = _report_save_error
    menu = Menu(store)
    game = None
    if options.opens == "game":
        game = game_for(Request.of(options), store)
    greeting = menu.greet(game)
    try:
        with suppress(KeyboardInterrupt, EOFError):
            _converse(menu, greeting)
    finally:
        save_last_changes(store)
    return exit_status(store)


def _converse(menu: Menu, greeting: str) -> None:
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
    print(greeting, flush=True)
    if sys.stdin is None:
        return
    for text in _typed_lines() if sys.stdin.isatty() else _piped_lines():
        # Where readline is not in use, arrow keys arrive as escape sequences within the line.
        spelt = re.sub(r"\x1b[\[O]([A-D])", lambda key: f" {ARROWS[key[1]]}\n", text)
        for line in spelt.split("\n"):
            if reply := menu.answer(line):
                print(reply, flush=True)
            if menu.finished:
                return


def _typed_lines() -> Iterator[str]:
    """Read from a terminal. An arrow key types its word and Enter, so it moves at once."""
    if sys.platform != "win32":
        with suppress(ImportError):
            import readline  # Importing it changes how `input` reads, and some Pythons lack it.

            is_libedit = "libedit" in (readline.__doc__ or "")
            binding = r'bind -s "\e{}" " {}\n"' if is_libedit else r'"\e{}": " {}\n"'
            for letter, word in ARROWS.items():
                for start in "[O":
                    readline.parse_and_bind(binding.format(start + letter, word))
    while True:
        yield input()


def _piped_lines() -> Iterator[str]:
    """Read whatever has arrived, so that a program may wait for each reply before it goes on."""
    unfinished = ""
    while data := sys.stdin.buffer.read1(MEGABYTE):  # type: ignore[union-attr]
        *lines, unfinished = re.split(r"[\r\n]", unfinished + decode_text(data))
        for line in lines:
            _check_length(len(line))
            yield line
        # Decoding drops NULs, so a long run of them shows only in the bytes.
        _check_length(max(len(unfinished), 0 if lines else len(data) // MOST_BYTES_IN_A_CHARACTER))
    yield unfinished


def _check_length(characters: int) -> None:
    if characters > MAX_LINE_LENGTH:
        raise InputError(f"a line of the input is longer than {MAX_LINE_LENGTH:,} characters")


def _report_save_error(error: str) -> None:
    print_error(f"cannot save: {error}. Still trying." if error else "saving works again.")
