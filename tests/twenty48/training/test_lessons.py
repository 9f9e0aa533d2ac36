import random
import re
from statistics import mean

import pytest

from tests.twenty48.training.ideas import IDEAS, follower, hint_rate, ignorer, success_rate
from tui_games.twenty48.board import slide
from tui_games.twenty48.coach.home import HOMES, opposite
from tui_games.twenty48.training.lessons import lessons_for, turned_to

LESSONS = {lesson.name: lesson for lesson in lessons_for()}


@pytest.mark.parametrize("name", LESSONS)
def test_following_the_idea_wins_far_more_often_than_ignoring_it(name):
    exercises = LESSONS[name].exercises
    following = mean(success_rate(exercise, follower(name), 20) for exercise in exercises)
    ignoring = mean(success_rate(exercise, ignorer(name), 20) for exercise in exercises)
    assert following >= max(0.75, ignoring + 0.35)


@pytest.mark.parametrize("name", LESSONS)
def test_following_the_hints_wins_in_any_corner(name):
    turned = [each for home in HOMES for each in lessons_for(home) if each.name == name]
    rates = [hint_rate(each.exercises[seed % 3], [seed]) for seed, each in enumerate(turned)]
    assert mean(rates) > 0.95


@pytest.mark.parametrize("name", LESSONS)
def test_grades_and_hints_serve_the_goal(name):
    """Mostly following the hints, look at every move on the way."""
    chance = random.Random(0)
    for exercise in LESSONS[name].exercises:
        game = exercise.start(0)
        while not exercise.ending(game):
            hint = exercise.hint(game)
            for move in game.legal_moves:
                grade, ending = exercise.grade(game, move), exercise.ending(game.play(move))
                if ending and not ending.won:
                    assert grade is None or grade.label
                elif grade and (ending or move is hint.move):
                    assert grade.verdict in ("Best move", "Good move")
            game = game.play(chance.choice([hint.move] * 9 + list(game.legal_moves)))


@pytest.mark.parametrize("exercise", LESSONS["forced-move"].exercises + LESSONS["corner"].exercises)
def test_a_move_that_breaks_the_lessons_rule_is_a_big_mistake(exercise):
    losing = 0
    for game in (exercise.start(seed, first) for seed in range(3) for first in ("", "D", "L")):
        for move in () if exercise.ending(game) else game.legal_moves:
            if exercise.ending(game.play(move)) and (grade := exercise.grade(game, move)):
                losing += 1
                assert (grade.verdict, "corner" in grade.reason) == ("Big mistake", True)
    assert losing


def test_a_turned_board_plays_the_same():
    tiles, first = LESSONS["chain"].exercises[0].tiles, HOMES[0]
    for home in HOMES:
        moves = [(*each, *map(opposite, each)) for each in (first, home)]
        for move, turned_move in zip(*moves, strict=True):
            after = slide(turned_to(home, tiles), turned_move)[0]
            assert after == turned_to(home, slide(tiles, move)[0])


def test_the_words_turn_with_the_board():
    lesson = lessons_for(HOMES[-1])[0]
    assert "top right corner" in lesson.words and "right or up" in lesson.words
    assert lesson.exercises[0].tiles[3] == max(lesson.exercises[0].tiles)
    for lesson in lessons_for(HOMES[-1]):
        assert not re.search(r"bottom|left (corner|column)|[{}]", lesson.words)


def test_lessons_are_short_and_no_exercise_starts_finished():
    assert list(LESSONS) == list(IDEAS)
    for lesson in LESSONS.values():
        assert len(lesson.words) <= 3 * 76
        assert not any(exercise.ending(exercise.start()) for exercise in lesson.exercises)


if __name__ == "__main__":  # The figures in docs/measurements.md.
    for name, lesson in LESSONS.items():
        rates = [
            *(
                mean(
                    success_rate(exercise, player(name), 100, 1000) for exercise in lesson.exercises
                )
                for player in (follower, ignorer)
            ),
            mean(hint_rate(exercise, range(1000, 1100)) for exercise in lesson.exercises),
        ]
        print(f"| {lesson.title} |", *(f"{rate:.0%} |" for rate in rates))
