"""What a screen shows when its game has been played in another window."""

import pytest

from tests.support import opened, saved, twenty48
from tests.tui.support import game_of, press, running, screen_text
from tui_games.core.moves import Move
from tui_games.play.open_game import MOVED_ON
from tui_games.store.store import Store


def play_elsewhere(move):
    store = Store()
    opened(store.resume("2048"), store).move(move)
    store.writer.flush()


async def test_a_screen_that_is_behind_catches_up_and_says_so():
    game = twenty48("LD")
    saved(game)
    async with running(game) as pilot:
        play_elsewhere(Move.RIGHT)
        await press(pilot, "up")
        assert MOVED_ON in screen_text(pilot)
        assert game_of(pilot).moves == "LDR"
        await press(pilot, "up")
        assert game_of(pilot).moves == "LDRU"


@pytest.mark.parametrize("key", ["enter", "r"])
async def test_practice_does_not_open_until_its_hint_has_been_counted(key):
    game = twenty48("LDRD")
    saved(game)
    async with running(game) as pilot:
        await press(pilot, "v")
        review = pilot.app.screen
        play_elsewhere(Move.UP)
        await press(pilot, key)
        assert pilot.app.screen is review
        assert MOVED_ON in screen_text(pilot)
        await press(pilot, key)
        assert pilot.app.screen is not review
    assert Store().resume("2048").meta.hints == 1
