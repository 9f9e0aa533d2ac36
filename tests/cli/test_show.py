from tests.support import HALL, saved, twenty48
from tui_games.store.store import KINDS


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


def test_a_2048_hint_as_json(cli_json):
    shown = cli_json("show", "2048", "--board", "1200034000000a0b", "--hint")
    assert (shown["hex"], shown["goal"]) == ("1200034000000a0b", 4096)
    assert shown["chances"][shown["hint"]] == max(shown["chances"].values()) <= 1
    assert (set(shown["chances"]), shown["reason"][-1]) == (set("UDLR"), ".")
