from itertools import cycle
from statistics import mean

import pytest

from tui_games import Game, twenty48
from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import JUDGED_SIZES, Flag, Mistake, Review, label_for
from tui_games.twenty48.coach.moments import moments_of, turning_point_of
from tui_games.twenty48.coach.review import accuracy_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Spawn, Twenty48Rules

# Down leaves no move whatever appears; right lines up the two 32s.
DOWN_LOSES = "8,16,128/16,32,64/32,8,0"


@pytest.fixture(scope="module")
def reviews(random_games):
    return [twenty48.review(game) for game in random_games]


def flag(index, loss=0.1, kind=Mistake.LOST_CORNER):
    return Flag(index, Move.UP, Move.LEFT, loss, "mistake", "", kind)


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
    for _ in range(80):
        hints.append(twenty48.hint(game))
        game = game.play(hints[-1].move)
    found = twenty48.review(game)
    assert (found.accuracy, found.flagged, list(found.hints)) == (100, [], hints)
    assert list(found.hints[-2:]) == hints[-2:]


def test_random_keys_have_a_low_accuracy_and_a_few_moments_to_learn_from(reviews):
    assert mean(found.accuracy for found in reviews) <= 10
    for found in reviews:
        assert 3 <= len(found.moments) <= 5
        assert found.turning_point in found.moments
        assert set(found.moments) <= set(found.flagged)
        assert found.health[0] > 0.8
        assert found.health[-1] == 0


def test_a_review_a_hint_and_a_grade_hold_one_opinion(random_games, reviews):
    for game, found in zip(random_games, reviews, strict=True):
        assert len(found.hints) == len(found.chances) == len(found.health) == len(game.moves)
        for index, played, best, loss, _, reason, kind in found.flagged:
            hint, grade = twenty48.hint(game.at(index)), twenty48.grade(game.at(index), played)
            assert (hint, hint.move, played) == (found.hints[index], best, game.moves[index])
            assert found.chances[index] == hint.chances[played]
            assert grade == (played, best, loss, label_for(loss), reason, kind)


def test_throwing_the_game_away_is_a_blunder_and_no_bad_luck():
    found = twenty48.review(twenty48.new_game(board=DOWN_LOSES).play("down"))
    assert found.flagged == [
        Flag(0, Move.DOWN, Move.RIGHT, 1, "blunder", "It ends the game.", "risking the game")
    ]
    assert (found.accuracy, found.chances, found.luck) == (0, [0], [])


def test_labels_follow_the_loss():
    labels = [None, "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]
    assert list(map(label_for, (0.039, 0.04, 0.099, 0.1, 0.249, 0.25))) == labels


def test_no_move_is_to_blame_when_all_of_them_lose():
    found = twenty48.review(twenty48.new_game(board="8,16,128/16,32,64/256,8,0").play("down"))
    assert (found.accuracy, found.flagged, found.chances) == (None, [], [0])


def test_a_pattern_of_keys_has_a_low_accuracy():
    accuracies = []
    for game in map(twenty48.new_game, range(5)):
        for key in cycle("LDRD"):
            if game.over:
                break
            if key in game.legal_moves or len(game.legal_moves) == 1:
                game = game.play(key if key in game.legal_moves else game.legal_moves[0])
        accuracies.append(twenty48.review(game).accuracy)
    assert mean(accuracies) <= 25


def test_accuracy_compares_the_losses_with_those_of_the_second_best_moves():
    found = [accuracy_of(lost, stakes=10) for lost in (0, 1, 3, 6, 20, 30)]
    assert found == pytest.approx([100, 90, 70, 15, 0, 0])
    game, lost, stakes = twenty48.new_game(seed=3), 0, 0
    for turn in range(40):
        best, second, *_ = sorted(
            (twenty48.grade(game, move) for move in game.legal_moves), key=lambda grade: grade.loss
        )
        played = best if turn % 3 else second
        game, lost = game.play(played.played), lost + played.loss
        stakes += min(second.loss, 0.25)
    assert twenty48.review(game).accuracy == pytest.approx(accuracy_of(lost, stakes))


@pytest.mark.parametrize(
    ("board", "move", "unlucky", "harmless", "reason"),
    [
        (
            "0,0,0,0/0,0,0,2/8,4,0,0/1024,256,64,0",
            "R",
            Spawn(12, False),
            Spawn(0, False),
            "A 2 landed on row 4, column 1. Down would have been safer.",
        ),
        (
            "8,16,32/2,32,64/128,8,0",
            "R",
            Spawn(6, True),
            Spawn(6, False),
            "A 4 landed on row 3, column 1. Down would have been safer.",
        ),
    ],
)
def test_a_costly_tile_is_marked_as_luck(board, move, unlucky, harmless, reason):
    tiles = parse_board(board)
    rules = [Twenty48Rules(board.count("/") + 1, 0, tiles, (each,)) for each in (unlucky, harmless)]
    [luck], none = (twenty48.review(Game.begin(each, move)).luck for each in rules)
    assert (luck.index, luck.reason, none) == (0, reason, [])
    assert 0.1 <= luck.loss <= 1


def test_a_tile_that_was_likely_to_end_the_game_is_no_bad_luck():
    rules = Twenty48Rules(3, 0, parse_board("8,16,32/4,128,256/64,8,0"), (Spawn(6, False),))
    game = Game.begin(rules, "R")
    assert (game.over, twenty48.review(game).luck) == (True, [])


def test_the_turning_point_is_where_the_trouble_began():
    health, losses = [0.9] * 80 + [0.6] * 19 + [0], [0.0] * 100
    assert turning_point_of(losses, health) is None
    losses[20], losses[80], losses[99] = 0.3, 0.08, 1
    assert turning_point_of(losses, health) == 80
    assert turning_point_of(losses, [0.9] * 100) is None


def test_moments_come_from_different_parts_of_the_game():
    flags = [flag(index, 0.5) for index in range(90, 96)] + [flag(10), flag(30), flag(50)]
    assert [each.index for each in moments_of(flags, [1] * 100, None)] == [10, 30, 50, 90]
    assert len(moments_of(flags[:6], [1] * 100, None)) == 3


@pytest.mark.parametrize(
    ("kinds", "commonest"),
    [("aaab", "a"), ("aab", None), ("aaabbb", None), ("ggggaaa", "a"), ("aaa" + "g" * 10, None)],
)
def test_a_mistake_is_the_commonest_only_if_it_stands_out(kinds, commonest):
    names = {"a": Mistake.LOST_CORNER, "b": Mistake.BROKE_CHAIN, "g": Mistake.GENERAL}
    found = Review(flagged=[flag(0, kind=names[kind]) for kind in kinds])
    assert found.commonest_mistake is names.get(commonest)


def test_a_long_review_is_handed_over_in_parts():
    game, parts = Game.begin(twenty48.new_game(seed=1, size=5).rules, "LDRD" * 200), []
    whole = twenty48.review(game, parts.append)
    assert [len(part.hints) for part in parts] == [111, 719]
    assert all(part.health == whole.health[: len(part.grades)] for part in parts)


def test_a_review_reports_its_progress(random_games):
    fractions = []
    with progress.listening(fractions.append):
        twenty48.review(random_games[0].at(50))
    assert fractions == [15 / 50, 31 / 50, 47 / 50, 1]
