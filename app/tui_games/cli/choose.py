"""From a game's options to the game that they ask for."""

from argparse import Namespace

from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.game import SET_UP, AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze.descent.rules import toggle_fog
from tui_games.maze.levels.campaign import FIRST_LEVEL
from tui_games.maze.puzzles.grades import Grade
from tui_games.maze.setup import puzzle_rules, random_rules
from tui_games.store import starting
from tui_games.store.dailies import Daily, daily
from tui_games.store.descents import descent
from tui_games.store.graded import attempt
from tui_games.store.store import Store
from tui_games.twenty48.rules import new_rules


def game_from(options: Namespace, store: Store) -> AnyGame:
    given = {name for name in options.setup_options if getattr(options, name) is not None}
    if not given:
        return starting.resume_or_new(store, options.kind)
    if options.daily:
        game = _daily(options, given, store)
    elif "descent" in given:
        game = _descent(options, given, store)
    elif options.kind == maze.NAME:
        game = _maze(options, store)
    else:
        rules = new_rules(options.size, options.seed, options.board)
        game = Game.begin(rules, unranked=SET_UP if options.board else "")
    if options.moves is None:
        return game
    return Game.begin(game.rules, options.moves, unranked=SET_UP).with_meta(source=game.meta.source)


def _daily(options: Namespace, given: set[str], store: Store) -> AnyGame:
    if not given <= {"daily", "moves", "puzzle"}:
        raise InputError("--daily deals everyone the same game, so only --moves goes with it")
    if "puzzle" not in given:
        return daily(store, options.kind)
    if isinstance(options.puzzle, Grade):
        raise InputError("the daily puzzle's grade goes by the weekday: use --puzzle --daily")
    return daily(store, Daily.PUZZLE)


def _descent(options: Namespace, given: set[str], store: Store) -> AnyGame:
    if not given <= {"descent", "seed", "moves", "fog"}:
        raise InputError("only --seed, --moves and --no-fog go with --descent")
    game = descent(store, options.seed)
    if options.fog in (None, game.rules.fog):
        return game
    if not (game.untouched or game.meta.unranked):
        raise InputError(
            "that descent is under way: turn its fog off in the game, which asks first"
        )
    return toggle_fog(game)


def _maze(options: Namespace, store: Store) -> AnyGame:
    if options.random:
        map_seed = seed_or_fresh(options.seed if options.map_seed is None else options.map_seed)
        rows, columns = options.random
        rules = random_rules(rows, columns, map_seed, options.seed, mixed=bool(options.mixed))
        return starting.new_maze(store, rules, options.fog)
    if options.map_seed is not None or options.mixed:
        raise InputError(f"{'--mixed' if options.mixed else '--map-seed'} goes with --random")
    if isinstance(options.puzzle, Grade):
        return attempt(store, puzzle_rules(options.puzzle, seed_or_fresh(options.seed)))
    if options.puzzle:
        raise InputError(f"--puzzle needs --daily, or a grade: {', '.join(Grade)}")
    name = FIRST_LEVEL if options.level is None else options.level
    return starting.named_maze(store, name, options.seed, options.fog)
