"""What to keep when a game is about to be written, and another window has changed its file.

That is called a clash. "Ours" is this window's version of the game, and "theirs" is the other
window's. A window rereads a changed file before every move, so a clash is rare. It takes two keys
in the same instant, or a disk that could not be written to for a while.
"""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.core.game import AnyGame


class Place(NamedTuple):
    """A game's moves, and how many of them are not undone."""

    line: str
    cursor: int


class Clash(NamedTuple):
    """Two versions of one game: this window's, and the one that another window has written."""

    ours: AnyGame
    theirs: AnyGame | None
    """The game that the file holds, or None if the file cannot be read."""
    common: Place | None
    """Where the game stood when this window last agreed with the file, if it ever did."""
    spare_file: str
    """The name for a copy, if one is needed."""


class Settled(NamedTuple):
    """What is to be written after a clash."""

    game: AnyGame | None
    """The game to write to the original file, or None to leave that file as it is."""
    copy: AnyGame | None = None
    """A second game, for the spare file, if one file cannot hold both windows' moves."""


Settle = Callable[[Clash], Settled]


def place_of(game: AnyGame) -> Place:
    return Place(game.history.line, game.history.cursor)


def keep_every_move(clash: Clash) -> Settled:
    """Keep whichever game is further on. If each has moves that the other lacks, keep both."""
    ours = clash.ours
    theirs = clash.theirs
    our_copy = ours.with_meta(file=clash.spare_file, is_copy=True, last_copy="")
    if theirs is None:
        # A file that cannot be read must not be replaced.
        return Settled(game=None, copy=our_copy)
    if place_of(ours) == clash.common:
        # Nothing has been played or undone in this window.
        return Settled(theirs)
    if not _has_moves_of_its_own(theirs, ours, clash.common):
        # Our game replaces theirs. If theirs points to a copy from an earlier clash, keep the link.
        return Settled(ours.with_meta(last_copy=theirs.meta.last_copy))
    if not _has_moves_of_its_own(ours, theirs, clash.common):
        return Settled(theirs)
    # Each window has moves of its own. Theirs keeps the file, and ours goes to a copy.
    # `last_copy` is how the other window learns that the copy exists.
    return Settled(theirs.with_meta(last_copy=clash.spare_file), our_copy)


def _has_moves_of_its_own(game: AnyGame, other: AnyGame, common: Place | None) -> bool:
    """True if `game` has moves that `other` lacks, made since the two windows last agreed."""
    moves = game.history.line
    if common is not None and moves == common.line:
        return False
    return not other.history.line.startswith(moves)
