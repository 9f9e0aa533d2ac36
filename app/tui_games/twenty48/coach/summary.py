"""A review in a few words. The screen, line mode and the `review` command all say these."""

from collections import Counter

from tui_games.core.text import counted, listing
from tui_games.twenty48.coach.advice import LABEL_WORDS, Flag, Review

MOMENT_MARK = "▲"
MISTAKE_MARK = "x"
LUCK_MARK = "*"
"""The marks under a review's chart."""
MARK_NAMES = {MOMENT_MARK: "key moment", MISTAKE_MARK: "mistake", LUCK_MARK: "bad luck"}


def tally(review: Review) -> list[str]:
    """Count the mistakes of each size, such as "1 big mistake" and "4 small mistakes"."""
    counts = Counter(LABEL_WORDS[flag.label] for flag in review.flagged)
    if not counts:
        return ["no mistakes"]
    worst_first = reversed(LABEL_WORDS.values())
    return [counted(counts[word], word) for word in worst_first if word in counts]


def summary_of(review: Review) -> str:
    """Say how many mistakes a game had, and what its main trouble was."""
    return f"You made {listing(tally(review))}. {review.summary}".strip()


def part_played(review: Review, moment: Flag) -> str:
    """Say what a key moment did to the game, if it stands out from the others."""
    if moment == review.losing_move:
        return "This lost the game"
    if moment == review.turning_point:
        return "Trouble began here"
    return ""


def chart_marks(review: Review) -> dict[int, str]:
    """Return the marks under a review's chart, by the index of their move.

    The most important marks come last in the result, so that they are drawn over any others in the
    same column of the chart. Small mistakes get no mark, as there are so many that they would hide
    the rest.
    """
    mistakes = [flag.index for flag in review.flagged if flag.label != "inaccuracy"]
    bad_luck = [luck.index for luck in review.luck]
    moments = [flag.index for flag in review.moments]
    indexes_by_mark = {MISTAKE_MARK: mistakes, LUCK_MARK: bad_luck, MOMENT_MARK: moments}
    marks: dict[int, str] = {}
    for mark, indexes in indexes_by_mark.items():
        for index in indexes:
            # Remove any earlier mark first, since a dict keeps a replaced key in its old place.
            marks.pop(index, None)
            marks[index] = mark
    return marks


def chart_legend(review: Review) -> str:
    """Name the marks that this review uses."""
    used = set(chart_marks(review).values())
    return "  ".join(f"{mark} {name}" for mark, name in MARK_NAMES.items() if mark in used)
