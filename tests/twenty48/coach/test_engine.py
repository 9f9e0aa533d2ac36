import subprocess
import sys

import pytest

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import SIZES, slide
from tui_games.twenty48.coach.advice import MAX_DEPTH, Advice, depths_for
from tui_games.twenty48.coach.engine import advise


def board(rows):
    return tuple(int(tile) for tile in rows.replace("/", " ").split())


def legal_moves(tiles):
    return {move for move in DIRECTIONS if slide(tiles, move)[0] != tiles}


def test_a_finished_game_gets_no_advice():
    assert advise(board("2 4 2 / 4 2 4 / 2 4 2")) == Advice(None, {}, {})


@pytest.mark.parametrize(
    ("rows", "risks"),
    [
        ("8 16 128 / 16 32 64 / 32 8 0", {Move.DOWN: 1.0, Move.RIGHT: 0.0}),
        ("8 16 32 / 2 32 64 / 128 8 0", {Move.DOWN: 0.0, Move.RIGHT: 0.1}),
        ("8 16 32 / 4 128 256 / 64 8 0", {Move.DOWN: 1.0, Move.RIGHT: 0.9}),
        ("8 16 32 / 16 32 64 / 32 0 0", {Move.DOWN: 0.0, Move.RIGHT: 0.0}),
    ],
)
def test_risks_are_exact(rows, risks):
    assert advise(board(rows)).risks == risks


def test_a_move_that_is_sure_to_lose_is_worth_nothing():
    advice = advise(board("8 16 128 / 16 32 64 / 32 8 0"))
    assert (advice.best, advice.values[Move.DOWN]) == (Move.RIGHT, 0)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kinds", [5, 17, 40, 300])
def test_exactly_the_legal_moves_are_valued_whatever_the_tiles(size, kinds, random_board):
    for empty in (0, 0, 1, 2):
        tiles = random_board(size, empty, kinds)
        advice = advise(tiles, depth=2)
        assert set(advice.values) == set(advice.risks) == legal_moves(tiles)
        assert all(0 <= value < float("inf") for value in advice.values.values())
        assert advice.values.get(advice.best) == max(advice.values.values(), default=None)


@pytest.mark.parametrize("tile", [16384, 32768, 2**40])
def test_the_coach_merges_its_largest_tiles(tile):
    tiles = board(f"{tile} {tile} 8 4 / 4 8 16 2 / 2 4 8 16 / 0 2 4 2")
    assert advise(tiles).best in (Move.LEFT, Move.RIGHT)


def test_a_search_is_cut_to_the_limit_for_its_size(random_board):
    tiles = random_board(6, empty=1, kinds=15)
    assert advise(tiles, MAX_DEPTH) == advise(tiles, depths_for(6).limit)


def test_advice_can_be_imported_without_numpy():
    code = "import sys, tui_games.twenty48.coach.advice; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
