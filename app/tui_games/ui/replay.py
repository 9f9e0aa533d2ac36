"""One viewer for every game's replays. It never saves, so watching changes no record."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive, var
from textual.timer import Timer
from textual.widget import Widget

from tui_games.core.game import Game
from tui_games.core.rules import S
from tui_games.ui import keys
from tui_games.ui.gamepage import GamePage
from tui_games.ui.keys import bind
from tui_games.ui.kind import GameKind
from tui_games.ui.pace import DEFAULT_PACE, change_pace
from tui_games.ui.widgets.bars import QUIET
from tui_games.ui.widgets.panel import Panel

MAX_TICKS_PER_SECOND = 30


class PositionBar(Widget):
    """Shows how far the replay has got. A click on it goes there."""

    position = reactive(0)
    state = reactive("")

    class Clicked(Message):
        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    def __init__(self, length: int) -> None:
        super().__init__()
        self._length = length

    @property
    def _count(self) -> str:
        total = f"{self._length:,}"
        return f" {self.position:>{len(total)},}/{total} {self.state:>6}"

    @property
    def _track(self) -> int:
        return max(self.size.width - len(self._count) - 1, 1)

    def render(self) -> Content:
        done = self._track * self.position // max(self._length, 1)
        rest = "─" * (self._track - done)
        return Content.assemble(("━" * done + "●", "$primary"), (rest, QUIET), self._count)

    def on_click(self, event: events.Click) -> None:
        x = event.get_content_offset_capture(self).x
        self.post_message(self.Clicked(round(x / self._track * self._length)))


class ReplayScreen(GamePage[S]):
    BINDINGS = [
        bind("space,p,enter", "toggle_playing", "Play/pause"),
        *keys.left_right("step", "Step"),
        *keys.up_down("leap"),
        bind("home", f"step({-keys.FAR})"),
        bind("end", f"step({keys.FAR})", "End"),
        keys.FASTER,
        keys.SLOWER,
        keys.BACK,
    ]

    playing = var(False, init=False)
    pace = var(DEFAULT_PACE, init=False)

    def __init__(self, kind: GameKind[S], game: Game[S], heading: str) -> None:
        super().__init__(kind, game.at(0), f"{heading} · {kind.title} · {game.rules.table.title}")
        self.title_bar.corner = f"seed {game.rules.seed}"
        self._length = game.history.cursor
        self._bar = PositionBar(self._length)
        self._timer: Timer | None = None

    def compose_side(self) -> ComposeResult:
        yield Panel(self.kind, playing=False).data_bind(ReplayScreen.game)

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._bar

    def on_mount(self) -> None:
        self.playing = True

    def watch_game(self, game: Game[S]) -> None:
        self._bar.position = game.history.cursor
        if game.history.cursor == self._length:
            self.playing = False

    def watch_playing(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.playing:
            ticks = min(self.pace, MAX_TICKS_PER_SECOND)
            self._timer = self.set_interval(1 / ticks, lambda: self._advance(self.pace // ticks))
        self._bar.state = f"{self.pace}/s" if self.playing else "paused"

    def watch_pace(self) -> None:
        self.watch_playing()

    def on_position_bar_clicked(self, event: PositionBar.Clicked) -> None:
        self.action_step(event.position - self.game.history.cursor)

    def action_toggle_playing(self) -> None:
        if self.game.history.cursor == self._length:
            self.game = self.game.at(0)
        self.playing = not self.playing

    def action_step(self, moves: int) -> None:
        self.playing = False
        self._advance(moves)

    def action_leap(self, tenths: int) -> None:
        self.action_step(tenths * max(self._length // 10, 1))

    def action_speed(self, step: int) -> None:
        self.pace = change_pace(self.pace, step)

    def _advance(self, moves: int) -> None:
        self.game = self.game.at(min(self.game.history.cursor + moves, self._length))
