"""The menu: a card for each game, showing its last board, and buttons that lead everywhere else.

A `kind` is the name of one of the two games, 2048 or the maze.
"""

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

NAME = "TUI GAMES"
NAME_TILES = (4, 8, 16, 0, 32, 64, 128, 256, 2048)
"""For each letter of `NAME`, the 2048 tile whose colour it takes. The 0 is for the space."""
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
    "go-descent": "Play maze after maze, until you run out of oil.",
    "go-editor": "Draw a maze of your own, then play it or share it.",
}
"""The text that a card shows while one of its buttons has the focus, by the button's id."""


class Banner(Board):
    """The name of the app, with each letter on a tile of 2048."""

    def paint(self, canvas: Canvas) -> None:
        """Draw the letters in a centred row of tiles, each tile as high as the canvas."""
        # A character is about twice as high as it is wide. An odd width lets the letter be centred.
        tile_width = 2 * canvas.height + 1
        stride = tile_width + 1  # A tile, and the gap after it.
        name_width = len(NAME) * stride - 1  # There is no gap after the last tile.
        left = (canvas.width - name_width) // 2
        blank_rows = [" " * tile_width] * (canvas.height // 2)
        look = self.app.look
        for index, letter in enumerate(NAME):
            if letter == " ":
                continue
            style = style_on(look, tile_colour(look, NAME_TILES[index]))
            # Where there is no colour, reverse video makes the tile visible.
            style = style._replace(reverse=look.plain)
            rows = [*blank_rows, letter.center(tile_width), *blank_rows]
            canvas.draw(left + index * stride, 0, text_sprite(rows, style))


class MenuButton(TextButton):
    BINDINGS = [Binding("enter", "press", "Open")]


class GameCard(Vertical):
    """A panel with one game's board, some text and some buttons. The first button plays it."""

    app: BaseApp

    def __init__(self, kind: str) -> None:
        super().__init__(id=f"card-{kind}", classes="panel")
        self.border_title = labels.title(kind)
        self._kind = kind
        self._picture = Container(classes="picture")
        self._board: Board | None = None
        self._words = Text(classes="state")
        self._about_game = Content()
        self._button_meaning = ""
        self._buttons = _buttons(kind)

    def compose(self) -> ComposeResult:
        self._describe_game()
        yield self._picture
        yield self._words
        yield HorizontalGroup(*self._buttons, classes="row")

    @work(exclusive=True)
    async def reload(self) -> None:
        """Show the last saved game, or a sample game if there is none.

        A long game takes a moment to load, so this runs in a worker and the menu does not wait.
        """
        self._describe_game()
        store = self.app.store
        game = await in_thread(lambda: store.resume(self._kind))
        if game is None:
            game = _sample_game(self._kind)
        if self._board is None:
            self._board = _preview_board(self._kind)
            if not self.is_attached:  # The player has already quit.
                return
            self._picture.mount(self._board)
        self._board.game = game
        self._describe_game()  # Again, because loading may have found that the save is damaged.

    def explain(self, focused: Widget | None) -> None:
        """Say what the focused button does, if it is on this card and needs explaining."""
        self._button_meaning = ""
        if focused in self._buttons:
            self._button_meaning = BUTTON_MEANINGS.get(str(focused.id), "")
        self._show_words()

    def _describe_game(self) -> None:
        """Bring the first button's label and the words up to date with the last saved game."""
        latest = self.app.store.latest(self._kind)
        is_under_way = latest is not None and not latest.over
        play_button = self._buttons[0]
        play_button.label = "Continue" if is_under_way else "Play"
        self._about_game = _about_game(self.app.store, self._kind)
        self._show_words()

    def _show_words(self) -> None:
        if self._button_meaning:
            self._words.show(self._button_meaning)
        else:
            self._words.show(self._about_game)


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
            with Container(id="cards"):
                for kind in KINDS:
                    yield GameCard(kind)
            yield HorizontalGroup(*_buttons(BELOW), id="other-buttons", classes="row")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._reload)

    def on_descendant_focus(self) -> None:
        for card in self.query(GameCard):
            card.explain(self.focused)

    def action_along(self, step: int) -> None:
        """Go to the next button in the row, or with -1 to the one before."""
        for row in self._rows():
            if self.focused in row:
                index = row.index(self.focused) + step
                if 0 <= index < len(row):
                    self.set_focus(row[index])
                return

    def action_change_row(self, step: int) -> None:
        """Go to the nearest button in the row below, or with -1 in the row above."""
        rows = self._rows()
        for index, row in enumerate(rows):
            if self.focused in row:
                new_index = index + step
                if 0 <= new_index < len(rows):
                    self.set_focus(_nearest(rows[new_index], self.focused))
                return

    def _rows(self) -> list[list[Widget]]:
        """Return the buttons as they lie on screen. Cards that are side by side share a row."""
        rows = [list(row.children) for row in self.query(".row")]
        if self.has_class("-narrow"):  # In a narrow window, one card is above the other.
            return rows
        left_card, right_card, below = rows
        return [left_card + right_card, below]

    def action_choose(self, index: int) -> None:
        """Go to a button by its number: 0 for the first, and -1 for the last."""
        self.set_focus(self.query(MenuButton)[index])

    def _reload(self) -> None:
        """Show the saved games as they now are, unless another screen has covered the menu."""
        if self.is_active:
            for card in self.query(GameCard):
                card.reload()
            self._count_dailies(self.query_one("#go-today", MenuButton))

    @work(exclusive=True)
    async def _count_dailies(self, button: MenuButton) -> None:
        """Write on the button how many of today's games are done."""
        store = self.app.store
        today = await in_thread(lambda: standings(store))
        done = [standing for standing in today.values() if standing.done]
        if done:
            button.label = f"Today ({len(done)} of {len(today)} done)"
        else:
            button.label = "Today's games"


def _buttons(row: str) -> list[MenuButton]:
    """Make a button for each of the `PLACES` that belongs in a row."""
    buttons = []
    for place_id, place in PLACES.items():
        if place.row == row:
            buttons.append(MenuButton(place.button, f"app.go({place_id!r})", id=f"go-{place_id}"))
    return buttons


def _nearest(row: list[Widget], focused: Widget) -> Widget:
    """Return the button of a row that is most nearly above or below the focused one."""
    focused_x, _ = focused.region.center

    def distance(button: Widget) -> float:
        button_x, _ = button.region.center
        return abs(button_x - focused_x)

    return min(row, key=distance)


def _about_game(store: Store, kind: str) -> Content:
    """Return a card's text, which describes the last saved game and the high score.

    If there is no saved game, return a short introduction to 2048 or the maze instead.
    """
    latest = store.latest(kind)
    if latest is None:
        return Content(labels.blurb(kind))
    state = "Finished" if latest.over else "Playing"
    name = labels.game_name(latest)
    lines = [_fact(state, f"{name} · {counted(latest.moves, 'move')}")]
    best = store.scores[kind].best(latest.leaderboard.key)
    # Show no best result for a puzzle. All the puzzles of one grade share a table of scores, so
    # the best result there could belong to a different puzzle.
    if best is not None and best.leaderboard.key not in PUZZLE_TABLES:
        lines.append(_fact("Best", labels.record_text(best)))
    return Content("\n").join(lines)


def _fact(label: str, value: str) -> Content:
    return Content.assemble((f"{label} ", QUIET), value)


def _preview_board(kind: str) -> Board:
    """Make the board widget for a card.

    `MazeBoard` is imported here, so that the menu's first frame does not wait for the import.
    """
    from tui_games.tui.maze.board import MazeBoard

    if kind == maze.NAME:
        return MazeBoard(preview=True)
    return Grid(preview=True)


def _sample_game(kind: str) -> AnyGame:
    """Return the game that a card shows until the player has one of their own."""
    if kind == maze.NAME:
        level = parse_level(SAMPLE_LEVEL).level
        return Game.begin(maze.MazeRules(level, seed=0, fog=False))
    return Game.begin(twenty48.new_rules(size=None, seed=0, board=SAMPLE_BOARD))
