"""What the review screen says of a game, and of each move."""

from typing import NamedTuple

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.tui import labels
from tui_games.tui.twenty48.advice import percent, verdict_on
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
    grade = review.grades[index]
    verdict, detail = verdict_on(grade), _detail(review, index)
    if grade.kind:
        return Comment(verdict, detail, Content.styled("Better:", "bold $text-success"), grade.best)
    if grade.played is grade.best:
        runner_up = review.hints[index].runner_up
        return Comment(verdict, detail, Content.styled("Second best:", "bold"), runner_up)
    return Comment(verdict, detail, Content.styled("Also good:", "bold"), grade.best)


def health_series(review: Review, length: int) -> Series:
    """`length` is that of the whole game, of which the review may cover only the start."""
    made = [(index, str(tile)) for index, tile in review.milestones if tile >= SMALLEST_MILESTONE]
    legend = labels.legend(review) + ("  red: out of corner" if any(review.out_of_corner) else "")
    return Series(
        review.health,
        form="{:.0%}",
        first="Board health",
        last=legend,
        marks=labels.marks(review),
        sections=made,
        alarms=review.out_of_corner,
        length=length,
    )


def review_title(review: Review, length: int) -> Content:
    if len(review.health) < length:
        return Content(f"The coach is checking your moves… {len(review.health) / length:.0%}")
    tally = Content.styled(labels.tally(review), "not bold")
    if review.accuracy is None:
        return tally
    return Content.assemble("Accuracy ", (f"{review.accuracy:.0f}%", STRONG), " · ", tally)


def _detail(review: Review, index: int) -> Content:
    """A second line: bad luck, or the move's place among the key moments and what it cost."""
    if luck := next((luck for luck in review.luck if luck.index == index), None):
        return Content.assemble(("Bad luck. ", "bold $text-warning"), luck.reason)
    parts = []
    moments = [flag.index for flag in review.moments]
    if index in moments:
        parts.append(f"Key moment {moments.index(index) + 1} of {len(moments)}.")
    if review.turning_point and review.turning_point.index == index:
        parts.append("The trouble began here.")
    grade, hint, chance = review.grades[index], review.hints[index], review.chances[index]
    if len(parts) < 2 and (best := hint.chances[hint.move]) - chance >= TELLING_GAP:
        drop = f"{percent(best)} to {percent(chance)}"
        parts.append(f"A good player's chance of {hint.goal} fell from {drop}.")
    elif grade.label:
        parts.append(f"It cost {grade.loss:.0%} of the board's health.")
    return Content.styled(" ".join(parts), QUIET)
