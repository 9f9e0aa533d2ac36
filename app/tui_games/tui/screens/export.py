"""Saving a game as a file to share."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_downloads_path

from tui_games.core.game import AnyGame
from tui_games.core.text import printable
from tui_games.store.shared import export
from tui_games.tui.base import BaseApp
from tui_games.tui.screens.dialogs import PickerDialog


def export_folders() -> list[Path]:
    folders = []
    for place in (Path(), user_downloads_path(), Path.home()):
        with suppress(OSError):  # Even the working folder may have been deleted.
            folders.append(place.resolve(strict=True))
    return list(dict.fromkeys(folders))


async def export_game(
    app: BaseApp, find_game: Callable[[], AnyGame], then: Callable[[Path], Awaitable[None]]
) -> None:
    async def save(folder: Path | None) -> None:
        if folder:
            await app.prepare("Saving", lambda: export(find_game(), folder), then)

    choices = [(printable(str(folder)), folder) for folder in export_folders()]
    await app.push_screen(PickerDialog("Save to which folder?", choices), save)
