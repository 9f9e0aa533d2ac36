"""2048. The coach needs numpy, which is imported when it is first asked something."""

from collections.abc import Callable

from tui_games.core.game import PRACTICE, SET_UP, Game
from tui_games.core.moves import Move, as_move
from tui_games.twenty48.bots import slide, spawns
from tui_games.twenty48.coach.advice import JUDGED_SIZES, Flag, Hint, Mistake, MoveGrade, Review
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Twenty48Game, new_rules

__all__ = [
    "JUDGED_SIZES",
    "Flag",
    "Hint",
    "Mistake",
    "MoveGrade",
    "Review",
    "Twenty48Game",
    "engine_move",
    "grade",
    "hint",
    "new_game",
    "practice",
    "review",
    "slide",
    "spawns",
]


def new_game(
    seed: int | None = None, size: int | None = None, board: str | None = None
) -> Twenty48Game:
    """Start a game: 4×4 and on a fresh seed, unless told otherwise."""
    tiles = None if board is None else parse_board(board)
    return Game.begin(new_rules(size, seed, tiles), unranked=SET_UP)


def practice(game: Twenty48Game, cursor: int) -> Twenty48Game:
    """Return a new game that plays on from after `cursor` moves, and sets no record."""
    there = game.at(cursor)
    if game.rules.spawns is None:
        return Game.begin(game.rules, there.moves, unranked=PRACTICE)
    # An imported game has no seed from which its moves could be replayed.
    return Game.begin(new_rules(size=None, seed=None, board=there.state.tiles), unranked=PRACTICE)


def hint(game: Twenty48Game) -> Hint | None:
    """Return the coach's advice, or None once the game is over."""
    if game.over:
        return None
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import hint_from

    return hint_from(opinion_of(game.state.tiles, usual_corner(game)))


def grade(game: Twenty48Game, move: Move | str) -> MoveGrade:
    """Judge a move before it is made. Raise `IllegalMoveError` if it changes nothing."""
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import grade_from

    return grade_from(opinion_of(game.state.tiles, usual_corner(game)), as_move(move))


def engine_move(game: Twenty48Game) -> Move | None:
    """Return the move that autoplay makes, or None once the game is over."""
    from tui_games.twenty48.coach import engine

    return engine.engine_move(game.state.tiles)


def review(game: Twenty48Game, on_part: Callable[[Review], object] | None = None) -> Review:
    """Judge every move that leads to the present.

    In a long game, `on_part` is called now and then with the review of the moves so far.
    """
    if game.rules.size not in JUDGED_SIZES:
        return Review(flagged=[])
    from tui_games.twenty48.coach.review import review_game

    return review_game(game, on_part)
