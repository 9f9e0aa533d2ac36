"""Which moves the coach stops in a guided game, and which corner it has the player keep.

To stop a move is to refuse it and explain why. A `level` is the name of the coach's level, which
sets how strict it is. A move's loss is the share of the best move's worth that it gives up, from 0
to 1.

A corner is a cell, as an index into the board's tiles. A `Home` is a corner together with the two
moves that lead to it, `wall` and `side`.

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
"""For each level, the smallest loss at which a mistake of any kind is stopped."""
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
MOVES_TO_ANNOUNCE_CORNER = 30
"""For this many moves after the coach has moved the corner, it goes on saying so."""


def is_stopped(tiles: Tiles, grade: MoveGrade, level: str) -> bool:
    """True if the coach, at a level, stops the move that earned a grade.

    Nothing is stopped early in the game, while the tiles are too small for a corner to matter.
    """
    is_bad_move = grade.label is not None
    if not is_bad_move or max(tiles) < SMALLEST_FOR_A_CORNER:
        return False
    return grade.loss >= LEAST_LOSS_STOPPED[level] or grade.kind in ALWAYS_STOPPED[level]


def bad_moves(game: Twenty48Game, level: str) -> dict[Move, MoveGrade]:
    """Return the moves that the coach would stop, each with its grade."""
    return _bad_moves_on(game.state.tiles, _corner_so_far(game), level)


@lru_cache(maxsize=1)
def _bad_moves_on(tiles: Tiles, corner: int | None, level: str) -> dict[Move, MoveGrade]:
    """Return the moves to stop on a board, each with its grade.

    The last answer is cached, so that it can be worked out while the player thinks.
    """
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import grade_from

    opinion = opinion_of(tiles, corner)
    grades = {}
    for move in opinion.healths:  # The keys of `healths` are the legal moves.
        if opinion.loss(move) < INACCURACY:
            continue  # Grading is slow, and so small a loss is never stopped.
        grade = grade_from(opinion, move)
        if is_stopped(tiles, grade, level):
            grades[move] = grade
    return grades


def hint(game: Twenty48Game) -> Hint:
    """Return a hint that assumes the same corner as the stops do, so that the two agree."""
    from tui_games.twenty48.coach.opinion import opinion_of
    from tui_games.twenty48.coach.reasons import hint_from

    opinion = opinion_of(game.state.tiles, _corner_so_far(game))
    return hint_from(opinion)


# Counting.


def was_stopped_here(game: Twenty48Game) -> bool:
    """True if a move has been stopped on the present board, just now or before an undo."""
    stopped_boards = [board for board, _loss in game.meta.coaching.boards]
    return format_board(game.state.tiles) in stopped_boards


def with_stop(game: Twenty48Game, grade: MoveGrade) -> Twenty48Game:
    """Return a game with a stop noted: its kind of mistake, its board and what it would lose."""
    coaching = game.meta.coaching
    stops_by_kind = Counter(dict(coaching.kinds))
    stops_by_kind[str(grade.kind)] += 1
    board = format_board(game.state.tiles)
    percent_lost = round(100 * grade.loss)
    boards = (*coaching.boards, (board, percent_lost))
    coaching = coaching._replace(kinds=tuple(stops_by_kind.items()), boards=boards)
    return game.with_meta(coaching=coaching)


def count(game: Twenty48Game) -> int:
    """Return how many stops a game has had.

    A game saved before format 5 has no count in `meta.stops`, but only the one in its `coaching`.
    """
    return max(game.meta.stops, game.meta.coaching.times_stopped)


# The corner.


def with_corner(game: Twenty48Game) -> Twenty48Game:
    """Return the game with the coach's corner chosen or updated. If unchanged, return `game`.

    No corner is chosen until there is a large tile. The corner seldom changes after that, because
    `_best_corner` favours the one used so far.
    """
    if max(game.state.tiles) < SMALLEST_FOR_A_CORNER:
        return game
    coaching = game.meta.coaching
    corner = _best_corner(game)
    if corner == coaching.corner:
        return game
    is_change_of_corner = coaching.corner is not None
    if is_change_of_corner:
        coaching = coaching._replace(corner_moved_at=coaching.moves)
    return game.with_meta(coaching=coaching._replace(corner=corner))


def _best_corner(game: Twenty48Game) -> int:
    """Return the corner cell that suits the board best. The corner used so far is favoured."""
    from tui_games.twenty48.coach.opinion import coach_batch
    from tui_games.twenty48.coach.plan import NO_CORNER, homes_of

    favoured = _corner_so_far(game)
    if favoured is None:
        favoured = NO_CORNER
    # `homes_of` takes a batch of boards, and gives an index into `HOMES` for each.
    batch_of_one = coach_batch([game.state.tiles])
    [home_index] = homes_of(batch_of_one, favoured)
    home: Home = HOMES[home_index]
    return _corner_cell(home, game)


def _corner_cell(home: Home, game: Twenty48Game) -> int:
    """Return the cell that is a home's corner on this game's board."""
    cell_count = len(game.state.tiles)
    return home.corner(cell_count)


def home_of(game: Twenty48Game) -> Home | None:
    """Return the corner that the coach has chosen, with the two moves that lead to it."""
    for home in HOMES:
        if _corner_cell(home, game) == game.meta.coaching.corner:
            return home
    return None


def corner_of(game: Twenty48Game) -> int | None:
    """Return the cell that the coach has chosen as the corner, or None if it has not yet.

    Going through `home_of` also gives None for a stored cell that is not a corner of the board.
    """
    home = home_of(game)
    if home is None:
        return None
    return _corner_cell(home, game)


def corner_has_just_moved(coaching: Coaching) -> bool:
    if coaching.corner_moved_at is None:
        return False
    moves_since = coaching.moves - coaching.corner_moved_at
    return moves_since < MOVES_TO_ANNOUNCE_CORNER


def corner_in_words(game: Twenty48Game) -> str:
    """Return sentences that name the coach's corner and its two moves. Empty if it has none."""
    home = home_of(game)
    if home is None:
        return ""
    place = home.corner_name.removesuffix(" corner")
    verb = "is now" if corner_has_just_moved(game.meta.coaching) else "is"
    return f"Your corner {verb} the {place}. Move mostly {home.wall.word} and {home.side.word}."


def _corner_so_far(game: Twenty48Game) -> int | None:
    """Return the coach's corner or, before it has chosen one, the one that the player favours."""
    if game.meta.coaching.corner is not None:
        return game.meta.coaching.corner
    # Early in a game the largest tile moves about, so first judge by the player's recent moves.
    recent_moves = game.moves[-HABIT_BOARDS:]
    times_made = Counter(recent_moves)

    def is_favoured(move: Move) -> bool:
        return times_made[move] > CLEAR_HABIT * times_made[opposite(move)]

    for home in HOMES:
        if is_favoured(home.wall) and is_favoured(home.side):
            return _corner_cell(home, game)
    return usual_corner(game)  # Failing that, judge by where the largest tile has been.
