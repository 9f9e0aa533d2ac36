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
    """The seed of the try last counted, which neither an undo nor another window counts again."""

    def __str__(self) -> str:
        return f"{self.wins} of {self.tries} ({self.wins / self.tries:.0%})" if self.tries else ""


class Progress(NamedTuple):
    """How the player has done on a board where they once went wrong."""

    needed: int = 1
    """How many more right answers will put the mistake right."""
    turn: int = 0
    """When it was last answered, counting the answers to every board. 0 if it is new."""
    got_wrong: bool = False
    """True once a wrong move has been made on it. Skipping it or taking help is not that."""


class Report(NamedTuple):
    """What the coach found in a 4×4 game."""

    played: datetime
    moves: int
    accuracy: int


class GuidedResult(NamedTuple):
    level: str
    moves: int
    stops: int
    passed: bool
    """True if it opened the next level, as a win does."""
    whole: bool = True
    """False for a result from before format 5, which may be of part of a game."""

    @property
    def outcome(self) -> str:
        return "won" if self.passed else "lost"


def guided_file(folder: Folder, writer: Writer) -> KeyValueFile[GuidedResult]:
    """Each is stored under its game's id, oldest first."""

    def read(values: Fields, game: str) -> GuidedResult:
        fields = values.child(game)
        level = fields.matching("level", "slips|mistakes|blunders")
        moves = fields.number("moves")
        passed = fields.flag("passed")
        stops = fields.optional("stops", fields.number)
        if stops is None:
            return GuidedResult(level, moves, fields.number("times_held"), passed, whole=False)
        return GuidedResult(level, moves, stops, passed, fields.flag("whole"))

    return KeyValueFile(folder, writer, "guided.json", read, GuidedResult._asdict)


def exercises_file(folder: Folder, writer: Writer) -> KeyValueFile[Tries]:
    """A lesson's exercise is stored under its name, and a player's own under its board."""

    def read(values: Fields, name: str) -> Tries:
        if is_own(name):
            parse_board(name)
        fields, attempt = values.child(name), None
        if saved := fields.optional("under_way", fields.child):
            seed, moves = saved.number("seed", MAX_SEED), saved.matching("moves", "[UDLR]*")
            attempt = Try(seed, moves, saved.flag("helped"))
        tries = fields.number("tries")
        corner, counted = (fields.optional(key, fields.number) for key in ("corner", "counted"))
        return Tries(tries, fields.number("wins", most=tries), corner, attempt, counted)

    def as_json(tally: Tries) -> Document:
        return tally._asdict() | {"under_way": tally.under_way and tally.under_way._asdict()}

    return KeyValueFile(folder, writer, "drills.json", read, as_json, "exercises")


def is_own(exercise_name: str) -> bool:
    return "/" in exercise_name


def mistakes_file(folder: Folder, writer: Writer) -> KeyValueFile[Progress]:
    """Each is stored under its board."""

    def read(values: Fields, board: str) -> Progress:
        if not legal_moves(cells_of(parse_board(board))):
            raise InputError("it has a board on which nothing can move")
        fields = values.child(board)
        got_wrong = bool(fields.optional("got_wrong", fields.flag))
        return Progress(fields.number("needed"), fields.number("turn"), got_wrong)

    return KeyValueFile(folder, writer, "puzzles.json", read, Progress._asdict, "exercises")


def reports_file(folder: Folder, writer: Writer) -> KeyValueFile[Report]:
    """Each is stored under its game's id."""

    def read(values: Fields, game: str) -> Report:
        fields = values.child(game)
        moves, accuracy = fields.number("moves", least=1), fields.number("accuracy", most=100)
        return Report(fields.time("played"), moves, accuracy)

    def as_json(report: Report) -> Document:
        return report._asdict() | {"played": report.played.isoformat()}

    return KeyValueFile(folder, writer, "reports.json", read, as_json)
