"""A file opens as its text does when it is pasted, and a name as it does when it is typed."""

import unicodedata

import pytest

from tests.support import maze, twenty48
from tui_games.core.errors import InputError
from tui_games.maze.setup import named_rules
from tui_games.play.pasted import read_pasted
from tui_games.play.sharing import dumps, read_shared
from tui_games.twenty48.notation import format_board, parse_board

ROWS = "2 . . .\n4 8 . .\n. . . .\n. . . 2"
MESSAGES = [
    "```json\r\x1b[32m{}\x1b[0m\r```",
    "```\n\xa0{}```",
    "```json\n{}```\n",
    "```\r\n{}\r\n```",
    "Look at this:\n```\n{}```\nNice?",
    "`{}`",
]


@pytest.mark.parametrize(
    "text",
    [
        f"Score: 12\n{ROWS}\n\nHit any key to go on\n",
        f"My board\n{ROWS}\nMove (w/a/s/d): ",
        f"{ROWS}\n> Continue?",
        ROWS.replace("8", "\x1b[1;31m8\x1b[0m"),
        "What now?\n1000230000000001\nThanks",
    ],
)
def test_the_words_around_a_board_are_passed_over(store, tmp_path, text):
    (tmp_path / "board.txt").write_text(text)
    for pasted in (text, str(tmp_path / "board.txt")):
        tiles = read_pasted(store, pasted).game.state.tiles
        assert format_board(tiles) == "2,0,0,0/4,8,0,0/0,0,0,0/0,0,0,2"


def test_words_among_the_rows_are_still_refused():
    with pytest.raises(InputError, match="'two' in row 2"):
        parse_board("2 0 0\ntwo 0 0\n0 0 0")


@pytest.mark.parametrize("message", MESSAGES)
def test_a_shared_game_is_read_from_a_saved_chat(store, tmp_path, message):
    game = twenty48("LDRD")
    path = tmp_path / "game.json"
    path.write_text(message.format(dumps(game)))
    assert read_shared(path).state == game.state
    assert read_pasted(store, path.read_text()).game.state == game.state


@pytest.mark.parametrize("message", MESSAGES)
def test_a_shared_maze_is_played_from_a_saved_chat(tmp_path, message):
    game = maze("P..$")
    path = tmp_path / "game.json"
    path.write_text(message.format(dumps(game)))
    assert named_rules(str(path)).level.grid == game.rules.level.grid


@pytest.mark.parametrize(("stored", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_name_is_found_however_its_accents_are_written(tmp_path, stored, typed):
    name = unicodedata.normalize(stored, "café")
    (tmp_path / f"{name}.txt").write_text("3 0 5")
    (tmp_path / "pack.txt").write_text(f"3 5\n---\ntitle: {name}\n3 0 0 5", encoding="utf-8")
    for wanted, par in [("café", 2), ("café.txt", 2), ("pack:café", 3)]:
        assert named_rules(unicodedata.normalize(typed, wanted), None, tmp_path).par == par
