"""The menu: a card for each game, with its board as it was left, and the way to everything else."""

from functools import partial

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.screen import Screen
from textual.style import Style

from tui_games.core import clock
from tui_games.core.game import AnyGame, Game
from tui_games.core.text import counted
from tui_games.maze import rules as maze
from tui_games.store.scores import streak
from tui_games.store.store import KINDS, Store
from tui_games.tui import keys, labels
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread
from tui_games.tui.widgets.banner import Banner
from tui_games.tui.widgets.text import QUIET, STRONG, Text, footer
from tui_games.twenty48 import rules as twenty48

# A row for each game, then one for the rest. Each entry is a label and one of the app's actions.
ROWS = (
    (
        ("Play", "play('2048')"),
        ("New", "sizes"),
        ("Daily", "daily('2048')"),
        ("Puzzles", "puzzles"),
    ),
    (
        ("Play", "play('maze')"),
        ("Levels", "levels"),
        ("Daily", "daily('maze')"),
        ("Editor", "editor"),
    ),
    (("Records", "records"), ("Settings", "settings")),
)
SAMPLE_BOARD = (2, 0, 0, 0, 4, 8, 2, 0, 16, 32, 64, 4, 2048, 1024, 256, 128)
SAMPLE_LEVEL = """
P..O...H..
.O.O.OO.O.
.O@..k..D$
...OO.>.OO
"""


class MenuScreen(Screen[None]):
    app: BaseApp

    DEFAULT_CLASSES = "-takes-paste"
    HELP_TITLE = "tui-games"
    HELP = (
        "Every move is saved as you make it. Press ? in a game for its rules."
        "\n\nPaste a 2048 position, a level code or a drawn level here to open it."
    )
    BINDINGS = [
        *keys.arrows(
            "Choose",
            keys.doing(keys.UP, "step(-1, 0)"),
            keys.doing(keys.LEFT, "step(0, -1)"),
            keys.doing(keys.DOWN, "step(1, 0)"),
            keys.doing(keys.RIGHT, "step(0, 1)"),
        ),
        keys.bind("home", "choose(0, 0)"),
        keys.bind("end", "choose(2, 1)"),
        keys.enter("open", "Open"),
        keys.HELP,
    ]

    cursor = var((0, 0), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._actions = [Text(id=f"actions-{row}") for row in range(len(ROWS))]
        self._states = [Text(_state(self.app.store, kind), id=f"state-{kind}") for kind in KINDS]
        self._resumable = [self.app.store.latest(kind) for kind in KINDS]
        self._cards = [Horizontal(classes="card panel") for _ in KINDS]

    def compose(self) -> ComposeResult:
        self.watch_cursor()
        with Vertical(id="menu"):
            yield Banner()
            for row, kind in enumerate(KINDS):
                with self._cards[row] as card:
                    card.border_title = labels.title(kind)
                    yield Vertical(self._states[row], self._actions[row], classes="about")
            yield self._actions[-1]
        yield footer(palette=True)

    def on_mount(self) -> None:
        self.call_after_refresh(self._load_previews)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # On first showing, Textual would style again every widget that it has only just styled.
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0

    def watch_cursor(self) -> None:
        for row, entries in enumerate(ROWS):
            buttons = (self._button(row, column) for column in range(len(entries)))
            self._actions[row].show(Content(" ").join(buttons))
        for row, card in enumerate(self._cards):
            card.set_class(row == self.cursor[0], "-current", update=self.is_mounted)

    def action_step(self, down: int, right: int) -> None:
        row = min(max(self.cursor[0] + down, 0), len(ROWS) - 1)
        self.cursor = row, 0 if down else min(max(self.cursor[1] + right, 0), len(ROWS[row]) - 1)

    def action_choose(self, row: int, column: int, and_open: bool = False) -> None:
        self.cursor = row, column
        if and_open and self.is_active:
            self.app.simulate_key("enter")

    async def action_open(self) -> None:
        row, column = self.cursor
        await self.app.run_action(ROWS[row][column][1])

    def _button(self, row: int, column: int) -> Content:
        label = ROWS[row][column][0]
        if label == "Play" and (latest := self._resumable[row]) and not latest.over:
            label = "Continue"
        style = f"{STRONG} reverse" if self.cursor == (row, column) else "on $surface"
        click = Style.from_meta({"@click": f"screen.choose({row}, {column}, True)"})
        return Content.styled(f" {label} ", style).stylize(click)

    @work
    async def _load_previews(self) -> None:
        """A long game takes a moment to replay, so the menu does not wait for it."""
        from tui_games.tui.maze.board import MazeBoard
        from tui_games.tui.twenty48.grid import Grid

        boards = (Grid(preview=True), MazeBoard(preview=True))
        for card, board in zip(self._cards, boards, strict=True):
            if not card.is_attached:  # The player has already quit.
                return
            await card.mount(board, before=0)
        for kind, board, state in zip(KINDS, boards, self._states, strict=True):
            board.game = await in_thread(partial(self.app.store.resume, kind)) or _sample(kind)
            state.show(_state(self.app.store, kind))  # Replaying may have found a game damaged.


def _state(store: Store, kind: str) -> Content:
    """What the card says: the game in hand, its best, and the daily, each only if there is one."""
    facts, scores = [], store.scores[kind]
    if latest := store.latest(kind):
        name = labels.game_name(latest.leaderboard, latest.meta)
        facts.append(
            ("Finished" if latest.over else "Playing", f"{name} · {counted(latest.moves, 'move')}")
        )
        if best := scores.best(latest.leaderboard.key):
            facts.append(("Best", labels.result_text(best.leaderboard, best.result)))
    results = scores.daily_results()
    if days := streak(results, clock.now().date()):
        today = results.get(clock.today())
        done = "to play" if today is None else labels.result_text(today.leaderboard, today.result)
        helped = ", helped" * bool(today and today.helped)
        facts.append(("Daily", f"{done}{helped} · streak {days}"))
    if not facts:
        return Content(labels.blurb(kind))
    return Content("\n").join(Content.assemble((f"{name:9}", QUIET), fact) for name, fact in facts)


def _sample(kind: str) -> AnyGame:
    if kind == maze.NAME:
        from tui_games.maze.levels.text import parse_level

        return Game.begin(maze.MazeRules(parse_level(SAMPLE_LEVEL).level, 0, fog=False))
    return Game.begin(twenty48.new_rules(None, 0, SAMPLE_BOARD))
