"""The files of 2048's training: exercises, the player's mistakes, and reviewed and guided games."""

from datetime import datetime
from typing import NamedTuple

from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import Folder
from tui_games.store.key_value import KeyValueFile
from tui_games.store.writer import Writer
from tui_games.twenty48.board import cells_of, legal_moves
from tui_games.twenty48.notation import parse_board


class Try(NamedTuple):
    """An attempt at an exercise, kept so that the player can come back to it."""

    seed: int
    moves: str
    helped: bool


class Tries(NamedTuple):
    """How the player has done on one exercise."""

    tries: int = 0
    wins: int = 0
    """The tries that reached the goal without help."""
    corner: int | None = None
    under_way: Try | None = None
    counted: int | None = None
    """The seed of the last try that was counted. It keeps an undo, or another window, from
    counting the same try twice."""

    def __str__(self) -> str:
        if not self.tries:
            return ""
        share = self.wins / self.tries
        return f"{self.wins} of {self.tries} ({share:.0%})"


class Progress(NamedTuple):
    """How the player has done on a board where they once went wrong."""

    needed: int = 1
    """How many more right answers will put the mistake right."""
    turn: int = 0
    """When this board was last answered, as a count of answers to all boards. 0 if it is new."""
    got_wrong: bool = False
    """True once it has been answered with a wrong move. A skip, or help, does not count."""


class Report(NamedTuple):
    """What the coach found in a 4×4 game."""

    played: datetime
    moves: int
    accuracy: int


class GuidedResult(NamedTuple):
    """How a guided game ended."""

    level: str
    moves: int
    stops: int
    passed: bool
    """True if it opened the next level, as a win does."""
    whole: bool = True
    """False for a result from before format 5, which may cover only part of a game."""

    @property
    def outcome(self) -> str:
        return "won" if self.passed else "lost"


def guided_file(folder: Folder, writer: Writer) -> KeyValueFile[GuidedResult]:
    """Return the results of guided games, by each game's id, oldest first."""
    return KeyValueFile(
        folder, writer, "guided.json", read=_read_guided_result, as_json=GuidedResult._asdict
    )


def _read_guided_result(values: Fields, game_id: str) -> GuidedResult:
    fields = values.child(game_id)
    level = fields.matching("level", "slips|mistakes|blunders")
    moves = fields.number("moves")
    passed = fields.flag("passed")
    if fields.has("stops"):
        stops = fields.number("stops")
        whole = fields.flag("whole")
    else:  # It is from before format 5.
        stops = fields.number("times_held")
        whole = False
    return GuidedResult(level, moves, stops, passed, whole)


def exercises_file(folder: Folder, writer: Writer) -> KeyValueFile[Tries]:
    """Return the file of the player's tries at each exercise.

    The key of a lesson's exercise is its name. The key of a player's own exercise is its board.
    """
    return KeyValueFile(
        folder, writer, "drills.json", read=_read_tries, as_json=_tries_document, what="exercises"
    )


def _read_tries(values: Fields, exercise_name: str) -> Tries:
    if is_own(exercise_name):
        # The name of a player's own exercise is its board. This raises if the board is not valid.
        parse_board(exercise_name)
    fields = values.child(exercise_name)
    under_way = None
    if fields.has("under_way"):
        under_way = _read_try(fields.child("under_way"))
    tries = fields.number("tries")
    return Tries(
        tries=tries,
        corner=fields.optional("corner", fields.number),
        counted=fields.optional("counted", fields.number),
        wins=fields.number("wins", most=tries),
        under_way=under_way,
    )


def _read_try(fields: Fields) -> Try:
    return Try(
        seed=fields.number("seed", most=MAX_SEED),
        moves=fields.matching("moves", "[UDLR]*"),
        helped=fields.flag("helped"),
    )


def _tries_document(tries: Tries) -> Document:
    document = tries._asdict()
    if tries.under_way is not None:
        document["under_way"] = tries.under_way._asdict()
    return document


def is_own(exercise_name: str) -> bool:
    """True for the player's own exercise, whose name is its board, with a slash between rows."""
    return "/" in exercise_name


def mistakes_file(folder: Folder, writer: Writer) -> KeyValueFile[Progress]:
    """Return the player's progress with each of their mistakes, by the board that it was on."""
    return KeyValueFile(
        folder,
        writer,
        "puzzles.json",
        read=_read_progress,
        as_json=Progress._asdict,
        what="exercises",
    )


def _read_progress(values: Fields, board: str) -> Progress:
    tiles = cells_of(parse_board(board))
    if not legal_moves(tiles):
        raise InputError("it has a board on which nothing can move")
    fields = values.child(board)
    got_wrong = fields.optional_flag("got_wrong")
    return Progress(fields.number("needed"), fields.number("turn"), got_wrong)


def reports_file(folder: Folder, writer: Writer) -> KeyValueFile[Report]:
    """Return the coach's report on each game that has been reviewed, by the game's id."""
    return KeyValueFile(folder, writer, "reports.json", read=_read_report, as_json=_report_document)


def _read_report(values: Fields, game_id: str) -> Report:
    fields = values.child(game_id)
    moves = fields.number("moves", least=1)
    accuracy = fields.number("accuracy", most=100)
    return Report(fields.time("played"), moves, accuracy)


def _report_document(report: Report) -> Document:
    return report._asdict() | {"played": report.played.isoformat()}
