"""What counts as help: what each kind costs a game, and what the player is asked first.

A result says what help was taken in that game. Nothing that happened in another game counts.
Every rule about help is in this file. Undos need none, since a `Game` counts them itself.
"""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from tui_games.core.game import AUTOPLAY, FOG_OFF, AnyGame, Metadata
from tui_games.core.moves import Move
from tui_games.maze.rules import MazeGame, MazeRules

G = TypeVar("G", bound=AnyGame)

MOVES_A_HINT = 20
"""A game with more than one hint or stop in this many moves says little about one's skill."""


class Help(Enum):
    HINT = auto()
    COACH_STOP = auto()
    """The coach of 2048 stopped a bad move."""
    NEXT_TILES = auto()
    """The player played on from a review, or practised the position, and so saw what follows."""
    REWIND = auto()
    FOG_SWITCH = auto()
    DESCENT_FOG_SWITCH = auto()
    SHORTEST_WIN = auto()
    """The player watched the shortest way, after the run."""
    AUTOPLAY = auto()
    DEADLY_STEP_STOP = auto()
    THREAT_VIEW = auto()


class Question(NamedTuple):
    text: str
    cost: str
    """What the player gives up by saying yes."""


def charged(game: G, help: Help) -> G:
    """Return a game once it has had some help. If that costs nothing, it is the same game."""
    match help:
        case Help.HINT | Help.REWIND:
            return game.hinted()
        case Help.COACH_STOP:
            return game.with_meta(stops=game.meta.stops + 1)
        case Help.NEXT_TILES:
            if game.over or game.meta.unranked:
                return game
            return game.hinted()
        case Help.FOG_SWITCH:
            return _with_fog_switched(game)  # A level has a table for runs without fog.
        case Help.DESCENT_FOG_SWITCH:
            return _unranked(_with_fog_switched(game), FOG_OFF)  # The descent has none.
        case Help.SHORTEST_WIN:
            if game.won:
                return game
            return game.with_rules(_with_map_seen(game.rules)).hinted()
        case Help.AUTOPLAY:
            return _unranked(game, AUTOPLAY)
        case Help.DEADLY_STEP_STOP | Help.THREAT_VIEW:
            return game  # These only apply the rules to what the player can already see.


def after_step(run: MazeGame, move: Move) -> MazeGame:
    """Make a move in a level, where a win shows the whole map.

    After a win has been undone, taking another way makes it a run without fog. Making the same
    moves again does not.
    """
    map_seen = _with_map_seen(run.rules)
    if map_seen is run.rules or not _has_undone_a_win(run):
        return run.play(move)
    redone = run.redo()
    if redone.history.last_move is move:
        return redone
    return run.with_rules(map_seen).play(move)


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
    if help is Help.DESCENT_FOG_SWITCH:
        return Question("Turn the fog off?", cost)
    return None


def shows_skill(meta: Metadata, moves: int) -> bool:
    """True if a game had little enough help to count toward the player's progress."""
    return not meta.unranked and (meta.hints + meta.stops) * MOVES_A_HINT <= moves


def with_help_of(game: G, other: G) -> G:
    """Count the help that was taken in the same game, in another window."""
    saw_map = isinstance(other.rules, MazeRules) and other.rules.fog_lifted
    if saw_map and not game.rules.fog_lifted:
        game = game.with_rules(_with_map_seen(game.rules))
    ours = game.meta
    theirs = other.meta
    both = ours._replace(
        undos=max(ours.undos, theirs.undos),
        hints=max(ours.hints, theirs.hints),
        stops=max(ours.stops, theirs.stops),
        helped=ours.helped or theirs.helped,
        unranked=ours.unranked or theirs.unranked,
    )
    if both == ours:
        return game
    return game.with_meta(**both._asdict())


def _has_undone_a_win(run: MazeGame) -> bool:
    history = run.history
    return run.meta.has_won and history.cursor < history.length and run.at(history.length).won


def _with_fog_switched(game: G) -> G:
    return game.with_rules(game.rules.with_fog(not game.rules.fog))


def _with_map_seen(rules: MazeRules) -> MazeRules:
    """A later result under these rules goes in the level's table for runs without fog."""
    if rules.level.lit or rules.fog_lifted:
        return rules
    return rules._replace(fog_lifted=True)


def _unranked(game: G, reason: str) -> G:
    if game.meta.unranked:
        return game
    return game.with_meta(unranked=reason)
