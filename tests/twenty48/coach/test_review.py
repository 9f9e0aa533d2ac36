import random
from itertools import cycle, pairwise
from statistics import mean

import pytest

from tui_games import Game, twenty48
from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import JUDGED_SIZES, Flag, Mistake, label_for
from tui_games.twenty48.coach.home import corners_held
from tui_games.twenty48.coach.moments import losing_move
from tui_games.twenty48.coach.opinion import opinion_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Spawn, Twenty48Rules

# Down leaves no move whatever appears; right lines up the two 32s.
DOWN_LOSES = "8,16,128/16,32,64/32,8,0"


@pytest.fixture(scope="module")
def reviews(random_games):
    return [twenty48.review(game) for game in random_games]


def played(choose, seed=1, moves=400, board=None):
    """`choose` gets the game, and the grades of its legal moves with the best first."""
    game = twenty48.new_game(seed, board=board)
    while not game.over and len(game.moves) < moves:
        grades = sorted((twenty48.grade(game, m) for m in game.legal_moves), key=lambda g: g.loss)
        game = game.play(choose(game, grades).played)
    return game


def test_a_game_with_no_choice_has_no_accuracy():
    game = twenty48.new_game(board="2 4 8 / 4 8 16 / 0 0 0")
    for moves, found in enumerate(map(twenty48.review, (game, game.play("down")))):
        assert (found.accuracy, found.flagged, len(found.chances)) == (None, [], moves)
        assert (found.turning_point, found.commonest_mistake, found.moments) == (None, None, [])


def test_a_large_board_is_not_judged():
    found = twenty48.review(Game.begin(twenty48.new_game(seed=1, size=6).rules, "LDRU" * 5))
    assert (found.accuracy, found.flagged, any(found)) == (None, [], False)


@pytest.mark.parametrize("size", JUDGED_SIZES)
def test_following_the_hints_is_flawless(size):
    game, hints = twenty48.new_game(seed=1, size=size), []
    for _ in range(40):
        hints.append(twenty48.hint(game))
        game = game.play(hints[-1].move)
    found = twenty48.review(game)
    assert (found.accuracy, found.flagged, list(found.hints)) == (100, [], hints)
    assert list(found.hints[-2:]) == hints[-2:]


def test_random_keys_have_a_low_accuracy_and_a_few_moments_to_learn_from(reviews):
    assert mean(found.accuracy for found in reviews) <= 10
    for found in reviews:
        earlier = [flag for flag in found.moments if flag != found.losing_move]
        assert 1 <= len(earlier) <= 5
        assert found.turning_point in (None, *found.moments)
        assert all(b.index - a.index > 10 for a, b in pairwise(earlier))
        assert len(found.luck) <= 2
        assert set(found.moments) <= set(found.flagged)
        assert found.health[0] > 0.8
        assert found.health[-1] == 0


def test_a_review_a_hint_and_a_grade_hold_one_opinion(random_games, reviews):
    for game, found in zip(random_games, reviews, strict=True):
        assert len(found.hints) == len(found.chances) == len(found.health) == len(game.moves)
        for index, played, best, loss, _, reason, kind, cells in found.flagged:
            hint, grade = twenty48.hint(game.at(index)), twenty48.grade(game.at(index), played)
            assert (hint, hint.move, played) == (found.hints[index], best, game.moves[index])
            assert found.chances[index] == hint.chances[played]
            assert grade == (played, best, loss, label_for(loss), reason, kind, cells)


def test_throwing_the_game_away_is_a_blunder_and_no_bad_luck():
    found = twenty48.review(twenty48.new_game(board=DOWN_LOSES).play("down"))
    danger = "Down leaves only the top right cell free, and any new tile there ends the game."
    reason = f"{danger} Right lines up two 32s."
    assert found.flagged == [
        Flag(0, Move.DOWN, Move.RIGHT, 1, "blunder", reason, Mistake.RISK, cells=(4, 6))
    ]
    assert found.moments == found.flagged == [found.losing_move]
    assert (found.accuracy, found.chances, found.luck) == (0, [0], [])


def test_labels_follow_the_loss():
    labels = [None, "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]
    assert list(map(label_for, (0.039, 0.04, 0.099, 0.1, 0.249, 0.25))) == labels


def test_no_move_is_to_blame_when_all_of_them_lose():
    found = twenty48.review(twenty48.new_game(board="8,16,128/16,32,64/256,8,0").play("down"))
    assert (found.accuracy, found.flagged, found.chances) == (None, [], [0])


@pytest.fixture(scope="module")
def pattern_reviews():
    """The reviews of games that were lost by pressing the same four keys over and over."""
    found = []
    for game in map(twenty48.new_game, range(4)):
        for key in cycle("LDRD"):
            if game.over:
                break
            if key in game.legal_moves or len(game.legal_moves) == 1:
                game = game.play(key if key in game.legal_moves else game.legal_moves[0])
        found.append(twenty48.review(game))
    return found


def test_a_pattern_of_keys_has_a_low_accuracy(pattern_reviews):
    assert mean(found.accuracy for found in pattern_reviews) <= 25


def test_the_move_that_lost_the_game_is_the_last_key_moment(pattern_reviews):
    for found in pattern_reviews:
        lost = found.losing_move
        assert lost == found.moments[-1] and len(found.moments) > 1
        assert lost.kind is Mistake.RISK and len(found.health) - lost.index <= 4


def test_a_risk_that_was_survived_lost_no_game():
    tiles = parse_board("8,16,32/4,128,256/64,8,0")
    rules = Twenty48Rules(3, 0, parse_board("8,16,32/2,32,64/128,8,0"), (Spawn(6, False),))
    survived = twenty48.review(Game.begin(rules, "R"))
    assert survived.flagged and survived.losing_move is None
    doomed = Game.begin(Twenty48Rules(3, 0, tiles, (Spawn(2, False),)), "D")
    assert doomed.over and twenty48.review(doomed).losing_move is None


@pytest.mark.parametrize(("later_health", "is_to_blame"), [(0.2, True), (0.6, False)])
def test_a_blunder_that_the_board_recovered_from_lost_no_game(later_health, is_to_blame):
    opinion = opinion_of(parse_board(DOWN_LOSES))
    healths = (0.5, 0.1, later_health, 0)
    opinions = [opinion._replace(healths={Move.DOWN: health}) for health in healths]
    blunder = Flag(0, Move.DOWN, Move.RIGHT, 0.8, "blunder", "", Mistake.RISK)
    assert (losing_move([blunder], opinions) == blunder) == is_to_blame


def test_a_short_game_with_two_small_mistakes_has_a_fair_accuracy():
    chance = random.Random(0)
    accuracies = []
    for seed in range(40):
        moves = chance.randint(3, 15)
        found = twenty48.review(played(lambda _, grades: chance.choice(grades), seed, moves))
        if [flag.label for flag in found.flagged] == ["inaccuracy"] * 2:
            accuracies.append(found.accuracy)
    assert accuracies and min(accuracies) >= 60


def test_always_the_second_best_move_has_an_accuracy_of_about_10():
    game = played(lambda game, grades: grades[:2][-1])
    assert 5 < twenty48.review(game).accuracy < 15


def test_a_game_with_no_mistake_has_a_high_accuracy_and_no_key_moment():
    def worst_unmarked(game, grades):
        return [grade for grade in grades if not grade.label][-1]

    found = twenty48.review(played(worst_unmarked, moves=40))
    assert found.accuracy >= 80
    assert (found.flagged, found.moments, found.summary) == ([], [], "")


def test_one_mistake_is_one_key_moment():
    def once_the_worst(game, grades):
        return grades[-1] if len(game.moves) == 80 else grades[0]

    found = twenty48.review(played(once_the_worst, moves=120))
    assert [flag.index for flag in found.moments] == [80]


def test_no_other_key_moment_is_from_the_opening_or_a_lost_games_crowded_end(random_games, reviews):
    for game, found in zip(random_games, reviews, strict=True):
        assert found.flagged[-1].index > len(game.moves) - 5
        for flag in set(found.moments) - {found.losing_move}:
            assert max(game.at(flag.index).state.tiles) >= 32
            later = [game.at(at).state.tiles for at in range(flag.index, len(game.moves))]
            assert len(later) > 10 or any(tiles.count(0) > 2 for tiles in later)


def test_a_game_spent_out_of_the_corner_is_told_so():
    def out_of_the_corner(game, grades):
        out = (g for g in grades if not corners_held(game.play(g.played).state.tiles))
        return next(out, grades[0])

    game = played(out_of_the_corner, moves=70, board="0,2,0,0/4,128,8,0/2,16,4,0/4,8,2,0")
    found = twenty48.review(game)
    assert found.summary == "Your largest tile was not in a corner for the last 70 moves."
    assert found.commonest_mistake is Mistake.STAYED_OUT


def test_the_summary_names_the_corner_exactly_when_it_was_the_trouble(random_games, reviews):
    for game, found in zip(random_games, reviews, strict=True):
        boards = [state.tiles for state in game.positions()][1:]
        out = [max(tiles) >= 32 and not corners_held(tiles) for tiles in boards]
        is_trouble = all(out[-20:]) or sum(out) >= max(20, len(out) / 3)
        assert ("not in a corner" in found.summary) == is_trouble


def test_the_commonest_mistake_of_a_corner_player_is_one_that_is_often_flagged():
    def hasty(game, grades):
        missed = (g for g in grades if g.label and g.kind is Mistake.MISSED_MERGE)
        in_corner = (g for g in missed if corners_held(game.play(g.played).state.tiles))
        return next(in_corner, grades[0])

    found = twenty48.review(played(hasty, moves=200))
    assert found.commonest_mistake is Mistake.MISSED_MERGE
    assert found.summary == "Your most common mistake was missing a merge."


def test_the_turning_point_is_where_the_trouble_began():
    chance = random.Random(0)

    def careless_from_100(game, grades):
        return grades[0] if len(game.moves) < 100 else chance.choice(grades)

    assert 100 <= twenty48.review(played(careless_from_100)).turning_point.index < 115


@pytest.mark.parametrize(
    ("board", "move", "unlucky", "harmless", "reason"),
    [
        (
            "0,0,0,0/0,0,0,2/8,4,0,0/1024,256,64,0",
            "R",
            Spawn(12, False),
            Spawn(0, False),
            "A new 2 appeared in row 4, column 1. Moving down was safer.",
        ),
        (
            "8,16,32/2,32,64/128,8,0",
            "R",
            Spawn(6, True),
            Spawn(6, False),
            "A new 4 appeared in row 3, column 1. Moving down was safer.",
        ),
    ],
)
def test_a_costly_tile_is_marked_as_luck(board, move, unlucky, harmless, reason):
    tiles = parse_board(board)
    rules = [Twenty48Rules(board.count("/") + 1, 0, tiles, (each,)) for each in (unlucky, harmless)]
    [luck], none = (twenty48.review(Game.begin(each, move)).luck for each in rules)
    assert (luck.index, luck.reason, none) == (0, reason, [])
    assert luck.cell == unlucky.cell
    assert 0.1 <= luck.loss <= 1


def test_a_tile_that_was_likely_to_end_the_game_is_no_bad_luck():
    rules = Twenty48Rules(3, 0, parse_board("8,16,32/4,128,256/64,8,0"), (Spawn(6, False),))
    game = Game.begin(rules, "R")
    assert (game.over, twenty48.review(game).luck) == (True, [])


def test_a_review_reports_its_progress(random_games):
    fractions = []
    with progress.listening(fractions.append):
        twenty48.review(random_games[0].at(50))
    assert fractions == sorted(fractions) and fractions[0] < fractions[-1] == 1
