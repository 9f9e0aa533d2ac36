"""A game that is slow to open: the app starts without it, and shows how far it has got."""

from contextlib import asynccontextmanager

from textual import events

from tests.support import twenty48
from tests.tui.support import game_of, shows, until
from tui_games.core.errors import InputError
from tui_games.core.head_start import HeadStart
from tui_games.play.opening import Play
from tui_games.store.store import Store
from tui_games.tui.app import GamesApp


@asynccontextmanager
async def launching(job):
    app = GamesApp(Store(), HeadStart(job, seconds=0).finish)
    async with app.run_test() as pilot:
        await shows(pilot, "Getting the game ready")
        yield pilot
    app.store.writer.flush()


async def test_escape_ends_the_work_and_shows_the_menu(endless_job):
    async with launching(endless_job) as pilot:
        await shows(pilot, "50%")
        await pilot.press("escape")
        await shows(pilot, "High scores")
        await until(pilot, lambda: endless_job.ended == 1)


async def test_the_game_opens_when_it_is_ready_and_gets_the_keys_typed_meanwhile(endless_job):
    endless_job.result = Play(twenty48())
    async with launching(endless_job) as pilot:
        pilot.app.post_message(events.Key("left", None))
        pilot.app.post_message(events.Key("down", None))
        await pilot.pause()
        endless_job.released.set()
        await shows(pilot, "SCORE")
        await until(pilot, lambda: game_of(pilot).moves == "LD")


async def test_a_late_refusal_ends_the_app_as_an_early_one_would(endless_job):
    def refuse():
        endless_job()
        raise InputError("it has no treasure")

    async with launching(refuse) as pilot:
        endless_job.released.set()
        await until(pilot, lambda: pilot.app.return_code is not None)
        assert str(pilot.app.refusal) == "it has no treasure"
