"""2048. The coach needs numpy, which is imported when it is first asked something."""

from tui_games.core.game import SET_UP, Game
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import Hint, Review
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Twenty48Game, new_rules

__all__ = ["Hint", "Review", "Twenty48Game", "engine_move", "hint", "new_game", "review"]


def new_game(
    seed: int | None = None, size: int | None = None, board: str | None = None
) -> Twenty48Game:
    """Start a game: 4×4 and on a fresh seed, unless told otherwise."""
    tiles = None if board is None else parse_board(board)
    return Game.begin(new_rules(size, seed, tiles), unranked=SET_UP)


def hint(game: Twenty48Game) -> Hint | None:
    """Return the coach's advice, or None once the game is over."""
    from tui_games.twenty48.coach.engine import advise

    advice = advise(game.state.tiles)
    if advice.best is None:
        return None
    return Hint(advice.best, "", 2 * max(game.state.tiles), {}, advice.risks)


def engine_move(game: Twenty48Game) -> Move | None:
    """Return the move that autoplay makes, or None once the game is over."""
    from tui_games.twenty48.coach.engine import advise

    return advise(game.state.tiles).best


def review(game: Twenty48Game) -> Review:
    """Judge every move that leads to the present."""
    from tui_games.twenty48.coach.review import review as review_moves

    return review_moves([state.tiles for state in game.positions()][:-1], game.moves)
