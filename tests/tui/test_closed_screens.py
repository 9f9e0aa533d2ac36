"""A screen can be closed while it is still reading what it shows."""

import pytest

from tests.tui.support import go, press, running, screen_text, settle


@pytest.mark.parametrize("place", ["levels", "train"])
async def test_a_list_that_is_read_after_its_screen_has_closed_is_dropped(place):
    async with running() as pilot:
        await go(pilot, place)
        closed = pilot.app.screen
        await press(pilot, "escape")
        closed.on_screen_resume()
        await settle(pilot)
        assert pilot.app.is_running
        assert "High scores" in screen_text(pilot)
