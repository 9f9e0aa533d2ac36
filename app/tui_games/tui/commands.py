"""Our games, levels and screens in Textual's command palette."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.store.starting import named_maze
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread

Command = tuple[str, Callable[[], Any]]

PLACES = (
    ("Play 2048", "play('2048')"),
    ("Play the maze", "play('maze')"),
    ("Daily 2048", "daily('2048')"),
    ("Daily maze", "daily('maze')"),
    ("2048 puzzles", "puzzles"),
    ("2048 board sizes", "sizes"),
    ("Maze levels", "levels"),
    ("Level editor", "editor"),
    ("Records", "records"),
    ("Settings", "settings"),
    ("Menu", "menu"),
)


class GameCommands(Provider):
    async def startup(self) -> None:
        self._places = list(self._find_places())
        self._levels = await in_thread(lambda: list(self._find_levels()))

    async def discover(self) -> Hits:
        for name, run in self._places:
            yield DiscoveryHit(name, run)

    async def search(self, query: str) -> Hits:
        fuzzy = self.matcher(query).fuzzy_search
        for name, run in (*self._places, *self._levels):
            # Not `Matcher.highlight`, which would read a level's name as markup.
            score, matched = fuzzy.match(query, name)
            if score:
                shown = Content(name)
                for offset in matched:
                    shown = shown.stylize(self.match_style or "bold", offset, offset + 1)
                yield Hit(score, shown, run, name)

    def _find_places(self) -> Iterator[Command]:
        if hasattr(self.screen, "action_copy_position"):
            yield "Copy this position", partial(self.app.run_action, "copy_position", self.screen)
        for name, action in PLACES:
            yield name, partial(self.app.run_action, action)

    def _find_levels(self) -> Iterator[Command]:
        from tui_games.maze.levels.own import own_levels

        app = self.app
        assert isinstance(app, BaseApp)
        names = [(f"Level: {bundled_level(name).title}", name) for name in CAMPAIGN]
        names += [(f"My level: {own.name}", str(own.path)) for own in own_levels(app.store.levels)]
        for title, name in names:
            yield title, partial(app.play, partial(named_maze, app.store, name))
