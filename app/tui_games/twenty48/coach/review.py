"""Going over a game: every move's grade, the accuracy, and the few mistakes that teach most.

An opinion is the coach's rating of each legal move on one board. A flag records a move that was a
mistake. A board's health runs from 0 for lost to 1 for perfect order.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar, overload

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach import moments
from tui_games.twenty48.coach.accuracy import accuracy_of
from tui_games.twenty48.coach.advice import Flag, Mistake, Review, label_for
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, corners_held, usual_corners
from tui_games.twenty48.coach.luck import worst_luck
from tui_games.twenty48.coach.opinion import DIGITS, Opinion, opinions_of
from tui_games.twenty48.coach.reasons import grade_from, hint_from
from tui_games.twenty48.rules import Twenty48Game

Item = TypeVar("Item")


class Lazy(Sequence[Item]):
    """A list whose items are made when they are read. Putting a whole game into words is slow."""

    def __init__(self, make_item: Callable[[int], Item], length: int) -> None:
        self._make_item = make_item
        self._indexes = range(length)

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        # The range deals with negative indexes, and raises IndexError past the end.
        if isinstance(index, slice):
            return [self._make_item(position) for position in self._indexes[index]]
        return self._make_item(self._indexes[index])


def review_game(game: Twenty48Game) -> Review:
    """Grade every move of a game, and pick out its lessons. Its size must be in `JUDGED_SIZES`."""
    moves = [Move(letter) for letter in game.moves]
    boards = [state.tiles for state in game.positions()]
    opinions = _opinions_of_game(boards)
    # There is one more board than there are moves. These two have an opinion for each move.
    before_moves = opinions[:-1]
    after_moves = opinions[1:]
    chances = [opinions[index].chances[move] for index, move in enumerate(moves)]
    health = [round(min(opinion.health, 1), DIGITS) for opinion in after_moves]
    review = Review(
        accuracy=accuracy_of(before_moves, moves),
        flagged=_flags(before_moves, moves),
        hints=Lazy(lambda index: hint_from(opinions[index]), len(moves)),
        grades=Lazy(lambda index: grade_from(opinions[index], moves[index]), len(moves)),
        chances=chances,
        health=health,
        luck=worst_luck(opinions, moves),
    )
    return _with_lessons(review, opinions, is_lost=game.over)


def _opinions_of_game(boards: Sequence[Tiles]) -> list[Opinion]:
    """Weigh up each board of a game, a few at a time, with the corner that the player kept then."""
    corners = usual_corners(boards)
    opinions = []
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        end = start + BOARDS_AT_ONCE
        opinions += opinions_of(boards[start:end], corners[start:end])
        progress.report(len(opinions) / len(boards))
    return opinions


def _flags(opinions: Sequence[Opinion], moves: Sequence[Move]) -> list[Flag]:
    """Return a flag for each mistake. `opinions` has an opinion of the board before each move."""
    flags = []
    for index, move in enumerate(moves):
        label = label_for(opinions[index].loss(move))
        if label is None:
            continue
        progress.report(1)  # The bar is already full, but each report lets the player cancel.
        grade = grade_from(opinions[index], move)
        assert grade.kind is not None
        flags.append(
            Flag(index, move, grade.best, grade.loss, label, grade.reason, grade.kind, grade.cells)
        )
    return flags


def _is_out_of_corner(tiles: Tiles) -> bool:
    """True if the largest tile is large enough to need a corner, and is not in one."""
    return max(tiles) >= SMALLEST_FOR_A_CORNER and not corners_held(tiles)


def _with_lessons(review: Review, opinions: Sequence[Opinion], *, is_lost: bool) -> Review:
    """Add to a review its key moments, its main trouble and the move that lost the game."""
    boards = [opinion.tiles for opinion in opinions]
    boards_after_moves = boards[1:]
    out_of_corner = [_is_out_of_corner(tiles) for tiles in boards_after_moves]
    # The lessons are the flagged mistakes, usually without those of the opening or a crowded end.
    lessons = moments.worth_learning_from(review.flagged, boards, is_lost=is_lost)
    commonest_mistake, summary = moments.main_trouble(lessons, out_of_corner)
    if commonest_mistake is Mistake.STAYED_OUT:
        turning_point = moments.corner_given_up(lessons, out_of_corner)
    else:
        turning_point = moments.start_of_the_fall(lessons, review.health)
    key_moments = moments.key_moments(lessons, review.health, turning_point)
    losing_move = None
    if is_lost:
        losing_move = moments.losing_move(review.flagged, opinions)
    if losing_move is not None and losing_move not in key_moments:
        key_moments = sorted([*key_moments, losing_move])
    return review._replace(
        moments=key_moments,
        turning_point=turning_point,
        commonest_mistake=commonest_mistake,
        summary=summary,
        losing_move=losing_move,
    )
