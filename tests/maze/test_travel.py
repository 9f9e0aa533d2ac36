import pytest

from tests.maze.helpers import run_on
from tests.support import played
from tui_games import maze
from tui_games.core.moves import Move
from tui_games.maze.generate.floors import deal_floor
from tui_games.maze.level import FLOOR, LANTERN
from tui_games.maze.snakes import is_awake
from tui_games.maze.travel import explore, run, walk_to, why_not_explore


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        pytest.param("P........ OOO.OOOO. OOOOOOOO$", "RRR", id="stops at a junction"),
        pytest.param("P...O$ OOO.O. OOO.O. O.....", "RRRDDD", id="follows a bend"),
        pytest.param("P........$", "RRRRRR", id="stops when the treasure shows"),
        pytest.param("P......@....$", "RRRR", id="stops when a lantern shows"),
        pytest.param("P.....O. ......O. .OOOOOO. .......$", "RRRRR", id="crosses a room"),
        pytest.param("P.O.....O$ ........O. OOO.......", "R", id="stops at a wall"),
        pytest.param(
            "OO......O$ P.......O. OO........", "RRRRRRR", id="enters a room and crosses it"
        ),
        pytest.param("OOOO.OOOO$ P......... ..........", "RRRR", id="stops by a doorway"),
        pytest.param("P...........$ OOOOOOOOOOOOO OOOOOO~OOOOOO", "RRRRRRRRR", id="hidden snake"),
        pytest.param("P......k....$", "RRRR", id="stops when a key shows"),
        pytest.param("P.k.........$", "RR", id="stops on a key"),
        pytest.param("P..D.......$", "RR", id="stops at a locked door"),
        pytest.param("P.......$ ODOOOOOOO", "RRRRR", id="a locked door is no junction"),
        pytest.param("P...........$ OOOOOOOOOOOOO OOOOOOOHOOOOO", "RRR", id="a hunter shows"),
        pytest.param("P...$ OO~OO", "", id="never runs into a bite"),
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


def test_a_click_takes_the_shortest_known_way():
    game = run_on("P.O...... ..O...... ........$")
    level = game.rules.level
    assert "".join(walk_to(game.rules, game.state, level.cell(2, 1))) == "DDR"
    assert walk_to(game.rules, game.state, level.cell(0, 2)) == []
    assert len(walk_to(game.rules.with_fog(False), game.state, level.cell(0, 4))) == 8


def test_a_click_crosses_a_known_map_and_a_door_only_with_the_key():
    picture = "kP.D...@..$"
    locked, keyed = run_on(picture, known=True), run_on(picture, "LR", known=True)
    target = locked.rules.level.cell(0, 6)
    assert walk_to(locked.rules, locked.state, target) == []
    assert "".join(walk_to(keyed.rules, keyed.state, target)) == "RRRRR"


def test_a_click_into_the_fog_goes_round_a_small_wall():
    game = run_on("P.....O..... ......O..... ............ OOOOOOOOOOO. $...........")
    target = game.rules.level.cell(0, 9)
    for move in walk_to(game.rules, game.state, target):
        game = game.play(move)
    assert game.state.player == target


def test_a_click_into_the_fog_stops_when_the_way_proves_long():
    game = run_on(" ".join(["P....O...$", *[".....O...."] * 12, ".........."]))
    moves = walk_to(game.rules, game.state, game.rules.level.cell(0, 7))
    assert 3 <= len(moves) <= 10


@pytest.mark.parametrize(
    ("picture", "options", "expected"),
    [
        pytest.param("P.........k..$", {}, "RRRRRRR", id="stops when something shows"),
        pytest.param("P............$", {"glint": True}, "RRR", id="one stretch under a glint"),
        pytest.param("......P......$", {"glint": True}, "RRR", id="toward the glint"),
        pytest.param("$......P......", {"glint": True}, "LLL", id="toward the glint, leftward"),
        pytest.param("$D.....P......k", {"glint": True}, "RRR", id="toward the key first"),
        pytest.param("@......P.........$", {"glint": True}, "LLL", id="toward a near lantern"),
        pytest.param("@...........P.....$", {"glint": True}, "RRR", id="not to a far lantern"),
        pytest.param("$D.....P.k....", {}, "RR", id="fetches a key in reach"),
        pytest.param("....P..$", {}, "RRR", id="takes a known way to the treasure"),
        pytest.param(".........$ P..<......", {}, "", id="a snake is near"),
        pytest.param("P............$", {"known": True}, "", id="nothing is unseen"),
        pytest.param("P............$", {"fog": False}, "", id="the fog is off"),
        pytest.param(
            "P..............$ OOOOOOOOOOOOOOOO OOOOOOOOO~OOOOOO", {}, "R" * 6, id="a hiss"
        ),
    ],
)
def test_exploring(picture, options, expected):
    game = run_on(picture, **options)
    assert "".join(explore(game.rules, game.state)) == expected


def test_exploring_comes_back_from_a_dead_end():
    game = run_on(".....P..............$")
    for move in explore(game.rules, game.state):
        game = game.play(move)
    assert game.moves.startswith("LLLR")
    assert game.rules.level.treasure in game.state.visible


@pytest.mark.parametrize(
    ("snake", "expected"), [("H", ""), ("<", ""), ("~", ""), (">", "D"), (".", "D")]
)
def test_a_click_never_steps_into_a_pin(snake, expected):
    """One step to its left, the snake bites both the dead end and the way out of it."""
    game = run_on(f"$OOOO P.{snake}.. .OOOO", lit=True)
    assert "".join(walk_to(game.rules, game.state, game.rules.level.cell(2, 0))) == expected


def explored_to_a_halt(rules):
    state = rules.start()
    while moves := explore(rules, state):
        for move in moves:
            state = rules.play(state, move)
    return state


@pytest.mark.parametrize("seed", range(6))
def test_exploring_a_crate_floor_stops_once_the_crate_and_the_plate_are_in_reach(seed):
    rules = deal_floor(seed, 8)
    no_lanterns = dict.fromkeys(rules.level.find(LANTERN), FLOOR)  # Fetching one adds to the way.
    rules = rules._replace(level=rules.level.altered(no_lanterns))
    state = explored_to_a_halt(rules)
    assert state.turn <= rules.par
    assert walk_to(rules, state, rules.level.plates[0])
    assert "Push the crate" in why_not_explore(rules, state)


def test_exploring_goes_on_to_the_treasure_once_the_crate_is_on_the_plate():
    game = run_on("PB=OOOOOOO ........G$", "R", glint=True)
    assert "".join(explore(game.rules, game.state)).startswith("DR")


def test_travel_sets_out_for_no_gate_that_shuts_when_the_player_leaves_the_plate():
    far, beside = run_on("P=..G$", "R", fog=False), run_on("P=G$", "R", fog=False)
    assert walk_to(far.rules, far.state, far.rules.level.treasure) == []
    assert "".join(walk_to(beside.rules, beside.state, beside.rules.level.treasure)) == "RR"


@pytest.mark.parametrize(
    ("between", "expected"), [("O", "R" * 9), ("D", "R" * 9), (".", ""), ("@", "R" * 9)]
)
def test_only_a_snake_that_can_bite_nearby_keeps_exploring_from_starting(between, expected):
    game = run_on(f"P...........$ {between}OOOOOOOOOOOO HOOOOOOOOOOOO")
    assert "".join(explore(game.rules, game.state)) == expected


def test_exploring_stops_when_a_hunter_wakes_and_leaves_the_level_winnable():
    game = maze.new_game("eyes-in-the-dark")
    while moves := explore(game.rules, game.state):
        game = played(game, "".join(moves))
    level = game.rules.level
    awake = [is_awake(level, state.snakes[0], state.player) for state in game.positions()]
    assert awake == [False] * game.state.turn + [True]
    assert "A hunter is awake" in why_not_explore(game.rules, game.state)
    assert maze.solve(game)


def test_a_run_or_a_click_takes_one_step_while_a_hunter_can_follow():
    game = run_on("H.....P..........$", lit=True)
    assert run(game.rules, game.state, Move.RIGHT) == [Move.RIGHT]
    assert walk_to(game.rules, game.state, game.rules.level.treasure) == [Move.RIGHT]


def test_a_hunter_that_is_shut_in_with_a_plate_still_makes_each_step_count():
    game = run_on("P..........G$ OOOOOOOOOOOOO H...=OOOOOOOO", lit=True)
    assert run(game.rules, game.state, Move.RIGHT) == [Move.RIGHT]


@pytest.mark.parametrize("snake", "~H>")
def test_exploring_goes_round_a_snake_that_can_never_get_out(snake):
    field = "." * 12
    game = run_on(f"...P........ {field} ..@@@....... ..@{snake}@....... ..@@@....... ...........$")
    for _ in range(30):
        game = played(game, "".join(explore(game.rules, game.state)))
    assert game.won
