"""`tui-games review`."""

from argparse import Namespace
from heapq import nlargest

from tui_games import twenty48
from tui_games.cli.output import open_store, print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.play.sharing import read_shared
from tui_games.tui import labels
from tui_games.tui.charts import column_of, columns, resampled
from tui_games.twenty48 import Review, Twenty48Game
from tui_games.twenty48.notation import ruled_grid
from tui_games.twenty48.rules import NAME

CHART_WIDTH, CHART_HEIGHT = 72, 5
LUCK_SHOWN = 3


def run(options: Namespace) -> int:
    game = _game(options)
    with progress_bar("reviewing"):
        review = twenty48.review(game)
    if options.json:
        flagged = [flag._asdict() for flag in review.flagged]
        played = {"score": game.state.score, "moves": game.moves}
        turn = review.turning_point
        found = {
            "flagged": flagged,
            "moments": [flag.index for flag in review.moments],
            "turning_point": turn.index if turn else None,
            "commonest_mistake": review.commonest_mistake,
            "luck": [each._asdict() for each in review.luck],
            "health": list(review.health),
        }
        print_json({"accuracy": review.accuracy, **played, **found})
    elif review.accuracy is None:
        why = (
            "no move had a choice" if review.chances or not game.moves else "the board is too large"
        )
        print(f"The coach gives no marks for this game: {why}.")
    else:
        print(f"Accuracy {review.accuracy:.0f}% over {counted(game.history.cursor, 'move')}")
        _print_review(game, review)
    return 0


def _print_review(game: Twenty48Game, review: Review) -> None:
    print("   ".join(f"{mark} {label}: {count:,}" for label, mark, count in labels.tally(review)))
    if lessons := labels.lessons(review):
        print(lessons)
    marks = [" "] * CHART_WIDTH
    for index, mark in labels.marks(review).items():
        marks[column_of(index, len(review.chances), CHART_WIDTH)] = mark
    chart = columns(resampled(review.health, CHART_WIDTH), 1, CHART_HEIGHT)
    print("", "Health of the position, move by move", *chart, "".join(marks), sep="\n")
    for number, flag in enumerate(review.moments, 1):
        grid = ruled_grid(game.at(flag.index).state.tiles)
        print("", f"{number}. {labels.comparison(flag)}", flag.reason, grid, sep="\n")
    worst_luck = nlargest(LUCK_SHOWN, review.luck, key=lambda luck: luck.loss)
    for luck in sorted(worst_luck):
        print(f"\nUnlucky after move {luck.index + 1:,} (−{luck.loss:.0%}).\n{luck.reason}")


def _game(options: Namespace) -> Twenty48Game:
    if options.file:
        shared = read_shared(options.file)
        if (kind := shared.rules.name) != NAME:
            raise InputError(f"{options.file}: it is a {kind} game; only 2048 is reviewed")
        return shared
    if game := open_store(read_only=True).resume(NAME):
        return game
    raise InputError("there is no game of 2048 to review yet: play one, or name a file")
