"""What Ctrl+P finds: the present page's actions, every place in the app, and every level."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.formats.packs import named_files
from tui_games.play.mazes import bundled_level_run, own_level_run
from tui_games.tui import keys
from tui_games.tui.base import Deal
from tui_games.tui.jobs import foreground
from tui_games.tui.places import PLACES
from tui_games.tui.screens.page import Page

THEMES = ("Themes: choose from a longer list", "app.change_theme")


class Command(NamedTuple):
    name: str
    run: Callable[[], object]
    listed: bool = True
    """False if it is shown only once a search matches it."""


class GameCommands(Provider):
    async def startup(self) -> None:
        # Nothing is awaited: Textual would cancel it with the first search, and never retry.
        assert isinstance(self.screen, Page)
        self._commands = list(_commands(self.screen))

    async def discover(self) -> Hits:
        for command in self._commands:
            if command.listed:
                yield DiscoveryHit(Content(command.name), command.run, command.name)

    async def search(self, query: str) -> Hits:
        """Find the names that contain every word. The earlier the first word, the better."""
        words = query.casefold().split()
        for command in self._commands:
            name = command.name.casefold()
            if all(word in name for word in words):
                score = 1 / (1 + name.index(words[0]))
                yield Hit(score, Content(command.name), command.run, command.name)


def _commands(page: Page) -> Iterator[Command]:
    app = page.app
    for node, binding, *_ in keys.offered(page):
        run = partial(app.run_action, binding.action, node)
        name = f"{binding.tooltip or binding.description}  [{app.get_key_display(binding)}]"
        yield Command(name, run, listed=not binding.group)
    places = [(place.name, f"app.go({id!r})") for id, place in PLACES.items()]
    for name, action in (*page.PALETTE_COMMANDS, *places, THEMES):
        yield Command(name, partial(app.run_action, action, page))
    for name in CAMPAIGN:
        run_level = partial(_start, page, partial(bundled_level_run, name=name))
        yield Command(f"Level: {bundled_level(name).title}", run_level, listed=False)
    for name, path in named_files(app.store.levels).items():
        run_level = partial(_start, page, partial(own_level_run, path=path))
        yield Command(f"My level: {name}", run_level, listed=False)


@foreground
async def _start(page: Page, deal: Deal) -> None:
    await page.app.start(deal)
