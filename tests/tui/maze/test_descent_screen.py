import re

import pytest

from tests.maze.helpers import CORNERED, descent_on
from tests.support import cleared, daily, played, saved
from tests.tui.support import click_on, game_of, press, running, screen_text, shows
from tui_games import maze as mazes
from tui_games.core.moves import Move
from tui_games.maze.editions import FIRST, LATEST
from tui_games.play.one_attempt import descent
from tui_games.play.open_descent import OpenDescent
from tui_games.play.opening import Watch
from tui_games.store.store import Store


async def test_the_menu_resumes_the_run_and_help_is_paid_for():
    saved(cleared(descent(Store(), 7)))
    async with running() as pilot:
        await click_on(pilot, "Descent  ")
        await shows(pilot, "Floor 1 cleared")
        await press(pilot, "u")
        await shows(pilot, "There is no way back up.")
        await press(pilot, "space", "u", "i", "i", "r", "backspace", "b", "v")
        assert game_of(pilot).state.oil == 80 - 1 - 2 - 3
        await press(pilot, "f")
        await shows(pilot, "Turn the fog off?")
        await press(pilot, "y")
        assert game_of(pilot).meta.unranked == "fog off"


async def test_the_end_of_a_run_gives_a_result_and_a_replay():
    game = played(cleared(descent(Store(), 7)), "." * 79).with_meta(seconds=75)
    async with running(game) as pilot:
        await press(pilot, "space")
        await shows(pilot, "1 floor cleared")
        assert "You have no oil" in screen_text(pilot)
        assert "Time 1:" in screen_text(pilot)
        assert str(game.record.result.badge) not in screen_text(pilot)
        game = game_of(pilot)
        await press(pilot, "c")
        assert pilot.app.clipboard.endswith("0 hints | tui-games maze --descent --seed 7")
        await press(pilot, "escape")
        await pilot.app.open(Watch(game))
        await press(pilot, "home")
        await shows(pilot, "Treasure gives 50 oil")
        await press(pilot, "end")
        await shows(pilot, "Treasure gives 49 oil")
        await shows(pilot, " 0 of 80")


async def test_a_hint_stays_up_while_it_is_followed_and_is_paid_for_once():
    game = descent(Store(), 7)
    way = [Move(letter) for letter in mazes.solve(game)[:6]]
    async with running(game) as pilot:
        await press(pilot, "i")
        await shows(pilot, " ".join(move.arrow for move in way))
        await press(pilot, way[0].word, way[1].word, "i")
        await shows(pilot, f"│ {' '.join(move.arrow for move in way[2:])}  ")
        assert game_of(pilot).state.oil == 80 - 3 - 2
        await press(pilot, "space")
        assert "shortest way" not in screen_text(pilot)


async def test_a_bite_offers_only_an_undo():
    game = played(descent_on("P...$ .OO.O .OO^O", 50), "RR")
    async with running(game) as pilot:
        await shows(pilot, "Undo: 2 oil")
        await press(pilot, "left", "enter", "i")
        assert game_of(pilot).moves == game.moves
        await press(pilot, "u")
        assert game_of(pilot).state.oil == game.state.oil - 2
        assert "bit you" not in screen_text(pilot)


async def test_the_panel_shows_the_key_and_the_help_lists_nothing_that_the_descent_lacks():
    async with running(played(descent_on("Pk.D$", 50), "RR"), size=(80, 60)) as pilot:
        assert re.search("You have +key", screen_text(pilot))
        await press(pilot, "question_mark")
        await shows(pilot, "Next theme")
        text = screen_text(pilot)
        assert [each for each in ("Redo", "Restart", "Rewind", "Watch the") if each in text] == []


async def test_a_lost_floor_is_said_with_the_way_back_until_it_has_been_taken():
    async with running(descent_on(CORNERED, 50)) as pilot:
        await press(pilot, "left", "left")
        await shows(pilot, "You can't win this floor from here. Press u to undo.")
        await press(pilot, "left")
        await shows(pilot, "Press u to undo the last 2 moves.")
        await press(pilot, "u", "u")
        assert "can't win" not in screen_text(pilot)
        assert game_of(pilot).meta.hints == 0


async def test_the_lantern_lights_the_floor_and_the_keys_for_the_fog_go():
    async with running(descent_on("P@.......O..$ .............", 50), size=(100, 30)) as pilot:
        await shows(pilot, "f Fog  o Explore")
        await press(pilot, "right")
        await shows(pilot, "The lantern lights up the whole floor.")
        await press(pilot, "f")
        assert "f Fog" not in screen_text(pilot)
        assert game_of(pilot).rules.fog


async def test_a_floor_that_was_not_dealt_ahead_is_dealt_as_a_job(monkeypatch):
    monkeypatch.setattr(OpenDescent, "preparation", lambda owner: None)
    async with running(descent_on("P$", 50)) as pilot:
        assert pilot.app.screen.owner.waits_for_next_floor(Move.RIGHT)
        await press(pilot, "right")
        await shows(pilot, "Floor 1 cleared")


@pytest.mark.parametrize(("floors", "line"), [(0, "1 move so far"), (1, "on floor 2, with 76 oil")])
async def test_today_shows_the_games_own_oil_and_counts_no_hint_as_a_move(floors, line):
    game = daily(Store(), "descent")
    game = (cleared(game) if floors else game).play(".").hinted()
    assert game.state.oil == 76
    saved(game)
    async with running() as pilot:
        await click_on(pilot, "Today")
        await shows(pilot, line)


@pytest.mark.parametrize(("edition", "words"), [(FIRST, "and lanterns"), (LATEST, "lights")])
async def test_the_help_describes_the_games_own_lantern(edition, words):
    async with running(descent_on("P@..$", 50, edition)) as pilot:
        assert words in pilot.app.screen.help_text()


@pytest.mark.parametrize(("oil", "is_over"), [(50, False), (3, True)])
async def test_a_bite_lifts_the_fog_only_if_it_ends_the_descent(oil, is_over):
    game = played(descent_on("P...$.... .OO.O.... .OO^O....", oil), "RR")
    async with running(game) as pilot:
        assert game.state.position.bite
        assert game.over == is_over
        far_corner = pilot.app.screen.board.scene().at(2, 8)
        assert (far_corner is not None) == is_over
