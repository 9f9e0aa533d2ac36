"""The entry point: the only code that ends the process."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from tui_games.core.errors import InputError

FAILURE, INTERRUPTED = 1, 130


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A star or an arrow must not break a pipe.
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        abandon()
    except OSError as error:  # Reads and saves report their own, so this is the output.
        from tui_games.cli.common import complain

        complain(f"cannot print: {error.strerror}")
        abandon()
    sys.exit(status)


def main(arguments: Sequence[str]) -> int:
    from tui_games.cli.common import complain
    from tui_games.cli.parser import parse

    try:
        options = parse(arguments)
        # A command is imported only when it is run: most need neither Textual nor numpy.
        status: int = import_module(f"tui_games.cli.{options.module}").run(options)
    except InputError as error:
        complain(str(error))
        return FAILURE
    return status


def abandon() -> NoReturn:
    """End now, from any thread, because there is nowhere left to print."""
    os._exit(FAILURE)
