import subprocess
import sys

import pytest

from tui_games import IllegalMoveError, Move, twenty48
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.coach.advice import JUDGED_SIZES, Mistake
from tui_games.twenty48.coach.home import HOMES, corners_held, opposite, usual_corners
from tui_games.twenty48.coach.opinion import opinion_of, opinions_of
from tui_games.twenty48.notation import format_board, parse_board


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
def test_each_new_tile_makes_the_next_one_less_likely(size):
    chances = []
    for exponent in range(6, 15):
        found = hint(format_board((2**exponent, 8, 4, 2, 2, *[0] * (size**2 - 5))))
        chances.append(round(found.chances[found.move], 2))
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.9 > 0.1 > chances[-1]


def test_boards_weighed_together_get_the_opinions_that_they_get_alone(random_board):
    boards = [random_board(4, empty % 5, kinds) for empty in range(10) for kinds in (7, 9, 12)]
    assert opinions_of(boards) == [opinion_of(tiles) for tiles in boards]


def test_playing_does_not_import_numpy():
    code = """
import sys
from tui_games import twenty48
game = twenty48.new_game(7).play("D")
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False"]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("tile", [128, 4096])
def test_a_large_tile_stays_in_whichever_corner_it_is_in(size, tile):
    for home in HOMES:
        tiles, (first, second, *_) = [0] * size**2, home.rows(size**2)
        tiles[first[0]], tiles[first[1]], tiles[second[0]], tiles[second[2]] = tile, 16, 4, 2
        game = twenty48.new_game(board=format_board(tuple(tiles)))
        assert twenty48.hint(game).move in home
        for move in map(opposite, home):
            grade = twenty48.grade(game, move)
            assert (grade.kind, bool(grade.label)) == (Mistake.LOST_CORNER, True)


def test_hints_settle_in_a_corner_from_the_start():
    games, held = [twenty48.new_game(seed=seed) for seed in range(16)], []
    for _ in range(50):
        opinions = opinions_of([game.state.tiles for game in games])
        games = [game.play(each.best) for game, each in zip(games, opinions, strict=True)]
        held += [bool(corners_held(each.tiles)) for each in opinions if max(each.tiles) == 32]
    assert sum(held) > 0.85 * len(held)


def test_the_players_own_corner_settles_where_a_loose_tile_goes():
    tiles = parse_board("0 0 0 0 / 0 0 0 0 / 0 2 0 0 / 0 256 0 0")
    assert [opinion_of(tiles, corner).best for corner in (12, 15)] == [Move.LEFT, Move.RIGHT]


@pytest.mark.parametrize(
    ("board", "row"),
    [
        ("512,8,4,2/256,2,2,0/128,8,0,0/4,0,0,0", "left column"),
        ("512,256,128,4/8,2,8,0/4,2,0,0/2,0,0,0", "top row"),
    ],
)
def test_the_home_row_is_the_wall_with_the_large_tiles(board, row):
    assert opinion_of(parse_board(board)).home.row_name == row


def test_a_corner_is_learned_from_the_latest_boards():
    first, last, loose = (8, 0, 0, 2), (2, 0, 0, 8), (0, 2, 0, 0, 8, 0, 0, 0, 0)
    corners = list(usual_corners([first] * 100 + [last] * 100 + [loose] * 100))
    assert [corners[at] for at in (0, 99, 120, 140, 220, 299)] == [None, 0, 0, 3, 3, None]


def test_a_move_that_changes_nothing_has_no_grade():
    with pytest.raises(IllegalMoveError):
        twenty48.grade(twenty48.new_game(board="2,4,0/0,0,0/0,0,0"), "left")
