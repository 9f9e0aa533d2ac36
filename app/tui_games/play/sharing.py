"""The file that players share: what `show --json` prints, and `replay` and `review` read.

It is JSON, with a game's setup, its moves and the position that they lead to. An edition is a
version of the descent's rules, and `FIRST` is the edition of earlier releases.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tui_games.core import progress
from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.game import MAX_MOVES, SHARED, AnyGame, Game, Metadata, new_id
from tui_games.core.history import History
from tui_games.core.moves import MOVES_PATTERN
from tui_games.core.rules import Rules
from tui_games.core.text import quoted, unfenced
from tui_games.maze import rules as maze
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.descent import DescentGame, DescentRules, is_descent, on_floor
from tui_games.maze.editions import FIRST, edition_numbered
from tui_games.maze.formats.text import draft_of_shared
from tui_games.maze.level import Cell, Level
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.maze.setup import level_rules
from tui_games.maze.turn import gates_open
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import NewerFormatError
from tui_games.store.setups import read_twenty48_setup, twenty48_setup
from tui_games.twenty48 import rules as twenty48
from tui_games.twenty48.notation import format_hex
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.vrs import looks_like_vrs, parse_vrs

MAX_MEGABYTES = 64
"""The largest file that is read. The longest game takes 21 MB, or twice that in UTF-16."""
FORMAT = 4
"""The format of a shared game, which is not that of the store. Older ones only lack some keys."""
FORMAT_BEFORE_EDITIONS = 3
"""The format that older releases can open. Only a descent of a later edition needs `FORMAT`."""
SETUP_SHARE = 0.1
"""The share of the progress bar for setting a shared game up. Replaying its moves has the rest."""

# Keys that a replay cannot confirm: they come from the sharer's store or screen, or from a search.
_UNCHECKED = frozenset({"format", "best", "par", "visible"})


def shared_document(game: AnyGame, best: int = 0) -> Document:
    """Describe a game as JSON. `best` is the player's best score, which only 2048 shows."""
    if is_descent(game):
        keys = _descent_keys(game)
    elif game.rules.name == maze.NAME:
        keys = _maze_keys(game)
    else:
        keys = _twenty48_keys(game, best)
    return {
        "format": _format_of(game),
        "game": game.rules.name,
        "seed": game.rules.seed,
        "moves": game.moves,
        "won": game.won,
        "over": game.over,
        **keys,
    }


def dumps(game: AnyGame) -> str:
    return json.dumps(shared_document(game)) + "\n"


def file_name(game: AnyGame) -> str:
    return f"{game.rules.name}-{game.rules.seed}.json"


def read_shared(path: Path) -> AnyGame:
    """Read a shared game from a file. It may also be a 2048verse replay, a VRS file."""
    with errors_about(path):
        text = unfenced(read_text(path, MAX_MEGABYTES))
        if looks_like_vrs(text):
            return parse_vrs(text)
        return parse_shared(text)


def parse_shared(text: str) -> AnyGame:
    """Read a shared game from JSON by replaying its moves.

    Raise an `InputError` if the moves do not lead to the position that the JSON describes.
    """
    fields = Fields.parse(text)
    if fields.has("format") and fields.number("format") > FORMAT:
        raise NewerFormatError
    kind = fields.text("game")
    moves = fields.matching("moves", MOVES_PATTERN)
    if kind not in (twenty48.NAME, maze.NAME):
        raise InputError(f"there is no game called {quoted(kind)}")
    if len(moves) > MAX_MOVES:
        raise InputError(f"{len(moves):,} moves is past the limit of {MAX_MOVES:,}")
    with progress.stage(0, SETUP_SHARE):
        rules = _read_rules(kind, fields)
    with progress.stage(SETUP_SHARE, 1):
        history = History.replay(rules, moves)
    game = Game(rules, history, Metadata(new_id(), unranked=SHARED))
    _check_claims(fields.document, game)
    return game


def _check_claims(claimed: Document, game: AnyGame) -> None:
    """Raise an `InputError` if a shared file says anything that its replayed game contradicts."""
    for key, actual in shared_document(game).items():
        if key in _UNCHECKED or key not in claimed:
            continue
        if claimed[key] != actual:
            raise InputError(f'its moves do not lead to the "{key}" that it claims')


def _format_of(game: AnyGame) -> int:
    """Return the oldest format that can hold a game, so that the most releases can open it."""
    if is_descent(game) and game.rules.edition != FIRST:
        return FORMAT
    return FORMAT_BEFORE_EDITIONS


def _twenty48_keys(game: Twenty48Game, best: int) -> Document:
    return {
        **twenty48_setup(game.rules),
        "score": game.state.score,
        "best": best,
        "board": game.state.board,
        "hex": format_hex(game.state.tiles),
    }


def _descent_keys(game: DescentGame) -> Document:
    return {
        **_maze_keys(on_floor(game)),
        "fog": game.rules.fog,  # Replace the floor's `fog`, which a lantern turns off too.
        "descent": True,
        "edition": game.rules.edition.number,
        "floor": game.state.number,
        "oil": game.state.oil,
    }


def _maze_keys(game: MazeGame) -> Document:
    """Describe a run's level and its present position. A place is given as a row and a column."""
    rules = game.rules
    state = game.state
    level = rules.level
    return {
        "grid": _grid_as_lists(level),
        "known": level.known,
        "lit": level.lit,
        "glint": level.glint,
        "player": list(level.place(state.player)),
        "snakes": _places(level, state.snakes),
        "lantern": state.lantern,
        "key": state.key,
        "crates": _places(level, state.crates),
        "gates_open": gates_open(level, state.situation),
        "fog": rules.fog,
        "visible": _visible_places(game),
        "par": rules.par,
    }


def _grid_as_lists(level: Level) -> list[list[int]]:
    return [list(row) for row in level.grid]


def _places(level: Level, cells: Iterable[Cell]) -> list[list[int]]:
    """Return the row and column of each cell, as a list so that it equals the parsed JSON."""
    return [list(level.place(cell)) for cell in cells]


def _visible_places(game: MazeGame) -> list[tuple[int, int]]:
    """Return the row and column of each cell in view.

    A cell is an index into `level.cells`. That includes a frame around the map, which is left out.
    """
    level = game.rules.level
    every_cell = range(len(level.cells))
    in_view = game.state.visible if game.rules.fog else every_cell
    return [level.place(cell) for cell in in_view if level.inside(cell)]


def _read_rules(kind: str, shared: Fields) -> Rules[Any]:
    """Return the rules under which a shared game of either kind was played."""
    if kind != maze.NAME:
        return read_twenty48_setup(shared)
    if shared.optional_flag("descent"):
        return _descent_rules(shared)
    return _level_rules(shared)


def _descent_rules(shared: Fields) -> DescentRules:
    edition = edition_numbered(shared.optional("edition", shared.number))
    seed = shared.number("seed", most=MAX_SEED)
    return DescentRules(seed, shared.flag("fog"), edition)


def _level_rules(shared: Fields) -> MazeRules:
    """Return the rules of a shared run. A map from the campaign gets back its title and tip."""
    draft = draft_of_shared(shared.document)
    draft = draft._replace(title="Shared level", tip="")
    for name in CAMPAIGN:
        bundled = bundled_level(name)
        if bundled.grid == draft.grid:
            draft = draft._replace(title=bundled.title, tip=bundled.tip)
    level = draft.level()
    seed = shared.number("seed", most=MAX_SEED)
    rules = level_rules(level, seed=seed)
    return rules.with_fog(shared.flag("fog"))
