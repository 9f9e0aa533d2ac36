"""`tui-games review`."""

from argparse import Namespace

from tui_games import twenty48
from tui_games.cli.output import open_store, print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.play.sharing import read_shared
from tui_games.tui.charts import column_of, columns, resampled
from tui_games.twenty48 import JUDGED_SIZES, Review, Twenty48Game
from tui_games.twenty48.coach.advice import LABEL_WORDS
from tui_games.twenty48.coach.summary import chart_legend, chart_marks, part_played, summary_of
from tui_games.twenty48.notation import ruled_grid
from tui_games.twenty48.rules import NAME

CHART_WIDTH, CHART_HEIGHT = 72, 5


def run(options: Namespace) -> int:
    game = _game(options)
    with progress_bar("reviewing"):
        review = twenty48.review(game)
    if options.json:
        print_json(_document(game, review))
    elif review.accuracy is None:
        is_judged = game.rules.size in JUDGED_SIZES
        why = "there was never a choice of moves" if is_judged else "the board is too large"
        print(f"The coach cannot grade this game: {why}.")
    else:
        print(f"Accuracy {review.accuracy:.0f}/100 over {counted(game.history.cursor, 'move')}")
        _print_review(game, review)
    return 0


def _document(game: Twenty48Game, review: Review) -> dict[str, object]:
    size = game.rules.size
    flagged = []
    for flag in review.flagged:
        cells = [divmod(cell, size) for cell in flag.cells]
        flagged.append(flag._asdict() | {"cells": cells})
    luck = [each._asdict() | {"cell": divmod(each.cell, size)} for each in review.luck]
    return {
        "accuracy": review.accuracy,
        "score": game.state.score,
        "moves": game.moves,
        "flagged": flagged,
        "moments": [flag.index for flag in review.moments],
        "turning_point": review.turning_point.index if review.turning_point else None,
        "losing_move": review.losing_move.index if review.losing_move else None,
        "commonest_mistake": review.commonest_mistake,
        "luck": luck,
        "health": list(review.health),
    }


def _print_review(game: Twenty48Game, review: Review) -> None:
    print(summary_of(review))
    marks = [" "] * CHART_WIDTH
    for index, mark in chart_marks(review).items():
        marks[column_of(index, len(review.health), CHART_WIDTH)] = mark
    chart = columns(resampled(review.health, CHART_WIDTH), 1, CHART_HEIGHT)
    print("\nBoard health (how good the position is), move by move", *chart, sep="\n")
    if legend := chart_legend(review):
        print("".join(marks).rstrip(), legend, sep="\n")
    for number, flag in enumerate(review.moments, 1):
        heading = f"Key moment {number}: move {flag.index + 1:,}."
        if part := part_played(review, flag):
            heading += f" {part}."
        print(f"\n{heading}")
        print(ruled_grid(game.at(flag.index).state.tiles, flag.cells))
        print(f"You moved {flag.played.word}, but {flag.best.word} was better.")
        print(f"{LABEL_WORDS[flag.label].capitalize()}. {flag.reason}")
    for luck in review.luck:
        print(f"\nBad luck after move {luck.index + 1:,}.")
        print(ruled_grid(game.at(luck.index + 1).state.tiles, [luck.cell]))
        print(luck.reason)


def _game(options: Namespace) -> Twenty48Game:
    if options.file:
        shared = read_shared(options.file)
        if (kind := shared.rules.name) != NAME:
            raise InputError(f"{options.file}: it is a {kind} game; only 2048 is reviewed")
        return shared
    if game := open_store(read_only=True).resume(NAME):
        return game
    raise InputError("there is no game of 2048 to review yet: play one, or name a file")
