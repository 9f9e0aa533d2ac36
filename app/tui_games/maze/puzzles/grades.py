"""The four grades of puzzle."""

from enum import StrEnum

from tui_games.core.errors import InputError
from tui_games.core.text import quoted


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def parse_grade(text: str) -> Grade:
    try:
        return Grade(text.strip().lower())
    except ValueError:
        raise InputError(f"{quoted(text)} is not a grade: choose {', '.join(Grade)}") from None
