import json

import pytest

from tui_games import InputError, twenty48
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.notation import format_board, format_hex, parse_board, ruled_grid

TILES = (2, 4, 0, 0, 0, 8, 16, 0, 0, 0, 0, 0, 0, 1024, 0, 2048)
HEX = "1200034000000a0b"


def game_state(tiles, size=4):
    def cell(x, y):
        value = tiles[y * size + x]
        return {"position": {"x": x, "y": y}, "value": value} if value else None

    cells = [[cell(x, y) for y in range(size)] for x in range(size)]
    return json.dumps({"grid": {"size": size, "cells": cells}, "score": 12, "over": False})


@pytest.mark.parametrize(
    "text",
    [
        "2,4,0,0/0,8,16,0/0,0,0,0/0,1024,0,2048",
        "2 4 0 0\r\n0 8 16 0\r\n0 0 0 0\r\n0 1024 0 2048\r\n",
        "[[2, 4, 0, 0], [0, 8, 16, 0], [0, 0, 0, 0], [0, 1024, 0, 2048]]",
        HEX,
        f"\ufeff {HEX.upper()}\n",
        f"2048verse.com/p/{HEX}",
        f"https://www.2048verse.com/p/{HEX}/?from=chat",
        str(list(TILES)),
        " ".join(map(str, TILES)),
        json.dumps(TILES, indent=2),
        ruled_grid(TILES),
        f"*** Score = 4, High Score = 8 ***\n{ruled_grid(TILES)}\n".replace("\n", "\r\n  "),
        game_state(TILES),
        f"```json\n{game_state(TILES)}\n```",
        f"`{HEX}`",
        f"```\r{HEX}\r```\r",
        ruled_grid(TILES).replace("|", "│").replace("-", "─"),
        ruled_grid(TILES).replace("|", "║").replace("-", "═"),
        "Score: 20\n2 4 . .\n. 8 16 .\n. . . .\n. 1024 . 2048\nBest: 2048",
        f"'{game_state(TILES)}'",
    ],
)
def test_every_form_gives_the_same_board(text):
    assert parse_board(text) == TILES


@pytest.mark.parametrize("size", SIZES)
def test_what_is_written_is_read_back(size):
    game = twenty48.new_game(seed=size, size=size)
    tiles = (2**35, *game.state.tiles[1:])
    for text in (
        format_board(tiles),
        format_hex(tiles),
        ruled_grid(tiles),
        game_state(tiles, size),
    ):
        assert parse_board(text) == tiles
    assert parse_board(str(game)) == game.state.tiles


def test_hex_goes_on_past_f_until_the_letters_run_out():
    assert format_hex(TILES) == HEX
    assert format_hex((65536, *[0] * 8)) == "g00000000"
    assert format_hex((2**36, *[0] * 8)) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the position is empty"),
        ("2,2/0,0", "3 to 8 rows"),
        (HEX[:-1], "digits, not 15"),
        ("0" * 16, "the board is empty"),
        ("2048verse.com/p/12-0", "'-' is not a digit"),
        ("é" * 9, "'é' is not a digit"),
        (str(list(TILES[:-1])), "tiles, not 15"),
        (str([3, *TILES[1:]]), "'3' in row 1 is not a tile"),
        ("2,,0/0,0,0/0,0,0", "row 1 has an empty cell"),
        ("2,0,0/0,0/0,0,0", "row 2 has 2 cells"),
        (ruled_grid(TILES).replace("16", "xx"), "'xx' in row 2"),
        ("\n".join(ruled_grid(TILES).splitlines()[:-2]), "a board is square"),
        (game_state(TILES)[:-9], "cut short"),
        pytest.param('{"a":' * 100_000, "cut short", id="deeply nested"),
        ('{"grid": {"cells": [[null], []]}}', "not a gameState"),
        ('{"grid": 4}', "not a gameState"),
        (game_state((2.5, *TILES[1:])), "'2.5' in row 1"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(text)


@pytest.mark.parametrize("empty", ["-", ".", "None", "null"])
@pytest.mark.parametrize("form", ["2,E,E/E,E,E/E,4,E", "[[2, E, E], [E, E, E], [E, 4, E]]"])
def test_an_empty_cell_has_many_spellings(form, empty):
    assert parse_board(form.replace("E", empty)) == (2, 0, 0, 0, 0, 0, 0, 4, 0)
