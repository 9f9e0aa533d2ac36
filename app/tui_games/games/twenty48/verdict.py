"""A review in words and a chart, for the review screen and the `review` command alike."""

from tui_games.core.game import Game
from tui_games.games.twenty48.coach.advice import Flag, Review
from tui_games.games.twenty48.rules import Position
from tui_games.ui.charts import column_of

WORST_SHOWN = 5
MARKS = (("inaccuracy", "·"), ("mistake", "?"), ("blunder", "!"))
"""Each label and its mark under the chart, mildest first."""
CHART_CAPTION = "Expected points still to come, move by move"


def review_game(game: Game[Position]) -> Review:
    from tui_games.games.twenty48.coach.review import review  # Imports numpy.

    return review([state.tiles for state in game.history.states()[:-1]], game.history.moves)


def worst(review: Review) -> list[Flag]:
    return sorted(review.flagged, key=lambda flag: flag.loss, reverse=True)[:WORST_SHOWN]


def tally(review: Review) -> list[tuple[str, int]]:
    """Return how many moves earned each label."""
    return [
        (f"{mark} {label}", sum(flag.label == label for flag in review.flagged))
        for label, mark in MARKS
    ]


def marks(review: Review, width: int) -> str:
    """Return the line under the chart. Where moves share a column, the worst one marks it."""
    line = [" "] * width
    for flag in sorted(review.flagged, key=lambda flag: flag.loss):
        line[column_of(flag.index, len(review.values), width)] = dict(MARKS)[flag.label]
    return "".join(line)


def comparison(flag: Flag) -> str:
    return (
        f"Move {flag.index + 1:,}: you played {flag.played.arrow} {flag.played.word};"
        f" {flag.best.arrow} {flag.best.word} was better ({flag.label}, −{flag.loss:.0%})."
    )
