"""Readers for the values of command-line options."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import TypeVar

from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.core.text import quoted
from tui_games.twenty48.board import SIZES

T = TypeVar("T")


def option(read: Callable[[str], T]) -> Callable[[str], T]:
    """Adapt a reader for argparse, which then names the option in the error."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return checked


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"\s*\d{1,20}\s*", text) and least <= int(text) <= most):
            raise InputError(f"{quoted(text)} is not a whole number from {least} to {most}")
        return int(text)

    return option(read)


seed_number = whole_number(0, MAX_SEED)
size_number = whole_number(SIZES[0], SIZES[-1])
