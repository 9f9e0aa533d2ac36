"""Crates, plates and gates, and lit maps."""

import json

import pytest

from tests.maze.helpers import drawn, places, run_on
from tests.maze.test_pieces import rows
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze import travel
from tui_games.maze.formats.code import decode, encode
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.text import format_level, parse_level
from tui_games.maze.hints.explorer import explore
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve
from tui_games.play.sharing import parse_shared, shared_document

HUNTER_ON_PLATE = "O.OO..G$ H...O..O .OOOP=.O ....OO.. ........"
CRATE_AS_WALL = "O....O.$ ...O..O. .O..O... .O..B... PO.OO..H"


def test_a_crate_is_pushed_one_cell_and_undo_puts_it_back():
    game = run_on("PB..$", "RR", fog=False)
    assert rows(game) == ["..PB$"]
    assert rows(game.undo(2)) == ["PB..$"]


@pytest.mark.parametrize("beyond", "O$@DGBk~H>")
def test_a_push_that_is_blocked_is_a_bump(beyond):
    game = run_on(f"PB{beyond} =OG {'...' if beyond == '$' else '..$'}")
    assert Move.RIGHT not in game.legal_moves
    assert game.rules.play(game.state, Move.RIGHT) is None


def test_no_crate_goes_where_a_key_or_lantern_started():
    for item in "k@":
        assert Move.RIGHT not in run_on(f".B{item}P ...$", "LDLLU").legal_moves


def test_snakes_meet_a_crate_where_it_now_stands():
    assert rows(run_on("PB.H $OOO", "R", fog=False))[0] == ".PBH"
    assert rows(run_on("PB.< $OOO", "R", fog=False))[0] == ".PB>"
    assert rows(run_on("PB.~ $OOO", "R", fog=False))[0] == ".PB~"


def test_a_crate_blocks_neither_sight_nor_a_bite():
    assert rows(run_on("PB.$"))[0] == "PB.$"
    assert run_on("P.B$ OBHO", "R").state.bite


@pytest.mark.parametrize(
    ("picture", "moves", "is_open"),
    [
        pytest.param("$GP=", "", False, id="nothing on the plate"),
        pytest.param("$G=P", "L", True, id="the player, just before the step"),
        pytest.param("$GPB=", "RL", True, id="a crate"),
        pytest.param("$GPO=H", ".", True, id="a snake"),
        pytest.param("$GPO=<", ".", True, id="a patroller that is about to leave"),
        pytest.param("$G=P=", "L", False, id="one plate of two"),
    ],
)
def test_a_gate_is_open_while_every_plate_is_pressed(picture, moves, is_open):
    assert (Move.LEFT in run_on(picture, moves).legal_moves) == is_open


def test_a_player_in_a_shut_gate_may_wait_or_step_out_but_not_into_another():
    assert run_on("P=GG$", "RR").legal_moves == (Move.LEFT, Move.WAIT)


def test_an_open_gate_is_closed_to_snakes():
    game = run_on("$P=.G.H", "R..")
    assert places(game, game.state.snakes) == [(0, 5)]


@pytest.mark.parametrize(
    ("picture", "message"),
    [("PG$", "needs a plate"), ("P=$", "needs a gate"), ("P$BBBBBBB", "7 crates")],
)
def test_what_a_level_may_not_have(picture, message):
    with pytest.raises(InputError, match=message):
        drawn(picture)


@pytest.mark.parametrize(
    ("picture", "piece", "stand_ins"), [(HUNTER_ON_PLATE, "H", "."), (CRATE_AS_WALL, "B", ".O")]
)
def test_a_puzzle_that_needs_its_piece(picture, piece, stand_ins):
    assert len(solve(drawn(picture), 0)) == 24
    for stand_in in stand_ins:
        assert solve(drawn(picture.replace(piece, stand_in)), 0) is None


@pytest.mark.parametrize(
    "picture", ["OOOOOOOO. P..B..OO. OOOO....$", "P.B.=O...$ .....G....", "$....G=...P"]
)
def test_the_explorer_pushes_crates_and_opens_gates_in_the_fog(picture):
    level = drawn(picture)
    assert list(explore(MazeRules(level, 0)))[-1].won


def test_travel_pushes_no_crate():
    game = run_on("P..B..$", fog=False)
    assert travel.run(game.rules, game.state, Move.RIGHT) == [Move.RIGHT] * 2
    assert travel.walk_to(game.rules, game.state, game.rules.level.treasure) == []


def test_a_lit_level_shows_everything_and_has_one_table():
    game = run_on("P.O.....O>.$ ............", lit=True)
    assert rows(game)[0] == "P.O.....O>.$"
    assert not game.rules.fog
    assert game.rules.with_fog(False) == game.rules.with_fog(True) == game.rules


@pytest.mark.parametrize("options", [{}, {"known": True}, {"lit": True, "seed": 2**53 - 1}])
def test_files_codes_and_shared_games_hold_the_pieces_and_the_map(options):
    level = drawn(f"{HUNTER_ON_PLATE} ...B....", **options)
    game = Game.begin(MazeRules(level, level.seed or 0).with_fog(True), "DL")
    shared = json.dumps(shared_document(game))
    assert json.loads(shared).items() >= {"crates": [[5, 3]], "gates_open": False}.items()
    assert (json.loads(shared)["format"], encode(level)[:3]) == (3, "mz2")
    copies = [parse_level(format_level(level)).level, decode(encode(level))]
    assert [Draft.of(copy) for copy in copies] == [Draft.of(level)] * 2
    assert parse_shared(shared).rules.level.digest == level.digest
    assert parse_level(shared).level.digest == level.digest
