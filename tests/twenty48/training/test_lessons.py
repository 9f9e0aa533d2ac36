import re
from statistics import mean

import pytest

from tests.twenty48.training.ideas import IDEAS, follower, ignorer, success_rate
from tui_games.twenty48.board import slide
from tui_games.twenty48.coach.home import HOMES, opposite
from tui_games.twenty48.training.drill import coach_rate, turned_to
from tui_games.twenty48.training.lessons import lessons_for

LESSONS = {lesson.name: lesson for lesson in lessons_for()}


@pytest.mark.parametrize("name", LESSONS)
def test_following_the_idea_wins_far_more_often_than_ignoring_it(name):
    drills = LESSONS[name].drills
    following = mean(success_rate(drill, follower(name), 20) for drill in drills)
    ignoring = mean(success_rate(drill, ignorer(name), 20) for drill in drills)
    assert following >= max(0.75, ignoring + 0.35)


@pytest.mark.parametrize("name", LESSONS)
def test_the_coachs_moves_reach_each_goal_in_any_corner(name):
    for index in range(len(LESSONS[name].drills)):
        turned = (each for home in HOMES for each in lessons_for(home) if each.name == name)
        assert (
            mean(coach_rate(each.drills[index], [seed]) for seed, each in enumerate(turned)) > 0.8
        )


def test_a_turned_board_plays_the_same():
    tiles, first = LESSONS["chain"].drills[0].tiles, HOMES[0]
    for home in HOMES:
        moves = [(*each, *map(opposite, each)) for each in (first, home)]
        for move, turned_move in zip(*moves, strict=True):
            after = slide(turned_to(home, tiles), turned_move)[0]
            assert after == turned_to(home, slide(tiles, move)[0])


def test_the_words_turn_with_the_board():
    lesson = lessons_for(HOMES[-1])[0]
    assert "top right corner" in lesson.words and "Right and Up" in lesson.words
    assert lesson.drills[0].tiles[3] == max(lesson.drills[0].tiles)
    for lesson in lessons_for(HOMES[-1]):
        assert not re.search(r"\b(bottom|left)\b", lesson.words)


def test_lessons_are_short_and_no_drill_starts_finished():
    assert list(LESSONS) == list(IDEAS)
    for lesson in LESSONS.values():
        assert 2 <= lesson.words.count(".") <= 3
        assert not any(drill.ending(drill.start()) for drill in lesson.drills)


if __name__ == "__main__":  # The table in docs/inside-coach.md.
    for name, lesson in LESSONS.items():
        rates = [
            *(
                mean(success_rate(drill, player(name), 100, 1000) for drill in lesson.drills)
                for player in (follower, ignorer)
            ),
            mean(coach_rate(drill, range(1000, 1100)) for drill in lesson.drills),
        ]
        print(f"| {lesson.title} |", *(f"{rate:.0%} |" for rate in rates))
