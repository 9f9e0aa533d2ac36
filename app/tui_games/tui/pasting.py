"""Opening whatever is pasted: a 2048 position, a level code or a drawn level."""

from functools import partial
from itertools import pairwise

from tui_games.core.errors import InputError
from tui_games.core.game import SET_UP, AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze.level import Level
from tui_games.maze.levels.code import decode, looks_like_code
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.own import own_levels
from tui_games.maze.levels.text import parse_level
from tui_games.maze.setup import level_rules
from tui_games.store.drafts import new_level, save_level
from tui_games.store.starting import new_maze
from tui_games.store.store import Store
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import new_rules


async def open_pasted(app: BaseApp, text: str) -> None:
    async def keep(level: Level) -> None:
        async def report(name: str) -> None:
            app.notify(f"Kept in My levels as {name}.", markup=False)

        await app.prepare("Saving", partial(_keep, app.store, level), report)

    async def start(game: AnyGame) -> None:
        await app.play(lambda: game)
        if game.rules.name == maze.NAME and not await in_thread(
            partial(_is_kept, app.store, game.rules.level)
        ):
            text = "It will be listed under My levels."
            await app.confirm("Keep this level?", text, partial(keep, game.rules.level))

    await app.prepare("Reading it", partial(pasted_game, app.store, text), start)


def pasted_game(store: Store, text: str) -> AnyGame:
    # A code may come inside a friend's whole result line, with the seed that they played.
    words = text.split()
    if code := next(filter(looks_like_code, words), None):
        seed = dict(pairwise(words)).get("--seed", "")
        given = int(seed) if seed.isdecimal() and len(seed) < 20 else None
        return new_maze(
            store, level_rules(decode(code), "", given), False if "--no-fog" in words else None
        )
    if "tui-games" in words:
        raise InputError("That holds a command. Run it in your shell to play the same game.")
    try:
        return Game.begin(new_rules(None, None, parse_board(text)), unranked=SET_UP)
    except InputError as error:
        not_a_board = error
    try:
        return new_maze(store, level_rules(parse_level(text, "Pasted level").level, ""))
    except InputError as error:
        raise InputError(
            f"That cannot be opened.\nAs a 2048 board: {not_a_board}.\nAs a level: {error}."
        ) from None


def _is_kept(store: Store, level: Level) -> bool:
    return any(own.level and own.level.digest == level.digest for own in own_levels(store.levels))


def _keep(store: Store, level: Level) -> str:
    path = save_level(new_level(Draft.of(level)), store.levels).path
    return path.stem if path else ""
