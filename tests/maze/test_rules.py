from itertools import product

import numpy as np
import pytest
import tcod.constants
import tcod.map
from hypothesis import given
from hypothesis import strategies as st

from tests.maze.helpers import drawn, places, run_on
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.level import FLOOR, LANTERN, PLAYER, TREASURE, WALL, WANDERER, Level
from tui_games.maze.routes import shortest_route
from tui_games.maze.rules import SIGHT, MazeRules
from tui_games.maze.sight import CellSet, sight

HALL = "P..O..... .O.O.OOO. .@.....O. OO.O.O.O. ...O~O..$"


@st.composite
def levels(draw):
    rows, columns = draw(st.integers(2, 11)), draw(st.integers(2, 11))
    chance = draw(st.randoms(use_true_random=True))
    cells = chance.choices([FLOOR, WALL, WANDERER, LANTERN], [60, 30, 4, 2], k=rows * columns - 2)
    cells += [PLAYER, TREASURE]
    chance.shuffle(cells)
    return Level([bytes(cells[row * columns : (row + 1) * columns]) for row in range(rows)])


runs = st.builds(
    lambda level, seed, moves: Game.begin(MazeRules(level, seed), moves),
    levels(),
    st.integers(0, 999),
    st.text("UDLR.", min_size=10, max_size=40),
)


def picture(game):
    return str(game).splitlines()


def test_bumping_a_wall_or_the_edge_is_no_turn():
    game = run_on("PO$ ...")
    assert game.legal_moves == (Move.DOWN, Move.WAIT)
    assert game.play(Move.WAIT).state.turn == 1


def test_the_treasure_wins_before_a_snake_can_bite_and_nothing_moves_after():
    game = run_on("P$~.", "R")
    assert game.state.won
    assert places(game, game.state.snakes) == [(0, 2)]
    assert game.legal_moves == ()


def test_a_snake_bites_diagonally_and_moves_onto_the_player():
    game = run_on("P...$ OO~OO", "R")
    assert (game.state.over, game.state.won) == (True, False)
    assert places(game, game.state.snakes) == [(0, 1)]
    assert not game.undo().state.over


def test_a_snake_slips_between_corners_and_a_boxed_in_one_stays():
    game = run_on("P..$OOOOO OOOOO~O.O OOOOOO.OO OO~OOOOOO", ".")
    assert places(game, game.state.snakes) == [(2, 6), (3, 2)]


def test_the_lantern_doubles_sight_and_undo_takes_it_all_back():
    start = run_on("P@........$")
    lit = start.play("R")
    assert picture(start) == ["*************", "*P@         *", "*************"]
    assert (len(start.rules.level.grid[0]), lit.state.lantern) == (11, True)
    assert max(places(start, start.state.visible)) == (1, 2)
    assert (0, 3) in places(start, start.state.visible)
    assert (0, 4) not in places(start, start.state.visible)
    assert (0, 7) in places(lit, lit.state.visible)
    assert (0, 8) not in places(lit, lit.state.visible)
    assert lit.undo().state == start.state


def test_ground_is_remembered_but_snakes_are_not():
    game = run_on("~@.P.....$ OOOOOOOOOO")
    assert picture(game)[1] == "*~@ P      *"
    later = game.play("R").play("R").play("R")
    assert picture(later)[1] == "* @    P  $*"
    assert later.state.sightings[0] == (game.state.snakes[0], 0, WANDERER)


def test_a_snake_is_heard_when_near_but_out_of_sight():
    near, far = run_on("P..$ OOOO OOOO O~OO"), run_on("P..$ OOOO OOOO OOO~")
    assert "".join(near.rules.hiss(near.state)) == "D"
    assert far.rules.hiss(far.state) == ()


def test_a_run_in_which_the_fog_was_ever_off_has_a_leaderboard_of_its_own():
    rules = run_on(HALL).rules
    assert (
        rules.with_fog(False).with_fog(True).leaderboard
        == rules.with_fog(False).leaderboard
        != rules.leaderboard
    )


def test_a_seed_means_the_same_game_for_ever():
    game = run_on("P.......... OOOOOOOOOO. OOOOOOOOOO. ..~.O..@.O. .O...~...O$", "." * 40, seed=7)
    assert [places(game, state.snakes) for state in list(game.positions())[10::10]] == [
        [(3, 1), (3, 3)],
        [(3, 2), (3, 0)],
        [(4, 0), (3, 3)],
        [(3, 3), (4, 6)],
    ]


@pytest.mark.parametrize("turns", range(4))
def test_no_walls_can_hide_a_snake_that_could_bite_after_one_step(turns):
    """Try every wall pattern between the player and the cells that bite one step ahead.

    Light goes only outward, so walls behind the player or further to a side shade none of them.
    """

    def cell(ahead, across):
        for _ in range(turns):
            ahead, across = across, -ahead
        return 2 + ahead, 2 + across

    biters = [cell(ahead, across) for ahead in range(3) for across in (-1, 0, 1)]
    player, step = cell(0, 0), cell(1, 0)
    others = [place for place in biters if place not in (player, step)]
    others += [cell(ahead, across) for ahead in (1, 2) for across in (-2, 2)]
    for pattern in product((FLOOR, WALL), repeat=len(others)):
        grid = [bytearray([WALL]) * 6 for _ in range(5)]
        pieces = {player: PLAYER, step: FLOOR, (0, 5): TREASURE}
        for (row, column), piece in (dict(zip(others, pattern, strict=True)) | pieces).items():
            grid[row][column] = piece
        level = Level(grid)
        visible = sight(level, level.start, SIGHT)
        floor = [level.cell(row, column) for row, column in biters if grid[row][column] != WALL]
        assert all(cell in visible for cell in floor)


def test_no_walls_can_hide_a_snake_that_could_bite_a_player_who_waits():
    for pattern in product("O.", repeat=8):
        around = "".join(pattern)
        level = drawn(f"{around[:3]}$ {around[3]}P{around[4]}O {around[5:]}O")
        cells = [level.start + offset for offset in level.neighbourhood]
        visible = sight(level, level.start, SIGHT)
        assert all(cell in visible for cell in cells if level.cells[cell] != WALL)


@given(runs)
def test_a_snake_that_could_bite_next_is_always_in_sight(game):
    for state in list(game.positions()):
        for move in Move:
            after = game.rules.play(state, move)
            if after and after.over and not after.won:
                around = game.rules.level.neighbourhood
                biters = [snake for snake in state.snakes if snake - after.player in around]
                assert biters
                assert all(snake in state.visible for snake in biters)


@given(runs)
def test_snakes_keep_off_walls_treasure_and_lanterns_and_ignore_the_player(game):
    cells = game.rules.level.cells
    other = Game.begin(game.rules, "." * game.history.cursor)
    for state, waiting in zip(list(game.positions()), list(other.positions()), strict=False):
        if not state.over and not waiting.over:
            assert state.snakes == waiting.snakes
            assert not {cells[snake] for snake in state.snakes} & {WALL, TREASURE, LANTERN}


@given(levels(), st.sampled_from([3, 6]))
def test_sight_agrees_with_tcod_and_is_symmetric(level, reach):
    clear = np.frombuffer(level.cells, np.uint8).reshape(-1, level.stride) != WALL
    floor = np.flatnonzero(clear).tolist()
    for origin in floor:
        lit = tcod.map.compute_fov(
            clear, divmod(origin, level.stride), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        )
        expected = [cell for cell in np.flatnonzero(lit) if level.distance(cell, origin) <= reach]
        seen = sight(level, origin, reach)
        assert list(seen) == expected
        assert all(origin in sight(level, cell, reach) for cell in seen if cell in floor)


@given(*[st.sets(st.integers(0, 1002**2) | st.integers(0, 600))] * 2)
def test_a_cell_set_behaves_as_a_set_and_never_changes(ones, others):
    first = CellSet(ones)
    union = first | CellSet(others)
    assert list(union) == sorted(ones | others)
    assert [cell in first for cell in others] == [cell in ones for cell in others]
    assert len(union) == len(ones | others)
    assert union | first is union


def test_the_shortest_route_ignores_snakes():
    assert shortest_route(drawn(HALL)) == 12
    assert shortest_route(drawn("PO$")) is None
