from itertools import pairwise
from statistics import mean

from tests.support import twenty48 as game_of
from tui_games import twenty48
from tui_games.twenty48.coach.home import HOMES
from tui_games.twenty48.coach.opinion import opinion_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.puzzles import from_review, generate, puzzle_of


def assert_agrees_with_the_coach(drill):
    game = drill.start(1)
    for move in game.legal_moves if drill.goal.answers else ():
        assert drill.ending(game.play(move)).won == (twenty48.grade(game, move).label is None)
    while not drill.ending(game):
        game = game.play(twenty48.hint(game).move)
    assert drill.ending(game).won


def test_generated_puzzles_suit_the_rating_and_the_corner_and_follow_their_seed():
    easy = [generate(seed, 600, HOMES[3]) for seed in range(3)]
    hard = [generate(seed, 1800, HOMES[3]) for seed in range(3)]
    for puzzle in easy + hard:
        assert_agrees_with_the_coach(puzzle.drill)
        assert puzzle.drill.tiles[3] == max(puzzle.drill.tiles)
    assert mean(each.rating for each in easy) + 500 < mean(each.rating for each in hard)
    assert max(each.drill.tiles[3] for each in hard) == 8192
    assert generate(0, 600, HOMES[3]) == easy[0]


def test_a_sure_line_is_a_puzzle_of_several_moves():
    puzzle = puzzle_of(opinion_of(parse_board("0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128")))
    assert puzzle.drill.task == "Make 2048 within 7 moves."
    assert puzzle.theme is twenty48.Mistake.MISSED_COLLAPSE
    assert all(puzzle.drill.ending(puzzle.drill.start(seed, "RRRDLLL")).won for seed in range(20))


def test_a_players_puzzles_are_their_clear_mistakes_worst_first():
    game = game_of("LDRU" * 60, seed=2)
    review = twenty48.review(game)
    losses = {game.at(flag.index).state.tiles: flag.loss for flag in review.flagged}
    boards = list(from_review(game, review))
    assert boards and boards == sorted(boards, key=losses.__getitem__, reverse=True)
    places = sorted(
        flag.index for flag in review.flagged if game.at(flag.index).state.tiles in boards
    )
    assert all(later - earlier > 10 for earlier, later in pairwise(places))
    for tiles in boards:
        assert_agrees_with_the_coach(puzzle_of(opinion_of(tiles)).drill)
