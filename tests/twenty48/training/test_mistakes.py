from itertools import pairwise

from tests.support import twenty48 as game_of
from tui_games import twenty48
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.drill import clear_mistakes, mistake_drill


def assert_agrees_with_the_coach(drill):
    game = drill.start(1)
    for move in game.legal_moves if drill.goal.answers else ():
        assert drill.ending(game.play(move)).won == (twenty48.grade(game, move).label is None)
    while not drill.ending(game):
        game = game.play(twenty48.hint(game).move)
    assert drill.ending(game).won


def test_a_sure_line_is_a_drill_of_several_moves():
    drill = mistake_drill(parse_board("0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128"))
    assert drill.task == "Make 2048. You have 7 moves."
    assert all(drill.ending(drill.start(seed, "RRRDLLL")).won for seed in range(20))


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
        assert_agrees_with_the_coach(mistake_drill(tiles))
