"""The entry point."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from tui_games.cli.output import FAILURE, INTERRUPTED, prepare_streams, print_error
from tui_games.cli.parser import parse
from tui_games.core.errors import InputError


def run() -> NoReturn:
    """Carry out the command line, and exit with its status."""
    prepare_streams()
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "standard output is closed")
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        abandon()
    except OSError as error:
        # Reading and saving files handle their own errors, so this error came from printing.
        print_error(f"cannot print: {error.strerror}")
        abandon()
    sys.exit(status)


def main(arguments: Sequence[str]) -> int:
    """Carry out a command, and return its exit status. Bad input gets one line on stderr."""
    try:
        options = parse(arguments)
        # Only this module may end the process, so a command that has to is given this function.
        options.abandon = abandon
        # A command is imported only when it is run: most need neither Textual nor numpy.
        command = import_module(f"tui_games.cli.{options.module}")
        status: int = command.run(options)
    except InputError as error:
        print_error(str(error))
        return FAILURE
    return status


def abandon() -> NoReturn:
    """End the process at once, from any thread. For use when the output or terminal is gone."""
    os._exit(FAILURE)
