import hashlib

import pytest

from tests.maze.helpers import descent_on, run_on
from tests.support import cleared, played
from tui_games import InputError, dumps, loads, maze
from tui_games.core.game import Game
from tui_games.maze.campaign import bundled_level
from tui_games.maze.descent import DescentRules, on_floor
from tui_games.maze.editions import FIRST
from tui_games.maze.formats.code import decode, encode
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.text import format_level, parse_level
from tui_games.maze.generate.floors import deal_floor
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve


@pytest.mark.parametrize(
    ("seed", "digest"),
    [(0, "5590c6c6feaf1329"), (7, "98d6f5babbd5944a"), (2**53 - 1, "0c4b110462cd9cae")],
)
def test_a_seed_deals_the_same_floors_for_good_and_each_can_be_won(seed, digest):
    floors = [deal_floor(seed, number) for number in range(1, 18)]
    text = " ".join(f"{floor.level.digest} {floor.seed} {floor.par}" for floor in floors)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
    for floor in floors:
        assert Game.begin(floor, solve(floor.level, floor.seed)).won


def test_a_treasure_adds_oil_and_leads_down_for_good():
    game = cleared(played(Game.begin(DescentRules(7)), "." * 50))
    left = 80 - 50 - game.state.cleared[0].par
    assert (game.state.number, game.state.oil, game.won) == (2, left + 50, False)
    assert game.record.result[:2] == (1, left)
    assert game.undo() is game


def test_the_lamp_holds_only_so_much():
    game = played(descent_on("P...$", 70), "RRRR")
    assert (game.state.oil, game.state.cleared[0].found) == (80, 14)
    assert played(descent_on("P...$", 70, FIRST), "RRRR").state.oil == 66 + 52


def test_the_run_ends_with_the_oil_unless_that_step_finds_the_treasure():
    assert played(descent_on("P...$", 3), "RRRR").moves == "RRR"
    assert played(descent_on("P...$", 3), "RRR").over
    last_drop = played(descent_on("P...$", 4), "RRRR")
    assert (last_drop.over, last_drop.state.oil, last_drop.record.result.badge) == (False, 50, 0)


def test_an_undo_costs_oil_and_forgets_nothing():
    ahead = played(descent_on("P.........$", 20), "RR")
    back = ahead.undo(2)
    assert (back.state.oil, back.meta.undos, back.moves) == (14, 2, "RRZZ")
    assert back.state.position.player == back.state.floor.level.start
    assert back.state.position.seen == ahead.state.position.seen
    assert back.redo() is back


def test_the_lantern_lights_its_own_floor_for_good_and_gives_no_oil():
    dark = descent_on("P@.......O..$ ............. ............. ............H", 50)
    lit = dark.play("R")
    assert "O" not in str(dark).partition("\n")[2]
    assert lit.state.oil == 49
    for game in (lit, lit.undo()):
        assert {"O", "H"} <= set(str(game).partition("\n")[2])
        assert (game.rules.fog, on_floor(game).rules.fog) == (True, False)
    assert on_floor(played(descent_on("P@$", 50), "RR")).rules.fog


def test_in_the_first_edition_a_lantern_gives_its_oil_once():
    lit = descent_on("P@.......$", 20, FIRST).play("R")
    assert on_floor(lit).rules.fog
    assert lit.state.oil == 31
    assert lit.undo().play("R").state.oil == 28
    assert played(lit, "LR").state.oil == 29


@pytest.mark.parametrize(("oil", "over"), [(4, False), (3, True)])
def test_a_bite_ends_the_run_only_if_no_undo_can_be_paid_for(oil, over):
    bitten = descent_on("P...$ OO~OO", oil).play("R")
    assert (bitten.over, bitten.legal_moves) == (over, ())
    assert bitten.hinted() is bitten
    assert (bitten.undo().state.position.bite is not None) == over


def test_a_hint_costs_oil_but_never_the_last_of_it():
    game = descent_on("P...$", 6).hinted()
    assert (game.state.oil, game.meta.hints) == (3, 1)
    assert game.hinted() is game


def test_a_hint_gives_the_true_way_where_the_glint_misleads():
    game = descent_on(".P.....O$ .OOOOOOO. .........", 50)
    assert "".join(maze.hint(game).way) == "LDDRRR"
    assert maze.hint(on_floor(game)).move == "R"


def test_with_a_stuck_crate_a_hint_says_how_far_to_go_back():
    on_plate = descent_on("PB=.O ....O OOOGO OOO$O", 50).play("R")
    stuck = played(on_plate, "RDL")
    assert maze.hint(stuck)[1:3] == ("go back 3 moves", True)


def test_floors_rank_first_and_then_oil():
    rules = DescentRules(7)
    quick, slow = (cleared(played(Game.begin(rules), waits)) for waits in ("", "..."))
    ranks = [game.record.rank for game in (cleared(slow), quick, slow)]
    assert ranks == sorted(set(ranks))


def test_a_shared_run_carries_its_undos_and_is_checked():
    game = cleared(maze.new_descent(7)).play(".").undo().hinted()
    text = dumps(game)
    assert loads(text).state.oil == game.state.oil == 74
    with pytest.raises(InputError, match="oil"):
        loads(text.replace("ZH", ""))


def test_no_other_game_has_undos_among_its_moves():
    with pytest.raises(InputError, match="only a descent"):
        loads(dumps(maze.new_game().play("R")).replace('"moves": "R"', '"moves": "RZ"'))


def test_a_glint_shows_the_goals_and_not_the_way():
    game = run_on("P......O.k ....OO.D.$", glint=True)
    assert str(game).splitlines()[1:3] == ["*P        k*", "*         $*"]


def test_the_explorer_steers_by_a_glint():
    picture = "..........P..........$"
    assert maze.hint(run_on(picture, glint=True)).move == "R"
    assert maze.hint(run_on(picture[::-1], glint=True)).move == "L"


def test_a_glint_survives_files_codes_and_sharing():
    level = parse_level("Glint: Yes\n3 0 0\n0 0 5\n").level
    assert parse_level(format_level(level)).level.glint
    assert decode(encode(level)).glint
    assert loads(dumps(Game.begin(MazeRules(level, 1)))).rules.level.glint
    assert not parse_level("3 0 0\n0 0 5\n").level.glint
    with pytest.raises(InputError, match="line 1: glint is yes or no"):
        parse_level("glint: maybe\nP..\n..$\n")


def test_a_level_that_gained_the_glint_keeps_its_records():
    level = bundled_level("catacombs")
    before = Draft.of(level)._replace(glint=False).level()
    assert level.glint
    assert MazeRules(level, 1).leaderboard == MazeRules(before, 1).leaderboard
