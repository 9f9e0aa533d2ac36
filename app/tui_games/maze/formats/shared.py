"""The level inside a shared maze game, which is what `show maze --json` prints."""

import json
import re
from typing import Any

from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import GLYPHS, check_size

_LAST_PIECE = len(GLYPHS) - 1
_JSON_OBJECT = re.compile(r'\s*\{\s*"[A-Za-z_]+"\s*:')


def looks_shared(text: str) -> bool:
    return bool(_JSON_OBJECT.match(text))


def draft_from_shared(text: str) -> Draft:
    try:
        game = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("it starts like a shared game, but its JSON is broken") from None
    return draft_of_shared(game)


def draft_of_shared(game: dict[str, Any]) -> Draft:
    grid = game.get("grid")
    if not (isinstance(grid, list) and grid and all(isinstance(row, list) for row in grid)):
        raise InputError("it is not a shared maze game: it has no grid of rows")
    check_size(len(grid), len(grid[0]))
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise InputError(f"row {number} of its grid is not as long as the first")
        if set(map(type, row)) != {int} or min(row) < 0 or max(row) > _LAST_PIECE:
            raise InputError(
                f"row {number} of its grid may hold only the numbers 0 to {_LAST_PIECE}"
            )
    seed = game.get("seed")
    if seed is not None and type(seed) is not int:
        raise InputError("its seed is not a whole number")
    known, lit, glint = (game.get(name) is True for name in ("known", "lit", "glint"))
    title, tip = (str(game.get(name) or "") for name in ("title", "tip"))
    draft = Draft(tuple(map(bytes, grid)), title, tip, known=known, lit=lit, glint=glint)
    return draft if seed is None else draft._replace(seed=seed_or_fresh(seed))
