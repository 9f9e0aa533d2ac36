"""Which moves the coach stops in a guided game, and which corner it has the player keep.

The coach needs numpy, which is slow to import, so it is imported when it is first asked something.
"""

from collections import Counter
from functools import lru_cache
from types import MappingProxyType

from tui_games.core.game import Coaching
from tui_games.core.moves import Move
from tui_games.twenty48 import Hint, Mistake, MoveGrade, Twenty48Game
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import BLUNDER, INACCURACY, MISTAKE
from tui_games.twenty48.coach.home import (
    HABIT_BOARDS,
    HOMES,
    SMALLEST_FOR_A_CORNER,
    Home,
    opposite,
    usual_corner,
)
from tui_games.twenty48.notation import format_board

LEAST_LOSS_STOPPED = MappingProxyType({"slips": MISTAKE, "mistakes": MISTAKE, "blunders": BLUNDER})
"""By level, the loss from which a mistake of any kind is stopped."""
EASY_TO_SEE = (
    Mistake.LOST_CORNER,
    Mistake.STAYED_OUT,
    Mistake.FORCED_MOVE,
    Mistake.RISK,
    Mistake.BROKE_CHAIN,
    Mistake.TRAPPED_TILE,
    Mistake.OPEN_ROW,
    Mistake.MISSED_COLLAPSE,
)
ALWAYS_STOPPED = MappingProxyType(
    {"slips": EASY_TO_SEE, "mistakes": (Mistake.LOST_CORNER,), "blunders": (Mistake.LOST_CORNER,)}
)
"""By level, the kinds of mistake that are stopped even when they are small. Leaving the corner
seldom loses much below 1024, but it is what a learner most needs to hear."""
CLEAR_HABIT = 1.5
"""A player favours a move if they make it more than this many times as often as its opposite."""
MOVES_OF_NEWS = 30
"""For this many moves after the coach has moved the corner, it goes on saying so."""


def is_stopped(tiles: Tiles, grade: MoveGrade, level: str) -> bool:
    if grade.label is None or max(tiles) < SMALLEST_FOR_A_CORNER:
        return False
    return grade.loss >= LEAST_LOSS_STOPPED[level] or grade.kind in ALWAYS_STOPPED[level]


def bad_moves(game: Twenty48Game, level: str) -> dict[Move, MoveGrade]:
    """Return the moves that the coach would stop, each with its grade."""
    return _bad_moves_on(game.state.tiles, _corner_so_far(game), level)


@lru_cache(maxsize=1)
def _bad_moves_on(tiles: Tiles, corner: int | None, level: str) -> dict[Move, MoveGrade]:
    """The cache lets them be found while the player thinks."""
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import grade_from

    opinion = opinion_of(tiles, corner)
    doubtful = [move for move in opinion.healths if opinion.loss(move) >= INACCURACY]
    grades = [grade_from(opinion, move) for move in doubtful]
    return {grade.played: grade for grade in grades if is_stopped(tiles, grade, level)}


def hint(game: Twenty48Game) -> Hint:
    """Advise a move with the same corner in mind as the stops, so that the two always agree."""
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import hint_from

    return hint_from(opinion_of(game.state.tiles, _corner_so_far(game)))


# Counting.


def was_stopped_here(game: Twenty48Game) -> bool:
    """True if the present board has been counted already. It may have been left and undone to."""
    return format_board(game.state.tiles) in dict(game.meta.coaching.boards)


def with_stop(game: Twenty48Game, grade: MoveGrade) -> Twenty48Game:
    """Note the kind of a stop, and its board."""
    coaching = game.meta.coaching
    kinds = Counter(dict(coaching.kinds))
    kinds[str(grade.kind)] += 1
    board = (format_board(game.state.tiles), round(100 * grade.loss))
    coaching = coaching._replace(kinds=tuple(kinds.items()), boards=(*coaching.boards, board))
    return game.with_meta(coaching=coaching)


def count(game: Twenty48Game) -> int:
    """Return the stops so far. A game saved before format 5 has them only in its `coaching`."""
    return max(game.meta.stops, game.meta.coaching.times_stopped)


# The corner.


def with_corner(game: Twenty48Game) -> Twenty48Game:
    """Choose the corner once there is a large tile, and keep it until another is much better."""
    from tui_games.twenty48.coach.opinion import coach_batch
    from tui_games.twenty48.coach.plan import NO_CORNER, homes_of

    tiles = game.state.tiles
    coaching = game.meta.coaching
    if max(tiles) < SMALLEST_FOR_A_CORNER:
        return game
    so_far = _corner_so_far(game)
    [place] = homes_of(coach_batch([tiles]), NO_CORNER if so_far is None else so_far)
    corner = HOMES[place].corner(len(tiles))
    if corner == coaching.corner:
        return game
    if coaching.corner is not None:
        coaching = coaching._replace(corner_moved_at=coaching.moves)
    return game.with_meta(coaching=coaching._replace(corner=corner))


def home_of(game: Twenty48Game) -> Home | None:
    """Return the corner that the coach has chosen, with the two moves that lead to it."""
    for home in HOMES:
        if home.corner(len(game.state.tiles)) == game.meta.coaching.corner:
            return home
    return None


def corner_of(game: Twenty48Game) -> int | None:
    home = home_of(game)
    return home.corner(len(game.state.tiles)) if home else None


def corner_has_just_moved(coaching: Coaching) -> bool:
    moved_at = coaching.corner_moved_at
    return moved_at is not None and coaching.moves - moved_at < MOVES_OF_NEWS


def corner_in_words(game: Twenty48Game) -> str:
    """Name the corner and its two moves, if it has been chosen."""
    home = home_of(game)
    if home is None:
        return ""
    place = home.corner_name.removesuffix(" corner")
    verb = "is now" if corner_has_just_moved(game.meta.coaching) else "is"
    return f"Your corner {verb} the {place}. Move mostly {home.wall.word} and {home.side.word}."


def _corner_so_far(game: Twenty48Game) -> int | None:
    """Return the coach's corner or, before it has chosen one, the player's habit."""
    if game.meta.coaching.corner is not None:
        return game.meta.coaching.corner
    # Small tiles wander, so the moves tell more of a beginner's habit than the board does.
    made = Counter(game.moves[-HABIT_BOARDS:])
    for home in HOMES:
        if all(made[move] > CLEAR_HABIT * made[opposite(move)] for move in home):
            return home.corner(len(game.state.tiles))
    return usual_corner(game)
