"""`tui-games 2048 --plain` and `tui-games maze --plain`."""

import io
import signal
import sys
from argparse import Namespace
from contextlib import suppress

from tui_games.cli.choose import game_from
from tui_games.cli.output import open_store, print_error
from tui_games.cli.saving import exit_status, save_last_changes
from tui_games.maze import rules as maze
from tui_games.maze.descent import is_descent
from tui_games.plain.descent import DescentSession
from tui_games.plain.maze import MazeSession
from tui_games.plain.session import Session
from tui_games.plain.twenty48 import Twenty48Session


def run(options: Namespace) -> int:
    store = open_store()
    store.writer.on_save_error = _report_save_error
    game = game_from(options, store)
    session: Session
    if is_descent(game):
        session = DescentSession(store, game)
    elif options.kind == maze.NAME:
        session = MazeSession(store, game)
    else:
        session = Twenty48Session(store, game)
    try:
        with suppress(KeyboardInterrupt):
            _converse(session)
    finally:
        save_last_changes(store)
    return exit_status(store)


def _converse(session: Session) -> None:
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace", newline=None)
    print(session.greet(), flush=True)
    for line in sys.stdin or ():
        # An editor on Windows may have begun a file of commands with a byte order mark.
        if reply := session.answer(line.removeprefix("\ufeff")):
            print(reply, flush=True)
        if session.finished:
            break


def _report_save_error(error: str) -> None:
    print_error(f"cannot save: {error}. Still trying." if error else "saving works again.")
