from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import NEARLY_LOST, NEARLY_WON, twenty48
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import SIZES, journeys, rows_of, size_of, slide
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Twenty48Rules

boards = st.sampled_from(SIZES).flatmap(
    lambda size: st.tuples(*[st.sampled_from([0, 0, 2, 2, 4, 8])] * size**2)
)


@pytest.mark.parametrize(
    ("row", "expected", "points"),
    [
        ((2, 2, 2, 2), (4, 4, 0, 0), 8),
        ((2, 2, 2, 0), (4, 2, 0, 0), 4),
        ((2, 2, 4, 0), (4, 4, 0, 0), 4),
        ((4, 2, 2, 0), (4, 4, 0, 0), 4),
        ((2, 0, 0, 2), (4, 0, 0, 0), 4),
        ((2, 4, 2, 4), (2, 4, 2, 4), 0),
        ((0, 2**70, 0, 2**70), (2**71, 0, 0, 0), 2**71),
    ],
)
def test_sliding_left(row, expected, points):
    assert slide(row + (0,) * 12, Move.LEFT) == (expected + (0,) * 12, points)


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (Move.LEFT, "4,2,0/2,0,0/2,0,0"),
        (Move.RIGHT, "0,2,4/0,0,2/0,0,2"),
        (Move.UP, "4,2,2/2,0,0/0,0,0"),
        (Move.DOWN, "0,0,0/2,0,0/4,2,2"),
    ],
)
def test_merging_starts_at_the_wall_moved_toward(move, expected):
    assert slide(parse_board("2,2,2/2,0,0/2,0,0"), move)[0] == parse_board(expected)


@pytest.mark.parametrize("size", SIZES)
def test_a_game_starts_with_two_twos(size):
    for seed in range(50):
        assert Counter(twenty48(seed=seed, size=size).state.tiles) == {2: 2, 0: size**2 - 2}


def test_a_move_that_changes_nothing_is_no_move():
    game = twenty48(board="2,4,0/0,0,0/0,0,0")
    assert game.legal_moves == (Move.DOWN, Move.RIGHT)


def test_new_tiles_are_a_four_one_time_in_ten_and_land_anywhere():
    games = [twenty48("L", seed, board="0,2,0/0,0,0/0,0,0") for seed in range(4000)]
    fours = sum(4 in game.state.tiles for game in games)
    cells = Counter(max(range(1, 9), key=game.state.tiles.__getitem__) for game in games)
    assert 340 < fours < 460
    assert len(cells) == 8
    assert all(420 < count < 580 for count in cells.values())


def test_win_and_loss():
    won, lost = twenty48("L", board=NEARLY_WON).state, twenty48("L", board=NEARLY_LOST).state
    assert (won.won, won.over, won.score) == (True, False, 2048)
    assert (lost.won, lost.over) == (False, True)
    assert not twenty48(board="2,4,8/4,8,16/8,16,16").state.over


def test_a_seed_means_the_same_game_for_ever():
    game = twenty48("LDRDLURD" * 12, seed=2048)
    assert (game.history.cursor, game.state.score) == (92, 952)
    assert rows_of(game.state.tiles) == [
        [0, 0, 0, 2],
        [2, 0, 32, 4],
        [2, 4, 16, 16],
        [4, 128, 2, 4],
    ]


@given(st.text("UDLR", max_size=80), st.integers(0, 2**53 - 1), st.sampled_from(SIZES))
def test_the_sum_of_tiles_grows_only_by_the_spawn(moves, seed, size):
    sums = [sum(state.tiles) for state in twenty48(moves, seed, size).positions()]
    assert {after - before for before, after in pairwise(sums)} <= {2, 4}


@given(boards, st.sampled_from(DIRECTIONS))
def test_journeys_account_for_every_tile(tiles, move):
    arrived = [0] * len(tiles)
    for source, target in journeys(tiles, move):
        arrived[target] += tiles[source]
    assert tuple(arrived) == slide(tiles, move)[0]


def plain_slide_left(row):
    tiles, slid = [tile for tile in row if tile], []
    while tiles:
        tile = tiles.pop(0)
        slid.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return slid + [0] * (len(row) - len(slid))


@given(boards, st.sampled_from([1, 2**8, 2**44, 2**90]))
def test_each_row_slides_by_itself_on_every_size(tiles, scale):
    tiles = tuple(tile * scale for tile in tiles)
    assert rows_of(slide(tiles, Move.LEFT)[0]) == list(map(plain_slide_left, rows_of(tiles)))


@given(boards.filter(any))
def test_the_legal_moves_are_those_that_change_the_board(tiles):
    for board in (tiles, tuple(tile or 16 << cell % 3 for cell, tile in enumerate(tiles))):
        rules = Twenty48Rules(size_of(board), 0, board)
        changing = tuple(move for move in DIRECTIONS if slide(board, move)[0] != board)
        assert rules.legal_moves(rules.start()) == changing
        assert rules.start().over == (not changing)


def test_the_score_counts_only_merges_however_large():
    game = twenty48("L", board=f"{2**64},{2**64},0/4,4,8/0,0,0")
    assert (game.at(0).state.score, game.state.score) == (0, 2**65 + 8)
    assert game.state.tiles[0] == 2**65
