import random
import re

import pytest

from tui_games import Move, twenty48
from tui_games.twenty48.board import slide
from tui_games.twenty48.coach.sure import sure_lines
from tui_games.twenty48.notation import format_board, parse_board

COLLAPSES = {
    "0,0,0,0/2,0,0,0/4,8,2,0/1024,1024,16,4": "L",
    "0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128": "RRRDLLL",
    "2,2,4,8/128,64,32,16/256,512,1024,2048/32768,16384,8192,4096": "RRRDLLLDRRRDLLL",
    "0,0,2/32,16,16/64,128,256": "LLDRR",
    "512,256,128,64,32,32/" + "/".join(["0,0,0,0,0,0"] * 5): "LLLLL",
}


def always_makes(goal, tiles, line):
    """Try every tile that could appear."""
    boards = {tiles}
    for letter in line:
        slid = {board: slide(board, Move(letter))[0] for board in boards}
        if any(before == after for before, after in slid.items()):
            return False
        boards = {
            (*after[:cell], tile, *after[cell + 1 :])
            for after in set(slid.values())
            for cell in range(len(after))
            for tile in (2, 4)
            if not after[cell]
        }
    return all(goal in board for board in boards)


@pytest.mark.parametrize(("board", "line"), COLLAPSES.items())
def test_a_hint_gives_the_sure_line_and_keeps_to_it(board, line):
    for seed in range(2):
        game = twenty48.new_game(seed, board=board)
        goal = 2 * max(game.state.tiles)
        assert twenty48.hint(game).line == line
        while goal not in game.state.tiles:
            hint = twenty48.hint(game)
            assert 0 < len(hint.line) <= len(line) - len(game.moves)
            assert (hint.move, hint.chances.get(hint.move, 1)) == (hint.line[0], 1)
            game = game.play(hint.move)
        assert twenty48.review(game).flagged == []


@pytest.mark.parametrize("size", [3, 4])
def test_no_new_tile_can_spoil_a_sure_line(size):
    chance, longest = random.Random(size), 0
    for _ in range(200):
        tiles = [32, 16, 8, 4, 4, *chance.choices([0, 2, 2, 4, 8, 16], k=size**2 - 5)]
        tiles = tuple(sorted(tiles, key=lambda tile: -tile * chance.uniform(0.3, 1)))
        for line in sure_lines(tiles, corner=0).values():
            assert always_makes(64, tiles, line), (tiles, line)
            longest = max(longest, len(line))
    assert longest >= 4


def test_a_run_of_merges_that_the_coach_may_leave_is_shown_without_arrows():
    game = twenty48.new_game(4, board="4,4,0,0/32,8,0,2/32,64,128,32/4096,2048,1024,256")
    hint = twenty48.hint(game)
    assert (hint.move, hint.line) == (Move.LEFT, "")
    assert not re.search("[↑↓←→]", hint.reason)
    for _ in range(4):
        game = game.play(twenty48.hint(game).move)
    assert twenty48.review(game).flagged == []


@pytest.mark.parametrize("size", [3, 4, 5])
def test_no_arrow_of_a_hint_is_ever_marked_down(size):
    chance, followed = random.Random(size), 0
    for seed in range(80):
        top = chance.choice([32, 128, 1024] if size > 3 else [32, 64])
        chain = [top >> step for step in range(chance.randint(2, 5))]
        tiles = [*chain, chain[-1], *chance.choices([0, 0, 2, 2, 4, 8, 16], k=size**2)][: size**2]
        tiles.sort(key=lambda tile: -tile * chance.uniform(0.3, 1))
        game = twenty48.new_game(seed, board=format_board(tuple(tiles)))
        if not (hint := twenty48.hint(game)):
            continue
        arrows = re.findall("[↑↓←→]", hint.reason)
        assert arrows in ([], [Move(letter).arrow for letter in hint.line])
        for letter in hint.line or hint.move:
            if hint.goal not in game.state.tiles:
                assert twenty48.grade(game, letter).kind is None, (tiles, seed, hint.line)
                game = game.play(letter)
        if len(hint.line) > 1:
            followed += 1
            assert twenty48.review(game).flagged == []
    assert followed > 12


def test_a_line_that_a_new_tile_could_block_is_not_sure():
    assert sure_lines(parse_board("0,0,0,0/0,0,0,32/0,0,0,0/64,32,2,4"), corner=12) == {}


@pytest.mark.parametrize(("tile", "lines"), [(512, {}), (1024, {Move.RIGHT: "RU"})])
def test_only_a_win_is_worth_leaving_the_corner_for(tile, lines):
    tiles = parse_board(f"2,4,2,4/4,2,4,2/2,4,8,{tile}/{tile},0,0,0")
    assert sure_lines(tiles, corner=12) == lines
