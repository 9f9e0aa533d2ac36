"""The 2048 puzzles that a player has been set, and when each comes back."""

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
MOST_FROM_A_GAME = 5


class Progress(NamedTuple):
    own: bool
    """True if it is from one of the player's games."""
    asked: int = 0
    right: int = 0
    streak: int = 0
    due: int | None = 0
    """How many answers must have been given, in all, before it is set. None once it is learned."""


class Puzzles:
    def __init__(self, folder: Folder, submit: Submit) -> None:
        self._file = KeyValueFile(folder, submit, "puzzles.json", _read, Progress._asdict)

    def score(self) -> tuple[int, int]:
        """Return how many answers were right, and how many were given."""
        puzzles = self._file.all().values()
        return sum(each.right for each in puzzles), sum(each.asked for each in puzzles)

    def waiting(self) -> int:
        return sum(each.due is not None for each in self._file.all().values())

    def progress(self, tiles: Tiles) -> Progress:
        return self._file.all().get(format_board(tiles), Progress(own=False))

    def add(self, mistakes: Iterable[Tiles]) -> None:
        boards = list(map(format_board, mistakes))[:MOST_FROM_A_GAME]
        self._file.change(
            lambda known: {board: Progress(own=True) for board in boards if board not in known}
        )

    def next(self) -> Tiles | None:
        """Return a missed puzzle that is due, or else the oldest new one."""
        _, now = self.score()
        due = [
            (not each.asked, board)
            for board, each in self._file.all().items()
            if each.due is not None and each.due <= now
        ]
        return parse_board(min(due, key=lambda pair: pair[0])[1]) if due else None

    def answer(self, tiles: Tiles, right: bool) -> None:
        self._file.change(partial(_answered, format_board(tiles), right))


def _answered(board: str, right: bool, known: Mapping[str, Progress]) -> dict[str, Progress]:
    old = known.get(board, Progress(own=False))
    now = sum(each.asked for each in known.values()) + 1
    streak = old.streak + 1 if right else 0
    learned = right and (not old.asked or streak >= len(GAPS))
    due = None if learned else now + GAPS[streak]
    return {board: Progress(old.own, old.asked + 1, old.right + int(right), streak, due)}


def _read(values: Fields, board: str) -> Progress:
    parse_board(board)
    fields = values.child(board)
    asked, right, streak = map(fields.number, ("asked", "right", "streak"))
    return Progress(fields.flag("own"), asked, right, streak, fields.optional("due", fields.number))
