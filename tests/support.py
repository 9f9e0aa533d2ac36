"""Ways to make games and apps, and to read what is on the screen."""

from contextlib import asynccontextmanager

from tui_games.cli.common import open_store
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.games.maze.deal import deal_level
from tui_games.games.maze.level import GLYPHS, Level
from tui_games.games.registry import KINDS
from tui_games.games.twenty48.notation import parse_board
from tui_games.games.twenty48.rules import Twenty48Rules
from tui_games.ui.app import GamesApp

NEARLY_WON = "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"
NEARLY_LOST = "8,16,32/64,128,256/0,512,8"
"""Lost after a move left."""
HALL = """
P..O.....
.O.O.OOO.
.@.....O.
OO.O.O.O.
...O~O..$
"""
AMBUSH = """
P....$
OOO.OO
OOO.OO
OO~OOO
"""


def level(picture, title="Test"):
    """Make a level from its glyphs, with `.` for floor."""
    rows = picture.split()
    return Level(
        [bytes(GLYPHS.index(char) for char in row.replace(".", " ")) for row in rows], title
    )


def maze(picture, moves="", seed=1):
    return played(Game.begin("maze", deal_level(level(picture), "test.txt", seed)), moves)


def twenty48(moves="", seed=0, size=4, board=None):
    tiles = parse_board(board) if board else None
    rules = Twenty48Rules(len(board.split("/")) if board else size, seed, tiles)
    return played(Game.begin("2048", rules), moves)


def played(game, moves):
    for letter in moves:
        game = game.play(Move(letter)) or game
    return game


def saved(*games):
    store = open_store()
    for game in games:
        store.save(game)
    store.writer.flush()
    assert store.writer.trouble == ""


def make_app(game=None, *, motion=False, **options):
    app = GamesApp(open_store(), KINDS, game, **options)
    app.animation_level = "full" if motion else "none"
    return app


@asynccontextmanager
async def running(game=None, size=(80, 24), **options):
    app = make_app(game, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        yield pilot
    app.store.writer.flush()


async def settle(pilot):
    await pilot.pause()
    await until(pilot, lambda: all(worker.is_finished for worker in pilot.app.workers))
    await pilot.pause()


async def until(pilot, ready):
    for _ in range(1500):
        if ready():
            return
        await pilot.pause(0.02)
    raise AssertionError(f"gave up waiting; the screen shows:\n{screen_text(pilot)}")


def game_of(pilot):
    return pilot.app.screen.game


def screen_text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def click_on(pilot, words):
    await pilot.pause()
    lines = screen_text(pilot).splitlines()
    y = max(y for y, line in enumerate(lines) if words in line)
    await pilot.click(offset=(lines[y].index(words), y))
    await pilot.pause()
    await pilot.pause()
