"""Which game a request to play leads to: a saved one, or a new one that follows the settings."""

from tui_games.core import clock
from tui_games.core.chance import daily_seed
from tui_games.core.game import AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze import setup
from tui_games.maze.levels.campaign import FIRST_LEVEL
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.store.settings import FOG, SIZE
from tui_games.store.store import Store
from tui_games.twenty48.rules import Twenty48Game, new_rules


def resume_or_new(store: Store, kind: str) -> AnyGame:
    if game := store.resume(kind):
        return game
    return (
        new_maze(store, setup.bundled_rules(FIRST_LEVEL)) if kind == maze.NAME else new_2048(store)
    )


def new_2048(store: Store) -> Twenty48Game:
    return Game.begin(new_rules(int(SIZE.read(store.settings.all())), None))


def new_maze(store: Store, rules: MazeRules, fog: bool | None = None) -> MazeGame:
    return Game.begin(
        rules.with_fog(FOG.read(store.settings.all()) == "on" if fog is None else fog)
    )


def named_maze(
    store: Store, name: str, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    """Start whatever `LEVEL` names, noting its file so that the next run can read it again."""
    game = new_maze(store, setup.named_rules(name, seed, store.levels), fog)
    path = setup.level_path(name, store.levels)
    return game.noting(source=str(path.absolute())) if path else game


def daily(store: Store, kind: str) -> AnyGame:
    """Resume today's game, with the help that any copy of it has used, or else deal it."""
    today, games = clock.today(), store.games[kind]
    copies = games.dailies(today)
    game = next(filter(None, (games.load(copy.name) for copy in copies)), None)
    if game is None:
        rules = (
            setup.daily_rules(today) if kind == maze.NAME else new_rules(None, daily_seed(today))
        )
        return Game.begin(rules, daily=today)
    if len(copies) == 1:
        return game
    if kind == maze.NAME and len({copy.leaderboard.key for copy in copies}) > 1:
        game = game.with_rules(game.rules._replace(fog_lifted=True))
    return game.noting(
        undos=max(copy.meta.undos for copy in copies),
        hints=max(copy.meta.hints for copy in copies),
        helped=any(copy.meta.helped for copy in copies),
        unranked=max(copy.meta.unranked for copy in copies),
    )
