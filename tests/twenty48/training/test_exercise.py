import pytest

from tests.twenty48.training.ideas import hint_rate
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.exercise import Exercise
from tui_games.twenty48.training.goal import Goal
from tui_games.twenty48.training.own_boards import exercise_of

BOARD = parse_board("0,0,0,0/0,0,0,0/0,0,0,8/64,16,16,0")


@pytest.mark.parametrize(
    ("goal", "moves", "task", "ending"),
    [
        (Goal(2, chain=(64, 32)), "L", "Get 64 and 32 in order", True),
        (Goal(2, chain=(64, 32)), "D", "Get 64", None),
        (Goal(1, chain=(64, 32)), "R", "Get 64", False),
        (Goal(5, make=(64, 32)), "R", "Make 32. You have 5 moves.", True),
        (Goal(5, make=(64, 32), keep_corner=True), "R", "Make 32", False),
        (Goal(1, lock=True), "D", "Fill the bottom row", False),
        (Goal(1, room=13), "L", "Merge tiles until 13 cells are empty", False),
        (Goal(1, keep_corner=True), "D", "Keep the 64 in its corner", True),
        (Goal(1, answers="L"), "L", "Find the best move.", True),
        (Goal(1, answers="L"), "D", "Find the best move.", False),
    ],
)
def test_a_goal_is_told_and_judged(goal, moves, task, ending):
    exercise = Exercise("test", BOARD, goal)
    found = exercise.ending(exercise.start(1, moves))
    assert exercise.task.startswith(task)
    assert (exercise.ending(exercise.start(1)), found and found.won) == (None, ending)


def test_each_try_has_new_tiles_and_sets_no_record():
    exercise = exercise_of(BOARD)
    games = [exercise.start().play("L") for _ in range(20)]
    assert len({game.state.tiles for game in games}) > 1
    assert not any(game.meta.records for game in games)


@pytest.mark.parametrize(
    ("board", "task"),
    [
        ("0,0,0,0/0,0,0,0/0,0,0,4/128,64,32,32", "Make 256 and 32. You have 39 moves."),
        ("2,0,0/0,0,0/0,0,0", "Make 32. You have 40 moves."),
        ("0,0,0,0/0,0,0,0/8,4,0,0/512,128,64,32", "Make 256. You have 35 moves."),
    ],
)
def test_any_position_gets_a_goal_a_few_dozen_moves_away(board, task):
    assert exercise_of(parse_board(board)).task == task


@pytest.mark.parametrize(
    ("board", "task"),
    [
        ("2,0,8,8/2,4,64,4/8,16,64,16/16,2,1024,4", "Make 256. You have 69 moves."),
        ("2,4,8,2/0,8,32,16/4,16,256,64/16,64,8,512", "Merge tiles until 4 cells are empty"),
        ("8,16,128/16,32,64/256,8,0", "Find the best move."),
    ],
)
def test_a_bad_board_gets_a_goal_that_the_hints_reach(board, task):
    exercise = exercise_of(parse_board(board))
    assert exercise.task.startswith(task)
    assert hint_rate(exercise, range(100, 104)) >= 0.75


def test_a_move_that_the_coach_likes_is_marked_if_it_leaves_too_few_moves():
    tiles = parse_board("0,0,0,0/2,4,2,2/0,4,8,8/128,64,32,16")
    roomy, tight = (Exercise("test", tiles, Goal(moves, chain=(256,))) for moves in (30, 5))
    assert roomy.grade(roomy.start(1), "D").label != "blunder"
    grade = tight.grade(tight.start(1), "D")
    assert (grade.label, grade.reason) == (
        "blunder",
        "Moving down leaves no way to reach the goal.",
    )


def test_nothing_is_praised_once_the_goal_is_out_of_reach():
    exercise = Exercise("test", BOARD, Goal(3, make=(1024,)))
    game = exercise.start(1)
    assert exercise.hint(game).reason == "You cannot reach the goal from here."
    assert exercise.grade(game, exercise.hint(game).move) is None


@pytest.mark.parametrize(("moves", "line"), [(3, "LLL"), (2, "")])
def test_a_hint_shows_a_sure_line_only_if_there_are_moves_enough_for_it(moves, line):
    tiles = parse_board("0,0,0,0/0,0,0,0/2,0,0,0/64,32,16,16")
    exercise = Exercise("test", tiles, Goal(moves, make=(128,)))
    assert exercise.hint(exercise.start(1)).line == line
