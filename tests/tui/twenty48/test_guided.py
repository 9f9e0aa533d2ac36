"""Guided games on the screen. Their rules are tested in tests/play."""

import pytest

from tests.play.test_guided import CORNER, NEARLY_WON, finish
from tests.support import NEARLY_LOST, twenty48
from tests.tui.support import game_of, go, press, running, screen_text, shows
from tui_games.core.game import Coaching
from tui_games.play.guided import with_coach
from tui_games.tui.twenty48.marks import Marks
from tui_games.twenty48 import Mistake


async def test_a_stop_says_why_shows_it_and_enter_makes_the_move():
    async with running(with_coach(twenty48(board=CORNER), "blunders")) as pilot:
        await press(pilot, "up")
        screen = pilot.app.screen
        grade = screen.owner.stopped_grade
        assert "Bad move: up" in screen_text(pilot)
        assert f"Better: {grade.best.arrow} {grade.best.word}" in screen_text(pilot)
        assert 12 in grade.cells
        assert screen.grid.marks == Marks(grade.cells, grade.best, corner=12)
        await press(pilot, "i", "enter")
        assert screen.grid.marks.cells == screen.owner.hint.cells
        assert game_of(pilot).moves == ""
        await press(pilot, "up", "enter")
        meta = game_of(pilot).meta
        assert (game_of(pilot).moves, meta.hints, meta.stops) == ("U", 1, 1)
        assert screen.grid.marks.cells == ()


async def test_a_narrow_window_shows_the_coach_and_its_better_move():
    async with running(with_coach(twenty48(board=CORNER), "slips"), size=(43, 24)) as pilot:
        assert "Guided game, level 1" in screen_text(pilot) and "Stops 0" in screen_text(pilot)
        await press(pilot, "up")
        reason = pilot.app.screen.owner.stopped_grade.reason
        assert "Better: " in screen_text(pilot)
        assert reason in " ".join(screen_text(pilot).split())


async def test_the_longest_reason_fits_on_the_card_with_news_of_the_corner():
    coaching = Coaching("slips", corner=12, corner_moved_at=0)
    async with running(twenty48(board=CORNER).with_meta(coaching=coaching), (80, 22)) as pilot:
        await press(pilot, "up")
        screen = pilot.app.screen
        grade = screen.owner.stopped_grade._replace(reason="between " * 17)
        screen.view.card.notice = screen._stop_notice(grade)
        await shows(pilot, "between")
        assert "Move anyway" in screen_text(pilot) and "╰" in screen_text(pilot)


async def test_on_a_large_board_the_coach_says_that_it_only_hints():
    async with running(with_coach(twenty48(size=6), "slips")) as pilot:
        assert "hints" in screen_text(pilot) and "Stops" not in screen_text(pilot)


async def test_the_ending_opens_the_games_mistakes_and_the_lesson_that_it_names():
    board = "0,0,0,0/0,0,0,0/0,0,0,0/128,64,32,32"
    coaching = Coaching("slips", 9, ((Mistake.OPEN_ROW.value, 1),), ((board, 30),))
    async with running(twenty48(board=NEARLY_WON).with_meta(coaching=coaching)) as pilot:
        await press(pilot, "left", "m")
        await shows(pilot, "2048 · Your mistakes")
        await press(pilot, "escape", "o")
        await shows(pilot, "Fill the home row · exercise 1")


async def test_train_goes_on_with_the_guided_game_under_way():
    async with running(with_coach(twenty48(), "mistakes")) as pilot:
        await press(pilot, "left", "down")
        game = game_of(pilot)
        await go(pilot, "train")
        await shows(pilot, "continue")
        await press(pilot, "enter")
        assert (game_of(pilot).meta.id, game_of(pilot).moves) == (game.meta.id, game.moves)


async def test_a_lost_game_leads_to_the_first_level_and_a_win_to_the_second():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await press(pilot, "g", "left")
        await shows(pilot, "g Play with coach")
        await press(pilot, "g")
        assert game_of(pilot).meta.coaching.level == "slips"
        await pilot.app.play(with_coach(twenty48(board=NEARLY_WON), "slips").with_meta(unranked=""))
        await press(pilot, "left")
        await shows(pilot, "g Next level")
        await press(pilot, "g")
        assert game_of(pilot).meta.coaching.level == "mistakes"


async def test_new_and_train_offer_the_level():
    async with running() as pilot:
        for place, key in (("sizes", "end"), ("train", "home")):
            await pilot.app.show_menu()
            pilot.app.action_go(place) if place == "sizes" else await go(pilot, place)
            await shows(pilot, "Guided game, level 1")
            await press(pilot, key, "enter")
            assert game_of(pilot).meta.coaching.level == "slips"


async def test_the_coach_can_be_sent_away_during_a_game():
    async with running(with_coach(twenty48(board=CORNER), "slips")) as pilot:
        await pilot.app.screen.run_action("choose_coach")
        await shows(pilot, "does not stop any move")
        await press(pilot, "end", "enter", "up")
        assert game_of(pilot).moves == "U"


@pytest.mark.parametrize("board", [NEARLY_WON, NEARLY_LOST])
async def test_the_longest_ending_fits_beside_the_board(store, board):
    finish(store, "slips", 123)
    store.writer.flush()
    boards = (("0,0,0,0/0,0,0,0/0,0,0,0/128,64,32,32", 30),)
    coaching = Coaching("slips", 777, ((Mistake.OPEN_ROW.value, 234),), boards)
    game = twenty48(board=board).with_meta(
        coaching=coaching, stops=234, unranked="", seconds=4000.0
    )
    async with running(game, size=(80, 22)) as pilot:
        await press(pilot, "left")
        await shows(pilot, "o Open lesson")
        assert "╰" in screen_text(pilot)


async def test_a_game_follows_a_setting_that_is_changed_while_it_is_open():
    async with running(twenty48(board=CORNER)) as pilot:
        await go(pilot, "settings")
        pilot.app.store.settings.set("coach", "slips")
        await press(pilot, "escape", "up")
        assert "Bad move: up" in screen_text(pilot)
