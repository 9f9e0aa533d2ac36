from statistics import mean

import pytest

from tui_games import Game, twenty48
from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.coach import review
from tui_games.twenty48.coach.advice import GENERAL_MISTAKE, JUDGED_SIZES, Flag, Hint, Review
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.review import mark_for, review_moves

# Down leaves no move whatever appears; right lines up the two 32s.
DOWN_LOSES = (8, 16, 128, 16, 32, 64, 32, 8, 0)


@pytest.fixture(scope="module")
def reviews(random_games):
    return [twenty48.review(game) for game in random_games]


def test_a_game_with_no_choice_has_no_accuracy():
    game = twenty48.new_game(board="2 4 8 / 4 8 16 / 0 0 0")
    for moves, found in enumerate(map(twenty48.review, (game, game.play("down")))):
        assert (found.accuracy, found.flagged, len(found.chances)) == (None, [], moves)
        assert (found.turning_point, found.commonest_mistake, found.worst) == (None, None, [])


def test_a_large_board_is_not_judged():
    game = Game.begin(twenty48.new_game(seed=1, size=6).rules, "LDRU" * 5)
    assert twenty48.review(game) == Review(None, [], (), [])


@pytest.mark.parametrize("size", JUDGED_SIZES)
def test_following_the_hints_is_flawless(size):
    game, hints = twenty48.new_game(seed=1, size=size), []
    for _ in range(30):
        hints.append(twenty48.hint(game))
        game = game.play(hints[-1].move)
    found = twenty48.review(game)
    assert (found.accuracy, found.flagged, list(found.hints)) == (100, [], hints)
    assert list(found.hints[-2:]) == hints[-2:]


def test_random_keys_have_a_low_accuracy_and_a_few_flags(reviews):
    assert mean(found.accuracy for found in reviews) <= 20
    assert 1 <= mean(len(found.flagged) for found in reviews) <= 15


def test_a_review_and_a_hint_hold_one_opinion(random_games, reviews):
    for game, found in zip(random_games, reviews, strict=True):
        assert len(found.hints) == len(found.chances) == len(game.moves)
        for flag in found.flagged:
            hint = twenty48.hint(game.at(flag.index))
            assert (hint, hint.move) == (found.hints[flag.index], flag.best)
            assert flag.played == game.moves[flag.index]
            assert found.chances[flag.index] == hint.chances[flag.played]
            assert flag.loss == pytest.approx(hint.chances[flag.best] - hint.chances[flag.played])


def test_throwing_the_game_away_is_a_blunder():
    found = review_moves([DOWN_LOSES] * 4, "RRRD")
    loss = found.chances[0]
    assert found.flagged == [
        Flag(3, Move.DOWN, Move.RIGHT, loss, "blunder", "It ends the game.", "risking the game")
    ]
    assert (found.accuracy, found.chances[3]) == (50, 0)


@pytest.mark.parametrize(
    ("losses", "labels"),
    [
        ([0.049, 0.05, 0.149], {1: "inaccuracy", 2: "inaccuracy"}),
        ([0.15, 0.299, 0.3], {0: "mistake", 1: "mistake", 2: "blunder"}),
        ([0.03, 0.04, 0.02], {1: "inaccuracy"}),
        ([0.019, 0], {}),
    ],
)
def test_labels_follow_the_loss(losses, labels, monkeypatch):
    chances = [{Move.RIGHT: 0.9, Move.DOWN: 0.9 - loss} for loss in losses]
    opinions = [Opinion(DOWN_LOSES, each, each) for each in chances]
    monkeypatch.setattr(review, "opinions_of", lambda boards: opinions)
    found = review_moves([DOWN_LOSES] * len(losses), "D" * len(losses))
    assert {flag.index: flag.label for flag in found.flagged} == labels


def test_no_move_is_to_blame_when_all_of_them_lose():
    found = review_moves([(8, 16, 128, 16, 32, 64, 256, 8, 0)], "D")
    assert (found.accuracy, found.flagged, found.chances) == (None, [], [0])


def test_a_mark_is_the_share_of_a_random_moves_loss_that_was_avoided():
    opinion = Opinion(DOWN_LOSES, {Move.UP: 100, Move.LEFT: 90, Move.DOWN: 50}, {})
    marks = [mark_for(move, opinion)[0] for move in opinion.values]
    assert marks == pytest.approx([1, 0.5, -1.5])


def test_a_close_choice_counts_for_less():
    close, clear = (Opinion(DOWN_LOSES, {Move.UP: 100, Move.DOWN: v}, {}) for v in (99.4, 50))
    assert [mark_for(Move.DOWN, each)[1] for each in (close, clear)] == pytest.approx([0.1, 1])


def test_the_summary_of_a_review():
    losses = [0.9, 0.1, 0.2, 0.5, 0.3, 0.06]
    flags = [
        Flag(index, Move.UP, Move.LEFT, loss, "mistake", "", kind)
        for index, (loss, kind) in enumerate(zip(losses, "abbcbc", strict=True))
    ]
    hints = [Hint(Move.LEFT, "", goal, {}, {}) for goal in (128, 128, 256, 256, 256, 256)]
    found = Review(50, flags, hints, [])
    assert found.goals == [(0, 128), (2, 256)]
    assert [flag.index for flag in found.worst] == [0, 3, 4, 2, 1]
    assert (found.turning_point, found.commonest_mistake) == (flags[3], "b")
    general = [flag._replace(kind=GENERAL_MISTAKE) for flag in flags]
    assert found._replace(flagged=general).commonest_mistake == GENERAL_MISTAKE
    assert found._replace(flagged=[*general, flags[0]]).commonest_mistake == "a"


def test_a_review_reports_its_progress(random_games):
    fractions = []
    with progress.listening(fractions.append):
        twenty48.review(random_games[0].at(50))
    assert fractions == [16 / 50, 32 / 50, 48 / 50, 1]
