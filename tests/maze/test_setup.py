import json
import subprocess
import sys

import pytest

from tests.maze.helpers import DECOY, drawn
from tests.support import command
from tui_games import InputError, maze
from tui_games.core.game import Game
from tui_games.maze import setup
from tui_games.maze.campaign import bundled_level
from tui_games.maze.formats.code import encode
from tui_games.maze.formats.packs import own_levels
from tui_games.maze.rules import Kind, Origin
from tui_games.maze.setup import find_level, level_path, named_rules, random_rules
from tui_games.maze.solver import solve


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "own"
    folder.mkdir()
    for name, text in {"My den.txt": DECOY, "sheet.csv": "3,0,0,5", "lamplight.txt": "P.$"}.items():
        (folder / name).write_text(text)
    return folder


def test_a_file_comes_before_a_bundled_level_and_that_before_an_own_one(own, tmp_path):
    assert find_level("lamplight", own).level is bundled_level("lamplight")
    assert level_path("lamplight", own) is None
    (tmp_path / "lamplight").write_text("P...$")
    assert find_level("lamplight", own).level.columns == 5


@pytest.mark.parametrize("name", ["My den", "my-den", "My den.txt", "own/My den.txt"])
def test_an_own_level_is_found_by_name_and_shared_without_its_folder(own, name):
    assert level_path(name, own).resolve() == own / "My den.txt"
    rules = named_rules(name, own_levels=own)
    assert (rules.origin, rules.par, rules.level.title) == (
        Origin(Kind.FILE, "My den.txt"),
        27,
        "The decoy",
    )


def test_a_code_is_a_level_with_no_origin(own):
    rules = named_rules(encode(find_level("My den", own).level))
    assert (rules.origin, rules.par) == (Origin(), 27)
    assert level_path(encode(rules.level) * 10, own) is None


def test_a_shared_game_is_a_level(tmp_path):
    game = {"game": "maze", "grid": [[11, 3, 12, 5]], "seed": 9, "known": True, "title": "Ours"}
    (path := tmp_path / "game.json").write_text(json.dumps(game), encoding="utf-16")
    rules = named_rules(str(path))
    assert (rules.seed, rules.par, rules.level.known, rules.level.title) == (9, 4, True, "Ours")
    assert named_rules(str(path), seed=0).seed == 0


@pytest.mark.parametrize(
    ("name", "message"),
    [("lamplite", "Did you mean lamplight"), ("shet", "Did you mean sheet"), ("own", "a folder")],
)
def test_a_name_that_is_no_level_is_refused_helpfully(own, name, message):
    with pytest.raises(InputError, match=message):
        find_level(name, own)


def test_a_bad_own_level_is_listed_with_its_reason_and_hides_no_other(own):
    (own / "broken.txt").write_text("P..")
    (own / "sheet.txt").write_text("P.$")
    (own / ".sheet.txt.swp").write_text("P.$")
    (own / "folder").mkdir()
    assert [(level.name, level.error, bool(level.level)) for level in own_levels(own)] == [
        ("broken", "it has no treasure ($)", False),
        ("lamplight", "", True),
        ("My den", "", True),
        ("sheet", "", True),
        ("sheet.csv", "", True),
    ]
    assert own_levels(own / "missing") == []


def test_fresh_seeds_are_drawn_until_one_can_be_won_or_a_count_runs_out(monkeypatch):
    seeds = iter(range(1_000))
    monkeypatch.setattr("tui_games.core.chance.fresh_seed", lambda: next(seeds))
    monkeypatch.setattr(setup, "OPENING_EFFORT", 1)  # Opening quickly must not cut this short.
    level = drawn("P.~.. O.O.. O...$")
    first = next(seed for seed in range(200) if solve(level, seed))
    assert first > 0
    assert setup.level_rules(level).seed == first
    hopeless = setup.level_rules(drawn("P~.$"))
    assert (hopeless.seed, hopeless.par) == (first + setup.MAX_SEEDS, None)


def test_a_generated_map_can_be_played_on_another_seed():
    same, other = random_rules(9, 9, 5), random_rules(9, 9, 5, seed=6)
    assert (other.seed, other.level.digest) == (6, same.level.digest)
    assert other.origin == same.origin == Origin(Kind.CLASSIC, "9x9", 5)
    assert command(Game.begin(same)) == "tui-games maze --random 9x9 --seed 5"
    assert command(Game.begin(other)) == "tui-games maze --random 9x9 --map-seed 5 --seed 6"


@pytest.mark.parametrize(
    "name", ["--random; echo HI.txt", "--random 9x9 --map-seed 5", "lamplight"]
)
def test_a_file_is_a_file_whatever_its_name(own, tmp_path, name):
    (tmp_path / name).write_text("P.$")
    rules = named_rules(name)
    assert (rules.origin.kind, rules.leaderboard.key) == (Kind.FILE, rules.level.digest)
    assert command(Game.begin(rules)) == f"tui-games maze {encode(rules.level)}"


def test_the_package_starts_solves_and_hints():
    game = maze.new_game("the-snag")
    assert len(maze.solve(game)) == game.rules.par == 18
    while step := maze.hint(game):
        game = game.play(step.move)
    assert (game.won, len(game.moves), maze.solve(game)) == (True, 18, "")


def test_importing_the_library_loads_no_more_than_a_run_needs():
    script = "import sys, tui_games.maze; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    lazy = ("hints.explorer", "generate", "formats.code", "formats.text", "check")
    assert not {f"tui_games.maze.{name}" for name in lazy} & set(loaded)
