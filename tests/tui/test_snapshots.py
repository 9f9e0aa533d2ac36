"""A picture of every screen and dialog. Look at a changed one before accepting it."""

from pathlib import Path
from threading import Event

import pytest

from tests.support import (
    NEARLY_LOST,
    NEARLY_WON,
    make_app,
    maze,
    played,
    saved,
    screen_text,
    settle,
    twenty48,
    until,
)
from tui_games.cli.common import open_store
from tui_games.core import chance
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.setup import random_rules
from tui_games.maze.solver import solve
from tui_games.registry import KINDS
from tui_games.twenty48 import verdict
from tui_games.twenty48.coach.advice import Flag, Review
from tui_games.ui.kind import Hint

EVERY_COLOUR = "2,4,8,16/256,128,64,32/512,1024,2048,4096/0,0,16384,131072"
COURT = """
P....O...........
.OO..O..OOO.OOO..
.O@.....O.....O..
.OOO.O..O..$..O..
.....O..O.....O..
OO.OOO..OOOOOOO..
.......~.........
.O.O.O....OO..~..
.................
"""
EXPLORED = "RRRRDDLLRRRR"
RECORDS = "end up enter"


def under_way():
    return twenty48("LDRD" * 20)


def explored():
    return maze(COURT, EXPLORED, seed=2)


def won_maze():
    game = maze(COURT, seed=2)
    return played(game, solve(game.rules.level, 2))


def large_maze(moves):
    rules = random_rules(35, 45, 3)
    return played(Game.begin("maze", rules), solve(rules.level, 3)[:moves])


def history():
    games = [twenty48(("LDRD" * (10 + 3 * seed) + "U") * 9, seed) for seed in range(12)]
    return [*games, twenty48("LDRD" * 9, size=5), won_maze(), explored(), under_way()]


SCENES = {
    # name: (game, keys, what must be on the screen)
    "2048": (under_way, "", "SCORE"),
    "2048_3x3": (lambda: twenty48("LDRD" * 5, size=3), "", "3×3"),
    "2048_6x6": (lambda: twenty48("LDRD" * 40, size=6), "", "6×6"),
    "2048_8x8": (lambda: twenty48("LDRD" * 90, size=8), "", "8×8"),
    "2048_won": (lambda: twenty48(board=NEARLY_WON), "left", "Keep playing?"),
    "2048_lost": (lambda: twenty48(board=NEARLY_LOST), "left", "Game over"),
    "2048_help": (under_way, "?", "How to play"),
    "2048_hint": (under_way, "i", "HINT"),
    "2048_review": (under_way, "v down", "ACCURACY"),
    "new_game": (under_way, "n", "Start a new game?"),
    "maze_fog_on": (explored, "", "MOVES"),
    "maze_fog_off": (explored, "f", "ranked apart"),
    "maze_hint": (explored, "i", "HINT"),
    "maze_won": (won_maze, "", "You win!"),
    "maze_lost": (lambda: maze("P.....~ O$OOOOO", "RRRRRRR"), "", "A snake struck."),
    "maze_help": (explored, "?", "How to play"),
    "maze_scrolling": (lambda: large_maze(30), "f", "MOVES"),
    "maze_whole_map": (lambda: large_maze(None), "", "You win!"),
    "copied": (won_maze, "c", "Copied"),
    "menu": (None, "", "Continue"),
    "menu_help": (None, "?", "saved as you"),
    "sizes": (None, "down down enter", "8×8"),
    "levels": (None, "down down down enter", "First steps"),
    "settings": (None, "end enter", "Motion"),
    "records": (None, RECORDS, "Win rate"),
    "records_games": (None, f"{RECORDS} right down", "state"),
    "records_maze": (None, f"{RECORDS} right right", "Stars won"),
    "records_delete": (None, f"{RECORDS} x", "Delete this game?"),
    "records_export": (None, f"{RECORDS} e", "which folder"),
    "replay": (None, f"{RECORDS} v home down down down", "paused"),
}
SMALL = [
    "2048",
    "2048_lost",
    "2048_help",
    "2048_review",
    "maze_fog_on",
    "menu",
    "levels",
    "records",
]
LARGE = ["2048", "maze_fog_on", "menu"]


@pytest.fixture(autouse=True)
def nothing_that_varies(monkeypatch):
    """These are pictures of the screens: retraining the coach must not change them."""
    ratings = {Move.LEFT: 1, Move.DOWN: 0.8, Move.RIGHT: 0.3}
    hint = Hint(Move.LEFT, "", ratings, {Move.RIGHT: 0.1})
    flags = [
        Flag(10, Move.RIGHT, Move.LEFT, 0.07, "inaccuracy"),
        Flag(41, Move.DOWN, Move.LEFT, 0.2, "mistake"),
        Flag(62, Move.RIGHT, Move.DOWN, 0.4, "blunder"),
    ]
    review = Review(91.5, flags, [100] * 10 + [90] * 31 + [70] * 21 + [40] * 12)
    monkeypatch.setattr(KINDS["2048"], "hint", lambda game: hint)
    monkeypatch.setattr(verdict, "review_game", lambda game: review)
    monkeypatch.setattr(chance, "FRESH_SEEDS", 1)
    monkeypatch.setattr("tui_games.ui.records.export_folders", lambda: [Path("games")])


@pytest.fixture
def picture(snap_compare):
    def compare(game, keys="", expected="", size=(80, 24)):
        async def steps(pilot):
            await settle(pilot)
            for key in keys.split():
                await pilot.press(key)
                await settle(pilot)
            await until(pilot, lambda: expected in screen_text(pilot))

        return snap_compare(make_app(game), terminal_size=size, run_before=steps)

    return compare


def opening(scene):
    game = SCENES[scene][0]
    if game is None:
        saved(*history())
    return game and game()


@pytest.mark.parametrize("scene", SCENES)
def test_screen(scene, picture):
    assert picture(opening(scene), *SCENES[scene][1:])


@pytest.mark.parametrize("scene", SMALL)
def test_small_window(scene, picture):
    assert picture(opening(scene), SCENES[scene][1], size=(40, 12))


@pytest.mark.parametrize("scene", LARGE)
def test_large_window(scene, picture):
    assert picture(opening(scene), *SCENES[scene][1:], size=(160, 45))


@pytest.mark.parametrize("theme", ["dark", "light", "colour-blind", "classic"])
@pytest.mark.parametrize("game", ["2048", "maze"])
def test_theme(game, theme, picture):
    store = open_store()
    store.change_setting("theme", theme)
    store.writer.flush()
    assert picture(twenty48(board=EVERY_COLOUR) if game == "2048" else explored())


def test_first_launch(picture):
    assert picture(None, expected="New game")


def test_too_small(picture):
    assert picture(under_way(), expected="Needs", size=(36, 8))


def test_cannot_save(picture, data_dir):
    data_dir.write_text("a file where the folder should be")
    assert picture(under_way(), expected="Cannot save")


def test_waiting_for_a_slow_job(picture, monkeypatch):
    monkeypatch.setattr("tui_games.ui.app.PATIENCE_SECONDS", 0)
    done = Event()
    monkeypatch.setattr(verdict, "review_game", lambda game: done.wait(60))
    assert picture(under_way(), "v", "One moment")
    done.set()
