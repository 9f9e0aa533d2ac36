import pytest

from tests.support import maze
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
        pytest.param("P...$ OO~OO", "", id="never runs into a strike"),
    ],
)
def test_running(picture, expected):
    game = maze(picture)
    assert "".join(run(game.rules, game.state, Move.RIGHT)) == expected


def test_running_stops_when_a_snake_comes_into_view():
    game = maze("P..............~.$", seed=3)
    moves = run(game.rules, game.state, Move.RIGHT)
    states = maze("P..............~.$", moves, seed=3).positions()
    in_view = [state.snakes[0] in state.visible for state in states]
    assert in_view == [False] * len(moves) + [True]


def test_a_click_walks_over_known_ground_only():
    game = maze("P.O...... ..O...... ........$")
    level = game.rules.level
    assert "".join(walk_to(game.rules, game.state, level.cell(2, 1))) == "DDR"
    assert walk_to(game.rules, game.state, level.cell(0, 4)) == []
    assert walk_to(game.rules, game.state, level.cell(0, 2)) == []
    assert len(walk_to(game.rules.with_fog(False), game.state, level.cell(0, 4))) == 8
