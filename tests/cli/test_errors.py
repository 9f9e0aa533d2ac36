import os
import subprocess
import sys

import pytest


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


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "cause"),
    [("TUI_GAMES_DATA_DIR='~nosuchuser/x' {} scores", "no such home"), ("{} scores >&-", "closed")],
)
def test_a_strange_environment_gets_one_plain_line(line, cause):
    line = line.format(f"'{sys.executable}' -m tui_games")
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
