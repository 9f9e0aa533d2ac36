"""Turning the options of `tui-games 2048` or `tui-games maze` into the game that they ask for.

A `Request` holds the options. A `kind` is the name of one of the two games. An unranked game is one
that does not count for the high scores.
"""

from typing import NamedTuple, cast

from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.game import PASTED, SET_UP, AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze.campaign import CAMPAIGN_PACK, FIRST_LEVEL
from tui_games.maze.descent import DescentGame
from tui_games.maze.grades import Grade
from tui_games.maze.rules import MazeGame
from tui_games.maze.setup import puzzle_rules, random_rules
from tui_games.play import guided, mazes, puzzles
from tui_games.play.help import G
from tui_games.play.modes import new_2048
from tui_games.play.one_attempt import Daily, daily, descent
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_descent import OpenDescent
from tui_games.play.options import Request
from tui_games.play.outcomes import Ask, Outcome, Refused
from tui_games.store.drafts import OpenLevel
from tui_games.store.store import Store
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.rules import Twenty48Game, new_rules


class Play(NamedTuple):
    game: AnyGame


class Watch(NamedTuple):
    game: AnyGame


class Edit(NamedTuple):
    work: OpenLevel


Opening = Play | Watch | Edit
"""What a command or a paste opens."""

DAILY_OPTIONS = frozenset({"daily", "moves", "puzzle", "descent", "coach"})
"""The only options that may be given for a daily game."""
DESCENT_OPTIONS = frozenset({"descent", "seed", "moves", "fog"})
"""The only options that may be given for a descent."""


def game_for(request: Request, store: Store) -> AnyGame:
    """Return the game that some options ask for. With none, that is the one to continue."""
    if not request.given:
        return resume_or_new(store, request.kind)
    if request.daily and not request.given.issubset(DAILY_OPTIONS):
        raise InputError("--daily is the same game for all: only --moves and --coach go with it")
    if request.kind != maze.NAME:
        return _requested_2048(request, store)
    if request.daily:
        return _with_requested_moves(_daily_maze(request, store), request)
    if request.descent:
        return _with_requested_moves(_requested_descent(request, store), request)
    return _with_requested_moves(_requested_maze(request, store), request)


def resume_or_new(store: Store, kind: str) -> AnyGame:
    """Return the last game played of a kind, `2048` or `maze`. If there is none, start one.

    A new maze game is the first level of the campaign.
    """
    if game := store.resume(kind):
        return game
    if kind == maze.NAME:
        first_level = CAMPAIGN_PACK.find(FIRST_LEVEL)
        return mazes.pack_maze(store, CAMPAIGN_PACK, first_level)
    return new_2048(store)


def pasted_position(tiles: Tiles) -> Twenty48Game:
    """Start an unranked game of 2048 on a board that the player gave."""
    rules = new_rules(size=None, seed=None, board=tiles)
    return Game.begin(rules, unranked=PASTED)


def _with_requested_moves(game: G, request: Request) -> G:
    """If `--moves` was given, return a new, unranked game with the same rules and those moves.

    Otherwise return `game` itself.
    """
    if request.moves is None:
        return game
    copy = Game.begin(game.rules, request.moves, unranked=SET_UP)
    return cast(G, copy.with_meta(source=game.meta.source))


def _requested_2048(request: Request, store: Store) -> Twenty48Game:
    """Return the game of 2048 that some options ask for."""
    if request.daily:
        game = daily(store, Daily.TWENTY48)
    else:
        rules = new_rules(request.size, request.seed, request.board)
        why_unranked = SET_UP if request.board else ""
        game = Game.begin(rules, unranked=why_unranked)
    game = _with_requested_moves(game, request)
    if not request.coach:
        return game
    if not game.meta.daily:
        return guided.with_coach(game, request.coach)
    # A daily game may be saved already, so change it through an owner, which saves the change.
    owner = Open2048(store, game)
    _confirm_or_raise(owner.choose_coach(request.coach))
    return owner.game


def _confirm_or_raise(outcome: Outcome) -> None:
    """Finish an action that an option asked for. Raise an `InputError` if it is refused.

    If the action asks for confirmation, say yes, since the player chose it by giving the option.
    """
    if isinstance(outcome, Ask):
        outcome = outcome.go_ahead()
    if isinstance(outcome, Refused):
        raise InputError(outcome.reason)


def _daily_maze(request: Request, store: Store) -> AnyGame:
    """Return today's puzzle if `--puzzle` was given, and otherwise today's descent."""
    if isinstance(request.puzzle, Grade):
        raise InputError("the weekday decides how hard the daily puzzle is: use --puzzle --daily")
    if request.puzzle:
        return daily(store, Daily.PUZZLE)
    return daily(store, Daily.DESCENT)


def _requested_descent(request: Request, store: Store) -> DescentGame:
    """Resume or start the descent that some options ask for, with its fog as they say."""
    if not request.given.issubset(DESCENT_OPTIONS):
        raise InputError("only --seed, --moves and --no-fog go with --descent")
    game = descent(store, request.seed)
    if request.fog is None or request.fog == game.rules.fog:
        return game
    would_lose_its_score = not game.untouched and not game.meta.unranked
    if would_lose_its_score:  # Turning the fog off makes a descent unranked.
        raise InputError(
            "that descent is under way: turn its fog off in the game, which asks first"
        )
    owner = OpenDescent(store, game)
    # Turning the fog off saves the descent. It must, since the player now sees the first floor
    # even if they make no move.
    _confirm_or_raise(owner.toggle_fog())
    return owner.game


def _requested_maze(request: Request, store: Store) -> MazeGame:
    """Start the random maze, the puzzle or the level that some options ask for."""
    if request.random:
        rows, columns = request.random
        map_seed = _map_seed(request)
        rules = random_rules(rows, columns, map_seed, request.seed, mixed=bool(request.mixed))
        return mazes.new_maze(store, rules, request.fog)
    if request.mixed:
        raise InputError("--mixed goes with --random")
    if request.map_seed is not None:
        raise InputError("--map-seed goes with --random")
    if isinstance(request.puzzle, Grade):
        rules = puzzle_rules(request.puzzle, seed_or_fresh(request.seed))
        return puzzles.attempt(store, rules)
    if request.puzzle:  # `--puzzle` was given with no grade.
        raise InputError(f"--puzzle needs --daily, or one of these: {', '.join(Grade)}")
    name = FIRST_LEVEL if request.level is None else request.level
    return mazes.named_maze(store, name, request.seed, request.fog)


def _map_seed(request: Request) -> int:
    """Return the seed of a random maze's map: `--map-seed`, or else `--seed`, or a fresh one."""
    if request.map_seed is not None:
        return seed_or_fresh(request.map_seed)
    return seed_or_fresh(request.seed)
