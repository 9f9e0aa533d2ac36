"""Our games, levels and screens in Textual's command palette."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.formats.packs import named_files
from tui_games.play.mazes import bundled_level_run, own_level_run
from tui_games.tui.base import Deal
from tui_games.tui.jobs import foreground
from tui_games.tui.places import PLACES
from tui_games.tui.screens.page import Page

APP_COMMANDS = (("Theme", "app.change_theme"), ("Help", "app.help"), ("Quit", "app.quit"))
"""Each command's name and its action."""


class GameCommands(Provider):
    async def startup(self) -> None:
        # Nothing is awaited: Textual would cancel it with the first search, and never retry.
        page = self.screen
        assert isinstance(page, Page)
        self._commands = [(name, self._action(action)) for name, action in _commands(page)]
        self._levels: list[tuple[str, Callable[[], object]]] = [
            (name, partial(_start, page, deal)) for name, deal in _levels(page)
        ]

    async def discover(self) -> Hits:
        for name, command in self._commands:
            yield DiscoveryHit(name, command)

    async def search(self, query: str) -> Hits:
        fuzzy = self.matcher(query).fuzzy_search
        for name, command in (*self._commands, *self._levels):
            # Not `Matcher.highlight`, which would read a level's name as markup.
            score, matched = fuzzy.match(query, name)
            if score:
                shown = Content(name)
                for offset in matched:
                    shown = shown.stylize(self.match_style or "bold", offset, offset + 1)
                yield Hit(score, shown, command, name)

    def _action(self, action: str) -> Callable[[], object]:
        return partial(self.app.run_action, action, self.screen)


def _commands(page: Page) -> list[tuple[str, str]]:
    places = [(place.name, f"app.go({id!r})") for id, place in PLACES.items()]
    return [*page.PALETTE_COMMANDS, *places, *APP_COMMANDS]


def _levels(page: Page) -> Iterator[tuple[str, Deal]]:
    for name in CAMPAIGN:
        yield f"Level: {bundled_level(name).title}", partial(bundled_level_run, name=name)
    for name, path in named_files(page.app.store.levels).items():
        yield f"My level: {name}", partial(own_level_run, path=path)


@foreground
async def _start(page: Page, deal: Deal) -> None:
    await page.app.start(deal)
