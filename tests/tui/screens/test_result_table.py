import pytest

from tests.support import saved, twenty48
from tests.tui.support import RECORDS, press, running, screen_text, shows


@pytest.mark.parametrize("width", [70, 76, 80, 90])
async def test_the_last_column_is_whole_beside_a_short_name(width, store):
    saved(twenty48("LDRD" * 3))
    [[entry]] = store.scores["2048"].tables()
    async with running(size=(width, 24)) as pilot:
        await press(pilot, *RECORDS)
        await shows(pilot, "Games played")
        assert entry.record.date in screen_text(pilot)
