import pytest

from tui_games import twenty48
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import SIZES, slide
from tui_games.twenty48.coach.engine import engine_for, engine_move, weigh_moves
from tui_games.twenty48.notation import parse_board


def legal_moves(tiles):
    return {move for move in DIRECTIONS if slide(tiles, move)[0] != tiles}


def test_a_finished_game_gets_no_move():
    assert twenty48.engine_move(twenty48.new_game(board="2 4 2 / 4 2 4 / 2 4 2")) is None


def test_a_move_that_is_sure_to_lose_is_worth_nothing():
    tiles = parse_board("8 16 128 / 16 32 64 / 32 8 0")
    [values] = weigh_moves([tiles], 3, engine_for(3))
    assert (engine_move(tiles), values[Move.DOWN]) == (Move.RIGHT, 0)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kinds", [5, 17, 40, 250])
def test_exactly_the_legal_moves_are_valued_whatever_the_tiles(size, kinds, random_board):
    for empty in (0, 0, 1, 2):
        tiles = random_board(size, empty, kinds)
        [values] = weigh_moves([tiles], 2, engine_for(size))
        assert set(values) == legal_moves(tiles)
        assert all(0 <= value < float("inf") for value in values.values())
        assert engine_move(tiles) in (values or [None])


@pytest.mark.parametrize("tile", [16384, 32768, 2**40])
def test_the_engine_merges_its_largest_tiles(tile):
    tiles = parse_board(f"{tile} {tile} 8 4 / 4 8 16 2 / 2 4 8 16 / 0 2 4 2")
    assert engine_move(tiles) in (Move.LEFT, Move.RIGHT)
