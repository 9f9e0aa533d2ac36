"""What Ctrl+P finds: the present page's actions, every place and setting, and every level."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from inspect import isawaitable
from typing import NamedTuple

from textual.binding import Binding
from textual.command import CommandList, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_games import __version__
from tui_games.core.chance import fresh_seed
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.formats.packs import named_files
from tui_games.maze.grades import Grade
from tui_games.maze.rules import MazeGame
from tui_games.maze.setup import random_rules
from tui_games.play.level_list import RANDOM_MAZES
from tui_games.play.mazes import bundled_level_run, new_maze, own_level_run
from tui_games.play.modes import new_2048
from tui_games.play.puzzles import puzzle_run
from tui_games.store.settings import Setting
from tui_games.store.store import Store
from tui_games.tui import keys, search_words
from tui_games.tui.base import BaseApp, Deal
from tui_games.tui.jobs import foreground
from tui_games.tui.places import PLACES
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.settings import SETTINGS, SettingsDialog
from tui_games.tui.search import Terms, search, terms_of
from tui_games.tui.themes import THEME
from tui_games.tui.widgets.text import spread
from tui_games.twenty48.board import SIZES

BOX_WIDTH = 68
FRAME_WIDTH = 5
"""The columns that the stylesheet gives to the list's border, padding and scrollbar."""
FEW_LETTERS = 3
MOST_FOR_FEW_LETTERS = 8
"""So few letters fit scores of things. Listing them all would slow the typing of every word."""
EVERYWHERE = ("app.help", "next_theme", "app.back", "quit")
"""The actions that every page has. They are listed after the places."""
GAME_ACTIONS = (
    ("only in a game", (keys.UNDO, keys.REDO, keys.HINT, keys.AUTOPLAY)),
    ("only in 2048", (keys.REVIEW,)),
    ("only in the maze", (keys.FOG, keys.MAP, keys.SNAKES, keys.EXPLORE, keys.REWIND)),
    ("only when a game is over", (keys.COPY,)),
)
SETTING_WEIGHT = 0.95
ELSEWHERE_WEIGHT = 0.6
"""What only points the way comes after what does the thing itself."""
LEVEL_WEIGHT = 0.8
"""A word in a level's title counts for less, so that "keys" is not first of all a level."""


class Command(NamedTuple):
    title: str
    """Its name, and then perhaps a colon and some words about it."""
    run: Callable[[], object]
    other_names: str = ""
    key: str = ""
    listed: bool = False
    """True if it is shown before anything has been typed."""
    weight: float = 1.0

    def terms(self) -> Terms:
        name, _, detail = self.title.partition(": ")
        return terms_of(name, detail, self.other_names.split(","))


class GameCommands(Provider):
    async def startup(self) -> None:
        # Nothing is awaited: Textual would cancel it with the first search, and never retry.
        page = [screen for screen in self.app.screen_stack if isinstance(screen, Page)][-1]
        self._commands = commands_on(page)
        self._terms = [command.terms() for command in self._commands]
        for results in self.app.screen.query(CommandList):
            results.auto_links = False  # It has no links, and would restyle every line for them.

    async def discover(self) -> Hits:
        for command in self._commands:
            if command.listed:
                yield DiscoveryHit(self._line(command), partial(self._run, command), command.title)

    async def search(self, query: str) -> Hits:
        found = search(query, self._terms)
        scores = {index: score * self._commands[index].weight for index, score in found.items()}
        best_first = sorted(scores, key=scores.__getitem__, reverse=True)
        if len(query) <= FEW_LETTERS:
            best_first = best_first[:MOST_FOR_FEW_LETTERS]
        for index in best_first:
            command = self._commands[index]
            run = partial(self._run, command)
            yield Hit(scores[index], self._line(command), run, command.title)

    def _line(self, command: Command) -> Content:
        width = min(BOX_WIDTH, self.app.size.width) - FRAME_WIDTH
        return _laid_out(command.title, command.key, width)

    async def _run(self, command: Command) -> None:
        """Close any dialog that the search was opened over, as Esc would, and run the command."""
        while self.app.screen.is_modal:
            await self.app.screen.dismiss()
        result = command.run()
        if isawaitable(result):
            await result


@lru_cache(maxsize=512)
def _laid_out(title: str, key: str, width: int) -> Content:
    name, colon, detail = title.partition(": ")
    words = Content.assemble(name, (colon + detail, "dim"))
    return spread(words, Content.styled(key, "bold"), width)


def commands_on(page: Page) -> list[Command]:
    """Return all that can be found from a page. Of two that fit equally, the earlier is first."""
    return [
        *_actions(page, everywhere=False),
        *_keyless_actions(page),
        *_places(page),
        Command("Themes: choose from a longer list", page.app.search_themes),
        *_actions(page, everywhere=True),
        *_games(page),
        *_settings(page.app),
        *_actions_elsewhere(page),
        *_levels(page),
        *_answers(page),
    ]


def _actions(page: Page, *, everywhere: bool) -> Iterator[Command]:
    app = page.app
    offered = keys.offered(page)
    titles = Counter(_title(active.binding) for active in offered)
    for node, binding, *_ in offered:
        if binding.action in ("press", "command_palette"):
            continue
        if binding.group and titles[_title(binding)] > 1:
            continue  # "Change the size" is four keys, and cannot say which way it would go.
        if (binding.action in EVERYWHERE) == everywhere:
            yield Command(
                _title(binding),
                partial(app.run_action, binding.action, node),
                f"{_other_names(binding)}, {app.key_for(binding)}",
                app.get_key_display(binding),
                listed=not binding.group,
            )


def _actions_elsewhere(page: Page) -> Iterator[Command]:
    """The games' actions that cannot be taken here and now. Each says where it can be."""
    offered = {active.binding.action for active in keys.offered(page)}
    declared = {binding.action for binding in keys.declared(page)}
    for where, bindings in GAME_ACTIONS:
        for binding in bindings:
            if binding.action not in offered:
                when = where
                if binding.action in declared and binding is not keys.COPY:
                    when = "not just now"
                title = f"{_title(binding)}: {when}"
                say = partial(page.say, f"{title}.")
                key = page.app.key_for(binding)
                yield Command(title, say, _other_names(binding), key, weight=ELSEWHERE_WEIGHT)


def _title(binding: Binding) -> str:
    return binding.tooltip or binding.description


def _other_names(binding: Binding) -> str:
    return f"{binding.description}, {search_words.FOR_ACTIONS.get(binding.action, '')}"


def _keyless_actions(page: Page) -> Iterator[Command]:
    for title, action in page.PALETTE_COMMANDS:
        run = partial(page.app.run_action, action, page)
        yield Command(title, run, search_words.FOR_ACTIONS.get(action, ""), listed=True)


def _places(page: Page) -> Iterator[Command]:
    for id, place in PLACES.items():
        if id == page.PLACE:
            continue
        run = partial(page.app.run_action, f"app.go({id!r})")
        yield Command(place.name, run, search_words.FOR_PLACES[id], listed=place.listed)


def _settings(app: BaseApp) -> Iterator[Command]:
    for setting in SETTINGS:
        names = search_words.FOR_SETTINGS[setting.key]
        if setting is not THEME:
            names = ", ".join([names, *setting.values, *setting.words])
        show = partial(_show_setting, app, setting)
        yield Command(f"{setting.label}: in Settings", show, names, weight=SETTING_WEIGHT)
    for theme in THEME.values:
        names = search_words.FOR_THEMES.get(theme, "")
        use = partial(setattr, app, "theme", theme)
        yield Command(f"{theme.capitalize()} theme", use, f"{theme}, {names}")


def _show_setting(app: BaseApp, setting: Setting) -> None:
    app.push_screen(SettingsDialog(setting))


def _games(page: Page) -> Iterator[Command]:
    for size in SIZES:
        start = partial(_start, page, partial(new_2048, size=size))
        names = f"{size}x{size}, {size} by {size}, size"
        yield Command(f"{size}×{size} board: a new game of 2048", start, names)
    for grade in Grade:
        start = partial(_start, page, partial(puzzle_run, grade=grade))
        yield Command(f"{grade.capitalize()} maze puzzle", start, f"{grade}, puzzle")
    names = "new maze, random, generate a maze, another maze, surprise me"
    yield Command("Random maze: a new one each time", partial(_start, page, _random_maze), names)


def _random_maze(store: Store) -> MazeGame:
    _, (rows, columns) = RANDOM_MAZES[0]
    return new_maze(store, random_rules(rows, columns, fresh_seed(), mixed=True))


def _levels(page: Page) -> Iterator[Command]:
    for number, name in enumerate(CAMPAIGN, 1):
        title = bundled_level(name).title
        start = partial(_start, page, partial(bundled_level_run, name=name))
        names = f"{title}, {number}, stage {number}, maze {number}"
        yield Command(f"Level {number} · {title}", start, names, weight=LEVEL_WEIGHT)
    for name, path in named_files(page.app.store.levels).items():
        start = partial(_start, page, partial(own_level_run, path=path))
        yield Command(f"My level · {name}", start, name, weight=LEVEL_WEIGHT)


def _answers(page: Page) -> Iterator[Command]:
    version = {f"Version: tui-games {__version__}": "about, credits"}
    for answer, other_names in (search_words.ANSWERS | version).items():
        yield Command(answer, partial(page.say, f"{answer}."), other_names)


@foreground
async def _start(page: Page, deal: Deal) -> None:
    await page.app.start(deal)
