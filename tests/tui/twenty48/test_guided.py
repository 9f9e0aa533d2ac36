"""Guided games on the screen. Their rules are tested in tests/play."""

from tests.play.test_guided import CORNER, NEARLY_WON, finish
from tests.support import NEARLY_LOST, twenty48
from tests.tui.support import game_of, go, press, running, screen_text, shows
from tui_games.core.game import Coaching
from tui_games.play.guided import with_coach
from tui_games.twenty48 import Mistake


async def test_a_hold_says_why_and_enter_makes_the_move():
    async with running(with_coach(twenty48(board=CORNER), "blunders")) as pilot:
        await press(pilot, "up")
        assert "Bad move: up" in screen_text(pilot) and "Moving up pulls" in screen_text(pilot)
        await press(pilot, "i", "enter")
        assert game_of(pilot).moves == ""
        await press(pilot, "up", "enter")
        assert (game_of(pilot).moves, game_of(pilot).meta.hints) == ("U", 3)
        await shows(pilot, "Stops/100 moves     2")
        assert "Stopped" not in screen_text(pilot)


async def test_a_lost_game_leads_to_the_first_rung_and_a_clean_win_to_the_second():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await press(pilot, "g", "left")
        await shows(pilot, "g Guided game 1")
        await press(pilot, "g")
        assert game_of(pilot).meta.coaching.level == "slips"
        await pilot.app.play(with_coach(twenty48(board=NEARLY_WON), "slips").with_meta(unranked=""))
        await press(pilot, "left")
        await shows(pilot, "g Guided game 2")
        await press(pilot, "g")
        assert game_of(pilot).meta.coaching.level == "mistakes"


async def test_new_and_train_offer_the_rung():
    async with running() as pilot:
        for place, key in (("sizes", "end"), ("train", "home")):
            await pilot.app.show_menu()
            pilot.app.action_go(place) if place == "sizes" else await go(pilot, place)
            await shows(pilot, "Guided game 1 of 3")
            await press(pilot, key, "enter")
            assert game_of(pilot).meta.coaching.level == "slips"


async def test_the_coach_can_be_sent_away_during_a_game():
    async with running(with_coach(twenty48(board=CORNER), "slips")) as pilot:
        await pilot.app.screen.run_action("choose_coach")
        await shows(pilot, "does not stop any move")
        await press(pilot, "end", "enter", "up")
        assert game_of(pilot).moves == "U"


async def test_the_longest_ending_fits_beside_the_board(store):
    finish(store, "slips", 123)
    store.writer.flush()
    coaching = Coaching("slips", 777, ((Mistake.OPEN_ROW.value, 234),))
    game = twenty48(board=NEARLY_WON).with_meta(coaching=coaching, hints=300, unranked="")
    async with running(game) as pilot:
        await press(pilot, "left")
        await shows(pilot, "g Guided game 1")
        assert "counting hints" in " ".join(map(str, pilot.app.screen.ending.lines))
        assert "╰" in screen_text(pilot)


async def test_a_game_follows_a_setting_that_is_changed_while_it_is_open():
    async with running(twenty48(board=CORNER)) as pilot:
        await go(pilot, "settings")
        pilot.app.store.settings.set("coach", "slips")
        await press(pilot, "escape", "up")
        assert "Bad move: up" in screen_text(pilot)
