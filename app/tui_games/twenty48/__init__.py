"""2048 as a library. The coach needs numpy, which is imported when it is first asked something."""

from collections.abc import Sequence
from operator import index

from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.game import PRACTICE, SET_UP, Game
from tui_games.core.moves import Move, as_move
from tui_games.twenty48 import board as boards
from tui_games.twenty48.coach.advice import JUDGED_SIZES, Flag, Hint, Mistake, MoveGrade, Review
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.notation import checked_board, parse_board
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
    """Start a game: 4×4 and on a fresh seed, unless told otherwise.

    `board` is a starting position as text, such as `2,2,0/0,0,0/0,4,0`.
    """
    tiles = None
    if board is not None:
        tiles = parse_board(board)
    rules = new_rules(size, seed, tiles)
    return Game.begin(rules, unranked=SET_UP)


def practice(game: Twenty48Game, cursor: int) -> Twenty48Game:
    """Return a new game that plays on from after `cursor` moves, and is left out of high scores."""
    earlier = game.at(cursor)
    is_imported = game.rules.spawns is not None
    if not is_imported:
        return Game.begin(game.rules, earlier.moves, unranked=PRACTICE)
    # An imported game has no seed from which its moves could be replayed.
    rules = new_rules(size=None, seed=None, board=earlier.state.tiles)
    return Game.begin(rules, unranked=PRACTICE)


def hint(game: Twenty48Game) -> Hint | None:
    """Return the coach's advice, or None once the game is over."""
    if game.over:
        return None
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import hint_from

    opinion = opinion_of(game.state.tiles, usual_corner(game))
    return hint_from(opinion)


def grade(game: Twenty48Game, move: Move | str) -> MoveGrade:
    """Judge a move before it is made. Raise `IllegalMoveError` if it changes nothing."""
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import grade_from

    opinion = opinion_of(game.state.tiles, usual_corner(game))
    return grade_from(opinion, as_move(move))


def engine_move(game: Twenty48Game) -> Move | None:
    """Return the move that autoplay makes, or None once the game is over."""
    from tui_games.twenty48.coach import engine

    return engine.engine_move(game.state.tiles)


def review(game: Twenty48Game) -> Review:
    """Judge every move made so far, leaving out those that were undone."""
    if game.rules.size not in JUDGED_SIZES:
        return Review(flagged=[])
    from tui_games.twenty48.coach.review import review_game

    return review_game(game)


def slide(board: Sequence[Sequence[int]], move: Move | str) -> tuple[list[list[int]], int]:
    """Return the board after a move, before its new tile, and the points gained.

    A move that changes nothing returns an equal board.
    """
    direction = as_move(move)
    if direction is Move.WAIT:
        raise IllegalMoveError("wait is not a move of 2048: use up, down, left or right")
    tiles, points = boards.slide(_checked_tiles(board), direction)
    return boards.rows_of(tiles), points


def spawns(board: Sequence[Sequence[int]]) -> list[tuple[list[list[int]], float]]:
    """Return every board that a new tile can make of this one, each with its chance."""
    cells = boards.cells_of(_checked_tiles(board))
    outcomes = []
    for new_cells, chance in boards.with_new_tile(cells):
        rows = boards.rows_of(boards.tiles_of(new_cells))
        outcomes.append((rows, chance))
    return outcomes


def _checked_tiles(board: Sequence[Sequence[int]]) -> boards.Tiles:
    """Return the tiles of a caller's board, or raise `InputError` if it is not a board."""
    rows = []
    try:
        for row in board:
            # `index` accepts any kind of integer, such as numpy's, and refuses floats and text.
            rows.append([index(tile) for tile in row])
    except TypeError:
        raise InputError("a board is rows of whole numbers, like game.state.board") from None
    return checked_board(rows)
