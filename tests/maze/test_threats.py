"""What a first hint says, and what the key for the snakes shows."""

from itertools import pairwise

from tests.maze.helpers import places, run_on
from tests.maze.test_pieces import view
from tui_games.maze.level import LANTERN, PATROL_RIGHT
from tui_games.maze.threats import threats, woken


def test_a_lane_ends_at_a_crate_and_at_the_fog():
    game = run_on("P.B.>.. $OOOOOO", lit=True)
    lanes = threats(view(game)).lanes
    assert sorted(places(game, lanes)) == [(0, 3), (0, 4), (0, 5), (0, 6)]
    assert set(lanes.values()) == {PATROL_RIGHT}
    game = run_on("P..>... $OOOOOO")
    assert max(places(game, threats(view(game)).lanes)) == (0, 3)


def test_a_hunters_replies_and_range():
    game = run_on("........$ P..H..... .........", lit=True)
    found = threats(view(game))
    assert {
        game.rules.level.place(cell): "".join(moves) for cell, moves in found.replies.items()
    } == {(1, 2): "UDR."}
    game = run_on("P.......H$", lit=True)
    assert min(places(game, threats(view(game)).waking)) == (0, 2)


def test_a_step_that_depends_on_unseen_ground_is_not_shown():
    for ground in ".O":
        assert threats(view(run_on(f"P.O.{ground}H$"))).replies == {}


def test_a_hunter_wakes_once():
    game = run_on("P.......H$", "RR.", lit=True)
    states = list(game.positions())
    turns = pairwise(states)
    assert [len(woken(game.rules.level, *turn)) for turn in turns] == [0, 1, 0]


def test_waiting_is_deadly_beside_a_snake():
    assert not view(run_on("$.P..H", lit=True)).waiting_is_deadly
    assert view(run_on("$.P..H", "..", lit=True)).waiting_is_deadly


def test_a_lanterns_place_is_remembered():
    game = run_on("P@.$", "RR")
    assert [view(game).emptied(game.rules.level.cell(0, x)) for x in range(3)] == [
        None,
        LANTERN,
        None,
    ]
