import subprocess
import sys

import pytest

from tui_games import Move, twenty48
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.coach.advice import JUDGED_SIZES, depths_for
from tui_games.twenty48.coach.engine import engine_for, weigh_moves
from tui_games.twenty48.coach.layouts import HANDOVER_TILES
from tui_games.twenty48.coach.opinion import opinion_of, opinions_of
from tui_games.twenty48.notation import format_board


def hint(board):
    return twenty48.hint(twenty48.new_game(board=board))


def test_a_finished_game_gets_no_hint():
    assert hint("2 4 2 / 4 2 4 / 2 4 2") is None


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
    assert hint(rows).risks == risks


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kinds", [4, 9, 17, 64])
def test_what_a_hint_shows_is_consistent(size, kinds, random_board):
    for empty in (0, 1, 1, 2, 4):
        game = twenty48.new_game(board=format_board(random_board(size, empty, kinds)))
        if not (found := twenty48.hint(game)):
            assert game.over
            continue
        assert found.move in game.legal_moves
        assert found.goal == 2 * max(game.state.tiles)
        assert tuple(found.chances) == (game.legal_moves if size in JUDGED_SIZES else ())
        for move, chance in found.chances.items():
            assert 0 <= chance <= found.chances[found.move] <= 1
            if found.goal not in game.play(move).state.tiles:
                assert chance <= round(1 - found.risks[move], 4)


def test_a_move_that_makes_the_tile_is_certain_to_reach_it():
    found = hint("512 512 8 4 / 4 8 16 2 / 2 4 8 16 / 0 2 4 2")
    assert (found.goal, found.chances[Move.LEFT], found.chances[Move.RIGHT]) == (1024, 1, 1)


@pytest.mark.parametrize("size", JUDGED_SIZES)
def test_the_engine_takes_over_on_large_tiles(size, random_board):
    rest = random_board(size, empty=3, kinds=5)[1:]
    below, above = ((tile, *rest) for tile in (HANDOVER_TILES[size] // 2, HANDOVER_TILES[size]))
    engines = weigh_moves([below, above], depths_for(size).coach, engine_for(size))
    assert opinion_of(below).values != engines[0]
    assert opinion_of(above).values == engines[1]
    assert [hint(format_board(tiles)).flawless for tiles in (below, above)] == [False, True]


def test_boards_weighed_together_get_the_opinions_that_they_get_alone(random_board):
    boards = [random_board(4, empty % 5, kinds) for empty in range(10) for kinds in (7, 9, 12)]
    assert opinions_of(boards) == [opinion_of(tiles) for tiles in boards]


def test_nothing_large_is_loaded_before_it_is_needed():
    code = """
import sys
from tui_games import twenty48
game = twenty48.new_game(7).play("D")
print("numpy" in sys.modules)
twenty48.hint(game)
from tui_games.twenty48.coach.layouts import TEACHERS, shipped_network
shipped_network(TEACHERS[4])
print(shipped_network.cache_info().currsize)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"1"]


def test_a_large_tile_stays_in_its_corner_while_the_board_is_safe():
    assert hint("0 0 0 0 / 0 0 0 2 / 4 2 0 0 / 128 16 4 0").move in (Move.LEFT, Move.DOWN)
