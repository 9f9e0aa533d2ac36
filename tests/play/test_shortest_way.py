"""A hard level opens before its shortest way is known. Its result must come out the same."""

import pytest

from tests.support import maze, opened
from tui_games.core.moves import Move
from tui_games.store.store import Store

ROOM = "P..$ .... ...."
WANDERING = "DDRRRUU"


@pytest.fixture
def unsolved(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tui_games.maze.setup.OPENING_EFFORT", 1)
        return maze(ROOM)


def test_an_easy_level_opens_with_its_shortest_way():
    owner = opened(maze(ROOM))
    assert (owner.searching, owner.game.rules.par) == (False, 3)


@pytest.mark.parametrize("play", ["move", "autoplay"])
def test_a_win_waits_for_the_search_and_gets_the_same_result(unsolved, play):
    owner = opened(unsolved)
    for letter in WANDERING[:-1]:
        owner.move(Move(letter))
    assert (owner.searching, owner.game.rules.par) == (True, None)
    getattr(owner, play)(Move.UP)
    game = owner.game
    assert not owner.searching
    assert game.rules.result(game.state) == maze(ROOM, WANDERING).record.result == (7, 2, 3)
    assert [record.result for record in game.meta.records] == [(7, 2, 3)] * (play == "move")


def test_the_shortest_way_is_saved_and_leaves_a_hint_up(unsolved):
    owner = opened(unsolved)
    owner.move(Move.DOWN)
    owner.take_hint()
    owner.store.writer.flush()
    assert opened(Store().resume("maze")).searching
    owner.finish_search()
    owner.store.writer.flush()
    assert owner.hint
    assert Store().resume("maze").rules.par == 3


def test_a_level_that_was_only_opened_is_not_saved(unsolved):
    owner = opened(unsolved)
    owner.finish_search()
    assert owner.game.rules.par == 3
    assert not owner.store.games["maze"].summaries()


def test_the_search_ends_on_a_level_with_no_win():
    owner = opened(maze("P~.$"))
    owner.finish_search()
    assert (owner.searching, owner.game.rules.par) == (False, None)


def test_a_lost_level_with_no_way_to_win_says_so_when_asked_for_the_way():
    owner = opened(maze("P..@.H.$", "RRRRRR"))
    assert owner.game.over
    assert owner.shortest_win().reason == "No way to win this level was found."
