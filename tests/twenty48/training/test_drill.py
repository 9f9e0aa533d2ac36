import pytest

from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.drill import Drill, Goal, coach_rate, drill_of

BOARD = parse_board("0,0,0,0/0,0,0,0/0,0,0,8/64,16,16,0")


@pytest.mark.parametrize(
    ("goal", "moves", "task", "ending"),
    [
        (Goal(2, chain=(64, 32)), "L", "Grow the chain to 64 and 32, from the corner", True),
        (Goal(2, chain=(64, 32)), "D", "Grow", None),
        (Goal(1, chain=(64, 32)), "R", "Grow", False),
        (Goal(5, make=(64, 32)), "R", "Make 32 within 5 moves.", True),
        (Goal(5, make=(64, 32), keep_corner=True), "R", "Make 32", False),
        (Goal(1, lock=True), "D", "Fill the bottom row", False),
        (Goal(1, room=13), "L", "Get 13 cells empty", False),
        (Goal(1, keep_corner=True), "D", "Keep the 64 in its corner", True),
        (Goal(1, answers="L"), "L", "Find the best move.", True),
        (Goal(1, answers="L"), "D", "Find the best move.", False),
    ],
)
def test_a_goal_is_told_and_judged(goal, moves, task, ending):
    drill = Drill("test", BOARD, goal)
    found = drill.ending(drill.start(1, moves))
    assert drill.task.startswith(task)
    assert (drill.ending(drill.start(1)), found and found.won) == (None, ending)


def test_each_try_has_new_tiles_and_sets_no_record():
    drill = drill_of(BOARD)
    games = [drill.start().play("L") for _ in range(20)]
    assert len({game.state.tiles for game in games}) > 1
    assert not any(game.meta.records for game in games)


@pytest.mark.parametrize(
    ("board", "task"),
    [
        ("0,0,0,0/0,0,0,0/0,0,0,4/128,64,32,32", "Make 256 and 32 within 39 moves."),
        ("2,0,0/0,0,0/0,0,0", "Make 32 within 40 moves."),
        ("0,0,0,0/0,0,0,0/0,0,0,0/512,256,128,128", "Make 1024 and 32 within 41 moves."),
        ("0,0,0,0/0,0,0,0/8,4,0,0/512,128,64,32", "Make 256 within 35 moves."),
    ],
)
def test_any_position_gets_a_goal_a_few_dozen_moves_away(board, task):
    assert drill_of(parse_board(board)).task == task


@pytest.mark.parametrize(
    ("board", "task"),
    [
        ("2,0,8,8/2,4,64,4/8,16,64,16/16,2,1024,4", "Make 256 within 69 moves."),
        ("2,4,8,2/0,8,32,16/4,16,256,64/16,64,8,512", "Get 4 cells empty"),
        ("8,16,128/16,32,64/256,8,0", "Find the best move."),
    ],
)
def test_a_bad_board_gets_a_goal_that_the_hints_reach(board, task):
    drill = drill_of(parse_board(board))
    assert drill.task.startswith(task)
    assert coach_rate(drill, range(100, 116)) >= 0.75
