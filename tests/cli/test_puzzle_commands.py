import pytest

from tests.support import played, saved
from tui_games import maze
from tui_games.maze.grades import Grade
from tui_games.play.puzzles import puzzle_run
from tui_games.store.store import Store


def test_a_printed_puzzle_is_the_one_that_is_played(cli, cli_json, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(cli("level", "new", "--puzzle", "easy", "--seed", 0)[1])
    shown = cli_json("show", "maze", "--puzzle", "Easy", "--seed", 0)
    assert (shown["lit"], shown["fog"], shown["seed"]) == (True, False, 0)
    assert cli_json("show", "maze", path)["grid"] == shown["grid"]
    (report,) = cli_json("level", "check", path)
    assert (report["grade"], report["idle"], report["par"]) == ("easy", [], shown["par"])


def test_level_check_names_an_idle_piece(cli, cli_json, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("map: lit\nP..$\nOOOO\n..B.\n")
    assert cli_json("level", "check", path)[0]["idle"] == [[2, 2]]
    assert (
        "difficulty: easy\nnot needed: the B at row 3, column 3" in cli("level", "check", path)[1]
    )


def test_the_daily_puzzle_is_the_days_seed_at_the_days_grade(cli_json):
    today = cli_json("show", "maze", "--puzzle", "--daily")
    assert today == cli_json("show", "maze", "--puzzle", "hard", "--seed", 20310517)


def test_scores_count_the_puzzles_of_a_grade(cli, cli_json):
    game = puzzle_run(Store(), Grade.EASY)
    saved(played(game, maze.solve(game)))
    (table,) = cli_json("scores")["maze"]
    assert (table["table"], table["solved"], table["at_par"]) == ("Easy puzzle", 1, 1)
    assert "1 solved, 1 by the shortest way without help" in cli("scores")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show maze --puzzle", "needs --daily, or one of these"),
        ("show maze --puzzle tough", "is not a difficulty"),
        ("show maze --puzzle hard --daily", "the weekday decides"),
        ("show maze --puzzle --daily --seed 1", "only --moves"),
        ("show maze library --puzzle hard", "not allowed with"),
        ("show maze --puzzle hard --mixed", "goes with --random"),
        ("level new 9x9 --puzzle hard", "not allowed with"),
        ("level new --puzzle hard --snakes 2", "only --seed"),
    ],
)
def test_options_that_do_not_go_together_are_refused(cli, arguments, cause):
    status, out, err = cli(*arguments.split())
    assert (status, out) == (1, "")
    assert cause in err
