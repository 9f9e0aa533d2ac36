"""Being told that a floor of the descent can no longer be won."""

import pytest

from tests.maze.helpers import CORNERED, descent_on
from tests.support import played
from tui_games.maze.descent import is_short_of_oil
from tui_games.maze.editions import FIRST, LATEST
from tui_games.maze.generate import Dice
from tui_games.maze.outlook import Outlook
from tui_games.maze.solver import solve


@pytest.mark.parametrize(("edition", "number"), [(LATEST, 4), (LATEST, 5), (LATEST, 8), (FIRST, 4)])
def test_the_undos_lead_to_the_last_position_that_the_solver_can_win(edition, number):
    floor = edition.deal_floor(0, number)
    win = solve(floor.level, floor.seed)
    outlook = Outlook(floor)
    dice = Dice(number)
    times_lost = 0
    for strays_at in range(len(win) // 2, len(win)):
        trail = [floor.start()]
        for move in win[:strays_at]:
            trail.append(floor.play(trail[-1], move))
        undos = 0
        while len(trail) < strays_at + 8 and not trail[-1].over:
            trail.append(floor.play(trail[-1], dice.pick(floor.legal_moves(trail[-1]))))
            is_lost = solve(floor.level, floor.seed, trail[-1]) is None
            undos = undos + 1 if is_lost else 0
            times_lost += is_lost
            if not trail[-1].won:
                assert outlook.known_undos_back(trail) in (None, undos)
                assert outlook.undos_back(trail) == undos
                assert outlook.known_undos_back(trail) == undos
    assert times_lost or edition is FIRST


def test_a_resumed_floor_is_judged_without_having_watched_it():
    run = played(descent_on(CORNERED, 50), "LLL").state
    outlook = Outlook(run.floor)
    assert outlook.known_undos_back(run.trail()) is None
    assert outlook.undos_back(run.trail()) == 2


def test_a_floor_is_not_called_lost_when_the_solver_gives_up(monkeypatch):
    monkeypatch.setattr("tui_games.maze.outlook.EFFORT", 1)
    run = played(descent_on(CORNERED, 50), "LL").state
    assert Outlook(run.floor).undos_back(run.trail()) == 0


def test_the_oil_is_short_only_if_it_cannot_reach_the_treasure():
    assert not is_short_of_oil(descent_on("P...$", 4), 0)
    assert is_short_of_oil(descent_on("P...$", 3), 0)
    assert not is_short_of_oil(descent_on("P@..$", 3, FIRST), 0)
    assert not is_short_of_oil(descent_on("P...$", 7).play("R"), 1)
    assert is_short_of_oil(descent_on("P...$", 6).play("R"), 1)
