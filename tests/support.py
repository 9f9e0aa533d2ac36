"""Ways to make games, and to save them."""

from contextlib import suppress
from types import SimpleNamespace

from tui_games.cli.parser import parse
from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import Game
from tui_games.maze import solve
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.rules import Kind, Origin
from tui_games.maze.setup import level_rules
from tui_games.play import one_attempt, own_mistakes, training
from tui_games.play.modes import mode_of
from tui_games.play.opening import game_for
from tui_games.play.options import Request
from tui_games.play.owners import Owners
from tui_games.store.game_file import summarise
from tui_games.store.store import Store
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Twenty48Rules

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
    return played(
        Game.begin(level_rules(level(picture), Origin(Kind.FILE, "test.txt"), seed)), moves
    )


def twenty48(moves="", seed=0, size=4, board=None):
    tiles = parse_board(board) if board else None
    rules = Twenty48Rules(len(board.split("/")) if board else size, seed, tiles)
    return played(Game.begin(rules), moves)


def played(game, moves):
    for letter in moves:
        with suppress(IllegalMoveError):
            game = game.play(letter)
    return game


def cleared(descent):
    """Play a descent's present floor in par."""
    return played(descent, solve(descent))


def saved(*games):
    store = Store()
    for game in games:
        store.save(game)
    store.writer.flush()
    assert store.writer.save_error == ""


def bare(record):
    """A record as a table holds it: without its moves."""
    return record._replace(line=None)


def game_from(arguments, store):
    return game_for(Request.of(parse(arguments)), store)


def daily(store, name):
    return one_attempt.daily(store, one_attempt.Daily(name))


def mode(game):
    return mode_of(summarise(game))


def command(game):
    return mode(game).command(game)


def opened(game, store=None):
    """Return a game's owner, in a window of its own unless a store is given."""
    return Owners(store or Store()).open(game)


def keep_try(store, name, corner, attempt, won=None):
    training.keep_try(store, SimpleNamespace(name=name, corner=corner), attempt, won=won)


def put_right(store):
    return len(store.mistakes.all()) - own_mistakes.mistakes_left(store)
