"""Our games, levels and screens in Textual's command palette."""

import asyncio
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual import events
from textual.command import Command, CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.widgets import Input, OptionList

from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.maze.levels.own import own_files
from tui_games.store.starting import named_maze
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import caught_up

Entry = tuple[str, Callable[[], Any]]

SEARCH_POLL_SECONDS = 0.01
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
    ("Theme", "change_theme"),
    ("Menu", "menu"),
    ("Quit", "quit"),
)


class GameCommands(Provider):
    async def startup(self) -> None:
        # Nothing is awaited: Textual would cancel it with the first search, and never retry.
        self._places = list(self._find_places())
        self._levels = list(self._find_levels())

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

    def _find_places(self) -> Iterator[Entry]:
        if hasattr(self.screen, "action_copy_position"):
            yield "Copy this position", partial(self.app.run_action, "copy_position", self.screen)
        for name, action in PLACES:
            yield name, partial(self.app.run_action, action)

    def _find_levels(self) -> Iterator[Entry]:
        app = self.app
        assert isinstance(app, BaseApp)
        names = [(f"Level: {bundled_level(name).title}", name) for name in CAMPAIGN]
        names += [
            (f"My level: {name}", str(path)) for name, path in own_files(app.store.levels).items()
        ]
        for title, name in names:
            yield title, partial(app.play, partial(named_maze, app.store, name))


class Palette(CommandPalette):
    """Textual's palette, made to keep keys in order.

    Its own Enter acts before the search has caught up with the typing, and pops a screen each time
    that it is pressed. Here Enter, Esc and clicks all go through the app's queue.
    """

    BINDINGS = [
        keys.enter("choose"),
        keys.escape("dismiss", ""),
        *keys.EDITING,
        keys.bind("up", "step('cursor_up')"),
        keys.bind("down", "step('cursor_down')"),
    ]

    def __init__(self, provider: type[Provider] = GameCommands, prompt: str = "Search…") -> None:
        super().__init__([provider], placeholder=prompt)
        self._searched = ""

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Input))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._searched = event.value

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        self.app.simulate_key("enter")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            event.prevent_default()
            self.app.simulate_key("escape")

    async def action_step(self, action: str) -> None:
        await (await self._results()).run_action(action)

    async def action_choose(self) -> None:
        chosen = (await self._results()).highlighted_option
        if isinstance(chosen, Command):
            await self.dismiss()
            if inspect.isawaitable(running := chosen.hit.command()):
                await running

    async def _results(self) -> CommandList:
        """Wait for the list to answer all that has been typed."""
        field = self.query_one(Input)
        await caught_up(field)
        while self._searched != field.value or any(
            worker.node is self and not worker.is_finished for worker in self.workers
        ):
            await asyncio.sleep(SEARCH_POLL_SECONDS)
        return self.query_one(CommandList)
