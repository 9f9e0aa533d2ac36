"""Saving on the way out."""

import time
from threading import Timer

from tui_games.cli.output import FAILURE, print_error
from tui_games.store.store import Store

RETRIES = 3
"""Another window, or a virus scanner, may be holding a file for a moment."""
RETRY_SECONDS = 0.4
SILENCE_SECONDS = 1.0


def save_last_changes(store: Store) -> None:
    notice = Timer(SILENCE_SECONDS, print_error, ["saving…"])
    notice.start()
    store.writer.flush()
    for _ in range(RETRIES):
        if store.writer.save_error and store.unsaved_work():
            time.sleep(RETRY_SECONDS)
            store.writer.flush()
    notice.cancel()


def exit_status(store: Store) -> int:
    """Fail, and say why, if any of the player's work is still not saved."""
    if store.writer.save_error and (lost := store.unsaved_work()):
        print_error(f"the latest {lost} could not be saved: {store.writer.save_error}")
        return FAILURE
    return 0
