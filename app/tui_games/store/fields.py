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

MAX_NUMBER = 2**100  # Past any score, and far short of what a float or `str` refuses.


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
        value = self.document.get(key)
        if type(value) is not expected:
            raise _misshapen(key)
        return value

    def flag(self, key: str) -> bool:
        return self.of_type(key, bool)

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
        return printable(self.of_type(key, str))

    def matching(self, key: str, pattern: str) -> str:
        value = self.of_type(key, str)
        if not re.fullmatch(pattern, value, re.ASCII):
            raise _misshapen(key)
        return value

    def date(self, key: str) -> str:
        self.time(key)
        return self.matching(key, r"\d{4}-\d\d-\d\d")

    def time(self, key: str) -> datetime:
        try:
            time = datetime.fromisoformat(self.of_type(key, str))
        except ValueError:
            raise _misshapen(key) from None
        return time if time.tzinfo else time.replace(tzinfo=UTC)

    def child(self, key: str) -> "Fields":
        return Fields(self.of_type(key, dict))

    def children(self, key: str) -> list["Fields"]:
        return [Fields(child) for child in self.of_type(key, list)]

    def numbers(self, key: str) -> list[int]:
        numbers = self.of_type(key, list)
        if not set(map(type, numbers)) <= {int}:
            raise _misshapen(key)
        return numbers

    def grid(self, key: str) -> list[list[int]]:
        rows = self.of_type(key, list)
        if not all(type(row) is list and set(map(type, row)) == {int} for row in rows):
            raise _misshapen(key)
        return rows

    def optional(self, key: str, getter: Callable[[str], T]) -> T | None:
        return None if self.document.get(key) is None else getter(key)


def _misshapen(key: str) -> InputError:
    return InputError(f'"{printable(key)}" is missing or wrong')
