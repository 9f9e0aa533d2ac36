"""Ways to open a game in line mode."""

from tui_games.core.game import Game
from tui_games.maze.formats.text import parse_level
from tui_games.maze.setup import level_rules
from tui_games.plain.menu import Menu

WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def session_for(store, game):
    menu = Menu(store)
    menu.open(game)
    return menu


def game_of(menu):
    return menu.session.owner.game


def session_on(store, text):
    return session_for(store, Game.begin(level_rules(parse_level(text).level, seed=1)))
