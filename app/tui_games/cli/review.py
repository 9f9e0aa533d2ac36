"""`tui-games review`."""

from argparse import Namespace

from tui_games import twenty48
from tui_games.cli.output import open_store, print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.play.sharing import read_shared
from tui_games.tui import labels
from tui_games.tui.charts import column_of, columns, resampled
from tui_games.twenty48 import JUDGED_SIZES, Review, Twenty48Game
from tui_games.twenty48.coach.advice import LABEL_WORDS
from tui_games.twenty48.notation import ruled_grid
from tui_games.twenty48.rules import NAME

CHART_WIDTH, CHART_HEIGHT = 72, 5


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
        is_judged = game.rules.size in JUDGED_SIZES
        why = "there was never a choice of moves" if is_judged else "the board is too large"
        print(f"The coach cannot grade this game: {why}.")
    else:
        print(f"Accuracy {review.accuracy:.0f}/100 over {counted(game.history.cursor, 'move')}")
        _print_review(game, review)
    return 0


def _print_review(game: Twenty48Game, review: Review) -> None:
    print(f"You made {labels.tally(review)}. {review.summary}".strip())
    marks = [" "] * CHART_WIDTH
    for index, mark in labels.marks(review).items():
        marks[column_of(index, len(review.health), CHART_WIDTH)] = mark
    chart = columns(resampled(review.health, CHART_WIDTH), 1, CHART_HEIGHT)
    print("\nBoard health (how good the position is), move by move", *chart, sep="\n")
    if review.flagged or review.luck:
        print("".join(marks).rstrip(), labels.legend(review), sep="\n")
    for number, flag in enumerate(review.moments, 1):
        turn = " The trouble began here." if flag == review.turning_point else ""
        print(f"\nKey moment {number}: move {flag.index + 1:,}.{turn}")
        print(ruled_grid(game.at(flag.index).state.tiles))
        print(f"You moved {flag.played.word}, but {flag.best.word} was better.")
        print(f"{LABEL_WORDS[flag.label].capitalize()}. {flag.reason}")
    for luck in review.luck:
        print(f"\nBad luck after move {luck.index + 1:,}.")
        print(ruled_grid(game.at(luck.index + 1).state.tiles), luck.reason, sep="\n")


def _game(options: Namespace) -> Twenty48Game:
    if options.file:
        shared = read_shared(options.file)
        if (kind := shared.rules.name) != NAME:
            raise InputError(f"{options.file}: it is a {kind} game; only 2048 is reviewed")
        return shared
    if game := open_store(read_only=True).resume(NAME):
        return game
    raise InputError("there is no game of 2048 to review yet: play one, or name a file")
