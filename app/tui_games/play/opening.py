"""From a game's options to the game that they ask for."""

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


def game_for(request: Request, store: Store) -> AnyGame:
    """Return the game that some options ask for. With none, that is the one to continue."""
    if not request.given:
        return resume_or_new(store, request.kind)
    if request.daily and not request.given <= {"daily", "moves", "puzzle", "descent", "coach"}:
        raise InputError("--daily is the same game for all: only --moves and --coach go with it")
    if request.kind != maze.NAME:
        return _twenty48(request, store)
    if request.daily:
        return _after_moves(_daily_maze(request, store), request)
    if request.descent:
        return _after_moves(_descent(request, store), request)
    return _after_moves(_maze(request, store), request)


def resume_or_new(store: Store, kind: str) -> AnyGame:
    """Return what Continue opens."""
    if game := store.resume(kind):
        return game
    if kind == maze.NAME:
        return mazes.pack_maze(store, CAMPAIGN_PACK, CAMPAIGN_PACK.find(FIRST_LEVEL))
    return new_2048(store)


def pasted_position(tiles: Tiles) -> Twenty48Game:
    return Game.begin(new_rules(None, None, tiles), unranked=PASTED)


def _after_moves(game: G, request: Request) -> G:
    """With `--moves`, return a copy that has them made, and that does not count."""
    if request.moves is None:
        return game
    copy = Game.begin(game.rules, request.moves, unranked=SET_UP)
    return cast(G, copy.with_meta(source=game.meta.source))


def _twenty48(request: Request, store: Store) -> Twenty48Game:
    if request.daily:
        game = daily(store, Daily.TWENTY48)
    else:
        rules = new_rules(request.size, request.seed, request.board)
        game = Game.begin(rules, unranked=SET_UP if request.board else "")
    game = _after_moves(game, request)
    if not request.coach:
        return game
    if not game.meta.daily:
        return guided.with_coach(game, request.coach)
    owner = Open2048(store, game)  # It may be saved already, so only an owner may change it.
    _insist_on(owner.choose_coach(request.coach))
    return owner.game


def _insist_on(outcome: Outcome) -> None:
    """An option is its own answer to any question. A refusal is an error."""
    if isinstance(outcome, Ask):
        outcome = outcome.go_ahead()
    if isinstance(outcome, Refused):
        raise InputError(outcome.reason)


def _daily_maze(request: Request, store: Store) -> AnyGame:
    if isinstance(request.puzzle, Grade):
        raise InputError("the weekday decides how hard the daily puzzle is: use --puzzle --daily")
    return daily(store, Daily.PUZZLE if request.puzzle else Daily.DESCENT)


def _descent(request: Request, store: Store) -> DescentGame:
    if not request.given <= {"descent", "seed", "moves", "fog"}:
        raise InputError("only --seed, --moves and --no-fog go with --descent")
    game = descent(store, request.seed)
    if request.fog in (None, game.rules.fog):
        return game
    if not (game.untouched or game.meta.unranked):
        raise InputError(
            "that descent is under way: turn its fog off in the game, which asks first"
        )
    owner = OpenDescent(store, game)
    _insist_on(owner.toggle_fog())  # That saves it: its first floor is seen even with no move made.
    return owner.game


def _maze(request: Request, store: Store) -> MazeGame:
    if request.random:
        map_seed = seed_or_fresh(request.seed if request.map_seed is None else request.map_seed)
        rows, columns = request.random
        rules = random_rules(rows, columns, map_seed, request.seed, mixed=bool(request.mixed))
        return mazes.new_maze(store, rules, request.fog)
    if request.map_seed is not None or request.mixed:
        raise InputError(f"{'--mixed' if request.mixed else '--map-seed'} goes with --random")
    if isinstance(request.puzzle, Grade):
        return puzzles.attempt(store, puzzle_rules(request.puzzle, seed_or_fresh(request.seed)))
    if request.puzzle:
        raise InputError(f"--puzzle needs --daily, or one of these: {', '.join(Grade)}")
    name = FIRST_LEVEL if request.level is None else request.level
    return mazes.named_maze(store, name, request.seed, request.fog)
