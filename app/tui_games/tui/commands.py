"""Our games, levels and screens in Textual's command palette."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.formats.packs import named_files
from tui_games.tui.screens.page import Page

PLACES = (
    ("Play 2048", "app.play('2048')"),
    ("Play the maze", "app.play('maze')"),
    ("Today's games", "app.today"),
    ("Daily 2048", "app.daily('2048')"),
    ("Daily maze", "app.daily('maze')"),
    ("Daily puzzle", "app.daily('puzzle')"),
    ("Train: 2048 lessons, puzzles and progress", "app.train"),
    ("2048 board sizes", "app.sizes"),
    ("The descent", "app.descent"),
    ("Maze levels", "app.levels"),
    ("Level editor", "app.editor"),
    ("Records", "app.records"),
    ("Settings", "app.settings"),
    ("Theme", "app.change_theme"),
    ("Help", "app.help"),
    ("Menu", "app.menu"),
    ("Quit", "app.quit"),
)
"""Each command's name and its action."""


class GameCommands(Provider):
    async def startup(self) -> None:
        # Nothing is awaited: Textual would cancel it with the first search, and never retry.
        page = self.screen
        assert isinstance(page, Page)
        self._places = [*page.PALETTE_COMMANDS, *PLACES]
        self._levels = list(_levels(page))

    async def discover(self) -> Hits:
        for name, action in self._places:
            yield DiscoveryHit(name, self._command(action))

    async def search(self, query: str) -> Hits:
        fuzzy = self.matcher(query).fuzzy_search
        for name, action in (*self._places, *self._levels):
            # Not `Matcher.highlight`, which would read a level's name as markup.
            score, matched = fuzzy.match(query, name)
            if score:
                shown = Content(name)
                for offset in matched:
                    shown = shown.stylize(self.match_style or "bold", offset, offset + 1)
                yield Hit(score, shown, self._command(action), name)

    def _command(self, action: str) -> Callable[[], object]:
        return partial(self.app.run_action, action, self.screen)


def _levels(page: Page) -> Iterator[tuple[str, str]]:
    for name in CAMPAIGN:
        yield f"Level: {bundled_level(name).title}", f"app.level({name!r})"
    for name, path in named_files(page.app.store.levels).items():
        yield f"My level: {name}", f"app.own_level({str(path)!r})"
