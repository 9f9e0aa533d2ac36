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
    """Easy on Monday and Tuesday, and so on up to expert on Sunday."""
    return list(Grade)[date.fromisoformat(day).weekday() // DAYS_PER_GRADE]


def parse_grade(text: str) -> Grade:
    try:
        return Grade(text.strip().lower())
    except ValueError:
        raise InputError(f"{quoted(text)} is not a difficulty: choose {', '.join(Grade)}") from None
