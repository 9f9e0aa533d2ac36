"""2048 in line mode."""

import re

import pytest

from tests.plain.support import WAYS, game_of, session_for
from tests.support import NEARLY_LOST, NEARLY_WON, twenty48
from tui_games import twenty48 as twenty48_games
from tui_games.plain.menu import Menu
from tui_games.store.store import Store


def test_a_move_of_2048_is_one_line_that_says_where_each_merge_lands(talk):
    lines = talk("LEFT\n", "2048", "--board", "8,8,2/4,4,0/4,4,0", "--seed", 1)
    [line] = lines
    found = re.fullmatch(
        r"Left\. Two 8s made 16 at row 1, column 1\."
        r" Two 4s made 8 at row 2, column 1, and at row 3, column 1\."
        r" New (\d) at row (\d), column (\d)\.",
        line,
    )
    tile, row, column = map(int, found.groups())
    assert Store().resume("2048").state.board[row - 1][column - 1] == tile
    assert [[16, 2, 0], [8, 0, 0], [8, 0, 0]][row - 1][column - 1] == 0


@pytest.mark.parametrize(("board", "news"), [(NEARLY_WON, "You win!"), (NEARLY_LOST, "Game over.")])
def test_2048_says_how_it_ends(talk, board, news):
    assert news in talk("left\n", "2048", "--board", board)[0]


def test_the_coach_stops_a_blunder(talk, store):
    store.settings.set("coach", "blunders")
    store.writer.flush()
    stopped, made = talk("down\nyes\n", "2048", "--board", "8,16,128/16,32,64/32,8,0")
    assert "Type yes to move down anyway." in stopped
    assert "Down." in made


def test_an_empty_board_takes_few_words(store):
    said = Menu(store).open(twenty48_games.new_game(size=8, seed=1))
    assert (len(said.split()) < 30, said.count("at column")) == (True, 2)


def test_a_guided_game_counts_its_stops_and_reports_at_the_end(talk):
    board = "0,0,0,0/0,0,0,2/0,2,8,4/256,32,8,0"
    [stopped] = talk("right\n", "2048", "--board", board, "--coach", "slips")
    assert stopped.startswith("Moving right ")
    assert "the 256 at row 4, column 1" in stopped
    assert "It is better to move " in stopped
    assert stopped.endswith("1 stop so far.")
    won = talk("left\n", "2048", "--board", NEARLY_WON, "--coach", "blunders")
    assert "You can keep playing. Stops: 0." in " ".join(won)


def test_a_reviews_key_moments_can_be_heard(store):
    menu = Menu(store)
    assert "nothing to review" in menu.answer("review")
    menu.open(twenty48_games.new_game(size=3, seed=1))
    for way in [*WAYS] * 20:
        menu.answer(way)
    moments = twenty48_games.review(game_of(menu)).moments
    assert menu.answer("review").count("was better") == len(moments) > 0
    assert f"at move {moments[0].index + 1}." in menu.answer("review 1")
    assert "Row " in menu.answer("review 1")


def test_2048_says_where_the_largest_tile_has_gone(talk):
    [line] = talk("right\n", "2048", "--board", "64,2,0/0,0,0/0,0,0")
    assert line.startswith("Right. The 64 slid to row 1, column 2. New")


def test_2048_can_be_read_in_parts(store):
    menu = session_for(store, twenty48(board="64,2,0/0,0,0/0,0,4"))
    board = "Row 1: 64, 2, empty.\nRow 3: 4 at column 3.\nThe rest is empty."
    assert menu.answer("board") == board
    assert menu.answer("look") == f"{board}\nScore 0 after 0 moves."
    assert menu.answer("row 1") == "Row 1: 64, 2, empty."
    assert menu.answer("row 2") == "Row 2 is empty."
    assert menu.answer("row 4").startswith("Type row and a number from 1 to 3.")
    assert menu.answer("score") == "Score 0 after 0 moves. Largest tile 64."


def test_a_win_of_2048_says_how_long_it_took_and_if_that_is_the_fastest(store, let_pass):
    def win_in(*gaps):
        menu = session_for(store, twenty48(board="1024,512,256,256/0,0,0,0/0,0,0,0/0,0,0,0"))
        said = menu.answer("left")
        for gap in gaps:
            let_pass(gap)
            said = menu.answer("left")
        return said

    assert "2048 took 1 minute. Your fastest win without help!" in win_in(30, 90)
    assert "2048 took 7 seconds. Your fastest win without help!" in win_in(3, 4)
    assert "2048 took 9 seconds. Your fastest without help is 7 seconds." in win_in(4, 5)
