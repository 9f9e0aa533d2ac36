"""Stepping through a game. It never saves, so watching changes no record."""

from typing import Any

from textual.binding import Binding
from textual.reactive import var
from textual.timer import Timer

from tui_games.core.game import MAX_MOVES, AnyGame
from tui_games.tui import keys, labels
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.text import TitleBar

MAX_TICKS_PER_SECOND = 30
LEAPS = 10
"""How many jumps cross the whole game."""

STEP_KEYS = (
    *keys.sideways("step", "Step"),
    Binding("space", "toggle_playing", "Play", tooltip="Play or pause"),
    keys.rebind(keys.AUTOPLAY, "toggle_playing"),
    *keys.grouped(
        "Jump back or forward",
        keys.rebind(keys.UP, "leap(-1)"),
        keys.rebind(keys.DOWN, "leap(1)"),
        show=False,
    ),
    Binding("home", f"step({-MAX_MOVES})", "First move", show=False),
    Binding("end", f"step({MAX_MOVES})", "Last move", show=False),
)


class ReplayScreen(Page):
    """The base of the maze's replay and of the 2048 review. `game` is at the move on screen."""

    game: var[AnyGame] = var[Any](None, init=False)
    playing = var(False, init=False)
    pace = var(keys.DEFAULT_PACE, init=False)

    def __init__(self, game: AnyGame, heading: str, *, playing: bool) -> None:
        super().__init__()
        self.length = game.history.cursor
        self.set_reactive(ReplayScreen.game, game.at(0) if playing else game)
        self.set_reactive(ReplayScreen.playing, playing and self.length > 0)
        name = f"{labels.title(game.rules.name)} · {game.rules.leaderboard.title}"
        self.title_bar = TitleBar(f"{heading} · {name}")
        self._timer: Timer | None = None

    def on_mount(self) -> None:
        self.watch_playing()

    def on_screen_suspend(self) -> None:
        self.playing = False

    def watch_game(self) -> None:
        if self.game.history.cursor == self.length:
            self.playing = False
        self._show_place()

    def watch_playing(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.playing:
            ticks = min(self.pace, MAX_TICKS_PER_SECOND)
            self._timer = self.set_interval(1 / ticks, lambda: self._advance(self.pace // ticks))
        self._show_place()

    def watch_pace(self) -> None:
        self.watch_playing()

    def place(self) -> str:
        """Say where in the game the screen is."""
        cursor = self.game.history.cursor
        return f"Move {cursor:,} of {self.length:,}" if cursor else "The start"

    def go_to(self, cursor: int) -> None:
        self.action_step(cursor - self.game.history.cursor)

    def action_toggle_playing(self) -> None:
        if self.game.history.cursor == self.length:
            self.game = self.game.at(0)
        self.playing = not self.playing and self.length > 0

    def action_step(self, moves: int) -> None:
        self.playing = False
        self._advance(moves)

    def action_leap(self, tenths: int) -> None:
        self.action_step(tenths * max(self.length // LEAPS, 1))

    def action_speed(self, step: int) -> None:
        self.pace = keys.change_pace(self.pace, step)

    def _advance(self, moves: int) -> None:
        self.game = self.game.at(min(self.game.history.cursor + moves, self.length))

    def _show_place(self) -> None:
        state = f"speed {self.pace}" if self.playing else "paused"
        self.title_bar.corner.show(f"{self.place()} · {state}", layout=True)
