"""The file that players share: what `show --json` prints, and `replay` and `review` read."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tui_games.core.errors import InputError
from tui_games.core.fields import Document, Fields
from tui_games.core.game import Game, Record
from tui_games.core.history import History
from tui_games.core.moves import MOVES_PATTERN
from tui_games.core.rules import S
from tui_games.core.text import quoted
from tui_games.store.folder import FORMAT, NewerFormatError
from tui_games.store.outside import read_text
from tui_games.ui.kind import GameKind

MAX_MEGABYTES = 32
MAX_MOVES = 250_000

# These tell of the sharer's store or screen, or of a search, so a replay cannot confirm them.
_UNCHECKED = frozenset({"format", "best", "par", "visible"})


def shared_document(kind: GameKind[S], game: Game[S], best: Record | None) -> Document:
    return {
        "format": FORMAT,
        "game": kind.name,
        "seed": game.rules.seed,
        "moves": game.history.moves,
        "won": game.state.won,
        "over": game.state.over,
        **kind.as_json(game, best),
    }


def shared_text(document: Document) -> str:
    return json.dumps(document) + "\n"


def read_shared(path: Path, kinds: Mapping[str, GameKind[Any]]) -> Game[Any]:
    try:
        return parse_shared(read_text(path, MAX_MEGABYTES), kinds)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_shared(text: str, kinds: Mapping[str, GameKind[Any]]) -> Game[Any]:
    """Replay a stranger's game, and refuse it unless it ends where it says that it does."""
    fields = Fields.parse(text)
    if (fields.optional("format", fields.number) or FORMAT) > FORMAT:
        raise NewerFormatError
    kind = kinds.get(fields.text("game"))
    if kind is None:
        raise InputError(f"there is no game called {quoted(fields.text('game'))}")
    moves = fields.matching("moves", MOVES_PATTERN)
    if len(moves) > MAX_MOVES:
        raise InputError(f"{len(moves):,} moves is past the limit of {MAX_MOVES:,}")
    rules = kind.read_shared(fields)
    game = Game(kind.name, rules, History.replay(rules, moves), ranked=False)
    for key, value in shared_document(kind, game, None).items():
        if key not in _UNCHECKED and fields.document.get(key, value) != value:
            raise InputError(f'its moves do not lead to the "{key}" that it claims')
    return game
