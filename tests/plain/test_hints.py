"""A puzzle's hints in line mode and in `show`."""

from tui_games import maze
from tui_games.cli.plain import start_session
from tui_games.play.owners import Owners


def test_a_puzzle_gives_the_position_to_aim_for_and_then_the_step(store):
    session = start_session(Owners(store), maze.new_game("all-hands"))
    first = session.answer("hint")
    assert "Trap the hunter behind a crate. Aim for this position in 5 moves." in first
    assert "You: 1 right and 4 down. Hunter: 1 right and 2 down." in first
    assert "Patroller: 3 left and 3 down, facing right. Crate: 1 right and 3 down." in first
    assert session.answer("hint") == "Hint: down, on a shortest win."
    session.answer("down")
    assert "You: 1 right and 3 down." in session.answer("hint")


def test_show_gives_the_position_to_aim_for_as_json(cli_json):
    assert cli_json("show", "maze", "turnkey", "--hint")["idea"] == {
        "text": "Use the gap in the patrol to reach the key",
        "moves": 9,
        "cell": [2, 7],
        "pieces": [{"piece": "<", "cell": [3, 0]}, {"piece": "^", "cell": [6, 7]}],
        "fetch_key": False,
    }
