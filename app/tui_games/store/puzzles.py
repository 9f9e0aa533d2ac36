"""The 2048 puzzles that a player has been set, when each comes back, and their rating."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from tui_games.store.fields import Fields
from tui_games.store.folder import Folder
from tui_games.store.key_value import KeyValueFile
from tui_games.store.writer import Submit
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.notation import format_board, parse_board

GAPS = (3, 10)
"""A missed puzzle returns after this many others: first, and again after one right answer."""
FIRST_RATING, MOST_GAIN, RATING_SCALE = 800, 40, 400
"""Elo's rule: a player who is `RATING_SCALE` above a puzzle solves it ten times for each miss."""


class Progress(NamedTuple):
    own: bool
    """True if it is from one of the player's games."""
    asked: int = 0
    right: int = 0
    streak: int = 0
    due: int | None = 0
    """How many answers must have been given, in all, before it is set. None once it is learned."""
    gain: int = 0
    """What the first answer to it added to the player's rating. It may be negative."""


class Puzzles:
    def __init__(self, folder: Folder, submit: Submit) -> None:
        self._file = KeyValueFile(folder, submit, "puzzles.json", _read, Progress._asdict)

    def score(self) -> tuple[int, int]:
        """Return how many answers were right, and how many were given."""
        puzzles = self._file.all().values()
        return sum(each.right for each in puzzles), sum(each.asked for each in puzzles)

    def rating(self) -> int:
        return _rating(self._file.all())

    def own_due(self) -> int:
        """Return how many of the puzzles that are due came from the player's games."""
        return sum(each.own for each in self._due().values())

    def progress(self, tiles: Tiles) -> Progress:
        return self._file.all().get(format_board(tiles), Progress(own=False))

    def add(self, mistakes: Iterable[Tiles]) -> None:
        boards = list(map(format_board, mistakes))
        self._file.change(
            lambda known: {board: Progress(own=True) for board in boards if board not in known}
        )

    def next(self) -> Tiles | None:
        """Return a missed puzzle that is due, or else the oldest new one."""
        due = self._due()
        return parse_board(min(due, key=lambda board: not due[board].asked)) if due else None

    def answer(self, tiles: Tiles, right: bool, rating: int) -> None:
        """`rating` is the puzzle's."""
        self._file.change(partial(_answered, format_board(tiles), right, rating))

    def _due(self) -> dict[str, Progress]:
        _, now = self.score()
        puzzles = self._file.all().items()
        return {board: each for board, each in puzzles if each.due is not None and each.due <= now}


def _rating(known: Mapping[str, Progress]) -> int:
    return FIRST_RATING + sum(each.gain for each in known.values())


def _answered(
    board: str, right: bool, rating: int, known: Mapping[str, Progress]
) -> dict[str, Progress]:
    old = known.get(board, Progress(own=False))
    now = sum(each.asked for each in known.values()) + 1
    streak = old.streak + 1 if right else 0
    learned = right and (not old.asked or streak >= len(GAPS))
    due = None if learned else now + GAPS[streak]
    expected = 1 / (1 + 10 ** ((rating - _rating(known)) / RATING_SCALE))
    gain = old.gain if old.asked else round(MOST_GAIN * (int(right) - expected))
    return {board: Progress(old.own, old.asked + 1, old.right + int(right), streak, due, gain)}


def _read(values: Fields, board: str) -> Progress:
    parse_board(board)
    fields = values.child(board)
    asked, right, streak = map(fields.number, ("asked", "right", "streak"))
    due = fields.optional("due", fields.number)
    gain = fields.optional("gain", partial(fields.number, least=-MOST_GAIN, most=MOST_GAIN)) or 0
    return Progress(fields.flag("own"), asked, right, streak, due, gain)
