"""The player's own levels: a folder of level files."""

from pathlib import Path
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.maze.level import Level
from tui_games.maze.levels.text import read_level


class OwnLevel(NamedTuple):
    name: str
    """What `LEVEL` takes: the file's stem, or its whole name if another file has that stem."""
    path: Path
    level: Level | None
    error: str
    """Why it does not load, if it does not."""


def own_levels(folder: Path) -> list[OwnLevel]:
    """Read every file in the folder. One that does not load is listed with its reason."""
    files, levels = own_files(folder), []
    for done, (name, path) in enumerate(files.items()):
        try:
            with progress.stage(done / len(files), (done + 1) / len(files)):
                levels.append(OwnLevel(name, path, read_level(path).level, ""))
        except InputError as error:
            levels.append(OwnLevel(name, path, None, str(error).removeprefix(f"{path}: ")))
    return levels


def own_files(folder: Path) -> dict[str, Path]:
    """Return the files by name, in order, without reading them."""
    try:
        paths = [path for path in folder.iterdir() if _could_be_a_level(path)]
    except OSError:
        return {}
    files: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: (path.stem.casefold(), path.suffix != ".txt", path)):
        stem = printable(path.stem)
        files[printable(path.name) if stem in files else stem] = path
    return files


def _could_be_a_level(path: Path) -> bool:
    """Pass over folders, and the hidden files and backups that editors leave."""
    return not path.name.startswith(".") and not path.name.endswith("~") and path.is_file()
