"""Slow work reports its progress, which is also how it is cancelled."""

import pytest

from tests.maze.helpers import drawn
from tui_games.core import progress
from tui_games.maze.check import check_level, sample_seeds
from tui_games.maze.formats.code import decode, encode
from tui_games.maze.formats.text import format_level, parse_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.solver import solve


def field(far_corner: str):
    return drawn(" ".join(["P" + "." * 199, *["." * 200] * 198, far_corner + "." * 198 + "$"]))


WORK = {
    "flood": lambda: solve(field("~"), 0),
    "whole states": lambda: solve(field("H"), 0),
    "generate": lambda: generate(99, 99, 0),
    "generate mixed": lambda: generate(99, 99, 0, mixed=True),
    "parse": lambda: parse_level(format_level(field("H"))),
    "code": lambda: decode(encode(field("H"))),
    "check": lambda: check_level(field("~"), 0),
    "sample": lambda: sample_seeds(drawn("P...$O~.")),
}


class CancelledError(Exception):
    pass


@pytest.mark.parametrize("name", WORK)
def test_work_reports_fractions_and_stops_when_the_listener_raises(name):
    fractions = []
    with progress.listening(fractions.append):
        WORK[name]()
    assert len(fractions) >= 3
    assert all(0 <= fraction <= 1 for fraction in fractions)

    def cancel(fraction):
        raise CancelledError

    with progress.listening(cancel), pytest.raises(CancelledError):
        WORK[name]()
