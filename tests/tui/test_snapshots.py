"""A picture of every screen and dialog. Look at a changed one before accepting it."""

from functools import cache
from pathlib import Path

import pytest

from tests.support import NEARLY_LOST, NEARLY_WON, cleared, maze, played, saved, twenty48
from tests.tui.support import make_app, press, settle, shows
from tui_games.core import chance
from tui_games.core.game import Game
from tui_games.maze.formats.draft import Draft
from tui_games.maze.setup import named_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.play import own_mistakes, training
from tui_games.play.guided import with_coach
from tui_games.play.one_attempt import descent
from tui_games.store.drafts import new_level
from tui_games.store.store import Store

EVERY_COLOUR = "2,4,8,16/256,128,64,32/512,1024,2048,4096/0,0,16384,131072"
CLOSE_CALL = "2,4,2,4/4,2,4,32/8,16,32,64/512,128,8,0"
CHAIN = "0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128"
MISTAKE = "2,4,2,0/8,16,4,2/16,32,64,4/512,256,128,8"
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
EVERY_PIECE = "P..O......H .O.O.OOOOO. .O@..k..... ...OO..O.OO ..OO.>.O.D$ .~.O...O.OO"
RECORDS = "end left enter"
SETTINGS = "end enter"


def under_way():
    return twenty48("LDRD" * 20)


def explored():
    return maze(COURT, EXPLORED, seed=2)


def won_maze():
    game = maze(COURT, seed=2)
    return played(game, solve(game.rules.level, 2))


def large_maze(moves):
    rules = random_rules(35, 45, 3)
    return played(Game.begin(rules), solve(rules.level, 3)[:moves])


def every_piece():
    game = maze(EVERY_PIECE, "RR")
    return game.with_rules(game.rules.with_fog(False))


def drawing():
    return new_level(Draft.of(maze("P..O....... .O.O.OOO.O. ...k.O...OD .O.O.>...O$").rules.level))


@cache
def history():
    games = [twenty48(("LDRD" * (10 + 3 * seed) + "U") * 9, seed) for seed in range(12)]
    return [*games, twenty48("LDRD" * 9, size=5), won_maze(), explored(), under_way()]


SCENES = {
    # name: (what is opened, keys, what must be on the screen)
    "2048": (under_way, "", "Moves"),
    "2048_8x8": (lambda: twenty48("LDRD" * 90, size=8), "", "8×8"),
    "2048_won": (lambda: twenty48(board=NEARLY_WON), "left", "You win!"),
    "2048_lost": (lambda: twenty48(board=NEARLY_LOST), "left", "Game over"),
    "2048_help": (under_way, "?", "How to play"),
    "2048_hint": (lambda: twenty48(board=CLOSE_CALL), "i", "Chance of"),
    "2048_sure_line": (lambda: twenty48(board=CHAIN), "i", "These 7 moves"),
    "2048_review": (lambda: twenty48("LURD" * 200, seed=3), "v", "Better"),
    "2048_stop": (lambda: with_coach(twenty48(board=CHAIN), "slips"), "up", "Better:"),
    "2048_guided_won": (
        lambda: with_coach(twenty48(board=NEARLY_WON), "slips"),
        "left",
        "Next level",
    ),
    "2048_train": (under_way, "escape right right enter", "What next"),
    "2048_lesson": (under_way, "escape right right enter enter right", "1 of 20"),
    "2048_mistake": (under_way, "escape right right enter end up enter", "fixed"),
    "2048_progress": (None, "right right enter end enter", "recent"),
    "new_game": (under_way, "n", "Start a new game?"),
    "maze": (explored, "i", "Hint"),
    "maze_pieces": (every_piece, "", "no fog"),
    "maze_puzzle": (lambda: Game.begin(named_rules("all-hands")), "e", "The hunter"),
    "maze_idea": (lambda: Game.begin(named_rules("the-hook")), "i", "Lead it"),
    "maze_won": (won_maze, "", "You win!"),
    "maze_lost": (lambda: maze("P.....~ O$OOOOO", "RRRRRRR"), "", "bit you"),
    "descent": (lambda: cleared(descent(Store(), 7)), "", "Floor 1 cleared"),
    "maze_help": (explored, "?", "How to play"),
    "maze_scrolling": (lambda: large_maze(30), "f", "without fog"),
    "maze_whole_map": (lambda: large_maze(None), "", "You win!"),
    "maze_replay": (None, f"{RECORDS} left v home down down down", "paused"),
    "copied": (won_maze, "c", "Copied"),
    "editor": (drawing, "right w", "Shortest way"),
    "editor_details": (drawing, "i tab tab tab tab", "columns"),
    "editor_no_win": (lambda: new_level(Draft.of(maze("P..H...$").rules.level)), "", "in the way"),
    "menu": (None, "", "Continue"),
    "levels": (None, "right right right right enter", "First steps"),
    "today": (None, "end left left enter", "not played yet (hard)"),
    "settings": (None, SETTINGS, "Animation"),
    "keys": (None, f"{SETTINGS} end enter", "Reset"),
    "settings_help": (None, f"{SETTINGS} ?", "takes effect"),
    "search": (under_way, "ctrl+p", "Search for"),
    "search_words": (under_way, "ctrl+p c o l o r", "Next theme"),
    "records": (None, RECORDS, "Games played"),
    "records_maze": (None, f"{RECORDS} right right", "Games won"),
}
SMALL = ["2048", "2048_lost", "2048_review", "maze", "menu"]
LARGE = ["2048_hint", "2048_train", "2048_review", "editor", "maze_pieces", "menu", "records"]


@pytest.fixture(autouse=True)
def nothing_that_varies(monkeypatch):
    monkeypatch.setattr(chance, "FRESH_SEEDS", 1)
    monkeypatch.setattr("tui_games.tui.screens.sharing.export_folders", lambda: [Path("games")])


@pytest.fixture
def picture(snap_compare):
    def compare(opening, keys="", expected="", size=(80, 24)):
        async def steps(pilot):
            await settle(pilot)
            await press(pilot, *keys.split())
            await shows(pilot, expected)

        return snap_compare(make_app(opening), terminal_size=size, run_before=steps)

    return compare


def opening(scene):
    make, store = SCENES[scene][0], Store()
    if scene in ("2048_train", "2048_mistake"):
        own_mistakes.add_mistakes(store, [twenty48(board=MISTAKE).state.tiles])
        store.writer.flush()
    if make is None:
        saved(*history())
    if scene == "2048_progress":  # On a thread beside the pilot, these take far longer.
        for game in training.unreviewed(store):
            training.review_saved(store, game)
        store.writer.flush()
    return make and make()


@pytest.mark.parametrize("scene", SCENES)
def test_screen(scene, picture):
    assert picture(opening(scene), *SCENES[scene][1:])


@pytest.mark.parametrize("scene", SMALL)
def test_small_window(scene, picture):
    assert picture(opening(scene), SCENES[scene][1], size=(40, 12))


@pytest.mark.parametrize("scene", LARGE)
def test_large_window(scene, picture):
    assert picture(opening(scene), *SCENES[scene][1:], size=(160, 45))


@pytest.mark.parametrize("theme", ["light", "paper", "colour-blind", "classic"])
@pytest.mark.parametrize("game", ["2048", "maze"])
def test_theme(game, theme, picture):
    store = Store()
    store.settings.set("theme", theme)
    store.writer.flush()
    assert picture(twenty48(board=EVERY_COLOUR) if game == "2048" else explored())


def test_first_launch(picture):
    assert picture(None, expected="Slide the tiles")


def test_too_small(picture):
    assert picture(under_way(), expected="It needs", size=(36, 8))


def test_cannot_save(picture, data_dir):
    data_dir.write_text("a file where the folder should be")
    assert picture(under_way(), expected="Cannot save")
