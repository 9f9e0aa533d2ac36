"""The four grades of puzzle."""

from datetime import date
from enum import StrEnum

from tui_games.core.errors import InputError
from tui_games.core.rules import Leaderboard
from tui_games.core.text import quoted


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def leaderboard(self) -> Leaderboard:
        """The leaderboard that all generated puzzles of this grade share."""
        return Leaderboard(f"puzzle-{self}", f"{self.title()} puzzle", fewest_wins=True)


PUZZLE_TABLES = frozenset(grade.leaderboard.key for grade in Grade)
DAYS_PER_GRADE = 2


def daily_grade(day: str) -> Grade:
    """Return the grade of a day's puzzle: easy on Monday and Tuesday, up to expert on Sunday."""
    days_since_monday = date.fromisoformat(day).weekday()
    easiest_first = list(Grade)
    return easiest_first[days_since_monday // DAYS_PER_GRADE]


def parse_grade(text: str) -> Grade:
    try:
        return Grade(text.strip().lower())
    except ValueError:
        choices = ", ".join(Grade)
        raise InputError(f"{quoted(text)} is not a difficulty: choose {choices}") from None
