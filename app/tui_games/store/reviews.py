"""What is kept from reviews of 2048 games: each game's accuracy, and the mistakes to drill."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from tui_games.core.errors import InputError
from tui_games.store.fields import Fields
from tui_games.store.folder import Folder
from tui_games.store.key_value import KeyValueFile
from tui_games.store.upgrade import upgrade_puzzles
from tui_games.store.writer import Submit
from tui_games.twenty48.board import Tiles, cells_of, legal_moves
from tui_games.twenty48.notation import format_board, parse_board

NEEDED_AFTER_A_MISS = 2
"""A missed board must be answered rightly this many times in a row."""
LEAST_GAP = 3
"""While there are new boards, a missed one waits for at least this many other answers."""


class Report(NamedTuple):
    played: str
    moves: int
    accuracy: int


def read_report(values: Fields, game: str) -> Report:
    fields = values.child(game)
    moves, accuracy = fields.number("moves", least=1), fields.number("accuracy", most=100)
    return Report(fields.text("played"), moves, accuracy)


class Progress(NamedTuple):
    needed: int = 1
    """How many more right answers will put the mistake right."""
    turn: int = 0
    """When it was last answered, counting the answers to every board. 0 if it is new."""


class Mistakes:
    """The boards on which the player went wrong. Each comes back until it is put right."""

    def __init__(self, folder: Folder, submit: Submit) -> None:
        self._file = KeyValueFile(
            folder, submit, "puzzles.json", _read, Progress._asdict, upgrade_puzzles
        )

    def waiting(self) -> int:
        return sum(each.needed > 0 for each in self._file.all().values())

    def put_right(self) -> int:
        return sum(each.needed == 0 for each in self._file.all().values())

    def progress(self, tiles: Tiles) -> Progress:
        return self._file.all().get(format_board(tiles), Progress())

    def add(self, mistakes: Iterable[Tiles]) -> None:
        boards = list(map(format_board, mistakes))
        self._file.change(lambda known: {each: Progress() for each in boards if each not in known})

    def next(self) -> Tiles | None:
        """Return the board to drill now.

        New and missed boards take turns, and of each sort the one that has waited longest is first.
        """
        known = self._file.all()
        waiting = [board for board in known if known[board].needed]
        new = [board for board in waiting if not known[board].turn]
        missed = [board for board in waiting if known[board].turn]
        if missed:
            oldest, now = min(missed, key=lambda board: known[board].turn), _last_turn(known)
            is_due = now % 2 == 0 and now - known[oldest].turn >= LEAST_GAP
            if is_due or not new:
                return parse_board(oldest)
        return parse_board(new[0]) if new else None

    def answer(self, tiles: Tiles, right: bool) -> None:
        self._file.change(partial(_answered, format_board(tiles), right))


def _last_turn(known: Mapping[str, Progress]) -> int:
    return max((each.turn for each in known.values()), default=0)


def _answered(board: str, right: bool, known: Mapping[str, Progress]) -> dict[str, Progress]:
    old = known.get(board, Progress())
    needed = max(old.needed - 1, 0) if right else NEEDED_AFTER_A_MISS
    return {board: Progress(needed, _last_turn(known) + 1)}


def _read(values: Fields, board: str) -> Progress:
    if not legal_moves(cells_of(parse_board(board))):
        raise InputError("it has a board on which nothing can move")
    fields = values.child(board)
    return Progress(fields.number("needed", most=NEEDED_AFTER_A_MISS), fields.number("turn"))
