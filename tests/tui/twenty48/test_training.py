from datetime import datetime
from textwrap import wrap

import pytest
from textual import events

from tests.support import NEARLY_LOST, keep_try, saved, twenty48
from tests.tui.support import click_on, game_of, press, running, screen_text, settle, shows
from tui_games.core import chance
from tui_games.play import own_mistakes
from tui_games.store.store import Store
from tui_games.store.training import Report, Try
from tui_games.tui.twenty48 import exercise
from tui_games.twenty48.coach.home import HOMES
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.training.lessons import lessons_for

ONE_WAY_OUT = "0,0,0,0/0,0,0,0/4,2,0,0/1024,64,8,0"
COLLAPSE = "0,0,0,0/0,0,0,0/0,0,0,0/128,64,32,32"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    seeds = iter(range(1000))
    monkeypatch.setattr(chance, "fresh_seed", lambda: next(seeds))
    monkeypatch.setattr(exercise, "READING_SECONDS", 0)
    monkeypatch.setattr(exercise, "QUICK_MOVE_SECONDS", 0)
    monkeypatch.setattr("tui_games.twenty48.training.own_boards.TRIAL_SEEDS", range(1))


async def open_train(pilot):
    await pilot.app.run_action("go('train')")
    await settle(pilot)


async def follow_the_coach(pilot):
    screen = pilot.app.screen
    while not screen.ending:
        await pilot.press(screen.owner.exercise.hint(screen.game).move.word)
    await settle(pilot)


def test_every_lesson_fits_beside_the_board_and_in_train():
    lessons = [lesson for home in HOMES for lesson in lessons_for(home)]
    assert max(len(wrap(lesson.words, exercise.SIDE_WIDTH)) for lesson in lessons) <= 8


async def test_an_exercise_marks_a_hint_and_follows_the_tile_of_a_bad_move():
    async with running() as pilot:
        await open_train(pilot)
        await press(pilot, "enter", "i")
        screen = pilot.app.screen
        hint = screen.owner.hint
        assert screen.board.marks == (hint.cells, hint.move, 12)
        await press(pilot, "up")
        assert screen.board.marks.cells == (screen.game.state.tiles.index(32),)


async def test_a_lesson_is_passed_by_winning_its_exercises_and_leaves_continue_alone(store):
    playing = twenty48("LDR")
    saved(playing)
    async with running() as pilot:
        await open_train(pilot)
        await click_on(pilot, "Merge the whole chain")
        for onward in ("Next exercise", "Next exercise", "Finish lesson"):
            await follow_the_coach(pilot)
            await click_on(pilot, onward)
        assert "Merge the whole chain passed" in " ".join(screen_text(pilot).split())
    assert [each.meta.id for each in Store().games["2048"].summaries()] == [playing.meta.id]
    assert Store().resume("2048").moves == playing.moves


async def test_a_bad_move_is_named_and_can_be_taken_back_or_replaced_by_the_coachs():
    async with running() as pilot:
        await open_train(pilot)
        await press(pilot, "enter", "up")
        assert "Moving up takes the 32 out of its corner." in screen_text(pilot)
        await press(pilot, "p")
        await shows(pilot, "Now it is your turn.")
        assert (game_of(pilot).moves, pilot.app.screen.ending) == ("", None)
        await press(pilot, "i")
        await follow_the_coach(pilot)
        assert "Done, with help" in screen_text(pilot) and "0 of 1" in screen_text(pilot)
        seed = game_of(pilot).rules.seed
        await press(pilot, "enter")
        assert game_of(pilot).rules.seed != seed
        await follow_the_coach(pilot)
        assert "1 of 2 (50%)" in screen_text(pilot)


async def test_a_pasted_board_is_practised_and_its_try_resumes_with_its_help():
    async with running() as pilot:
        await open_train(pilot)
        pilot.app.post_message(events.Paste(ONE_WAY_OUT))
        await shows(pilot, "Make 32. You have")
        await press(pilot, "i", "down", "right")
        left = game_of(pilot)
    async with running() as pilot:
        await open_train(pilot)
        await click_on(pilot, "Your 1024 board")
        assert (game_of(pilot).moves, game_of(pilot).state) == (left.moves, left.state)
    assert Store().exercises.all()[ONE_WAY_OUT].under_way.helped


async def test_a_lost_board_cannot_be_practised():
    async with running(twenty48("L", board=NEARLY_LOST)) as pilot:
        await pilot.app.screen.run_action("exercise")
        await shows(pilot, "No tile can move on that board")


async def test_a_missed_mistake_plays_out_its_answer_and_counts_once(store):
    own_mistakes.add_mistakes(store, map(parse_board, (COLLAPSE, ONE_WAY_OUT)))
    store.writer.flush()
    async with running() as pilot:
        await open_train(pilot)
        await click_on(pilot, "Your mistakes")
        assert "Make 256. You have 3 moves." in screen_text(pilot)
        await press(pilot, "up")
        assert max(pilot.app.screen.query_one("Grid").game.state.tiles) == 256
        await press(pilot, "n", "left", "left", "left")
        assert "Well done" in screen_text(pilot) and "comes back later" in screen_text(pilot)
        await press(pilot, "enter")
        assert game_of(pilot).state.tiles == parse_board(ONE_WAY_OUT)
    assert Store().mistakes.all()[COLLAPSE].needed == 2


async def test_after_the_lessons_come_the_mistakes_and_progress_shows_both(store):
    for each in (each for lesson in lessons_for() for each in lesson.exercises):
        keep_try(store, each.name, None, Try(1, "L", helped=False), won=True)
    own_mistakes.add_mistakes(store, [parse_board(COLLAPSE)])
    store.reports.set("game", Report(datetime.fromisoformat("2031-05-01T12:00Z"), 500, 60))
    store.writer.flush()
    async with running() as pilot:
        await open_train(pilot)
        assert "1 to fix" in screen_text(pilot)
        await press(pilot, "enter", "left", "left", "left")
        await click_on(pilot, "Finish")
        await click_on(pilot, "Your progress")
        text = " ".join(screen_text(pilot).split())
        await press(pilot, "escape", "up", "enter")
        await shows(pilot, "You have no mistakes")
    assert "Lessons passed 10 of 10" in text and "Mistakes fixed 1 of 1" in text
    assert "last: 60/100" in text


async def test_a_mistake_is_practised_from_its_review():
    async with running(twenty48("LURD" * 30, seed=106)) as pilot:
        await press(pilot, "v")
        review = pilot.app.screen
        assert review.game.history.cursor in [flag.index for flag in review.review.flagged]
        await press(pilot, "r")
        assert (game_of(pilot).moves, game_of(pilot).state.tiles) == ("", review.game.state.tiles)
        await press(pilot, "escape")
        assert pilot.app.screen is review


async def test_a_board_too_wide_for_the_side_panel_is_practised_whole():
    board = "/".join(["0,0,0,0,0,0,0,0"] * 7 + ["131072,0,0,0,0,0,0,65536"])
    async with running(twenty48(board=board)) as pilot:
        await pilot.app.screen.run_action("exercise")
        await shows(pilot, "Moves used")
        assert "131072" in screen_text(pilot) and "65536" in screen_text(pilot)


async def test_only_an_exercise_of_the_players_own_can_be_deleted(store):
    for name in (ONE_WAY_OUT, COLLAPSE):
        keep_try(store, name, None, Try(1, "L", helped=False), won=True)
    store.writer.flush()
    async with running() as pilot:
        await open_train(pilot)
        await press(pilot, "x")
        assert "Delete" not in screen_text(pilot)
        await press(pilot, "end", "x", "y")
        assert "Your 1024 board" not in screen_text(pilot)
        await press(pilot, "down", "enter")
        await shows(pilot, "Make 256")
    assert list(Store().exercises.all()) == [COLLAPSE]
