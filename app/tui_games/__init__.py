"""2048 and a fog-of-war maze, as a terminal app and as a library."""

from tui_games import maze, twenty48
from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.game import Game
from tui_games.core.moves import Move

__all__ = ["Game", "IllegalMoveError", "InputError", "Move", "maze", "twenty48"]
__version__ = "0.3.0"
