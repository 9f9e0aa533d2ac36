import pytest

from tui_games.core.moves import Move
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.coach.advice import Flag, Review, depths_for
from tui_games.twenty48.coach.engine import advise
from tui_games.twenty48.coach.review import accuracy_of, flag_for, review
from tui_games.twenty48.rules import Twenty48Rules

# Down leaves no move whatever appears; right lines up the two 32s.
DOWN_LOSES = (8, 16, 128, 16, 32, 64, 32, 8, 0)


def test_an_empty_game_is_flawless():
    assert review([], "") == Review(100, [], [])


@pytest.mark.parametrize("size", SIZES)
def test_the_coach_agrees_with_itself(size):
    rules = Twenty48Rules(size, seed=1)
    position, boards, moves, values = rules.start(), [], "", []
    for _ in range(20):
        advice = advise(position.tiles, depths_for(size).review)
        boards.append(position.tiles)
        moves += advice.best
        values.append(advice.values[advice.best])
        position = rules.play(position, advice.best)
    assert review(boards, moves) == Review(100, [], values)


def test_throwing_the_game_away_is_a_blunder():
    found = review([DOWN_LOSES, DOWN_LOSES], "RD")
    assert found.flagged == [Flag(1, Move.DOWN, Move.RIGHT, 1.0, "blunder")]
    assert found.accuracy == 50


@pytest.mark.parametrize(
    ("value", "label"),
    [
        (951, None),
        (950, "inaccuracy"),
        (851, "inaccuracy"),
        (850, "mistake"),
        (701, "mistake"),
        (700, "blunder"),
    ],
)
def test_labels_follow_the_loss(value, label):
    flag = flag_for(0, Move.UP, {Move.UP: value, Move.LEFT: 1000})
    assert (flag and flag.label) == label


def test_no_move_is_to_blame_when_all_of_them_lose():
    assert flag_for(0, Move.LEFT, {Move.UP: 0, Move.LEFT: 0}) is None


def test_a_flagged_move_loses_marks_in_proportion_up_to_a_blunder():
    flags = [
        Flag(0, Move.UP, Move.LEFT, 0.15, "mistake"),
        Flag(1, Move.UP, Move.LEFT, 1, "blunder"),
    ]
    assert accuracy_of(flags, move_count=10) == pytest.approx(85)
