"""What becomes of a game that two windows have open at once."""

from typing import NamedTuple

from tui_games.core.game import PRACTICE, AnyGame
from tui_games.maze.rules import MazeRules

DESCENT_ID = "descent-"
"""With its seed, this names the descent that counts, so every window saves it in one file."""
BOTH_KEPT = "This game was also played in another window. Records keeps both lines of play."
ONE_ATTEMPT = (
    "This game has moved on in another window, and that is the attempt which counts."
    " The moves made here are kept in Records, as practice."
)


class Help(NamedTuple):
    undos: int = 0
    hints: int = 0


def help_in(game: AnyGame) -> Help:
    return Help(game.meta.undos, game.meta.hints)


def has_one_attempt(game: AnyGame) -> bool:
    """True if a second line of play must not count."""
    return game.meta.daily is not None or game.meta.id.startswith(DESCENT_ID)


def with_help_of(game: AnyGame, other: AnyGame, in_both: Help | None = None) -> AnyGame:
    """Count in one copy of a game whatever help was taken in another.

    `in_both` is what both have counted already. If that is unknown, the larger counts stand.
    """
    ours, theirs = game.meta, other.meta
    undos, hints = min(ours.undos, theirs.undos), min(ours.hints, theirs.hints)
    if in_both is not None:
        undos, hints = min(undos, in_both.undos), min(hints, in_both.hints)
    if isinstance(other.rules, MazeRules) and other.rules.fog_lifted:
        game = game.with_rules(game.rules._replace(fog_lifted=True))
    return game.with_meta(
        undos=ours.undos + theirs.undos - undos,
        hints=ours.hints + theirs.hints - hints,
        helped=ours.helped or theirs.helped,
        saw_solution=ours.saw_solution or theirs.saw_solution,
        unranked=ours.unranked or theirs.unranked,
    )


def carried_on(game: AnyGame, stored: AnyGame, in_both: Help) -> AnyGame:
    """Return `game` as it would stand had its window known of `stored` all along."""
    helped = with_help_of(game, stored, in_both)
    return helped.with_meta(records=stored.meta.records).with_record()


def as_practice(game: AnyGame, name: str) -> AnyGame:
    return game.with_meta(id=name, daily=None, unranked=PRACTICE, records=())
