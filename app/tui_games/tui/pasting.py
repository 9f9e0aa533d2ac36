"""Opening whatever is pasted, or dropped on the window."""

from functools import partial

from tui_games.maze.level import Level
from tui_games.store import pasted
from tui_games.store.packs import keep_level, keep_pack
from tui_games.store.starting import pack_run
from tui_games.tui.screens.page import Page


async def open_pasted(page: Page, text: str) -> None:
    app, store = page.app, page.app.store
    found = await app.run_job("Reading it", partial(pasted.read_pasted, store, text))
    match found:
        case pasted.Play(game, offer):
            await app.play(game)
            if offer:
                await _offer_level(page, offer)
        case pasted.Watch(game):
            await app.replay(game)
        case pasted.Edit(level):
            await app.edit(level)
        case pasted.OfferPack(pack):
            if await page.confirm("Keep this pack?", "It will be a chapter in the list of levels."):
                run = await app.run_job("Saving", lambda: pack_run(store, keep_pack(store, pack)))
                await app.play(run)


async def _offer_level(page: Page, level: Level) -> None:
    app = page.app
    if await page.confirm("Keep this level?", "It will be listed under My levels."):
        path = await app.run_job("Saving", partial(keep_level, app.store, level))
        app.notify(f"Kept in My levels as {path.stem}.", markup=False)
