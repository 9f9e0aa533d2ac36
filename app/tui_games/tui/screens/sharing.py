"""Getting something out of the app: text to the clipboard, or a game to a file."""

import io
import os
import sys
from pathlib import Path

from platformdirs import user_downloads_path
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen

from tui_games.core.game import AnyGame
from tui_games.core.text import printable
from tui_games.play import sharing
from tui_games.store.disk import write_new_file
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.screens.dialogs import CLOSE, PickerDialog
from tui_games.tui.terminal.clipboard import copy_to_system
from tui_games.tui.widgets.controls import Reader
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar


class CopyScreen(ModalScreen[None]):
    """Shows the text from edge to edge, with no border, so that it can be selected by hand."""

    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = "Reader"
    BINDINGS = [CLOSE, Binding("enter", "dismiss"), keys.hidden(keys.HELP)]

    def __init__(self, text: str, *, copied: bool) -> None:
        """`copied` is True if the text is known to have reached the clipboard."""
        super().__init__()
        self._text = text
        self._copied = copied

    def compose(self) -> ComposeResult:
        if self._copied:
            yield TitleBar("Copied")
            yield Text("You can now paste it in another program.", id="advice")
        else:
            asked = "browser" if self.app.is_web else "terminal"
            yield TitleBar(f"Your {asked} was asked to copy this")
            yield Text(_how_to_copy_by_hand(in_browser=self.app.is_web), id="advice")
        yield Reader(Text(self._text))
        yield KeyBar()


def _how_to_copy_by_hand(*, in_browser: bool) -> str:
    """Return advice on selecting the text with the mouse and copying it.

    The app captures the mouse, so the player must hold a key, which depends on the terminal.
    """
    modifier = "Shift"
    if sys.platform == "darwin" and not in_browser:
        modifier = "Fn (Option in iTerm2)"
    return f"If you cannot paste it, hold {modifier}, select it with the mouse and copy it."


async def copy(app: BaseApp, text: str) -> None:
    """Try to copy text through the terminal and the system clipboard, and then show the text.

    The text is shown so that the player can select it by hand if the copying failed.
    """
    app.copy_to_clipboard(text)  # Through the terminal, which never says whether it worked.
    copied = False
    is_remote = app.is_web or "SSH_CONNECTION" in os.environ
    if not is_remote:  # A remote player cannot use this computer's clipboard.
        copied = await app.run_job("Copying", lambda: copy_to_system(text))
    await app.push_screen(CopyScreen(text, copied=copied))


def export_folders() -> list[Path]:
    """Return the folders to offer for saving: the working folder, Downloads and the home folder.

    A folder that does not exist is left out, and no folder is listed twice.
    """
    folders = []
    for candidate in (Path(), user_downloads_path(), Path.home()):
        try:
            folder = candidate.resolve(strict=True)
        except OSError:  # Even the working folder may have been deleted.
            continue
        if folder not in folders:
            folders.append(folder)
    return folders


async def export_file(app: BaseApp, name: str, text: str) -> Path | None:
    """Save `text` as a new file in a folder that the player chooses, and return its path.

    Return None if the player cancels. In a browser, download the file instead.
    """
    if app.is_web:
        app.deliver_text(io.StringIO(text), save_filename=name)
        return Path(name)
    choices = [(printable(str(folder)), folder) for folder in export_folders()]
    folder = await app.push_screen_wait(PickerDialog("Save to which folder?", choices))
    if folder is None:
        return None
    return await app.run_job("Saving", lambda: write_new_file(folder / name, text))


async def export_game(app: BaseApp, game: AnyGame) -> str | None:
    """Save a game as a file to share. Return the file's name, or None if the player cancels."""
    text = await app.run_job("Saving", lambda: sharing.dumps(game))
    path = await export_file(app, sharing.file_name(game), text)
    if path is None:
        return None
    return path.name
