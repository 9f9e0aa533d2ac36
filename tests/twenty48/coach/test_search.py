from statistics import fmean

import pytest

from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import slide
from tui_games.twenty48.coach import search
from tui_games.twenty48.coach.batch import batch_of
from tui_games.twenty48.coach.engine import engine_for
from tui_games.twenty48.coach.network import TEACHERS, shipped_network
from tui_games.twenty48.coach.search import ILLEGAL, move_values


def plain_expectimax(tiles, move, depth, evaluator):
    slid, points = slide(tiles, move)
    if slid == tiles:
        return ILLEGAL
    per_point, per_move, slip = evaluator.objective
    reward = per_point * points + per_move
    if depth == 1:
        return reward + evaluator.values(batch_of([slid], evaluator.top))[0]
    empty = [cell for cell, tile in enumerate(slid) if not tile]
    future = 0.0
    for cell in empty:
        for tile, chance in ((2, 0.9), (4, 0.1)):
            spawned = (*slid[:cell], tile, *slid[cell + 1 :])
            replies = [
                plain_expectimax(spawned, reply, depth - 1, evaluator) for reply in DIRECTIONS
            ]
            legal = [value for value in replies if value != ILLEGAL] or [0]
            future += chance / len(empty) * ((1 - slip) * max(legal) + slip * fmean(legal))
    return reward + future


@pytest.mark.parametrize(
    ("size", "depth", "slips"),
    [
        *[(size, depth, False) for size, depth in [(3, 1), (3, 3), (4, 2), (4, 3), (5, 2), (6, 2)]],
        *[(size, depth, True) for size, depth in [(3, 3), (4, 2), (5, 2)]],
    ],
)
def test_search_agrees_with_plain_expectimax(size, depth, slips, random_board):
    evaluator = shipped_network(TEACHERS[size]) if slips else engine_for(size)
    boards = [random_board(size, empty, kinds=7) for empty in (0, 0, 0, 1, 1)]
    found = move_values(batch_of(boards, evaluator.top), depth, evaluator)
    for tiles, values in zip(boards, found.T, strict=True):
        expected = [plain_expectimax(tiles, move, depth, evaluator) for move in DIRECTIONS]
        assert list(values) == pytest.approx(expected)


def test_searching_in_parts_changes_no_value(monkeypatch, random_board):
    evaluator = engine_for(4)
    boards = batch_of([random_board(4, empty=5) for _ in range(3)], evaluator.top)
    whole = move_values(boards, 3, evaluator)
    monkeypatch.setattr(search, "CELLS_AT_ONCE", 200)
    assert move_values(boards, 3, evaluator).tolist() == whole.tolist()


def test_a_search_stops_at_the_first_layer_that_is_too_wide(random_board):
    evaluator = engine_for(4)
    boards = batch_of([random_board(4, empty=6)], evaluator.top)
    for width, depth in ((0, 1), (4, 2)):
        found = move_values(boards, 8, evaluator, width)
        assert found.tolist() == move_values(boards, depth, evaluator).tolist()
