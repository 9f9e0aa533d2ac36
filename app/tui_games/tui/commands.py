"""What Ctrl+P finds: the present page's actions, every place and setting, and every level.

Ctrl+P opens Textual's command palette, and each line in the palette is a `Command`. A place is a
screen, dialog or game that the player can go to. The places are listed in `places.py`.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from inspect import isawaitable
from types import MappingProxyType
from typing import NamedTuple

from textual.binding import ActiveBinding, Binding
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
"""A very short query matches dozens of commands. Showing them all would make typing slow."""
EVERYWHERE = ("app.help", "next_theme", "app.back", "quit")
"""The actions that every page has. They are listed after the places."""
GAME_ACTIONS = MappingProxyType(
    {
        "only in a game": (keys.UNDO, keys.REDO, keys.HINT, keys.AUTOPLAY),
        "only in 2048": (keys.REVIEW,),
        "only in the maze": (keys.FOG, keys.MAP, keys.SNAKES, keys.EXPLORE, keys.REWIND),
        "only when a game is over": (keys.COPY,),
    }
)
"""The games' actions, grouped by the note that Ctrl+P shows where they are not available."""
SETTING_WEIGHT = 0.95
ELSEWHERE_WEIGHT = 0.6
"""A line that only opens Settings, or says where an action works, ranks below a direct action."""
LEVEL_WEIGHT = 0.8
"""Levels rank lower, so that a search for "keys" does not list a level's title first."""


class Command(NamedTuple):
    title: str
    """Its name, and then perhaps a colon and some words about it."""
    run: Callable[[], object]
    other_names: str = ""
    """What else it can be found by, with commas between the names."""
    key: str = ""
    """The key that does the same, to be shown beside it."""
    listed: bool = False
    """True if it is shown before anything has been typed."""
    weight: float = 1.0
    """What its score in a search is multiplied by."""

    def terms(self) -> Terms:
        """Return the words that it can be found by."""
        name, _, detail = self.title.partition(": ")
        return terms_of(name, detail, self.other_names.split(","))


class GameCommands(Provider):
    """Supplies the lines of Textual's command palette, which Ctrl+P opens."""

    async def startup(self) -> None:
        """Gather the commands of the page under the palette."""
        # Do not await anything here. Textual would cancel this method when the first search began,
        # and would never call it again.
        pages = [screen for screen in self.app.screen_stack if isinstance(screen, Page)]
        self._commands = commands_on(pages[-1])
        self._terms = [command.terms() for command in self._commands]
        for results in self.app.screen.query(CommandList):
            # The list has no links, so save Textual from restyling every line to show them.
            results.auto_links = False

    async def discover(self) -> Hits:
        """Yield the lines that are shown before anything has been typed."""
        for command in self._commands:
            if command.listed:
                run = partial(self._run, command)
                yield DiscoveryHit(self._line(command), run, command.title)

    async def search(self, query: str) -> Hits:
        """Yield the lines that fit what has been typed, best first."""
        scores = {}
        for index, score in search(query, self._terms).items():
            scores[index] = score * self._commands[index].weight
        best_first = sorted(scores, key=lambda index: scores[index], reverse=True)
        if len(query) <= FEW_LETTERS:  # So much fits a short query that typing would be slow.
            best_first = best_first[:MOST_FOR_FEW_LETTERS]
        for index in best_first:
            command = self._commands[index]
            run = partial(self._run, command)
            yield Hit(scores[index], self._line(command), run, command.title)

    def _line(self, command: Command) -> Content:
        width = min(BOX_WIDTH, self.app.size.width) - FRAME_WIDTH
        return _format_line(command.title, command.key, width)

    async def _run(self, command: Command) -> None:
        """Close any dialog that the search was opened over, as Esc would, and run the command."""
        while self.app.screen.is_modal:
            await self.app.screen.dismiss()
        result = command.run()
        if isawaitable(result):
            await result


@lru_cache(maxsize=512)
def _format_line(title: str, key: str, width: int) -> Content:
    """Return a line of the list, with the title on the left and the key on the right.

    If the title has a colon, the colon and the words after it are dimmed.
    """
    name, colon, detail = title.partition(": ")
    words = Content.assemble(name, (colon + detail, "dim"))
    return spread(words, Content.styled(key, "bold"), width)


def commands_on(page: Page) -> list[Command]:
    """Return every command that Ctrl+P can find from a page.

    The order matters: if two commands match a search equally well, the earlier is shown first.
    """
    own_actions = []
    common_actions = []
    for active in _actions_to_list(page):
        if active.binding.action in EVERYWHERE:
            common_actions.append(_action_command(page.app, active))
        else:
            own_actions.append(_action_command(page.app, active))
    return [
        *own_actions,
        *_keyless_actions(page),
        *_place_commands(page),
        Command("Themes: choose from a longer list", page.app.search_themes),
        *common_actions,
        *_game_commands(page),
        *_setting_commands(page.app),
        *_theme_commands(page.app),
        *_unavailable_actions(page),
        *_level_commands(page),
        *_answer_commands(page),
    ]


def _actions_to_list(page: Page) -> Iterator[ActiveBinding]:
    """Yield the page's active bindings, except those that would make no sense in the search."""
    offered = keys.offered(page)
    name_counts = Counter(keys.long_name(active.binding) for active in offered)
    for active in offered:
        binding = active.binding
        if binding.action in ("press", "command_palette"):
            continue  # These would only press the focused button, or open this search again.
        # Keys in a group may share a name, as the four keys of "Change the size" do. A line with
        # that name would not say which of the keys it stood for.
        if binding.group and name_counts[keys.long_name(binding)] > 1:
            continue
        yield active


def _action_command(app: BaseApp, active: ActiveBinding) -> Command:
    """Return a command that does what a key does. Typing the key's name also finds it."""
    binding = active.binding
    return Command(
        title=keys.long_name(binding),
        run=partial(app.run_action, binding.action, active.node),
        other_names=f"{_other_names(binding)}, {app.key_for(binding)}",
        key=app.get_key_display(binding),
        listed=not binding.group,
    )


def _unavailable_actions(page: Page) -> Iterator[Command]:
    """Yield a command for each game action that cannot be taken now, which says why not."""
    possible_now = {active.binding.action for active in keys.offered(page)}
    on_this_page = {binding.action for binding in keys.declared(page)}
    for where_it_works, bindings in GAME_ACTIONS.items():
        for binding in bindings:
            if binding.action in possible_now:
                continue
            # An action that this page has, but has disabled, is described as "not just now". Copy
            # is the exception, because its own note, "only when a game is over", is more helpful.
            if binding.action in on_this_page and binding is not keys.COPY:
                yield _unavailable_command(page, binding, why="not just now")
            else:
                yield _unavailable_command(page, binding, why=where_it_works)


def _unavailable_command(page: Page, binding: Binding, why: str) -> Command:
    """Return a command that only tells the player why an action cannot be taken."""
    title = f"{keys.long_name(binding)}: {why}"
    return Command(
        title=title,
        run=partial(page.say, f"{title}."),
        other_names=_other_names(binding),
        key=page.app.key_for(binding),
        weight=ELSEWHERE_WEIGHT,
    )


def _other_names(binding: Binding) -> str:
    """Return an action's name in the footer, and what else players call it."""
    everyday_names = search_words.FOR_ACTIONS.get(binding.action, "")
    return f"{binding.description}, {everyday_names}"


def _keyless_actions(page: Page) -> Iterator[Command]:
    """Yield the page's actions that have no key, and are found only here."""
    for title, action in page.PALETTE_COMMANDS:
        run = partial(page.app.run_action, action, page)
        other_names = search_words.FOR_ACTIONS.get(action, "")
        yield Command(title, run, other_names, listed=True)


def _place_commands(page: Page) -> Iterator[Command]:
    """Yield a command that goes to each place, except the page that the player is on."""
    for place_id, place in PLACES.items():
        if place_id != page.PLACE:
            run = partial(page.app.run_action, f"app.go({place_id!r})")
            yield Command(place.name, run, search_words.FOR_PLACES[place_id], listed=place.listed)


def _setting_commands(app: BaseApp) -> Iterator[Command]:
    """Yield a command for each setting, which opens Settings with the cursor on that setting.

    The player can also find the command by typing one of the setting's values.
    """
    for setting in SETTINGS:
        names = search_words.FOR_SETTINGS[setting.key]
        if setting is not THEME:  # Each theme has a command of its own.
            names = ", ".join([names, *setting.values, *setting.words])
        show = partial(_show_setting, app, setting)
        yield Command(f"{setting.label}: in Settings", show, names, weight=SETTING_WEIGHT)


def _show_setting(app: BaseApp, setting: Setting) -> None:
    app.push_screen(SettingsDialog(setting))


def _theme_commands(app: BaseApp) -> Iterator[Command]:
    """Yield a command that switches to each of our themes."""
    for theme in THEME.values:
        names = search_words.FOR_THEMES.get(theme, "")
        use = partial(_use_theme, app, theme)
        yield Command(f"{theme.capitalize()} theme", use, f"{theme}, {names}")


def _use_theme(app: BaseApp, theme: str) -> None:
    app.theme = theme


def _game_commands(page: Page) -> Iterator[Command]:
    """Yield commands that start 2048 at each size, a puzzle of each grade, and a random maze."""
    for size in SIZES:
        start = _game_starter(page, partial(new_2048, size=size))
        names = f"{size}x{size}, {size} by {size}, size"
        yield Command(f"{size}×{size} board: a new game of 2048", start, names)
    for grade in Grade:
        start = _game_starter(page, partial(puzzle_run, grade=grade))
        yield Command(f"{grade.capitalize()} maze puzzle", start, f"{grade}, puzzle")
    names = "new maze, random, generate a maze, another maze, surprise me"
    yield Command("Random maze: a new one each time", _game_starter(page, _random_maze), names)


def _random_maze(store: Store) -> MazeGame:
    """Make a new random maze, of the first size that the Levels screen offers."""
    _, size = RANDOM_MAZES[0]
    rows, columns = size
    rules = random_rules(rows, columns, map_seed=fresh_seed(), mixed=True)
    return new_maze(store, rules)


def _level_commands(page: Page) -> Iterator[Command]:
    """Yield a command that plays each level of the campaign, and each of the player's own."""
    for number, name in enumerate(CAMPAIGN, 1):
        title = bundled_level(name).title
        start = _game_starter(page, partial(bundled_level_run, name=name))
        names = f"{title}, {number}, stage {number}, maze {number}"
        yield Command(f"Level {number} · {title}", start, names, weight=LEVEL_WEIGHT)
    for name, path in named_files(page.app.store.levels).items():
        start = _game_starter(page, partial(own_level_run, path=path))
        yield Command(f"My level · {name}", start, name, weight=LEVEL_WEIGHT)


def _answer_commands(page: Page) -> Iterator[Command]:
    """Yield the commands that only show the answer to a question, such as how to save."""
    answers = dict(search_words.ANSWERS)
    answers[f"Version: tui-games {__version__}"] = "about, credits"
    for answer, other_names in answers.items():
        say = partial(page.say, f"{answer}.")
        yield Command(answer, say, other_names)


def _game_starter(page: Page, deal: Deal) -> Callable[[], None]:
    """Return a function that plays the game that `deal` finds or makes."""
    return lambda: _start(page, deal)


@foreground
async def _start(page: Page, deal: Deal) -> None:
    await page.app.start(deal)
