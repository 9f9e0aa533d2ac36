import json
import sys

import pytest

from tests.store.test_packs import CAVES
from tui_games.cli.main import main


def test_check_reports_each_level_of_a_pack(tmp_path, capsys):
    (tmp_path / "caves.txt").write_text(CAVES)
    assert main(["level", "check", str(tmp_path / "caves.txt"), "--json"]) == 1
    out, err = capsys.readouterr()
    pars = {report["name"]: report["par"] for report in json.loads(out)}
    assert pars == {"way-in": 2, "2": None, "3": None, "4": 3}
    assert "caves.txt: line 6: 'X' is not a piece" in err


def test_list_gives_each_level_its_pack_and_a_name_that_opens_it(store, capsys):
    store.levels.mkdir(parents=True)
    (store.levels / "caves.txt").write_text(CAVES)
    (store.levels / "alone.txt").write_text("P$")
    main(["level", "list", "--json"])
    packs = {each["name"]: each["pack"] for each in json.loads(capsys.readouterr().out)}
    assert (packs["sentry"], packs["alone"], packs["caves:4"]) == ("Campaign", None, "The caves")
    main(["show", "maze", "caves:4", "--json"])
    assert json.loads(capsys.readouterr().out)["grid"] == [[3, 0, 0, 5]]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
@pytest.mark.parametrize("text", ["P.$", "P.X", CAVES])
def test_escape_codes_in_a_name_reach_the_terminal_from_no_command(text, store, capsys):
    name = "a\x1b]0;b\x07\x9b"
    (store.levels / name).mkdir(parents=True)
    for path in (store.levels / f"{name}.txt", store.levels / name / f"{name}.txt"):
        path.write_text(text)
    for target in (path, path.parent, f"{path}x", f"{path.parent}:{name}x"):
        for command in ("level check", "level edit", "show maze", "maze", "replay", "review"):
            main([*command.split(), str(target)])
    main(["level", "list"])
    printed = "".join(capsys.readouterr())
    assert "a]0;b" in printed
    assert printed.replace("\n", "").isprintable()
