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
from tui_games.tui.widgets.text import STRONG


class Command(NamedTuple):
    name: str
    run: Callable[[], object]
    key: str = ""
    listed: bool = True
    """False if it is shown only once a search matches it."""

    @property
    def prompt(self) -> Content:
        return Content.assemble(self.name, "  ", (self.key, STRONG))


class GameCommands(Provider):
    async def startup(self) -> None:
        # Nothing is awaited: Textual would cancel it with the first search, and never retry.
        assert isinstance(self.screen, Page)
        self._commands = list(_commands(self.screen))

    async def discover(self) -> Hits:
        for command in self._commands:
            if command.listed:
                yield DiscoveryHit(command.prompt, command.run, command.name)

    async def search(self, query: str) -> Hits:
        """Find the names that contain every word. The earlier the first word, the better."""
        words = query.casefold().split()
        for command in self._commands:
            name = command.name.casefold()
            if all(word in name for word in words):
                yield Hit(1 / (1 + name.index(words[0])), command.prompt, command.run, command.name)


def _commands(page: Page) -> Iterator[Command]:
    app = page.app
    for node, binding, *_ in keys.offered(page):
        if binding.action != "label":
            run = partial(app.run_action, binding.action, node)
            name = binding.tooltip or binding.description
            yield Command(name, run, app.get_key_display(binding), listed=not binding.group)
    places = [(place.name, f"app.go({id!r})") for id, place in PLACES.items()]
    for name, action in (*page.PALETTE_COMMANDS, *places, ("Theme: choose", "app.change_theme")):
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
