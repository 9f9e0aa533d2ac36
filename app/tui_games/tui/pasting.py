"""Opening whatever is pasted, or dropped on the window."""

from functools import partial

from tui_games.core.text import counted
from tui_games.maze.formats.packs import Pack
from tui_games.play.mazes import pack_run
from tui_games.play.my_levels import has_pack_named, keep_pack
from tui_games.play.pasted import OfferPack, read_pasted
from tui_games.tui.screens.page import Page


async def open_pasted(page: Page, text: str) -> None:
    app, store = page.app, page.app.store
    found = await app.run_job("Reading it", partial(read_pasted, store, text))
    if not isinstance(found, OfferPack):
        await app.open(found)
        return
    pack = found.pack
    if await app.run_job("Reading it", partial(has_pack_named, store, pack.name)):
        taken = (
            f"You already have a different pack called {pack.name}. To keep this one, first delete"
            " that one in Levels."
        )
        if not await page.confirm("Play it without keeping it?", taken):
            return
    else:
        about = await app.run_job("Reading it", partial(_describe, pack))
        if await page.confirm("Keep this pack?", about):
            pack = await app.run_job("Saving", partial(keep_pack, store, pack))
    await app.play(await app.run_job("Opening the level", partial(pack_run, store, pack)))


def _describe(pack: Pack) -> str:
    by = f", by {pack.author}," if pack.author else ""
    text = f"{pack.name}{by} has {counted(len(pack.entries), 'level')}."
    text += " If you keep it, you will find it under Levels."
    errors = [(entry.title, error) for entry in pack.entries if (error := entry.outcome()[1])]
    if errors:
        text += "\n\n{} cannot be played: {}".format(*errors[0])
    if len(errors) > 1:
        text += f"\n{counted(len(errors) - 1, 'more level')} cannot be played."
    return text
