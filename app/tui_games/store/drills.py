"""How the player has done on each drill, and the try that is under way."""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.core.chance import MAX_SEED
from tui_games.store.fields import Fields
from tui_games.store.folder import Folder
from tui_games.store.key_value import KeyValueFile
from tui_games.store.writer import Submit
from tui_games.twenty48.notation import parse_board


class Try(NamedTuple):
    seed: int
    moves: str
    helped: bool


class Tries(NamedTuple):
    tries: int = 0
    wins: int = 0
    """The tries that reached the goal without help."""
    corner: int | None = None
    under_way: Try | None = None
    counted: int | None = None
    """The seed of the try last counted, which neither an undo nor another window counts again."""

    def __str__(self) -> str:
        return f"{self.wins} of {self.tries} ({self.wins / self.tries:.0%})" if self.tries else ""


class Drills:
    """A lesson's drill is stored under its name, and a player's own under its board."""

    def __init__(self, folder: Folder, submit: Submit) -> None:
        self._file = KeyValueFile(folder, submit, "drills.json", _read, _as_json)

    def all(self) -> dict[str, Tries]:
        return self._file.all()

    def tally(self, name: str) -> Tries:
        return self._file.all().get(name, Tries())

    def keep(self, name: str, corner: int | None, attempt: Try) -> None:
        """Save a try that has not ended."""
        self._change(name, attempt, lambda old, now: old._replace(corner=corner, under_way=now))

    def count(self, name: str, corner: int | None, attempt: Try, won: bool) -> None:
        """Count a try that has ended, or has been given up."""

        def counted(old: Tries, now: Try) -> Tries:
            wins = old.wins + 1 if won and not now.helped else old.wins
            return Tries(old.tries + 1, wins, corner, None, now.seed)

        self._change(name, attempt, counted)

    def delete(self, name: str) -> None:
        self._file.remove(name)

    def _change(self, name: str, attempt: Try, change: Callable[[Tries, Try], Tries]) -> None:
        def unless_counted(old: Tries) -> Tries:
            if old.counted == attempt.seed:
                return old
            stored = old.under_way  # Another window may have taken help on the same try.
            helped = bool(stored and stored.seed == attempt.seed and stored.helped)
            return change(old, attempt._replace(helped=attempt.helped or helped))

        self._file.change(lambda known: {name: unless_counted(known.get(name, Tries()))})


def is_own(name: str) -> bool:
    return "/" in name


def _read(values: Fields, name: str) -> Tries:
    if is_own(name):
        parse_board(name)
    fields, attempt = values.child(name), None
    if saved := fields.optional("under_way", fields.child):
        seed, moves = saved.number("seed", MAX_SEED), saved.matching("moves", "[UDLR]*")
        attempt = Try(seed, moves, saved.flag("helped"))
    tries = fields.number("tries")
    corner, counted = (fields.optional(key, fields.number) for key in ("corner", "counted"))
    return Tries(tries, fields.number("wins", most=tries), corner, attempt, counted)


def _as_json(tally: Tries) -> dict[str, object]:
    return tally._asdict() | {"under_way": tally.under_way and tally.under_way._asdict()}
