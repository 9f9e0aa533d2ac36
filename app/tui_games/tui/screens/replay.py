"""A screen for stepping through a game. It never saves, so watching changes no record.

`game.history.cursor` is the number of moves made so far, and `game.at(n)` returns the same game as
it stood after `n` moves. The pace is the speed of playback, in moves a second.
"""

from typing import Any

from textual.binding import Binding
from textual.reactive import var
from textual.timer import Timer

from tui_games.core.game import MAX_MOVES, AnyGame
from tui_games.tui import keys, labels
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.text import TitleBar

MAX_TICKS_PER_SECOND = 30
"""At a faster pace than this, each tick of the timer plays several moves."""
LEAPS = 10
"""The number of jumps that it takes to cross the whole game."""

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
    """The base of the maze's replay and the 2048 review. `game` is the position on screen."""

    game: var[AnyGame] = var[Any](None, init=False)
    playing = var(False, init=False)
    pace = var(keys.DEFAULT_PACE, init=False)

    def __init__(self, game: AnyGame, heading: str, *, playing: bool) -> None:
        """If `playing`, play the game from its start. Otherwise, pause on its last move."""
        super().__init__()
        self.length = game.history.cursor
        """How many moves the whole game has."""
        self.set_reactive(ReplayScreen.game, game.at(0) if playing else game)
        self.set_reactive(ReplayScreen.playing, playing and self.length > 0)
        name = f"{labels.title(game.rules.name)} · {game.rules.leaderboard.title}"
        self.title_bar = TitleBar(f"{heading} · {name}")
        self._timer: Timer | None = None

    def on_mount(self) -> None:
        self._reset_timer()

    def on_screen_suspend(self) -> None:
        self.playing = False

    def watch_game(self) -> None:
        if self.game.history.cursor == self.length:
            self.playing = False
        self._show_place()

    def watch_playing(self) -> None:
        self._reset_timer()

    def watch_pace(self) -> None:
        self._reset_timer()

    def _reset_timer(self) -> None:
        """Start or stop the timer that plays the moves, to suit `playing` and `pace`."""
        if self._timer is not None:
            self._timer.stop()
        if self.playing:
            ticks_per_second = min(self.pace, MAX_TICKS_PER_SECOND)
            moves_per_tick = self.pace // ticks_per_second
            self._timer = self.set_interval(
                1 / ticks_per_second, lambda: self._advance(moves_per_tick)
            )
        self._show_place()

    def place(self) -> str:
        """Say where in the game the screen is."""
        moves_made = self.game.history.cursor
        if moves_made == 0:
            return "The start"
        return f"Move {moves_made:,} of {self.length:,}"

    def go_to(self, cursor: int) -> None:
        """Pause at the position after `cursor` moves."""
        self.action_step(cursor - self.game.history.cursor)

    def action_toggle_playing(self) -> None:
        """Play or pause. At the end of the game, play it again from the start."""
        if self.game.history.cursor == self.length:
            self.game = self.game.at(0)
        if self.length > 0:
            self.playing = not self.playing

    def action_step(self, moves: int) -> None:
        self.playing = False
        self._advance(moves)

    def action_leap(self, direction: int) -> None:
        """Jump a tenth of the game forward, or with -1 back."""
        moves_per_leap = max(self.length // LEAPS, 1)
        self.action_step(direction * moves_per_leap)

    def action_speed(self, step: int) -> None:
        self.pace = keys.change_pace(self.pace, step)

    def _advance(self, moves: int) -> None:
        """Go forward by some moves, or back if they are negative, stopping at the ends."""
        # `game.at` stops at the start by itself. At the end, it would go on into any moves that the
        # player had undone, so the cursor is capped here.
        cursor = min(self.game.history.cursor + moves, self.length)
        self.game = self.game.at(cursor)

    def _show_place(self) -> None:
        state = f"speed {self.pace}" if self.playing else "paused"
        self.title_bar.corner.show(f"{self.place()} · {state}", layout=True)
