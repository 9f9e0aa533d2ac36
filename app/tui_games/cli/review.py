"""`tui-games review`."""

from argparse import Namespace
from typing import Any

from tui_games.cli.common import complain, open_store, print_json
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.core.text import counted
from tui_games.registry import KINDS
from tui_games.twenty48 import verdict
from tui_games.twenty48.kind import Twenty48
from tui_games.twenty48.notation import ruled_grid
from tui_games.ui.charts import columns
from tui_games.ui.sharing import read_shared

CHART_WIDTH, CHART_HEIGHT = 72, 5


def run(options: Namespace) -> int:
    game = _game(options)
    review = verdict.review_game(game)
    if options.json:
        flagged = [flag._asdict() for flag in review.flagged]
        print_json({"accuracy": review.accuracy, "flagged": flagged})
        return 0
    print(f"Accuracy {review.accuracy:.1f}% over {counted(game.history.cursor, 'move')}")
    print("   ".join(f"{label}: {count:,}" for label, count in verdict.tally(review)))
    if review.values:
        chart = columns(review.values, CHART_WIDTH, CHART_HEIGHT)
        print("", verdict.CHART_CAPTION, *chart, verdict.marks(review, CHART_WIDTH), sep="\n")
    for flag in verdict.worst(review):
        print("", verdict.comparison(flag), ruled_grid(game.at(flag.index).state.tiles), sep="\n")
    return 0


def _game(options: Namespace) -> Game[Any]:
    if options.file:
        shared = read_shared(options.file, KINDS)
        if shared.kind != Twenty48.name:
            raise InputError(f"{options.file}: it is a {shared.kind} game; only 2048 is reviewed")
        return shared
    store = open_store(read_only=True)
    store.folder.tell_to(complain)
    if game := store.resume(Twenty48.name):
        return game
    raise InputError("there is no game of 2048 to review yet: play one, or name a file")
