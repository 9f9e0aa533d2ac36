import json

from tui_games.maze.campaign import CAMPAIGN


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
