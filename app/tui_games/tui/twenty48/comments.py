"""What the review screen says of a game, and of each move."""

from typing import NamedTuple

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.tui import labels
from tui_games.tui.twenty48.advice import percent
from tui_games.tui.widgets.chart import Series
from tui_games.tui.widgets.text import QUIET, STRONG
from tui_games.twenty48 import Review
from tui_games.twenty48.coach.advice import TELLING_GAP

SMALLEST_MILESTONE = 64


class Comment(NamedTuple):
    verdict: Content = Content()
    detail: Content = Content()
    other_name: Content = Content()
    other: Move | None = None
    """The move to show beside the one played."""


def comment_on(review: Review, index: int) -> Comment:
    grade, detail = review.grades[index], _detail(review, index)
    if flag := next((flag for flag in review.flagged if flag.index == index), None):
        heading = f"{flag.label.capitalize()}, −{flag.loss:.0%}. "
        verdict = Content.assemble((heading, "bold $text-error"), grade.reason)
        return Comment(verdict, detail, Content.styled("Better", "bold $text-success"), flag.best)
    if grade.played is grade.best:
        verdict = Content.assemble(("Best. ", "bold $text-success"), grade.reason)
        runner_up = review.hints[index].runner_up
        return Comment(verdict, detail, Content.styled("Next best", "bold"), runner_up)
    heading = "Playable. " if grade.kind else "Good. "
    verdict = Content.assemble((heading, "bold"), grade.reason)
    return Comment(verdict, detail, Content.styled("Coach", "bold"), grade.best)


def health_series(review: Review, length: int) -> Series:
    """`length` is that of the whole game, of which the review may cover only the start."""
    made = [(index, str(tile)) for index, tile in review.milestones if tile >= SMALLEST_MILESTONE]
    ends = ("move 1", f"health of the position, to move {length:,}")
    marks = labels.marks(review)
    return Series(review.health, 1, "{:.0%}", *ends, marks=marks, sections=made, length=length)


def review_title(review: Review, length: int) -> Content:
    if len(review.health) < length:
        return Content(f"The coach is looking… {len(review.health) / length:.0%}")
    counts = [
        Content.assemble((f"{mark} ", "$text-error"), (f"{label} {count:,}", "not bold"))
        for label, mark, count in labels.tally(review)
    ]
    if review.accuracy is not None:
        counts.insert(0, Content.assemble("Accuracy ", (f"{review.accuracy:.0f}%", STRONG)))
    return Content("  ").join(counts)


def _detail(review: Review, index: int) -> Content:
    """A second line: the move's place in the game's story, its luck, and what it cost."""
    parts = []
    moments = [flag.index for flag in review.moments]
    if luck := next((luck for luck in review.luck if luck.index == index), None):
        return Content.assemble((f"Unlucky, −{luck.loss:.0%}. ", "bold $text-warning"), luck.reason)
    if index in moments:
        is_turn = review.turning_point and review.turning_point.index == index
        place = f"Key moment {moments.index(index) + 1} of {len(moments)}"
        parts.append(f"{place}: the turning point." if is_turn else f"{place}.")
    hint, chance = review.hints[index], review.chances[index]
    if (best := hint.chances[hint.move]) - chance >= TELLING_GAP:
        drop = f"{percent(best)} down to {percent(chance)}"
        parts.append(f"A good player's chance of {hint.goal}: {drop}.")
    return Content.styled(" ".join(parts), QUIET)
