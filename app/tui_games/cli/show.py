"""`tui-games show`."""

from argparse import Namespace
from typing import Any

from tui_games.cli.common import complain, open_store, print_json
from tui_games.cli.setup import game_from
from tui_games.ui.kind import GameKind
from tui_games.ui.sharing import shared_document


def run(options: Namespace) -> int:
    kind: GameKind[Any] = options.kind
    store = open_store(read_only=True)
    store.folder.tell_to(complain)
    game = game_from(options, store)
    best = game.best_with(store.scores[kind.name].best(game.rules.table.key))
    hint = kind.hint(game) if options.hint else None
    if options.json:
        document = shared_document(kind, game, best)
        if options.hint:
            document["hint"] = hint.move if hint else None
        print_json(document)
        return 0
    print(kind.as_text(game, best))
    if options.hint:
        print(f"Hint: {hint.move.word} {hint.reason}".rstrip() if hint else "Hint: none")
    return 0
