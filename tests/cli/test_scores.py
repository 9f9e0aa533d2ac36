from tests.support import maze, saved, twenty48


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
