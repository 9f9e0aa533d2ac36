"""What to keep when a game is about to be written, and another window has changed its file.

A window catches up before every change, so this is rare. It takes two keys in the same instant,
or a disk that could not be written to for a while.
"""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.core.game import AnyGame


class Place(NamedTuple):
    """A game's moves, and how many of them are not undone."""

    line: str
    cursor: int


class Clash(NamedTuple):
    ours: AnyGame
    theirs: AnyGame | None
    """What the file holds. None if this version cannot read it."""
    common: Place | None
    """Where the game stood when this window last agreed with the file, if it ever did."""
    spare_file: str
    """The name for a copy, if one is needed."""


class Settled(NamedTuple):
    game: AnyGame | None
    """What the game's own file is to hold. None leaves it alone."""
    copy: AnyGame | None = None


Settle = Callable[[Clash], Settled]


def place_of(game: AnyGame) -> Place:
    return Place(game.history.line, game.history.cursor)


def keep_every_move(clash: Clash) -> Settled:
    """Keep the game that is ahead. Only if each has moves that the other lacks, keep both."""
    ours, theirs, common, spare_file = clash
    copy = ours.with_meta(file=spare_file, is_copy=True, last_copy="")
    if theirs is None:
        return Settled(None, copy)
    if place_of(ours) == common:
        return Settled(theirs)
    if not _has_moves_of_its_own(theirs, ours, common):
        return Settled(ours.with_meta(last_copy=theirs.meta.last_copy))
    if not _has_moves_of_its_own(ours, theirs, common):
        return Settled(theirs)
    return Settled(theirs.with_meta(last_copy=spare_file), copy)


def _has_moves_of_its_own(game: AnyGame, other: AnyGame, common: Place | None) -> bool:
    line = game.history.line
    if common is not None and line == common.line:
        return False
    return not other.history.line.startswith(line)
