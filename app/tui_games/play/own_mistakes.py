"""The boards on which the player went wrong in 2048. Each comes back until it is fixed.

The player answers a board by trying it as an exercise. Any answer but a right one is a miss. A
board's `Progress` has `needed`, the right answers that it still needs, and `turn`, the serial
number of its latest answer among the answers to all boards (0 if it has had none).
"""

from collections.abc import Iterable, Mapping

from tui_games.core.errors import InputError
from tui_games.store.store import Store
from tui_games.store.training import Progress
from tui_games.twenty48 import Twenty48Game
from tui_games.twenty48.board import Tiles, cells_of, legal_moves
from tui_games.twenty48.coach.opinion import opinion_of
from tui_games.twenty48.notation import format_board, parse_board
from tui_games.twenty48.training.own_boards import has_one_answer

MOST_MISTAKES_FROM_A_GAME = 5
NEARBY_TOTAL_DIFFERENCE = 24
"""Each move adds a 2 or a 4, so boards whose totals differ by this are about ten moves apart."""
NEEDED_AFTER_A_MISS = 2
"""A missed board must be answered rightly this many times in a row."""
LEAST_GAP = 3
"""While there are new boards, a missed one waits for at least this many other answers."""


def add_mistakes(store: Store, mistakes: Iterable[Tiles]) -> None:
    """Add boards to the player's mistakes. A board that is already there keeps its progress."""
    boards = [format_board(tiles) for tiles in mistakes]

    def new_entries(stored: Mapping[str, Progress]) -> dict[str, Progress]:
        return {board: Progress() for board in boards if board not in stored}

    store.mistakes.change(new_entries)


def keep_worst_stops(store: Store, game: Twenty48Game) -> None:
    """Add to the player's mistakes the boards on which the coach stopped a game's worst moves.

    Only boards with one clearly best move are added, and no two from the same part of the game.
    """
    coaching = game.meta.coaching
    loss_by_board = dict(coaching.boards)
    worst_first = sorted(loss_by_board, key=lambda board: loss_by_board[board], reverse=True)
    chosen: list[Tiles] = []
    for board in worst_first:
        tiles = _playable_board(board)
        if tiles is None or _is_near_any(tiles, chosen):
            continue
        if _has_clear_best_move(tiles, coaching.corner):
            chosen.append(tiles)
        if len(chosen) == MOST_MISTAKES_FROM_A_GAME:
            break
    add_mistakes(store, chosen)


def mistakes_left(store: Store) -> int:
    """Count the boards that have yet to be fixed."""
    unfixed = [progress for progress in store.mistakes.all().values() if progress.needed]
    return len(unfixed)


def next_mistake(store: Store) -> Tiles | None:
    """Return the board to show next, or None if all are fixed.

    New boards and missed boards take turns, except that a missed board first waits for `LEAST_GAP`
    other answers. Within each group, the board that has waited longest comes first.
    """
    mistakes = store.mistakes.all()
    unfixed = [board for board in mistakes if mistakes[board].needed]
    new = [board for board in unfixed if mistakes[board].turn == 0]
    missed = [board for board in unfixed if mistakes[board].turn > 0]
    if missed:
        oldest_missed = min(missed, key=lambda board: mistakes[board].turn)
        answers = _answers_given(mistakes)
        is_turn_of_missed = answers % 2 == 0
        has_waited_enough = answers - mistakes[oldest_missed].turn >= LEAST_GAP
        if not new or (is_turn_of_missed and has_waited_enough):
            return parse_board(oldest_missed)
    if new:
        return parse_board(new[0])
    return None


def answer_mistake(store: Store, tiles: Tiles, *, right: bool, wrong: bool = False) -> None:
    """Store the player's answer to a board. Unless it is `right`, the board will come back.

    A board that was skipped, or answered with help, is neither `right` nor `wrong`.
    """
    board = format_board(tiles)

    def changed_entry(stored: Mapping[str, Progress]) -> dict[str, Progress]:
        before = stored.get(board, Progress())
        needed = NEEDED_AFTER_A_MISS
        if right:
            needed = max(before.needed - 1, 0)
        turn = _answers_given(stored) + 1
        got_wrong = before.got_wrong or wrong
        return {board: Progress(needed, turn, got_wrong)}

    store.mistakes.change(changed_entry)


def _answers_given(mistakes: Mapping[str, Progress]) -> int:
    """Return how many answers have been given in all, which is the highest `turn` of any board."""
    turns = [progress.turn for progress in mistakes.values()]
    return max(turns, default=0)


def _playable_board(board: str) -> Tiles | None:
    """Parse a board from a saved game. Return None if it is invalid or has no legal move.

    A save may have been edited, so its boards cannot be trusted.
    """
    try:
        tiles = parse_board(board)
    except InputError:
        return None
    if not legal_moves(cells_of(tiles)):
        return None
    return tiles


def _is_near_any(tiles: Tiles, others: list[Tiles]) -> bool:
    """True if a board is within a few moves of any of `others`, which are from the same game."""
    return any(abs(sum(tiles) - sum(other)) <= NEARBY_TOTAL_DIFFERENCE for other in others)


def _has_clear_best_move(tiles: Tiles, corner: int | None) -> bool:
    """True if one move is clearly best, and it is still best when the coach knows `corner`.

    `corner` is where the player kept the largest tile. The coach knew it when it stopped the move,
    but will not know it in the exercise, so the two opinions must agree.
    """
    without_corner = opinion_of(tiles)
    if not has_one_answer(without_corner):
        return False
    with_corner = opinion_of(tiles, corner)
    return with_corner.best is without_corner.best
