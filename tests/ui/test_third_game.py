"""A game that the app has never heard of gets the menu, undo, saving, records and replay."""

from typing import NamedTuple

from tests.support import screen_text, settle
from tui_games.core.moves import Move
from tui_games.core.rules import Result, Table
from tui_games.games.registry import KINDS
from tui_games.store.store import Store
from tui_games.ui.app import GamesApp
from tui_games.ui.kind import GameKind
from tui_games.ui.widgets.board import Board

TOP = 3


class Rung(NamedTuple):
    height: int

    @property
    def won(self):
        return self.height == TOP

    over = won


class LadderRules(NamedTuple):
    seed: int
    table = Table("ladder", "three rungs")

    def start(self):
        return Rung(0)

    def play(self, state, move):
        return Rung(state.height + 1) if move is Move.UP and not state.over else None

    def result(self, state):
        return Result(100 * state.height, state.height)

    def setup(self):
        return {"seed": self.seed}


class LadderBoard(Board):
    def paint(self, surface, game):
        surface.write(0, 0, f"on rung {game.state.height}")


class Ladder(GameKind):
    name, title, blurb = "ladder", "Ladder", "Climb."

    def deal_seeded(self, seed):
        return LadderRules(seed)

    def read_rules(self, setup):
        return LadderRules(setup.number("seed"))

    def board(self):
        return LadderBoard()


def app_with_a_ladder(data_dir):
    kinds = {**KINDS, "ladder": Ladder()}
    return GamesApp(Store(data_dir, {name: kind.read_rules for name, kind in kinds.items()}), kinds)


async def test_a_third_game_needs_no_edit_elsewhere(data_dir):
    app = app_with_a_ladder(data_dir)
    async with app.run_test() as pilot:
        await pilot.press("down", "down", "enter", "up", "up", "u")
        assert "on rung 1" in screen_text(pilot)
    app.store.writer.flush()

    app = app_with_a_ladder(data_dir)
    async with app.run_test() as pilot:
        assert "Continue · three rungs · 1 move" in screen_text(pilot)
        await pilot.press("down", "down", "enter", "r", "up")
        assert "You win!" in screen_text(pilot)
        await pilot.press("escape", "end", "up", "enter", "left", "left")
        await settle(pilot)
        assert "300  2031-05-17" in screen_text(pilot)
        await pilot.press("v", "end", "left")
        assert "on rung 2" in screen_text(pilot)
    app.store.writer.flush()
