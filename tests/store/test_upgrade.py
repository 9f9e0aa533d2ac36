import json

import pytest

from tests.support import HALL, maze, played, saved
from tui_games.maze.rules import Kind, Origin
from tui_games.store.store import Store


@pytest.mark.parametrize(
    ("text", "source", "origin"),
    [
        ("", "", Origin()),
        ("first-steps", "", Origin(Kind.BUNDLED, "first-steps")),
        ("first-steps", "/first-steps", Origin(Kind.FILE, "first-steps")),
        ("den.txt", "", Origin(Kind.FILE, "den.txt")),
        ("--random 5x9 --map-seed 3", "", Origin(Kind.CLASSIC, "5x9", 3)),
        ("--random 5x9 --mixed --map-seed 3", "", Origin(Kind.MIXED, "5x9", 3)),
        ("--random; echo HI.txt", "/x", Origin(Kind.FILE, "--random; echo HI.txt")),
    ],
)
def test_an_origin_of_format_2_is_read_and_survives_the_next_save(data_dir, text, source, origin):
    saved(maze(HALL, "R"))
    (path,) = data_dir.glob("games/maze/*.json")
    old = json.loads(path.read_bytes()) | {"format": 2, "source": source}
    old["setup"]["origin"] = text
    path.write_text(json.dumps(old))
    store = Store()
    store.save(store.resume("maze").play("R"))
    store.writer.flush()
    game = Store().resume("maze")
    assert (game.moves, game.rules.origin, game.rules.origin.kind) == ("RR", origin, origin.kind)


@pytest.mark.parametrize(("moves", "stars"), [("RRR", 3), ("R", 1)])
def test_three_stars_won_with_no_shortest_way_stay(data_dir, moves, stars):
    saved(maze("P..$", moves))
    (path,) = data_dir.glob("games/maze/*.json")
    old = json.loads(path.read_bytes()) | {"format": 4}
    old["setup"]["par"] = None
    del old["setup"]["stars_without_par"]
    path.write_text(json.dumps(old))
    store = Store()
    store.save(played(store.resume("maze"), "RR"))
    store.writer.flush()
    game = Store().resume("maze")
    assert game.rules.result(game.state).badge == stars
