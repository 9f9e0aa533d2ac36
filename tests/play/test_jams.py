import random

import pytest

from tests.maze.helpers import descent_on, run_on, scattered
from tests.support import opened, played
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze import jams
from tui_games.maze.rules import MazeRules
from tui_games.maze.setup import named_rules
from tui_games.maze.solver import Effort, search
from tui_games.play.open_run import JAMMED, view_of


def test_a_jam_is_told_at_the_push_that_makes_it_and_an_undo_ends_it():
    owner, told = opened(Game.begin(named_rules("shove"))), []
    for _ in range(5):
        owner.move(Move.RIGHT)
        told.append(owner.jam_warning())
    assert told == ["", "", "", "", JAMMED]
    owner.undo()
    assert (owner.jam_warning(), owner.game.meta.hints) == ("", 0)


@pytest.mark.parametrize("pieces", ["BB", "B=G", "BB==G", "BkD", "B=GH", "B=G>", "B==G~"])
def test_a_jam_is_never_wrong_and_without_snakes_never_missed(pieces):
    found = 0
    for seed in range(25):
        game = Game.begin(MazeRules(scattered(seed, pieces), seed).with_fog(False))
        choose = random.Random(seed).choice
        for _ in range(12):
            if (after := game.play(choose(game.legal_moves))).over:
                continue
            game, level = after, game.rules.level
            jammed = jams.is_jammed(view_of(game))
            found += jammed
            if jammed or not level.snakes:
                assert jammed == (search(level, seed, game.state, Effort(20_000)).moves is None)
    assert found


@pytest.mark.parametrize(("cage", "jam"), [("=.H", ""), ("=OH", JAMMED), ("=.<", "")])
def test_a_crate_is_not_needed_for_a_plate_that_a_snake_can_reach(cage, jam):
    assert opened(run_on(f"PB.O$ ...G. OOOOO OOOOO {cage}OO", "R", lit=True)).jam_warning() == jam


def test_a_jam_is_not_told_while_the_fog_may_hide_another_way():
    picture = "PB.O$ .OOOO .OOOO .OOOO .OOOO .OOOO"
    assert opened(run_on(picture, "R", fog=False)).jam_warning() == JAMMED
    assert opened(run_on(picture, "R")).jam_warning() == ""
    assert opened(run_on(picture, "RLDDDDD")).jam_warning() == JAMMED


def test_a_jam_is_told_once_the_fog_has_shown_that_there_is_no_other_way():
    owner = opened(run_on("PB.O$ .OOOO .OOOO .OOOO .OOOO .OOOO", "R"))
    assert owner.jam_warning() == ""
    for letter in "LDDDDD":  # No crate moves, so only what has been seen changes.
        owner.move(Move(letter))
    assert owner.jam_warning() == JAMMED


def test_the_descent_tells_of_a_jam_through_the_fog():
    on_plate = descent_on("PB=.O ....O ....O ....O ....O OOOGO OOO$O", 50).play("R")
    assert [opened(game).jam_warning() for game in (on_plate, played(on_plate, "R"))] == [
        "",
        JAMMED,
    ]


def test_a_search_that_gives_up_claims_nothing(monkeypatch):
    monkeypatch.setattr(jams, "MAX_CELLS", 3)
    assert opened(played(Game.begin(named_rules("shove")), "RRRRR")).jam_warning() == ""
