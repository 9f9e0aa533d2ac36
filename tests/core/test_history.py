import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import HALL, maze, played, twenty48
from tui_games.core.chance import roll
from tui_games.core.errors import InputError
from tui_games.core.history import History
from tui_games.core.moves import Move, parse_moves

games = st.one_of(
    st.builds(twenty48, st.text("UDLR", max_size=60), st.integers(0, 999), st.integers(3, 8)),
    st.builds(maze, st.just(HALL), st.text("UDLR.", max_size=40), st.integers(0, 999)),
)


def test_chance_is_pinned():
    assert [roll(0, 0), roll(1, 2, 3), roll(2**53 - 1, 10**6, 99)] == [
        12489560693144743404,
        16054676859724830981,
        11979150384070337886,
    ]


@given(games)
def test_undo_then_the_same_move_gives_the_same_state(game):
    if undone := game.undo():
        assert undone.play(game.history.last_move).state == game.state
        assert undone.redo().state == game.state
    else:
        assert game.state == game.rules.start()


@given(games)
def test_undo_goes_back_to_the_start_and_no_further(game):
    start = game.undo(1000) or game
    assert start.state == game.rules.start()
    assert start.undo() is None
    assert start.undos == game.history.cursor
    assert start.at(1000).history.states() == game.history.states()


def test_a_new_move_forgets_what_was_undone():
    game = twenty48("LDR").undo().play(Move.UP)
    assert game.history.line == "LDU"
    assert game.redo() is None


def test_a_long_history_is_walked_and_dropped_without_recursion():
    game = maze("P.$", "." * 30_000)
    assert game.undo(30_000).at(30_000).state.turn == 30_000
    assert "Game" in repr(game)


def test_replay_refuses_a_move_that_changes_nothing():
    with pytest.raises(InputError, match=r"move 2 \(U\) is impossible"):
        History.replay(maze(HALL).rules, "RU")


def test_undo_never_lowers_the_record():
    game = twenty48("LDRD" * 6)
    again = played(game.undo(15), "U")
    assert again.state.score < game.state.score == again.record.result.value


def test_a_record_counts_the_help_used_and_the_moves_after_the_last_point():
    game = played(twenty48("LD").undo().hinted(), "DRD" + "LDRD" * 6)
    assert (game.record.undos, game.record.hints) == (1, 1)
    assert game.record.moves == game.history.cursor


def test_an_unranked_game_keeps_only_the_record_it_had_earned():
    game = twenty48("LDRD" * 3)
    assert played(game.unranked(), "LDRD" * 9).record == game.record


def test_moves_are_read_as_people_type_them():
    assert parse_moves("u, d L\nr..") == "UDLR.."
    with pytest.raises(InputError, match="'x' at position 3"):
        parse_moves("UDx")
