"""The file that players share: what `show --json` prints, and `replay` and `review` read."""

import json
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
"""Every game but a descent of a later edition is written in this, so older releases can open it."""

# Keys that a replay cannot confirm: they come from the sharer's store or screen, or from a search.
_UNCHECKED = frozenset({"format", "best", "par", "visible"})


def shared_document(game: AnyGame, best: int = 0) -> Document:
    if is_descent(game):
        keys = _descent_keys(game)
    else:
        keys = _maze_keys(game) if game.rules.name == maze.NAME else _twenty48_keys(game, best)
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
    with errors_about(path):
        text = unfenced(read_text(path, MAX_MEGABYTES))
        return parse_vrs(text) if looks_like_vrs(text) else parse_shared(text)


def parse_shared(text: str) -> AnyGame:
    """Replay a stranger's game, and refuse it unless it ends where it says that it does."""
    fields = Fields.parse(text)
    if (fields.optional("format", fields.number) or FORMAT) > FORMAT:
        raise NewerFormatError
    kind, moves = fields.text("game"), fields.matching("moves", MOVES_PATTERN)
    if kind not in (twenty48.NAME, maze.NAME):
        raise InputError(f"there is no game called {quoted(kind)}")
    if len(moves) > MAX_MOVES:
        raise InputError(f"{len(moves):,} moves is past the limit of {MAX_MOVES:,}")
    with progress.stage(0, 0.1):
        rules: Rules[Any] = (
            _maze_rules(fields) if kind == maze.NAME else read_twenty48_setup(fields)
        )
    with progress.stage(0.1, 1):
        game = Game(rules, History.replay(rules, moves), Metadata(new_id(), SHARED))
    for key, value in shared_document(game).items():
        if key not in _UNCHECKED and fields.document.get(key, value) != value:
            raise InputError(f'its moves do not lead to the "{key}" that it claims')
    return game


def _format_of(game: AnyGame) -> int:
    if is_descent(game) and game.rules.edition != FIRST:
        return FORMAT
    return FORMAT_BEFORE_EDITIONS


def _twenty48_keys(game: Twenty48Game, best: int) -> Document:
    state = game.state
    position = {"board": state.board, "hex": format_hex(state.tiles)}
    return {**twenty48_setup(game.rules), "score": state.score, "best": best, **position}


def _descent_keys(game: DescentGame) -> Document:
    return {
        **_maze_keys(on_floor(game)),
        "fog": game.rules.fog,  # The floor's own is also off once the lantern has lit it.
        "descent": True,
        "edition": game.rules.edition.number,
        "floor": game.state.number,
        "oil": game.state.oil,
    }


def _maze_keys(game: MazeGame) -> Document:
    rules, state, level = game.rules, game.state, game.rules.level
    visible = state.visible if rules.fog else range(len(level.cells))
    return {
        "grid": [list(row) for row in level.grid],
        "known": level.known,
        "lit": level.lit,
        "glint": level.glint,
        "player": list(level.place(state.player)),
        "snakes": [list(level.place(snake)) for snake in state.snakes],
        "lantern": state.lantern,
        "key": state.key,
        "crates": [list(level.place(crate)) for crate in state.crates],
        "gates_open": gates_open(level, state.situation),
        "fog": rules.fog,
        "visible": [level.place(cell) for cell in visible if level.inside(cell)],
        "par": rules.par,
    }


def _maze_rules(shared: Fields) -> MazeRules | DescentRules:
    if shared.optional("descent", shared.flag):
        edition = edition_numbered(shared.optional("edition", shared.number))
        return DescentRules(shared.number("seed", most=MAX_SEED), shared.flag("fog"), edition)
    draft = draft_of_shared(shared.document)._replace(title="Shared level", tip="")
    for ours in map(bundled_level, CAMPAIGN):
        if ours.grid == draft.grid:
            draft = draft._replace(title=ours.title, tip=ours.tip)
    rules = level_rules(draft.level(), seed=shared.number("seed", most=MAX_SEED))
    return rules.with_fog(shared.flag("fog"))
