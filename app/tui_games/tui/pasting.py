"""Opening whatever is pasted, or dropped on the window."""

from tui_games.core.text import counted
from tui_games.maze.formats.packs import Pack
from tui_games.play.mazes import pack_run
from tui_games.play.my_packs import has_pack_named, keep_pack
from tui_games.play.pasted import OfferPack, read_pasted
from tui_games.tui.screens.page import Page


async def open_pasted(page: Page, text: str) -> None:
    """Open the game, board, level or file that was pasted. For a pack of levels, ask first."""
    app = page.app
    pasted = await app.run_job("Reading it", lambda: read_pasted(app.store, text))
    if isinstance(pasted, OfferPack):
        await _offer_pack(page, pasted.pack)
    else:
        await app.open(pasted)


async def _offer_pack(page: Page, pack: Pack) -> None:
    """Ask whether to keep a pasted pack of levels, and then play the pack, kept or not.

    A pack cannot be kept if the player has another pack of the same name. In that case, ask whether
    to play it anyway.
    """
    app = page.app
    name_is_taken = await app.run_job("Reading it", lambda: has_pack_named(app.store, pack.name))
    to_play = pack
    if name_is_taken:
        explanation = (
            f"You already have a different pack called {pack.name}. To keep this one, first delete"
            " that one in Levels."
        )
        if not await page.confirm("Play it without keeping it?", explanation):
            return
    else:
        description = await app.run_job("Reading it", lambda: _describe(pack))
        if await page.confirm("Keep this pack?", description):
            to_play = await app.run_job("Saving", lambda: keep_pack(app.store, pack))
    game = await app.run_job("Opening the level", lambda: pack_run(app.store, to_play))
    await app.play(game)


def _describe(pack: Pack) -> str:
    """Say who made a pack, how many levels it has, and whether any cannot be played."""
    credit = f", by {pack.author}," if pack.author else ""
    text = f"{pack.name}{credit} has {counted(len(pack.entries), 'level')}."
    text += " If you keep it, you will find it under Levels."
    problems = []
    for entry in pack.entries:
        error = entry.outcome().error
        if error:
            problems.append(f"{entry.title} cannot be played: {error}")
    if problems:  # Give the first problem in full, and only count the others.
        text += f"\n\n{problems[0]}"
    if len(problems) > 1:
        text += f"\n{counted(len(problems) - 1, 'more level')} cannot be played."
    return text
