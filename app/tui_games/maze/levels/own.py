"""The player's own levels: a folder of level files and packs."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.maze.level import Level
from tui_games.maze.levels.packs import Pack, named_files, read_pack
from tui_games.maze.levels.text import read_level


class OwnLevel(NamedTuple):
    name: str
    """What `LEVEL` takes."""
    path: Path
    level: Level | None
    error: str
    """Why it does not load, if it does not."""


def own_levels(folder: Path) -> list[OwnLevel]:
    """Read every file that is not a pack. One that does not load is listed with its reason."""
    files, levels = named_files(folder), []
    for done, (name, path) in enumerate(files.items()):
        try:
            with progress.stage(done / len(files), (done + 1) / len(files)):
                is_empty_folder = path.is_dir() and not named_files(path)
                if not is_empty_folder and not read_pack(path):
                    levels.append(OwnLevel(name, path, read_level(path).level, ""))
        except InputError as error:
            levels.append(OwnLevel(name, path, None, str(error).removeprefix(f"{path}: ")))
    return levels


def own_packs(folder: Path) -> dict[str, Pack]:
    """Return the packs, each by the name that `LEVEL` takes."""
    packs = {}
    for name, path in named_files(folder).items():
        with suppress(InputError):  # `own_levels` lists it, with the reason.
            if pack := read_pack(path):
                packs[name] = pack
    return packs
