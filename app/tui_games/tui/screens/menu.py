"""The menu: a card for each game, with its board as it was left, and the way to everything else."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget

from tui_games.core.game import AnyGame, Game
from tui_games.core.text import counted
from tui_games.maze import rules as maze
from tui_games.maze.formats.text import parse_level
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.play.one_attempt import standings
from tui_games.store.store import KINDS, Store
from tui_games.tui import keys, labels
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread
from tui_games.tui.places import BELOW, PLACES
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.pickers import on_new_day
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.tiles import style_on, tile_colour
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, text_sprite
from tui_games.tui.widgets.controls import TextButton
from tui_games.tui.widgets.text import QUIET, KeyBar, Text
from tui_games.twenty48 import rules as twenty48

NAME, NAME_TILES = "TUI GAMES", (4, 8, 16, 0, 32, 64, 128, 256, 2048)
SAMPLE_BOARD = (2, 0, 0, 0, 4, 8, 2, 0, 16, 32, 64, 4, 2048, 1024, 256, 128)
SAMPLE_LEVEL = """
k..O..$
.O.O.OO
.O.D...
.OOOO~.
@.P.O..
"""
BUTTON_MEANINGS = {
    "go-sizes": "Start a new game, on a board of any size or with a coach.",
    "go-train": "Learn to win, with lessons and with your own mistakes.",
    "go-levels": "Choose a level, a puzzle or a random maze.",
    "go-descent": "Play maze after maze, until your lamp runs out of oil.",
    "go-editor": "Draw a maze of your own, then play it or share it.",
}
"""By a button's id, what its card says while the button has the focus."""


class Banner(Board):
    """The name of the app, with each letter on a tile of 2048."""

    def paint(self, canvas: Canvas) -> None:
        look, width = self.app.look, 2 * canvas.height + 1
        left = (canvas.width - len(NAME) * (width + 1) + 1) // 2
        blank = [" " * width] * (canvas.height // 2)
        for place, (letter, tile) in enumerate(zip(NAME, NAME_TILES, strict=True)):
            if tile:
                style = style_on(look, tile_colour(look, tile))._replace(reverse=look.plain)
                sprite = text_sprite([*blank, letter.center(width), *blank], style)
                canvas.draw(left + place * (width + 1), 0, sprite)


class MenuButton(TextButton):
    BINDINGS = [Binding("enter", "press", "Open")]


class GameCard(Vertical):
    """One game's board, how it stands, and its buttons, of which the first plays it."""

    app: BaseApp

    def __init__(self, kind: str) -> None:
        super().__init__(id=f"card-{kind}", classes="panel")
        self.border_title = labels.title(kind)
        self._kind, self._state = kind, Text(classes="state")
        self._buttons = _buttons(kind)
        self._picture = Container(classes="picture")
        self._about_game = Content()
        self._button_meaning = ""
        self._board: Board | None = None

    def compose(self) -> ComposeResult:
        self._show_state()
        yield self._picture
        yield self._state
        yield HorizontalGroup(*self._buttons, classes="row")

    @work(exclusive=True)
    async def reload(self) -> None:
        """Show the last game. A long one takes a moment to load, so the menu does not wait."""
        self._show_state()
        game = await in_thread(partial(self.app.store.resume, self._kind))
        if self._board is None:
            self._board = _preview(self._kind)
            if not self.is_attached:  # The player has already quit.
                return
            self._picture.mount(self._board)
        self._board.game = game or _sample(self._kind)
        self._show_state()  # Replaying may have found the game damaged.

    def _show_state(self) -> None:
        latest = self.app.store.latest(self._kind)
        self._buttons[0].label = "Continue" if latest and not latest.over else "Play"
        self._about_game = _state(self.app.store, self._kind)
        self._state.show(self._button_meaning or self._about_game)

    def explain(self, focused: Widget | None) -> None:
        """Say what the focused button does or, if it needs no explaining, how the game stands."""
        self._button_meaning = ""
        if focused in self._buttons:
            self._button_meaning = BUTTON_MEANINGS.get(str(focused.id), "")
        self._state.show(self._button_meaning or self._about_game)


class MenuScreen(Page):
    AUTO_FOCUS = "MenuButton"
    PLACE = "menu"
    HELP_TITLE = "tui-games"
    HELP = (
        "Every move is saved as you make it. Press ? in a game for its rules."
        "\n\nTrain has lessons in 2048. Descent is one maze after another, until your oil runs"
        " out. In the Editor, you draw a maze of your own. Today's games are new each day."
        "\n\nIf someone has sent you a game, a level or a 2048 board, paste it here, or drop"
        " its file on this window."
    )
    BINDINGS = [
        *keys.grouped(
            "Choose",
            keys.rebind(keys.LEFT, "along(-1)"),
            keys.rebind(keys.UP, "change_row(-1)"),
            keys.rebind(keys.DOWN, "change_row(1)"),
            keys.rebind(keys.RIGHT, "along(1)"),
        ),
        Binding("home", "choose(0)"),
        Binding("end", "choose(-1)"),
        keys.HELP,
    ]

    def __init__(self, kind: str = KINDS[0]) -> None:
        """Start with the cursor on the card of the game that `kind` names."""
        super().__init__()
        self._kind = kind

    def on_mount(self) -> None:
        self.set_focus(self.query_one(f"#go-{self._kind}"))
        on_new_day(self, self._reload)

    def compose(self) -> ComposeResult:
        with Vertical(id="menu"):
            yield Container(Banner(), id="name")
            yield Container(*map(GameCard, KINDS), id="cards")
            yield HorizontalGroup(*_buttons(BELOW), id="other-buttons", classes="row")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._reload)

    def on_descendant_focus(self) -> None:
        for card in self.query(GameCard):
            card.explain(self.focused)

    def action_along(self, step: int) -> None:
        for row in self._rows():
            if self.focused in row:
                place = row.index(self.focused) + step
                if 0 <= place < len(row):
                    self.set_focus(row[place])
                return

    def action_change_row(self, step: int) -> None:
        """Go to the nearest button in the row above or below."""
        rows = self._rows()
        for number, row in enumerate(rows):
            if self.focused in row:
                if 0 <= number + step < len(rows):
                    self.set_focus(_nearest(rows[number + step], self.focused))
                return

    def _rows(self) -> list[list[Widget]]:
        """Return the buttons as they lie on screen. Cards that are side by side share a row."""
        left, right, below = (list(row.children) for row in self.query(".row"))
        if self.has_class("-narrow"):
            return [left, right, below]
        return [left + right, below]

    def action_choose(self, index: int) -> None:
        self.set_focus(self.query(MenuButton)[index])

    def _reload(self) -> None:
        if self.is_active:
            for card in self.query(GameCard):
                card.reload()
            self._count_dailies(self.query_one("#go-today", MenuButton))

    @work(exclusive=True)
    async def _count_dailies(self, button: MenuButton) -> None:
        today = await in_thread(partial(standings, self.app.store))
        done = sum(standing.done for standing in today.values())
        button.label = f"Today ({done} of {len(today)} done)" if done else "Today's games"


def _buttons(row: str) -> list[MenuButton]:
    here = ((id, place) for id, place in PLACES.items() if place.row == row)
    return [MenuButton(place.button, f"app.go({id!r})", id=f"go-{id}") for id, place in here]


def _nearest(row: list[Widget], to: Widget) -> Widget:
    x, _ = to.region.center
    return min(row, key=lambda button: abs(button.region.center[0] - x))


def _state(store: Store, kind: str) -> Content:
    """Return what a card says: the last game and its high score, or else what the game is."""
    facts, scores = [], store.scores[kind]
    if latest := store.latest(kind):
        name = labels.game_name(latest)
        facts.append(
            ("Finished" if latest.over else "Playing", f"{name} · {counted(latest.moves, 'move')}")
        )
        best = scores.best(latest.leaderboard.key)
        if best and best.leaderboard.key not in PUZZLE_TABLES:  # It would be another puzzle's.
            facts.append(("Best", labels.record_text(best)))
    if not facts:
        return Content(labels.blurb(kind))
    return Content("\n").join(Content.assemble((f"{name} ", QUIET), fact) for name, fact in facts)


def _preview(kind: str) -> Board:
    """Make a card's board. The maze's is imported only now, after the menu's first frame."""
    from tui_games.tui.maze.board import MazeBoard

    return MazeBoard(preview=True) if kind == maze.NAME else Grid(preview=True)


def _sample(kind: str) -> AnyGame:
    if kind == maze.NAME:
        return Game.begin(maze.MazeRules(parse_level(SAMPLE_LEVEL).level, 0, fog=False))
    return Game.begin(twenty48.new_rules(None, 0, SAMPLE_BOARD))
