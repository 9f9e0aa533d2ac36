from itertools import pairwise

from tests.support import twenty48 as game_of
from tui_games import twenty48
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.own_boards import clear_mistakes, mistake_exercise


def assert_agrees_with_the_coach(exercise):
    game = exercise.start(1)
    for move in game.legal_moves if exercise.goal.answers else ():
        assert exercise.ending(game.play(move)).won == (twenty48.grade(game, move).label is None)
    while not exercise.ending(game):
        game = game.play(twenty48.hint(game).move)
    assert exercise.ending(game).won


def test_a_sure_line_is_an_exercise_of_several_moves():
    exercise = mistake_exercise(parse_board("0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128"))
    assert exercise.task == "Make 2048. You have 7 moves."
    assert all(exercise.ending(exercise.start(seed, "RRRDLLL")).won for seed in range(20))


def test_clear_mistakes_come_worst_first():
    game = game_of("LDRU" * 60, seed=2)
    review = twenty48.review(game)
    losses = {game.at(flag.index).state.tiles: flag.loss for flag in review.flagged}
    boards = list(clear_mistakes(game, review))
    assert boards and boards == sorted(boards, key=losses.__getitem__, reverse=True)
    places = sorted(
        flag.index for flag in review.flagged if game.at(flag.index).state.tiles in boards
    )
    assert all(later - earlier > 10 for earlier, later in pairwise(places))
    for tiles in boards:
        assert_agrees_with_the_coach(mistake_exercise(tiles))


def test_a_sure_line_to_2048_may_leave_the_corner():
    exercise = mistake_exercise(parse_board("0,4,2,16/0,4,8,4/16,16,512,512/1024,0,32,16"))
    assert exercise.task == "Make 2048. You have 3 moves."
    finished = exercise.start(1, "LUL")
    assert finished.state.board[3][0] != 2048
    assert exercise.ending(finished).won
