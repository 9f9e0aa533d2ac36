"""Draw the README's pictures from the real app: `python -m tools.pictures`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from tui_games.core.game import Game
from tui_games.maze.levels.campaign import bundled_level
from tui_games.maze.setup import level_rules
from tui_games.registry import KINDS
from tui_games.twenty48.rules import Twenty48Rules
from tui_games.store.store import Store
from tui_games.ui.app import GamesApp

DOCS = Path(__file__).parents[1] / "docs"


def coached(game: Game[Any], moves: int) -> Game[Any]:
    for _ in range(moves):
        if hint := KINDS[game.kind].hint(game):
            game = game.play(hint.move) or game
    return game


async def picture(game: Game[Any], *keys: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder), {name: kind.read_rules for name, kind in KINDS.items()})
        app = GamesApp(store, KINDS, game)
        async with app.run_test() as pilot:
            await pilot.press(*keys)
            await app.workers.wait_for_complete()
            await pilot.pause()
            svg = app.export_screenshot()
        store.writer.flush()
    # A picture in a README may load no fonts, so it should not ask for any.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    (DOCS / f"{game.kind}.svg").write_text(svg, encoding="utf-8")


def main() -> None:
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    twenty48 = Game.begin("2048", Twenty48Rules(4, 48213))
    maze = Game.begin("maze", level_rules(bundled_level("cloister"), "cloister", 7))
    asyncio.run(picture(coached(twenty48, 900), "i"))
    asyncio.run(picture(coached(maze, 40)))


if __name__ == "__main__":
    main()
