"""`tui-games 2048 --plain` and `tui-games maze --plain`."""

import io
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Any

from tui_games.cli.output import exit_status, open_store, print_error, save_last_changes
from tui_games.core.game import AnyGame
from tui_games.plain.descent import DescentSession
from tui_games.plain.maze import MazeSession
from tui_games.plain.session import Session
from tui_games.plain.twenty48 import Twenty48Session
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_maze import OpenDescent, OpenMaze
from tui_games.play.opening import game_for
from tui_games.play.options import Request
from tui_games.play.owners import Owners


def run(options: Namespace) -> int:
    store = open_store()
    store.writer.on_save_error = _report_save_error
    session = start_session(Owners(store), game_for(Request.of(options), store))
    try:
        with suppress(KeyboardInterrupt):
            _converse(session)
    finally:
        save_last_changes(store)
    return exit_status(store)


def start_session(owners: Owners, game: AnyGame) -> Session[Any]:
    match owners.open(game):
        case Open2048() as owner:
            return Twenty48Session(owners, owner)
        case OpenMaze() as owner:
            return MazeSession(owners, owner)
        case OpenDescent() as owner:
            return DescentSession(owners, owner)


def _converse(session: Session[Any]) -> None:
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
