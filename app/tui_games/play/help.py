"""What counts as help: what each kind costs a game, and what the player is asked first.

A result says what help was taken in that game. Nothing that happened in another game counts.
Every rule about help is in this file. Undos need none, since a `Game` counts them itself.

A game that does not count for the high scores is unranked, and `meta.unranked` then holds the
reason. A level has one table of high scores for runs with fog, and another for runs without. A run
goes in the second once its rules have `fog_lifted`.
"""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from tui_games.core.game import AUTOPLAY, FOG_OFF, AnyGame, Metadata
from tui_games.core.moves import Move
from tui_games.maze.rules import MazeGame, MazeRules

G = TypeVar("G", bound=AnyGame)
"""A game of any one kind. A function that takes one gives back a game of the same kind."""

MOVES_PER_HINT = 20
"""A game with more than one hint or stop in this many moves says little about one's skill."""


class Help(Enum):
    HINT = auto()
    COACH_STOP = auto()
    """The coach of 2048 stopped a bad move."""
    NEXT_TILES = auto()
    """The player played on from a review, or practised the position, and so saw what follows."""
    REWIND = auto()
    """The maze went back to the last turn from which it can be won."""
    FOG_SWITCH = auto()
    DESCENT_FOG_SWITCH = auto()
    SHORTEST_WIN = auto()
    """The player watched the shortest way, after the run."""
    AUTOPLAY = auto()
    DEADLY_STEP_STOP = auto()
    """The maze stopped a step on to a cell where a snake in view would bite."""
    THREAT_VIEW = auto()
    """The player was shown what the snakes in view will do."""


class Question(NamedTuple):
    text: str
    cost: str
    """What the player gives up by saying yes."""


def charged(game: G, help: Help) -> G:
    """Return the game with some help recorded against it. Free help returns the same game."""
    match help:
        case Help.HINT | Help.REWIND:
            return game.hinted()
        case Help.COACH_STOP:
            return game.with_meta(stops=game.meta.stops + 1)
        case Help.NEXT_TILES:
            if game.over or game.meta.unranked:
                return game  # Knowing the next tiles cannot improve a high score.
            return game.hinted()
        case Help.FOG_SWITCH:
            return _with_fog_switched(game)  # A level has a table for runs without fog.
        case Help.DESCENT_FOG_SWITCH:
            switched = _with_fog_switched(game)
            return _unranked(switched, FOG_OFF)  # The descent has no such table.
        case Help.SHORTEST_WIN:
            if game.won:
                return game  # Watching is free after a win.
            map_seen = _with_map_seen(game.rules)
            return game.with_rules(map_seen).hinted()
        case Help.AUTOPLAY:
            return _unranked(game, AUTOPLAY)
        case Help.DEADLY_STEP_STOP | Help.THREAT_VIEW:
            return game  # These only apply the rules to what the player can already see.


def after_step(run: MazeGame, move: Move) -> MazeGame:
    """Play a move in a run on a level, and return the run.

    Winning shows the player the whole map. So if they undo a win and then take a different way, the
    run counts as one without fog. Repeating the undone moves does not change how it counts.
    """
    if _counts_as_without_fog(run.rules) or not _has_undone_a_win(run):
        return run.play(move)
    redone = run.redo()
    repeats_undone_move = redone.history.last_move is move
    if repeats_undone_move:
        return redone
    map_seen = _with_map_seen(run.rules)
    return run.with_rules(map_seen).play(move)


def question_before(game: AnyGame, help: Help) -> Question | None:
    """Return the question to ask before help that would make a game unranked, or else None."""
    meta = game.meta
    if meta.unranked:
        return None
    cost = "From now on, this game will not count for the high scores."
    is_daily_without_result = bool(meta.daily) and not meta.records
    if is_daily_without_result:
        cost = "This daily game will not count for the high scores, or for your days in a row."
    has_something_to_lose = game.history.length > 0 or bool(meta.daily)
    if help is Help.AUTOPLAY and has_something_to_lose:
        return Question("Let the computer play?", cost)
    if help is Help.DESCENT_FOG_SWITCH:
        return Question("Turn the fog off?", cost)
    return None


def shows_skill(meta: Metadata, moves: int) -> bool:
    """True if a game had little enough help to count toward the player's progress."""
    if meta.unranked:
        return False
    times_helped = meta.hints + meta.stops
    return times_helped * MOVES_PER_HINT <= moves


def with_help_of(game: G, other: G) -> G:
    """Return `game`, also counting any help that was taken in `other`.

    `other` is the same game as another window has it. The two share their earlier help, so each
    count becomes the larger of the two, and not their sum.
    """
    saw_map = isinstance(other.rules, MazeRules) and other.rules.fog_lifted
    if saw_map and not game.rules.fog_lifted:
        game = game.with_rules(_with_map_seen(game.rules))
    ours = game.meta
    theirs = other.meta
    merged = ours._replace(
        undos=max(ours.undos, theirs.undos),
        hints=max(ours.hints, theirs.hints),
        stops=max(ours.stops, theirs.stops),
        helped=ours.helped or theirs.helped,
    )
    if not ours.unranked:
        merged = merged._replace(unranked=theirs.unranked)
    if merged == ours:
        return game
    return game.with_meta(**merged._asdict())


def _has_undone_a_win(run: MazeGame) -> bool:
    """True if making all the undone moves again would win."""
    history = run.history
    has_undone_moves = history.cursor < history.length  # The length includes undone moves.
    if not (run.meta.has_won and has_undone_moves):
        return False
    all_redone = run.at(history.length)
    return all_redone.won


def _with_fog_switched(game: G) -> G:
    rules = game.rules.with_fog(not game.rules.fog)
    return game.with_rules(rules)


def _counts_as_without_fog(rules: MazeRules) -> bool:
    """True if the level has no fog, or the player has already seen its whole map in this run."""
    return rules.level.lit or rules.fog_lifted


def _with_map_seen(rules: MazeRules) -> MazeRules:
    """Return rules under which any later result goes in the level's table for runs without fog."""
    if _counts_as_without_fog(rules):
        return rules
    return rules._replace(fog_lifted=True)


def _unranked(game: G, reason: str) -> G:
    """Return the game marked as unranked for `reason`. If it already is, its reason is kept."""
    if game.meta.unranked:
        return game
    return game.with_meta(unranked=reason)
