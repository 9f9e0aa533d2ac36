import json
import os
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.store.test_damage import mutate
from tests.support import HALL, command, game_from, maze, twenty48
from tui_games import dumps
from tui_games.core.errors import InputError
from tui_games.play.sharing import parse_shared, read_shared, shared_document
from tui_games.store.disk import write_new_file


@pytest.mark.parametrize(
    "arguments",
    [
        "2048 --size 5",
        "2048 --board 2,0,0/0,4,0/0,0,0",
        "maze --no-fog",
        "maze --random 9x11",
        "maze --random 9x11 --mixed",
        "maze --random 9x11 --mixed --map-seed 4 --seed 5",
        "maze --random 9x11 --map-seed 4 --seed 5",
    ],
)
def test_the_command_to_copy_deals_the_same_game(arguments, cli_json, store):
    game = game_from(arguments.split(), store)
    expected = json.loads(json.dumps(shared_document(game)))
    assert cli_json("show", *command(game).split()[1:]) == expected


def shared(game):
    return json.loads(json.dumps(shared_document(game)))


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        (twenty48("LDRD"), {"score": 9999}, 'do not lead to the "score"'),
        (twenty48("LDRD"), {"moves": "L" * 30}, "is impossible"),
        (twenty48("LDRD"), {"moves": "L" * 5_000_001}, "past the limit"),
        (twenty48("LDRD"), {"format": 99}, "newer version"),
        (twenty48("LDRD"), {"game": "chess"}, "no game called 'chess'"),
        (maze(HALL, "RR"), {"won": True}, 'do not lead to the "won"'),
        (maze(HALL, "RR"), {"grid": [[3, 999]]}, "numbers 0 to 15"),
    ],
)
def test_a_shared_file_is_checked_by_replaying_it(game, change, cause):
    assert parse_shared(json.dumps(shared(game))).state == game.state
    with pytest.raises(InputError, match=cause):
        parse_shared(json.dumps(shared(game) | change))


@settings(max_examples=150)
@given(st.data(), st.sampled_from([twenty48("LD", board="2,0,0/0,2,0/0,0,4"), maze(HALL, "RR")]))
def test_no_shared_file_raises_anything_but_an_input_error(data, game):
    with suppress(InputError):
        assert (
            parse_shared(json.dumps(mutate(data.draw, shared(game)))).rules.name == game.rules.name
        )


def export(game, folder):
    return write_new_file(folder / "game.json", dumps(game))


def test_the_longest_game_can_be_exported_and_opened(tmp_path, monkeypatch):
    for module in ("core.game", "play.sharing"):
        monkeypatch.setattr(f"tui_games.{module}.MAX_MOVES", 100)
    game = maze("P$O" + "O~" * 100, "." * 101)
    assert len(game.moves) == 100
    assert read_shared(export(game, tmp_path)).state == game.state


def test_a_failed_export_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.close(-1))
    with pytest.raises(InputError, match="Cannot write"):
        export(twenty48("LD"), tmp_path / "out")
    assert list((tmp_path / "out").iterdir()) == []


def test_a_shared_maze_has_its_par_and_is_a_level_too(cli_json, tmp_path):
    game = maze("P.k.D.$ OOOOOOO OOOOOO>", "RR")
    path = export(game, tmp_path)
    assert (read_shared(path).rules.par, read_shared(path).state.key) == (6, True)
    assert cli_json("show", "maze", path)["grid"] == shared(game)["grid"]
    assert (shared(game)["format"], shared(maze(HALL))["format"]) == (3, 3)


def test_the_command_for_a_level_from_a_file_works_without_the_file(cli_json, hall, store):
    game = game_from(["maze", str(hall)], store)
    hall.unlink()
    assert re.fullmatch(r"[\w .-]+", command(game), re.ASCII)
    assert cli_json("show", *command(game).split()[1:]) == shared(game)


@pytest.mark.parametrize(
    "text",
    [
        '{"format": 1, "game": "2048", "seed": 1, "moves": "DL", "size": 4, "score": 4}',
        '{"format": 2, "game": "maze", "seed": 1, "moves": "RR", "grid": [[3, 11, 0, 12, 5]],'
        ' "known": false, "player": [0, 2], "key": true, "fog": true}',
    ],
)
def test_a_game_shared_in_an_older_format_still_opens(text):
    assert parse_shared(text).moves == json.loads(text)["moves"]
