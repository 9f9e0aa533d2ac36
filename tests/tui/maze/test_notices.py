"""What the maze's screen tells the player: jams, helped wins, its help and its footer."""

import pytest

from tests.maze.helpers import descent_on
from tests.support import maze, played
from tests.tui.support import LEVELS, RECORDS, press, running, screen_text, shows
from tui_games.core.game import Game
from tui_games.maze.setup import named_rules
from tui_games.play.open_maze import JAMMED


async def test_a_jam_is_said_with_the_way_back_and_the_help_is_about_this_level():
    async with running(played(Game.begin(named_rules("shove")), "RRRR")) as pilot:
        await press(pilot, "right")
        assert f"{JAMMED} Press u to undo." in screen_text(pilot)
        await press(pilot, "u")
        assert "Stuck" not in screen_text(pilot)
        await press(pilot, "?")
        assert ("to push" in screen_text(pilot), "bites" in screen_text(pilot)) == (True, False)


async def test_a_helped_win_has_the_same_stars_everywhere():
    game = played(Game.begin(named_rules("shove")).hinted(), "RRRRDRURRRDDRR")
    async with running(game) as pilot:
        await shows(pilot, "✦✦✦ with help")
        for keys in (("escape", *LEVELS), ("escape", *RECORDS, "right", "right")):
            await press(pilot, *keys)
            await shows(pilot, "✦✦✦")
            assert "★★★" not in screen_text(pilot)


@pytest.mark.parametrize("deal", [maze, lambda picture: descent_on(picture, 50)])
async def test_the_footer_is_whole_at_80_columns(deal):
    async with running(deal("P.....$ ..O^O.. ...O...")) as pilot:
        # Playing, a step held back, a bite, and autoplay.
        for keys in ("right", "right", "enter", "u p y"):
            await press(pilot, *keys.split())
            assert screen_text(pilot).rstrip().endswith("q Quit")
