"""What is kept of a game's review, and what many of them say about a player."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple, TypeVar

from tui_games.twenty48.coach.advice import Mistake

T = TypeVar("T")

LONGEST_REVIEWED_UNASKED = 20_000
MOST_GAMES_LATELY = 10
LATEST_GAMES, FEWEST_GAMES = 5, 2
"""A kind of mistake is a habit if it was a key moment in over half of the latest games, and in
this many. Being flagged is not enough: nearly every kind is, in nearly every game."""
BEGINNERS_ACCURACY = 25
"""Below this a player has no plan yet, and makes every kind of mistake."""
CLEAR_CHANGE = 3
"""In standard errors. Mistakes come in runs, so the usual two would often be reached by luck."""


class Report(NamedTuple):
    played: str
    moves: int
    accuracy: int
    mistakes: Mapping[str, int]
    """How many moves were flagged, by the name of their `Mistake`."""
    moments: Mapping[str, int]
    """The same for the review's key moments."""


class Habit(NamedTuple):
    kind: Mistake
    games: int
    among: int

    def __str__(self) -> str:
        share = "each" if self.games == self.among else self.games
        games = f"{share} of your last {self.among} games"
        return f"{self.kind.capitalize()} was a key mistake in {games}."


def habits_in(reports: Sequence[Report]) -> list[Habit]:
    """Return the one in most games first. The reports come oldest first."""
    latest = reports[-LATEST_GAMES:]
    habits = (
        Habit(kind, sum(kind.name in report.moments for report in latest), len(latest))
        for kind in mistake_rates(latest)
    )
    found = [each for each in habits if each.games >= FEWEST_GAMES and 2 * each.games > each.among]
    return sorted(found, key=lambda habit: -habit.games)


def is_beginner(reports: Sequence[Report]) -> bool:
    latest = reports[-LATEST_GAMES:]
    total = sum(report.accuracy for report in latest)
    return not latest or total / len(latest) < BEGINNERS_ACCURACY


def has_changed(kind: Mistake, before: Sequence[Report], lately: Sequence[Report]) -> bool:
    """True if a kind of mistake is shared between the two more unevenly than luck would explain."""
    old, new = (sum(each.mistakes.get(kind.name, 0) for each in part) for part in (before, lately))
    share = sum(each.moves for each in lately) / sum(each.moves for each in (*before, *lately))
    error = sqrt((old + new) * share * (1 - share))
    return abs(new - (old + new) * share) > CLEAR_CHANGE * error


def before_and_lately(games: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
    """Split games, oldest first, so that the later ones can be compared with the rest."""
    split = max(len(games) // 2, len(games) - MOST_GAMES_LATELY)
    return games[:split], games[split:]


def mistake_rates(reports: Sequence[Report]) -> dict[Mistake, float]:
    """Return how often each kind was made in a thousand moves, the commonest first."""
    counts = sum((Counter(report.mistakes) for report in reports), Counter[str]())
    moves = sum(report.moves for report in reports)
    kinds = {kind.name: kind for kind in Mistake if kind is not Mistake.GENERAL}
    return {
        kinds[name]: 1000 * count / moves for name, count in counts.most_common() if name in kinds
    }
