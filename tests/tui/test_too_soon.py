"""A key that was aimed at the last position does not act on an ending or a new floor."""

import pytest
from textual import events

from tests.support import NEARLY_LOST, NEARLY_WON, maze, played, twenty48
from tests.tui.support import KEYS, game_of, running, screen_text, settle
from tests.tui.test_input_queue import key, send
from tui_games.maze import solve
from tui_games.play.one_attempt import descent
from tui_games.store.store import Store
from tui_games.tui.too_soon import ReadingTime, now


@pytest.fixture
def read_every_ending_at_once():
    """Here the app is left to wait for the player, as it really does."""


def key_at(name, time):
    event = events.Key(name, None)
    event.time = time
    return event


async def test_a_second_enter_after_a_deadly_step_leaves_the_bite_on_screen():
    async with running(maze("P.H.$")) as pilot:
        await send(pilot, key("right"), key("enter"), key("enter"), key("y"))
        await settle(pilot)
        assert game_of(pilot).over
        assert "Game over" in screen_text(pilot)
        await send(pilot, [key_at("enter", now() + 1)])
        await settle(pilot)
        assert game_of(pilot).moves == ""


@pytest.mark.parametrize(("board", "title"), [(NEARLY_LOST, "Game over"), (NEARLY_WON, "You win!")])
async def test_keys_typed_ahead_leave_an_ending_of_2048_on_screen(board, title):
    async with running(twenty48(board=board)) as pilot:
        await send(pilot, key("left"), key("enter"), key("down"), key("enter"))
        await settle(pilot)
        assert game_of(pilot).moves == "L"
        assert title in screen_text(pilot)


async def test_keys_typed_past_a_treasure_spend_no_oil_on_the_new_floor():
    game = descent(Store(), 7)
    way = solve(game)
    async with running(played(game, way[:-1])) as pilot:
        await send(pilot, *(key(KEYS[move]) for move in way[-1] + "UDLR."), key("o"), key("i"))
        await settle(pilot)
        assert game_of(pilot).moves == way
        await send(pilot, [key_at("space", now() + 1)])
        await settle(pilot)
        assert game_of(pilot).moves == way + "."


async def test_undo_is_never_too_soon_and_the_game_then_goes_on():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await send(pilot, key("left"), key("u"), key("down"))
        assert game_of(pilot).moves == "D"


def test_a_key_that_is_held_down_is_refused_until_it_is_let_go():
    reading = ReadingTime({"enter"}, cause="enter", began=0)
    repeats = [0.66 + count * 0.04 for count in range(50)]
    assert all(reading.refuses(key_at("enter", time)) for time in repeats)
    assert not reading.refuses(key_at("enter", repeats[-1] + 0.2))


def test_another_key_waits_only_for_a_glance():
    assert ReadingTime({"enter"}, cause="left", began=0).refuses(key_at("enter", 0.2))
    assert not ReadingTime({"enter"}, cause="left", began=0).refuses(key_at("enter", 0.45))
