"""The menu and Today, left open while the date changes."""

import pytest

from tests.support import cleared, daily, played, saved
from tests.tui.support import game_of, go, press, running, screen_text, shows, until


@pytest.fixture(autouse=True)
def descent_done_today(store, monkeypatch):
    monkeypatch.setattr("tui_games.tui.screens.pickers.DATE_CHECK_SECONDS", 0.02)
    saved(played(cleared(daily(store, "descent")), "." * 200))


async def test_the_menu_counts_the_new_days_games(set_day):
    async with running() as pilot:
        await shows(pilot, "1 of 3 done")
        set_day(18)
        await until(pilot, lambda: "1 of 3" not in screen_text(pilot))


async def test_today_lists_the_new_days_games_and_still_takes_keys(set_day):
    async with running() as pilot:
        await go(pilot, "today")
        assert "Saturday 2031-05-17" in screen_text(pilot) and "✓" in screen_text(pilot)
        set_day(18)
        await shows(pilot, "Sunday 2031-05-18")
        assert "1 day in a row" in screen_text(pilot) and "✓" not in screen_text(pilot)
        await press(pilot, "down", "enter")
        assert game_of(pilot).meta.daily == "2031-05-18"
