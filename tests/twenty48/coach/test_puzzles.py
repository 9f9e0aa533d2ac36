import pytest

from tui_games import IllegalMoveError, Move, twenty48
from tui_games.twenty48.coach.puzzles import CLEAR_LEAD, from_review, generate, judge
from tui_games.twenty48.notation import format_board, parse_board


def assert_is_a_puzzle(tiles):
    game = twenty48.new_game(board=format_board(tiles))
    hint = twenty48.hint(game)
    _, second, *_ = sorted(twenty48.grade(game, move).loss for move in game.legal_moves)
    assert second >= CLEAR_LEAD
    for move in game.legal_moves:
        assert judge(tiles, move)[:3] == (move, move == hint.move, hint)


def test_generated_puzzles_have_one_answer_and_follow_their_seed():
    boards = [generate(seed) for seed in range(5)]
    for tiles in boards:
        assert len(tiles) == 16
        assert_is_a_puzzle(tiles)
    assert len(set(boards)) == len(boards)
    assert generate(3) == boards[3]


def test_a_players_puzzles_are_their_clear_mistakes_worst_first(random_games):
    puzzles = 0
    for game in random_games[:5]:
        review = twenty48.review(game)
        losses = {game.at(flag.index).state.tiles: flag.loss for flag in review.flagged}
        boards = from_review(game, review)
        assert boards == sorted(boards, key=losses.__getitem__, reverse=True)
        for tiles in boards:
            assert_is_a_puzzle(tiles)
        puzzles += len(boards)
    assert puzzles


def test_a_verdict_is_about_the_answer_given():
    tiles = parse_board("8 16 128 / 16 32 64 / 32 8 0")
    assert judge(tiles, Move.DOWN).reason == "It ends the game."
    assert judge(tiles, Move.RIGHT).reason == "→↑→↑ makes the 256, whatever tiles appear."
    with pytest.raises(IllegalMoveError):
        judge(tiles, Move.UP)
