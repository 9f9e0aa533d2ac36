import numpy as np
import pytest

from tests.support import HALL, maze, twenty48
from tui_games import IllegalMoveError, InputError, dumps, loads
from tui_games.twenty48 import slide, spawns

BOARD = [[2, 2, 4], [0, 0, 0], [8, 0, 8]]


def test_a_slide_merges_and_scores_but_deals_no_tile():
    expected = ([[4, 4, 0], [0, 0, 0], [16, 0, 0]], 20)
    assert slide(BOARD, "left") == slide(np.array(BOARD), "L") == expected
    assert slide([[2, 4, 0], [0, 0, 0], [0, 0, 0]], "up") == ([[2, 4, 0], [0, 0, 0], [0, 0, 0]], 0)


def test_every_real_move_is_a_slide_and_one_of_its_spawns():
    game = twenty48(seed=3)
    while not game.over:
        move = game.legal_moves[game.history.cursor % len(game.legal_moves)]
        after, points = slide(game.state.board, move)
        before, game = game, game.play(move)
        boards, chances = zip(*spawns(after), strict=True)
        assert game.state.board in boards
        assert (sum(chances), before.state.score + points) == (pytest.approx(1), game.state.score)
    assert spawns(game.state.board) == []


def test_a_four_is_one_new_tile_in_ten():
    (two, two_chance), (four, four_chance) = spawns([[2, 4, 2], [4, 2, 4], [2, 4, 0]])
    assert (two[2][2], two_chance, four[2][2], four_chance) == (2, 0.9, 4, 0.1)


@pytest.mark.parametrize("board", ["2,2,0/0,0,0/0,0,0", [2] * 9, BOARD[:2], [[3] * 3] * 3, None])
def test_what_is_not_a_board_is_refused(board):
    with pytest.raises(InputError):
        slide(board, "left")
    with pytest.raises(InputError):
        spawns(board)


def test_waiting_is_refused():
    with pytest.raises(IllegalMoveError):
        slide(BOARD, "wait")


@pytest.mark.parametrize("game", [twenty48("LDRD"), maze(HALL, "RR")])
def test_either_game_survives_dumps_and_loads(game):
    text = dumps(game)
    assert dumps(loads(text)) == dumps(loads("\ufeff" + text)) == text
    assert loads(text).moves == game.moves
    with pytest.raises(InputError):
        loads(text[:-5])
