"""The descent in line mode."""

import re

from tests.maze.helpers import CORNERED, descent_on
from tests.plain.support import game_of, session_for
from tui_games import maze as mazes
from tui_games.core.moves import Move
from tui_games.maze.descent import HINT_OIL, UNDO_OIL
from tui_games.play.one_attempt import descent
from tui_games.play.open_run import JAMMED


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
    stuck = f"{JAMMED} It takes 1 undo to get back to where you can win."
    assert session.answer("east").endswith(f"{stuck} Type undo, which costs 2 oil. Oil 48.")
    assert (session.answer("hint"), game_of(session).state.oil) == (stuck, 48)


def test_a_descent_tells_of_its_oil_and_its_next_floor(store):
    session = session_for(store, descent(store, 1))
    first, *rest = mazes.solve(game_of(session))
    oil = [80 - spent for spent in (1, 1 + HINT_OIL, 1 + HINT_OIL + UNDO_OIL)]
    for word, left in zip((Move(first).word, "hint", "undo"), oil, strict=True):
        assert session.answer(word).endswith(f"Oil {left}.")
    assert session.answer("undo") == "Nothing to undo."
    *_, arrival = (session.answer(Move(move).word) for move in (first, *rest))
    found = 80 - game_of(session).record.result.badge
    assert arrival.startswith(f"You reach the treasure, and get {found} oil!\nDescent, floor 2.")
    assert session.answer("undo") == "There is no way back up."
    assert "Type yes" in session.answer("fog")
    assert (session.answer("yes"), bool(game_of(session).meta.unranked)) == (
        "The fog is off.",
        True,
    )


def test_a_lost_floor_is_said_at_once_with_the_undos_that_lead_back(store):
    session = session_for(store, descent_on(CORNERED, 50))
    assert "can't win" not in session.answer("left")
    assert "You can't win this floor from here. It takes 1 undo" in session.answer("left")
    assert "It takes 2 undos" in session.answer("left")
    assert "It takes 1 undo" in session.answer("undo")
    assert "can't win" not in session.answer("undo")


def test_too_little_oil_is_said_as_soon_as_it_is_so(store):
    session = session_for(store, descent_on("P...$", 5))
    assert "too little oil" not in session.answer("wait")
    assert "too little oil" in session.answer("wait")


def test_the_lantern_says_what_it_shows(store):
    session = session_for(store, descent_on("P@.......O..$ ............. ............H", 50))
    assert "unter" not in session.answer("where")
    said = session.answer("right")
    assert "The lantern lights up the whole floor." in said
    assert "unter" in said
    assert session.answer("fog") == "The lantern has lit this floor, so it has no fog."
