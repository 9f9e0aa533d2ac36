import pytest

from tests.support import twenty48
from tui_games.twenty48 import Mistake, grade
from tui_games.twenty48.training.blunders import holds_in, lesson_about


@pytest.mark.parametrize(
    ("board", "held"),
    [
        ("0,0,0,0/0,0,0,2/0,2,8,4/256,32,8,0", "UR"),
        ("0,0,0,0/0,0,0,2/0,0,2,4/8,4,2,0", ""),
        ("0,0,0,0/0,0,0,0/2,0,0,0/1024,4,2,0", ""),
        ("16,8,2,2/2,32,8,4/4,64,16,8/32,128,2,16", "L"),
    ],
)
def test_blunders_and_needless_losses_of_the_corner_are_held_back(board, held):
    assert "".join(holds_in(twenty48(board=board), "blunders")) == held


def test_each_level_holds_what_the_coach_marks_at_that_level():
    marks = {"blunders": {"blunder"}, "mistakes": {"blunder", "mistake"}}
    marks["slips"] = {"blunder", "mistake", "inaccuracy"}
    whole, seen = twenty48("LDRDLDLU" * 30), set()
    for game in map(whole.at, range(0, whole.history.cursor, 3)):
        grades = [grade(game, move) for move in game.legal_moves]
        seen |= {each.label for each in grades}
        corner = {each.played for each in grades if each.label and each.kind is Mistake.LOST_CORNER}
        for level, labels in marks.items():
            marked = {each.played for each in grades if each.label in labels}
            assert holds_in(game, level).keys() == marked | corner
    assert seen == {None, *marks["slips"]}


def test_every_kind_of_mistake_has_a_lesson():
    lessons = {kind: lesson_about(kind).name for kind in Mistake}
    assert (lessons[Mistake.LOST_CORNER], lessons[Mistake.RISK]) == ("corner", "full-board")
