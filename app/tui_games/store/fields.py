"""Checked access to JSON that anyone may have written."""

import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from tui_games.core.errors import InputError
from tui_games.core.text import printable

T = TypeVar("T")
Document = dict[str, Any]

MAX_NUMBER = 2**100
"""Larger than any score, but small enough for Python to turn into a float or a string."""


class Fields:
    """A JSON object whose getters raise `InputError` on anything missing or misshapen."""

    def __init__(self, document: object) -> None:
        if not isinstance(document, dict):
            raise InputError("a JSON object was expected")
        self.document: Document = document

    @classmethod
    def parse(cls, data: bytes | str) -> "Fields":
        try:
            document = json.loads(data)
        except (ValueError, RecursionError):
            raise InputError("it is not JSON, or is cut short") from None
        return cls(document)

    def of_type(self, key: str, expected: type[T]) -> T:
        """Return a value of exactly this type. `isinstance` would let true pass as a number."""
        value = self.document.get(key)
        if type(value) is not expected:
            raise _misshapen(key)
        return value

    def flag(self, key: str) -> bool:
        return self.of_type(key, bool)

    def optional_flag(self, key: str) -> bool:
        """Return a flag that is false if it is left out."""
        return self.has(key) and self.flag(key)

    def number(self, key: str, most: int = MAX_NUMBER, least: int = 0) -> int:
        value = self.of_type(key, int)
        if not least <= value <= most:
            raise _misshapen(key)
        return value

    def seconds(self, key: str) -> float:
        value = self.document.get(key)
        if not isinstance(value, int | float) or not 0 <= value <= MAX_NUMBER:
            raise _misshapen(key)
        return float(value)

    def text(self, key: str) -> str:
        """Return a string, made safe to print: it has no terminal control characters."""
        return printable(self.of_type(key, str))

    def matching(self, key: str, pattern: str) -> str:
        """Return a string, the whole of which must match a regular expression."""
        value = self.of_type(key, str)
        if not re.fullmatch(pattern, value, re.ASCII):
            raise _misshapen(key)
        return value

    def date(self, key: str) -> str:
        """Return a date as text, such as `2031-05-17`."""
        self.time(key)  # This refuses a day that is not in the calendar.
        return self.matching(key, r"\d{4}-\d\d-\d\d")

    def time(self, key: str) -> datetime:
        """Return an ISO date and time. One with no time zone is taken to be in UTC."""
        try:
            time = datetime.fromisoformat(self.of_type(key, str))
        except ValueError:
            raise _misshapen(key) from None
        if time.tzinfo is None:
            return time.replace(tzinfo=UTC)
        return time

    def child(self, key: str) -> "Fields":
        return Fields(self.of_type(key, dict))

    def children(self, key: str) -> list["Fields"]:
        return [Fields(child) for child in self.of_type(key, list)]

    def numbers(self, key: str) -> list[int]:
        numbers = self.of_type(key, list)
        if not _are_whole_numbers(numbers):
            raise _misshapen(key)
        return numbers

    def grid(self, key: str) -> list[list[int]]:
        """Return a list of rows, each of which has one or more whole numbers."""
        rows = self.of_type(key, list)
        for row in rows:
            if type(row) is not list or not row or not _are_whole_numbers(row):
                raise _misshapen(key)
        return rows

    def has(self, key: str) -> bool:
        """False if the key is missing, or its value is null."""
        return self.document.get(key) is not None

    def optional(self, key: str, getter: Callable[[str], T]) -> T | None:
        """Return `getter(key)`, or None if the key is missing or null.

        `getter` is another method of this object, as in `fields.optional("seed", fields.number)`.
        """
        if self.document.get(key) is None:
            return None
        return getter(key)


def _are_whole_numbers(values: list[object]) -> bool:
    # A map may have a million cells, and `map` collects their types much faster than a loop.
    types = set(map(type, values))
    return types.issubset({int})


def _misshapen(key: str) -> InputError:
    return InputError(f'"{printable(key)}" is missing or wrong')
