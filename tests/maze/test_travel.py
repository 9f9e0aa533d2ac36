import pytest

from tests.maze.helpers import run_on
from tui_games.core.moves import Move
from tui_games.maze.travel import run, walk_to


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        pytest.param("P........ OOO.OOOO. OOOOOOOO$", "RRR", id="stops at a junction"),
        pytest.param("P...O$ OOO.O. OOO.O. O.....", "RRRDDD", id="follows a bend"),
        pytest.param("P........$", "RRRRRR", id="stops when the treasure shows"),
        pytest.param("P......@....$", "RRRR", id="stops when a lantern shows"),
        pytest.param("P.....O. ......O. .OOOOOO. .......$", "RRRRR", id="crosses a room"),
        pytest.param("P...........$ OOOOOOOOOOOOO OOOOOO~OOOOOO", "RRRRRRRRR", id="hidden snake"),
        pytest.param("P......k....$", "RRRR", id="stops when a key shows"),
        pytest.param("P.k.........$", "RR", id="stops on a key"),
        pytest.param("P..D.......$", "RR", id="stops at a locked door"),
        pytest.param("P.......$ ODOOOOOOO", "RRRRR", id="a locked door is no junction"),
        pytest.param("P...........$ OOOOOOOOOOOOO OOOOOOOHOOOOO", "RRR", id="a hunter shows"),
        pytest.param("P...$ OO~OO", "", id="never runs into a strike"),
    ],
)
def test_running(picture, expected):
    game = run_on(picture)
    assert "".join(run(game.rules, game.state, Move.RIGHT)) == expected


def test_running_stops_when_a_snake_comes_into_view():
    game = run_on("P..............~.$", seed=3)
    moves = run(game.rules, game.state, Move.RIGHT)
    states = run_on("P..............~.$", "".join(moves), seed=3).positions()
    in_view = [state.snakes[0] in state.visible for state in states]
    assert in_view == [False] * len(moves) + [True]


def test_a_click_walks_over_known_ground_only():
    game = run_on("P.O...... ..O...... ........$")
    level = game.rules.level
    assert "".join(walk_to(game.rules, game.state, level.cell(2, 1))) == "DDR"
    assert walk_to(game.rules, game.state, level.cell(0, 4)) == []
    assert walk_to(game.rules, game.state, level.cell(0, 2)) == []
    assert len(walk_to(game.rules.with_fog(False), game.state, level.cell(0, 4))) == 8


def test_a_click_crosses_a_known_map_and_a_door_only_with_the_key():
    picture = "kP.D...@..$"
    locked, keyed = run_on(picture, known=True), run_on(picture, "LR", known=True)
    target = locked.rules.level.cell(0, 6)
    assert walk_to(locked.rules, locked.state, target) == []
    assert "".join(walk_to(keyed.rules, keyed.state, target)) == "RRRRR"
