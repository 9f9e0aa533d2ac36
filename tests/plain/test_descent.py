"""The descent in line mode."""

import re

from tests.maze.helpers import descent_on
from tests.plain.support import game_of, session_for
from tui_games import maze as mazes
from tui_games.core.moves import Move
from tui_games.maze.descent import HINT_OIL, UNDO_OIL
from tui_games.play.one_attempt import descent
from tui_games.play.open_maze import JAMMED


def test_a_hint_in_a_descent_gives_a_way_and_can_be_heard_again_for_nothing(store):
    session = session_for(store, descent(store, 1))
    said = session.answer("hint")
    assert (session.answer("hint"), game_of(session).meta.hints) == (said, 1)
    for count, way in re.findall(r"go (\d) steps? (?:to the )?(\w+)", said):
        for _ in range(int(count)):
            session.answer(way)
    assert game_of(session).moves == "H" + mazes.solve(mazes.new_descent(1))[:6]


def test_a_descent_says_when_its_crate_is_stuck(store):
    game = descent_on("PB=.O ....O OOOGO OOO$O", 50)
    session = session_for(store, game)
    assert JAMMED not in session.answer("east")
    stuck = f"{JAMMED} It takes 1 undo to get back to where you can."
    assert session.answer("east").endswith(f"{stuck} Type undo, which costs 2 oil. Oil 48.")
    assert (session.answer("hint"), game_of(session).state.oil) == (stuck, 48)


def test_a_descent_tells_of_its_oil_and_its_next_floor(store):
    session = session_for(store, descent(store, 1))
    first, *rest = mazes.solve(game_of(session))
    oil = [100 - spent for spent in (1, 1 + HINT_OIL, 1 + HINT_OIL + UNDO_OIL)]
    for word, left in zip((Move(first).word, "hint", "undo"), oil, strict=True):
        assert session.answer(word).endswith(f"Oil {left}.")
    assert session.answer("undo") == "Nothing to undo."
    *_, arrival = (session.answer(Move(move).word) for move in (first, *rest))
    found = 100 - game_of(session).record.result.badge
    assert arrival.startswith(f"You reach the treasure, and get {found} oil!\nDescent, floor 2.")
    assert session.answer("undo") == "There is no way back up."
    assert "Type yes" in session.answer("fog")
    assert (session.answer("yes"), bool(game_of(session).meta.unranked)) == (
        "The fog is off.",
        True,
    )
