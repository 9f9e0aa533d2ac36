"""2048 and a fog-of-war maze, as a terminal app and as a library."""

from tui_games import maze, twenty48
from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.game import AnyGame, Game
from tui_games.core.moves import Move

__all__ = ["Game", "IllegalMoveError", "InputError", "Move", "dumps", "loads", "maze", "twenty48"]
__version__ = "0.5.0"


def dumps(game: AnyGame) -> str:
    """Return the text of the file that players share, for a game of either kind."""
    from tui_games.play import sharing

    return sharing.dumps(game)


def loads(text: str) -> AnyGame:
    """Replay a shared game. Raise `InputError` unless it ends where it says that it does."""
    from tui_games.play import sharing

    return sharing.parse_shared(text.removeprefix("\ufeff"))
