"""`tui-games review`.

A cell is an index into the board's tiles, counted row by row. A move's `index` counts from 0, and
the player is shown its number, which counts from 1.
"""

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

CHART_WIDTH = 72
CHART_HEIGHT = 5


def run(options: Namespace) -> int:
    game = _game_to_review(options)
    with progress_bar("reviewing"):
        review = twenty48.review(game)
    if options.json:
        print_json(_document(game, review))
    elif review.accuracy is None:
        if game.rules.size in JUDGED_SIZES:
            why = "there was never a choice of moves"
        else:
            why = "the board is too large"
        print(f"The coach cannot grade this game: {why}.")
    else:
        print(f"Accuracy {review.accuracy:.0f}/100 over {counted(game.history.cursor, 'move')}")
        _print_review(game, review)
    return 0


def _document(game: Twenty48Game, review: Review) -> dict[str, object]:
    """Return what `--json` prints.

    `flagged` describes each move that the coach found fault with, and `luck` each unlucky new tile.
    `moments`, `turning_point` and `losing_move` give only the indexes of the moves that mattered.
    """

    def row_and_column(cell: int) -> tuple[int, int]:
        return divmod(cell, game.rules.size)

    flagged_moves = []
    for flagged_move in review.flagged:
        fields = flagged_move._asdict()
        fields["cells"] = [row_and_column(cell) for cell in flagged_move.cells]
        flagged_moves.append(fields)
    unlucky_tiles = []
    for unlucky_tile in review.luck:
        fields = unlucky_tile._asdict()
        fields["cell"] = row_and_column(unlucky_tile.cell)
        unlucky_tiles.append(fields)
    moment_indexes = [moment.index for moment in review.moments]
    turning_point_index = review.turning_point.index if review.turning_point else None
    losing_move_index = review.losing_move.index if review.losing_move else None
    return {
        "accuracy": review.accuracy,
        "score": game.state.score,
        "moves": game.moves,
        "flagged": flagged_moves,
        "moments": moment_indexes,
        "turning_point": turning_point_index,
        "losing_move": losing_move_index,
        "commonest_mistake": review.commonest_mistake,
        "luck": unlucky_tiles,
        "health": list(review.health),
    }


def _print_review(game: Twenty48Game, review: Review) -> None:
    print(summary_of(review))
    _print_health_chart(review)
    _print_key_moments(game, review)
    _print_bad_luck(game, review)


def _print_health_chart(review: Review) -> None:
    """Print the chart and, beneath it, a row that marks the moves worth a look."""
    print("\nBoard health (how good the position is), move by move")
    # Health runs from 0 to 1, and there is a value for each move.
    health_by_column = resampled(review.health, CHART_WIDTH)
    for row in columns(health_by_column, top=1, height=CHART_HEIGHT):
        print(row)
    legend = chart_legend(review)
    if not legend:
        return
    marks = [" "] * CHART_WIDTH
    for move_index, mark in chart_marks(review).items():
        column = column_of(move_index, len(review.health), CHART_WIDTH)
        marks[column] = mark
    print("".join(marks).rstrip())
    print(legend)


def _print_key_moments(game: Twenty48Game, review: Review) -> None:
    for number, moment in enumerate(review.moments, 1):
        heading = f"Key moment {number}: move {moment.index + 1:,}."
        if effect := part_played(review, moment):  # Such as "This lost the game".
            heading += f" {effect}."
        tiles_before = game.at(moment.index).state.tiles
        print(f"\n{heading}")
        print(ruled_grid(tiles_before, moment.cells))
        print(f"You moved {moment.played.word}, but {moment.best.word} was better.")
        print(f"{LABEL_WORDS[moment.label].capitalize()}. {moment.reason}")


def _print_bad_luck(game: Twenty48Game, review: Review) -> None:
    """Show each new tile that landed in an unlucky place."""
    for luck in review.luck:
        move_number = luck.index + 1
        tiles_after = game.at(move_number).state.tiles  # `at(n)` is the game after n moves.
        print(f"\nBad luck after move {move_number:,}.")
        print(ruled_grid(tiles_after, [luck.cell]))
        print(luck.reason)


def _game_to_review(options: Namespace) -> Twenty48Game:
    """Return the game in the file that the command names, or else the one last played."""
    if options.file:
        shared = read_shared(options.file)
        kind = shared.rules.name
        if kind != NAME:
            raise InputError(f"{options.file}: it is a {kind} game; only 2048 is reviewed")
        return shared
    if game := open_store(read_only=True).resume(NAME):
        return game
    raise InputError("there is no game of 2048 to review yet: play one, or name a file")
