"""A puzzle's hints in line mode and in `show`."""

import pytest

from tui_games import maze
from tui_games.plain.menu import Menu
from tui_games.play.help import Question


def test_a_puzzle_gives_the_position_to_aim_for_and_then_the_step(store):
    menu = Menu(store)
    menu.open(maze.new_game("all-hands"))
    first = menu.answer("hint")
    assert "behind a crate. In 5 moves, you should be 1 right and 4 down." in first
    assert "A hunter should be 1 right and 2 down." in first
    assert "A patroller facing right should be 3 left and 3 down." in first
    assert "A crate should be 1 right and 3 down." in first
    assert menu.answer("hint").startswith("Hint: go 1 step down, ")
    menu.answer("down")
    assert "you should be 1 right and 3 down." in menu.answer("hint")


@pytest.mark.parametrize(("last", "said"), [("down", "This is the"), ("wait", "This is not the")])
def test_the_move_on_which_a_hints_position_is_due_says_whether_it_was_reached(store, last, said):
    menu = Menu(store)
    menu.open(maze.new_game("the-snag"))
    assert "In 4 moves, you should be 3 right and 1 down." in menu.answer("hint")
    for _ in range(3):
        assert "hint's position" not in menu.answer("right")
    assert f"{said} hint's position." in menu.answer(last)


def test_asking_about_snakes_follows_the_rules_of_help(store, monkeypatch):
    monkeypatch.setattr(
        "tui_games.play.open_game.question_before", lambda *_: Question("Sure?", "")
    )
    menu = Menu(store)
    menu.open(maze.new_game("sentry"))
    assert menu.answer("snakes") == "Sure? Type yes or no."
    assert menu.answer("yes").startswith("Patroller")


def test_show_gives_the_position_to_aim_for_as_json(cli_json):
    assert cli_json("show", "maze", "turnkey", "--hint")["idea"] == {
        "text": "You need no trick now: go toward the key",
        "moves": 9,
        "cell": [2, 7],
        "pieces": [{"piece": "<", "cell": [3, 0]}, {"piece": "^", "cell": [6, 7]}],
        "fetch_key": False,
    }
