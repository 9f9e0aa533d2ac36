"""Choosing and continuing games in line mode."""

import pytest

from tests.plain.support import game_of, session_for, session_on
from tests.support import daily, maze, played, saved, twenty48
from tui_games import maze as mazes
from tui_games.core.moves import Move
from tui_games.plain.menu import Menu
from tui_games.store.store import Store


def test_a_game_moves_between_line_mode_and_the_store(talk):
    saved(game := twenty48("LD"))
    talk("\ufeffd\r\n\n  Up \nhint\nquit\nleft\n", "2048")
    resumed = Store().resume("2048")
    assert (resumed.meta.id, resumed.moves, resumed.meta.hints) == (game.meta.id, "LDRU", 1)


def test_new_asks_first(talk):
    saved(game := maze("P...$", "R"))
    assert "Start a new game?" in talk("new\nright\n", "maze")[0]
    assert (Store().resume("maze").meta.id, Store().resume("maze").moves) == (game.meta.id, "RR")
    talk("new\nyes\nright\n", "maze")
    assert Store().resume("maze").moves == "R"


def test_the_daily_catches_up_with_another_window(store):
    session = session_for(store, daily(store, "2048"))
    store.writer.flush()
    other = Store()
    other.save(played(daily(other, "2048"), "LDRD"))
    other.writer.flush()
    assert "another window" in session.answer("up")
    assert game_of(session).moves == other.resume("2048").moves


def test_continue_opens_whichever_game_was_played_last(store):
    assert Menu(store).answer("continue").startswith("2048")
    saved(twenty48("LD"), maze("P...$", "R"))
    assert "You have made 1 move." in Menu(store).answer("continue")


def test_the_menu_continues_a_game(pipe):
    saved(maze("P...$", "R"))
    status, out, _ = pipe(b"maze\nright\nmenu\n")
    assert (status, out.count("Type maze to continue")) == (0, 2)
    assert Store().resume("maze").moves == "RR"


@pytest.mark.parametrize(
    ("command", "title"),
    [
        ("level 2", "Lamplight."),
        ("Level First steps", "First steps."),
        ("daily 2048", "2048, Daily"),
        ("daily descent", "Daily descent"),
        ("descent", "Descent, floor 1."),
        ("guided", "Guided game, level 1."),
        ("level 999", "give one from 1 to"),
        ("level frist-steps", "Did you mean first-steps?"),
    ],
)
def test_a_game_is_chosen_from_the_menu_or_from_another_game(store, command, title):
    assert title in Menu(store).answer(command)
    assert title in session_on(store, "P.$").answer(command)


def test_a_level_chosen_again_goes_on_and_its_win_is_heard_in_the_lists(store):
    menu = Menu(store)
    menu.answer("level 1")
    first, *rest = mazes.solve(game_of(menu))
    for command in (Move(first).word, "2048", "level first-steps"):
        menu.answer(command)
    for move in rest:
        menu.answer(Move(move).word)
    store.writer.flush()
    assert "Level 1, First steps. 3 stars." in menu.answer("chapter 1")
    result = f"{1 + len(rest)} moves, 3 stars."
    assert menu.answer("scores") == f"High scores for maze, First steps.\nPlace 1: {result}"
    assert Menu(store).answer("high scores") == f"Maze, First steps: {result}"
