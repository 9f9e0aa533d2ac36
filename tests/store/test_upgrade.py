import json

import pytest

from tests.support import HALL, maze, saved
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
