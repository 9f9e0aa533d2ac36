"""From a game's options, typed in a shell or pasted into the app, to the game they ask for."""

from typing import Literal, NamedTuple

from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.game import SET_UP, AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze.descent import toggle_fog
from tui_games.maze.grades import Grade
from tui_games.store import starting
from tui_games.store.dailies import Daily, daily
from tui_games.store.descents import descent
from tui_games.store.store import Store
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.rules import new_rules


class Request(NamedTuple):
    """The options of `tui-games 2048` and `tui-games maze`. None is for one that was not given."""

    kind: str
    seed: int | None = None
    moves: str | None = None
    daily: bool | None = None
    size: int | None = None
    board: Tiles | None = None
    level: str | None = None
    random: tuple[int, int] | None = None
    mixed: bool | None = None
    map_seed: int | None = None
    puzzle: Grade | Literal[True] | None = None
    """True for `--puzzle` with no grade."""
    descent: bool | None = None
    fog: bool | None = None

    @property
    def given(self) -> set[str]:
        return {name for name, value in self._asdict().items() if value is not None} - {"kind"}


def game_for(request: Request, store: Store) -> AnyGame:
    if not request.given:
        return starting.resume_or_new(store, request.kind)
    if request.daily:
        game = _daily(request, store)
    elif request.descent:
        game = _descent(request, store)
    elif request.kind == maze.NAME:
        game = _maze(request, store)
    else:
        rules = new_rules(request.size, request.seed, request.board)
        game = Game.begin(rules, unranked=SET_UP if request.board else "")
    if request.moves is None:
        return game
    return Game.begin(game.rules, request.moves, unranked=SET_UP).with_meta(source=game.meta.source)


def _daily(request: Request, store: Store) -> AnyGame:
    if not request.given <= {"daily", "moves", "puzzle"}:
        raise InputError("--daily deals everyone the same game, so only --moves goes with it")
    if not request.puzzle:
        return daily(store, request.kind)
    if isinstance(request.puzzle, Grade):
        raise InputError("the daily puzzle's grade goes by the weekday: use --puzzle --daily")
    return daily(store, Daily.PUZZLE)


def _descent(request: Request, store: Store) -> AnyGame:
    if not request.given <= {"descent", "seed", "moves", "fog"}:
        raise InputError("only --seed, --moves and --no-fog go with --descent")
    game = descent(store, request.seed)
    if request.fog in (None, game.rules.fog):
        return game
    if not (game.untouched or game.meta.unranked):
        raise InputError(
            "that descent is under way: turn its fog off in the game, which asks first"
        )
    return toggle_fog(game)


def _maze(request: Request, store: Store) -> AnyGame:
    from tui_games.maze.campaign import FIRST_LEVEL  # These are not for every launch.
    from tui_games.maze.setup import puzzle_rules, random_rules
    from tui_games.store import mazes
    from tui_games.store.graded import attempt

    if request.random:
        map_seed = seed_or_fresh(request.seed if request.map_seed is None else request.map_seed)
        rows, columns = request.random
        rules = random_rules(rows, columns, map_seed, request.seed, mixed=bool(request.mixed))
        return mazes.new_maze(store, rules, request.fog)
    if request.map_seed is not None or request.mixed:
        raise InputError(f"{'--mixed' if request.mixed else '--map-seed'} goes with --random")
    if isinstance(request.puzzle, Grade):
        return attempt(store, puzzle_rules(request.puzzle, seed_or_fresh(request.seed)))
    if request.puzzle:
        raise InputError(f"--puzzle needs --daily, or a grade: {', '.join(Grade)}")
    name = FIRST_LEVEL if request.level is None else request.level
    return mazes.named_maze(store, name, request.seed, request.fog)
