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
ARROW_KEY = r"\x1b[\[O](?P<letter>[A-D])"
"""An arrow key's escape sequence: Escape, then `[` or `O`, and then a letter."""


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
    """Print the greeting, and then a reply to each line, until `quit` or the end of the input."""
    if sys.platform != "win32":
        # Treat these like Ctrl+C, so that the game is saved on the way out.
        for signal_number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(signal_number, signal.default_int_handler)
    print(greeting, flush=True)
    if sys.stdin is None:
        return
    lines = _typed_lines() if sys.stdin.isatty() else _piped_lines()
    for line in lines:
        for command in _split_at_arrows(line):
            if reply := menu.answer(command):
                print(reply, flush=True)
            if menu.finished:
                return


def _split_at_arrows(line: str) -> list[str]:
    """Split a line into commands. An arrow key counts as typing its word and then Enter.

    When readline is not in use, arrow keys arrive as escape sequences within the line.
    """

    def word_and_enter(arrow: re.Match[str]) -> str:
        word = ARROWS[arrow["letter"]]
        return f" {word}\n"

    return re.sub(ARROW_KEY, word_and_enter, line).split("\n")


def _typed_lines() -> Iterator[str]:
    """Read lines from a terminal."""
    _bind_arrow_keys()
    while True:
        yield input()


def _bind_arrow_keys() -> None:
    """Have each arrow key type its word and Enter, so that it moves at once."""
    if sys.platform == "win32":
        return
    try:
        import readline  # Importing it changes how `input` reads, and some Pythons lack it.
    except ImportError:
        return
    # Some Pythons, as on a Mac, have libedit under this name, which has a syntax of its own.
    is_libedit = "libedit" in str(readline.__doc__)
    for letter, word in ARROWS.items():
        for sequence in (rf"\e[{letter}", rf"\eO{letter}"):  # A terminal may send either.
            if is_libedit:
                readline.parse_and_bind(rf'bind -s "{sequence}" " {word}\n"')
            else:
                readline.parse_and_bind(rf'"{sequence}": " {word}\n"')


def _piped_lines() -> Iterator[str]:
    """Yield the lines of piped input, each as soon as it arrives.

    `read1` does not wait for a full buffer, so another program can send a line and wait for the
    reply before it sends the next.
    """
    unfinished = ""
    while data := sys.stdin.buffer.read1(MEGABYTE):  # type: ignore[union-attr]
        lines = re.split(r"[\r\n]", unfinished + decode_text(data))
        unfinished = lines.pop()  # What follows the last line end waits for more to arrive.
        for line in lines:
            _check_length(len(line))
            yield line
        _check_length(len(unfinished))
        if not lines:
            # These bytes have no line end, so they are all part of one line. Decoding drops NUL
            # bytes, so an endless stream of them would pass the checks above. Measure the bytes.
            fewest_characters = len(data) // MOST_BYTES_IN_A_CHARACTER
            _check_length(fewest_characters)
    yield unfinished


def _check_length(characters: int) -> None:
    if characters > MAX_LINE_LENGTH:
        raise InputError(f"a line of the input is longer than {MAX_LINE_LENGTH:,} characters")


def _report_save_error(error: str) -> None:
    if error:
        print_error(f"cannot save: {error}. Still trying.")
    else:
        print_error("saving works again.")
