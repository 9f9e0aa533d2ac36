"""What counts as help: what each kind costs a game, and what the player is asked first.

Every rule about help is in this file. Undos need none, since a `Game` counts them itself.
"""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from tui_games.core.game import AUTOPLAY, FOG_OFF, AnyGame, Metadata
from tui_games.maze.descent import is_descent
from tui_games.maze.rules import MazeRules

G = TypeVar("G", bound=AnyGame)

MOVES_A_HINT = 20
"""A game with more than one hint in this many moves says little about its player's skill."""


class Help(Enum):
    HINT = auto()
    COACH_HOLD = auto()
    """The coach of 2048 held a bad move back."""
    NEXT_TILES = auto()
    """The player played on from a review, or practised the position, and so saw what follows."""
    REWIND = auto()
    FOG_SWITCH = auto()
    SHORTEST_WIN = auto()
    """The player watched the shortest way, after the run."""
    MAP_IN_EDITOR = auto()
    WIN_IN_EDITOR = auto()
    AUTOPLAY = auto()
    DEADLY_STEP_HELD = auto()
    THREAT_VIEW = auto()


class Question(NamedTuple):
    text: str
    cost: str
    """What the player gives up by saying yes."""


def charged(game: G, help: Help) -> G:
    """Return a game once it has had some help. If that costs nothing, it is the same game."""
    meta = game.meta
    match help:
        case Help.HINT | Help.COACH_HOLD | Help.REWIND:
            return game.hinted()
        case Help.NEXT_TILES:
            return game if game.over or meta.unranked else game.hinted()
        case Help.FOG_SWITCH:
            # A level has a table for runs without fog. The descent has none.
            game = game.with_rules(game.rules.with_fog(not game.rules.fog))
            return _unranked(game, FOG_OFF) if is_descent(game) else game
        case Help.SHORTEST_WIN:
            game = game.with_meta(saw_solution=True)
            return game if game.won else _with_map_seen(game).hinted()
        case Help.MAP_IN_EDITOR:
            return game if meta.has_won or meta.unranked else _with_map_seen(game)
        case Help.WIN_IN_EDITOR:
            return game if meta.has_won or meta.unranked else _with_map_seen(game).hinted()
        case Help.AUTOPLAY:
            return _unranked(game, AUTOPLAY)
        case Help.DEADLY_STEP_HELD | Help.THREAT_VIEW:
            return game  # These only apply the rules to what the player can already see.


def question_before(game: AnyGame, help: Help) -> Question | None:
    """Return what to ask first, if the help would end a game's chance of a high score."""
    meta = game.meta
    if meta.unranked:
        return None
    cost = "From now on, this game will not count for the high scores."
    if meta.daily and not meta.records:
        cost = "This daily game will not count for the high scores, or for your days in a row."
    if help is Help.AUTOPLAY and (game.history.length or meta.daily):
        return Question("Let the computer play?", cost)
    if help is Help.FOG_SWITCH and is_descent(game):
        return Question("Turn the fog off?", cost)
    return None


def gave_away_the_win(meta: Metadata) -> bool:
    """True if a run showed how to win its puzzle, which is then help in every later attempt."""
    return bool(meta.hints or meta.helped or meta.saw_solution or meta.unranked == AUTOPLAY)


def carries_to_next_try(meta: Metadata, *, ended: bool) -> bool:
    """True if an exercise's next try is helped too. A hint is cleared only by playing a try out."""
    return bool(meta.hints or meta.helped) and not ended


def shows_skill(meta: Metadata, moves: int) -> bool:
    """True if a game had little enough help to count toward the player's progress."""
    return not meta.unranked and meta.hints * MOVES_A_HINT <= moves


def with_help_of(game: G, other: AnyGame) -> G:
    """Count in one window's copy of a game whatever help was taken in another's."""
    ours, theirs = game.meta, other.meta
    if isinstance(other.rules, MazeRules) and other.rules.fog_lifted:
        game = _with_map_seen(game)
    meta = ours._replace(
        undos=max(ours.undos, theirs.undos),
        hints=max(ours.hints, theirs.hints),
        stops=max(ours.stops, theirs.stops),
        helped=ours.helped or theirs.helped,
        saw_solution=ours.saw_solution or theirs.saw_solution,
        unranked=ours.unranked or theirs.unranked,
    )
    return game if meta == ours else game.with_meta(**meta._asdict())


def _with_map_seen(game: G) -> G:
    """Mark a run as having seen its map. A later result goes in the table for runs without fog."""
    rules = game.rules
    if rules.level.lit or rules.fog_lifted:
        return game
    return game.with_rules(rules._replace(fog_lifted=True))


def _unranked(game: G, reason: str) -> G:
    return game if game.meta.unranked else game.with_meta(unranked=reason)
