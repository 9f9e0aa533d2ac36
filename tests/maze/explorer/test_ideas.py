"""What a first hint says, and what the key for the snakes shows."""

from functools import reduce
from itertools import accumulate, pairwise

import pytest

from tests.maze.helpers import places, run_on
from tests.maze.test_pieces import view
from tui_games import maze
from tui_games.core.game import Game
from tui_games.maze.level import LANTERN, PATROL_RIGHT
from tui_games.maze.solver import last_winnable_turn
from tui_games.maze.threats import threats, woken


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("lay-by", "Wait about here for your moment", (1, 5)),
        ("locksmith", "Fetch the key", (1, 11)),
        ("shove", "Get a crate to here, out of your way", (0, 5)),
        ("makeweight", "Push a crate on to this plate from above", (4, 4)),
        ("dead-weight", "Push a crate on to this plate from the right", (2, 3)),
        ("two-by-two", "Get a crate to here, for now", (3, 2)),
        ("off-beat", "Get a crate to here, to turn the patroller", (2, 5)),
        ("lobster-pot", "Get a crate to here, to block the hunter", (4, 7)),
        ("light-sleeper", "Go round by way of here", (1, 7)),
        ("horseshoe", "Come this far, to draw the hunter out", (6, 8)),
        ("the-hook", "Catch the hunter here", (6, 3)),
        ("the-pack", "Catch the hunters together here", (2, 8)),
        ("keystone", "Use a crate to trap the hunter here", (3, 6)),
        ("on-the-spot", "Catch the hunter here", (2, 3)),
        ("twins", "Catch the hunter here", (2, 0)),
    ],
)
def test_the_first_idea(name, text, place):
    game = maze.new_game(name)
    idea = maze.hint(game).idea
    assert (idea.text, places(game, [idea.cell])) == (text, [place])


@pytest.mark.parametrize(
    ("name", "moves", "text", "place", "plate"),
    [
        ("sleeping-dog", "", "Be here as the hunter settles on the plate", (0, 1), (2, 1)),
        ("doorman", "LRRR", "Be here as the hunter reaches the plate", (3, 8), (3, 5)),
        (
            "on-the-spot",
            "LLDDLLLULUUUDDDRD",
            "Lure the hunter to the plate by way of here",
            (1, 8),
            (1, 5),
        ),
        ("level-crossing", "", "Take a crate to the plate by way of here", (4, 2), (1, 6)),
    ],
)
def test_an_idea_about_a_plate_names_more_than_the_plate(name, moves, text, place, plate):
    game = reduce(Game.play, moves, maze.new_game(name))
    idea = maze.hint(game).idea
    assert (idea.text, places(game, [idea.cell, idea.plate])) == (text, [place, plate])


def test_an_idea_stands_until_it_is_achieved():
    game, ideas = maze.new_game("dead-weight"), []
    while step := maze.hint(game):
        ideas.append(step.idea.text.split()[0])
        game = game.play(step.move)
    assert ideas == ["Push"] * 9 + ["Go"] * 3 + ["Make"] * 3


def test_a_run_with_no_win_left_says_so_and_can_be_rewound():
    game = maze.new_game("shove")
    for move in "RRRRR.L":
        game = game.play(move)
    assert not game.over
    hint = maze.hint(game)
    assert (hint.reason, hint.hopeless, hint.idea) == ("no win is left", True, None)
    assert last_winnable_turn(game) == 4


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


@pytest.mark.parametrize("name", ["roundup", "double-act", "borrowed-time"])
def test_a_milestone_is_how_the_win_stands_a_few_moves_on(name):
    game = maze.new_game(name)
    games = list(accumulate(maze.solve(game), Game.play, initial=game))
    milestones = [maze.hint(each).milestone for each in games[:-1]]
    assert milestones[0]
    for turn, milestone in enumerate(milestones):
        assert not milestone or any(
            then.state.player == milestone.player
            and {*milestone.hunters} == {*then.state.snakes}
            and {*milestone.crates} == {*then.state.crates} - {*games[turn].state.crates}
            for then in games[turn + 4 : turn + 11]
        )


def test_a_milestone_stays_put_as_the_player_nears_it():
    game, cells = maze.new_game("all-hands"), []
    for _ in range(5):
        step = maze.hint(game)
        cells += places(game, [step.milestone.player])
        game = game.play(step.move)
    assert cells == [(4, 8)] * 4 + [(3, 8)]
