import json
import os
import re
import string
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.store.test_damage import holds, mutate
from tests.support import HALL, command, game_from, level, maze, saved, twenty48
from tui_games import dumps
from tui_games.core.errors import InputError
from tui_games.maze.campaign import CAMPAIGN
from tui_games.maze.formats.text import format_level
from tui_games.play.sharing import parse_shared, read_shared, shared_document
from tui_games.store.disk import write_new_file
from tui_games.store.store import KINDS


@pytest.fixture
def hall(tmp_path):
    path = tmp_path / "hall.txt"
    path.write_text(format_level(level(HALL)))
    return path


def test_show_2048_as_text(cli):
    saved(twenty48(board="2,2,0/0,0,0/0,4,131072"))
    assert cli("show", "2048")[1].splitlines() == [
        "*** Score = 0, High Score = 0 ***",
        "----------------------",
        "|  2   |  2   |      |",
        "----------------------",
        "|      |      |      |",
        "----------------------",
        "|      |  4   |131072|",
        "----------------------",
    ]


def test_show_maze_as_text(cli, hall):
    assert cli("show", "maze", hall, "--no-fog")[1].splitlines() == [
        "*" * 11,
        *(f"*{row.replace('.', ' ')}*" for row in HALL.split()),
        "*" * 11,
    ]


def test_show_prints_the_last_game_and_writes_nothing(cli_json, data_dir):
    cli_json("show", "2048", "--moves", "LD")
    cli_json("show", "maze")
    assert not data_dir.exists()
    game = twenty48("LDRD" * 5)
    saved(game.undo(6))
    shown = cli_json("show", "2048")
    assert (shown["moves"], shown["best"]) == (game.history.line[:-6], game.state.score)
    assert shown == cli_json("show", "2048", "--seed", 0, "--moves", shown["moves"])


def test_moves_that_change_nothing_or_come_after_the_end_are_skipped(cli_json, hall):
    solution = cli_json("level", "check", hall, "--seed", 5)[0]["solution"]
    shown = cli_json("show", "maze", hall, "--seed", 5, "--moves", f"UL{solution}LL", "--hint")
    expected = {
        "moves": solution,
        "par": len(solution),
        "player": [4, 8],
        "won": True,
        "hint": None,
    }
    assert {key: shown[key] for key in expected} == expected


def test_show_maze_as_json(cli_json, hall):
    shown = cli_json("show", "maze", hall, "--seed", 1)
    assert shown["grid"][2] == [0, 2, 0, 0, 0, 0, 0, 1, 0]
    assert (shown["snakes"], shown["lantern"], shown["fog"]) == ([[4, 4]], False, True)
    assert [0, 3] in shown["visible"]
    assert [2, 2] not in shown["visible"]


def test_the_daily_game_is_the_same_for_everyone(cli_json):
    for game in KINDS:
        assert cli_json("show", game, "--daily") == cli_json("show", game, "--daily")
    daily = cli_json("show", "maze", "--daily")
    assert daily == cli_json("show", "maze", "--descent", "--seed", 20310517)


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


def test_scores(cli, cli_json):
    assert cli("scores")[1] == "No high scores yet.\n"
    saved(twenty48("L", board="8,8,0/0,0,0/0,0,0"), maze("P.$", ".RR"))
    assert "2048 · 3×3" in cli("scores")[1]
    tables = cli_json("scores")
    entry = {"value": 16, "badge": 16, "date": "2031-05-17", "moves": 1, "undos": 0, "hints": 0}
    entry |= {"seed": 0, "line": "L", "unaided": True}
    entry |= {"stops": 0, "seconds": None, "seconds_to_win": None}
    assert tables["2048"] == [{"table": "3×3", "entries": [entry]}]
    assert tables["maze"][0]["entries"][0] == entry | {
        "value": 3,
        "badge": 3,
        "moves": 3,
        "seed": 1,
        "line": ".RR",
        "par": 2,
    }


def test_scores_draw_the_stars_of_a_helped_win_as_the_screens_do(cli):
    saved(maze("P$").hinted().play("right"))
    assert "1 move ✦✦✦" in cli("scores")[1]


def test_level_list_new_and_check(cli, cli_json, tmp_path):
    listed = cli_json("level", "list")
    assert [entry["name"] for entry in listed] == list(CAMPAIGN)
    assert cli_json("level", "check", listed[3]["path"])[0]["problems"] == []
    made = tmp_path / "made.txt"
    made.write_text(cli("level", "new", "9x12", "--seed", 3)[1])
    generated = cli_json("show", "maze", "--random", "9x12", "--seed", 3)
    assert cli_json("show", "maze", made, "--seed", 3) == generated
    assert f"on seed 3: {generated['par']} moves" in cli("level", "check", made, "--seed", 3)[1]


def test_level_check_reports_problems_and_goes_on_past_a_bad_file(cli, tmp_path):
    odd = tmp_path / "odd.txt"
    odd.write_text("1 8 5\n3 0 2 4 2 5 1 2\n")
    status, out, err = cli("level", "check", "nowhere", odd, "--seed", 1, "--json")
    missing, report = json.loads(out)
    assert (status, missing["par"], report["par"], report["solution"]) == (1, None, None, None)
    assert "nowhere" in err
    assert report["problems"] == [
        "it says that it has 5 walls, but it has 1",
        "no way to win was found on seed 1, but there may be one",
        "1 lantern cannot be reached",
    ]


def test_autoplay_reports_games_that_replay(cli_json):
    report = cli_json("autoplay", "--size", 3, "--games", 2, "--seed", 4, "--depth", 1)
    assert [game["seed"] for game in report["games"]] == [4, 5]
    for game in report["games"]:
        state = twenty48(game["moves"], game["seed"], size=3).state
        assert (state.over, state.score, max(state.tiles)) == (
            True,
            game["score"],
            game["max_tile"],
        )


def test_review_reads_a_shared_file_or_the_last_game(cli, cli_json, tmp_path):
    game = twenty48("LURD" * 100)
    saved(game)
    shared = tmp_path / "shared.json"
    shared.write_text(cli("show", "2048", "--json")[1], encoding="utf-16")
    review = cli_json("review", shared)
    assert review == cli_json("review")
    assert review["flagged"]
    assert all(game.history.line[flag["index"]] == flag["played"] for flag in review["flagged"])
    assert all(flag["reason"] for flag in review["flagged"])
    assert (review["score"], review["moves"]) == (game.state.score, game.moves)
    assert cli("review")[1].count("was better") == len(review["moments"]) >= 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("2048 --size 9", "--size: '9' is not a whole number from 3 to 8"),
        ("2048 --seed -1", "--seed"),
        ("2048 --board 2,2/0,0", "a board has 3 to 8 rows"),
        ("2048 --board 2,2,0/0,0/0,0,0", "row 2 has 2 cells, not 3"),
        ("2048 --board 2,2,0/0,3,0/0,0,0", "'3' in row 2 is not a tile"),
        ("2048 --board 2,2,0/0,0,0/0,x,0", "'x' in row 3 is not a tile"),
        ("2048 --board 2,,2,0/0,0,0/0,0,0", "row 1 has an empty cell"),
        ("2048 --board 0,0,0/0,0,0/0,0,0", "the board is empty"),
        ("2048 --board 2,2,0/0,0,0/0,0,0 --size 4", "--board is 3×3, but --size is 4"),
        ("2048 --moves LRX", "'X' at position 3 is not a move"),
        ("2048 --daily --seed 1", "--daily is the same game for all"),
        ("maze frist-steps", "Did you mean first-steps?"),
        ("maze no/such\x1b[2J.txt", "no/such[2J.txt: there is no such file"),
        ("maze .", "it is a folder"),
        ("maze --mixed", "--mixed goes with --random"),
        ("maze --random big", "'big' is not a size"),
        ("maze --random 3x3", "7"),
        ("level new 2000x7", "1,000"),
        ("autoplay --depth 99", "--depth"),
        ("review", "no game of 2048 to review"),
        ("replay nothing.json", "nothing.json: it cannot be read"),
        ("chess", "invalid choice"),
        ("", "tui-games show"),
    ],
)
def test_a_mistake_gets_one_plain_line(arguments, cause, cli, data_dir):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert not data_dir.exists()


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


@pytest.mark.parametrize("arguments", ["show 2048", "show maze --hint", "scores"])
def test_printing_imports_neither_textual_nor_numpy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tui_games", *arguments.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tui_games.cli.parser" in imports
    assert "textual" not in imports
    assert "numpy" not in imports


def test_a_2048_hint_as_json(cli_json):
    shown = cli_json("show", "2048", "--board", "1200034000000a0b", "--hint")
    assert (shown["hex"], shown["goal"]) == ("1200034000000a0b", 4096)
    assert shown["chances"][shown["hint"]] == max(shown["chances"].values()) <= 1
    assert (set(shown["chances"]), shown["reason"][-1]) == (set("UDLR"), ".")


def test_a_game_from_elsewhere_is_reviewed_and_a_broken_one_refused(cli, cli_json, tmp_path):
    def record(move, column, row):
        digits = string.digits + string.ascii_lowercase + string.ascii_uppercase
        number = move | column << 4 | row << 7
        return "0" + digits[number >> 7] + digits[number & 127]

    path = tmp_path / "game.vrs"
    whole = "4x4-1_" + record(0, 1, 0) + record(0, 3, 0) + record(2, 0, 3)
    path.write_text(whole)
    assert holds(cli_json("review", path), {"moves": "L", "score": 4})
    path.write_text(whole + record(2, 1, 1))
    assert "move 2" in cli("review", path)[2]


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


def test_own_levels_are_listed_and_played_by_name(cli, cli_json, store):
    store.levels.mkdir(parents=True)
    (store.levels / "den.txt").write_text("P.$")
    (store.levels / "broken.txt").write_text("P..")
    assert [each["name"] for each in cli_json("level", "list")[-2:]] == ["broken", "den"]
    assert "cannot be played: it has no treasure" in cli("level", "list")[1]
    assert cli_json("show", "maze", "den")["par"] == 2


def test_level_check_expands_a_pattern_and_gives_a_code_and_odds(cli, cli_json, hall):
    [report] = cli_json("level", "check", hall.with_name("*.txt"))
    assert (
        cli_json("show", "maze", report["code"])["grid"] == cli_json("show", "maze", hall)["grid"]
    )
    assert 12 <= report["odds"]["least_par"] <= report["odds"]["most_par"]
    runs, share = report["odds"]["explorer_runs"], report["odds"]["explorer_wins"]
    assert f"the computer won {share * runs:.0f} of {runs} games" in cli("level", "check", hall)[1]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "cause"),
    [("TUI_GAMES_DATA_DIR='~nosuchuser/x' {} scores", "no such home"), ("{} scores >&-", "closed")],
)
def test_a_strange_environment_gets_one_plain_line(line, cause):
    line = line.format(f"'{sys.executable}' -m tui_games")
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)


def test_stars_survive_a_narrow_encoding_and_a_windows_pipe():
    saved(maze("P.$", "RR"))
    env = os.environ | {"PYTHONIOENCODING": "latin-1"}
    printed = subprocess.check_output([sys.executable, "-m", "tui_games", "scores"], env=env)
    assert ("★★★" if os.name == "nt" else "***").encode() in printed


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
