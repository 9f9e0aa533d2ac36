import gc
import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import HALL, maze, played, twenty48
from tui_games.core.chance import roll
from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.game import AUTOPLAY
from tui_games.core.history import STRETCH, History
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
    if (undone := game.undo()) is not game:
        assert undone.play(game.history.last_move).state == game.state
        assert undone.redo().state == game.state
    else:
        assert game.state == game.rules.start()


@given(games)
def test_undo_goes_back_to_the_start_and_no_further(game):
    start = game.undo(1000)
    assert start.state == game.rules.start()
    assert start.undo() is start
    assert start.meta.undos == game.history.cursor
    assert list(start.at(1000).positions()) == list(game.positions())


def test_a_new_move_forgets_what_was_undone():
    game = twenty48("LDR").undo().play(Move.UP)
    assert game.history.line == "LDU"
    assert game.redo() is game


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
    assert played(game.with_meta(unranked=AUTOPLAY), "LDRD" * 9).record == game.record


def test_moves_are_read_as_people_type_them():
    assert parse_moves("u, d L\nr..") == "UDLR.."
    with pytest.raises(InputError, match="'x' at position 3"):
        parse_moves("UDx")


def test_any_mix_of_moves_and_seeks_agrees_with_a_plain_list():
    chance, game = random.Random(1), twenty48(size=8)
    states, line, cursor = [game.state], "", 0
    for _ in range(1500):
        if chance.random() < 0.04:
            cursor = min(max(cursor + chance.randint(-STRETCH - 9, 2 * STRETCH), 0), len(line))
            game = game.at(cursor)
        else:
            game = game.play(move := chance.choice(game.legal_moves))
            states[cursor + 1 :], line, cursor = [game.state], line[:cursor] + move, cursor + 1
        history = game.history
        assert (game.state, history.line, game.moves) == (states[cursor], line, line[:cursor])
        assert history.previous == (states[cursor - 1] if cursor else None)
    assert len(line) > 5 * STRETCH


def test_a_long_game_keeps_only_a_few_bytes_for_each_move():
    game = maze("P.$")
    tracemalloc.start()
    game = played(game, "." * 8_000)
    gc.collect()  # It also empties the lists of freed tuples.
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept / game.history.cursor < 25


@pytest.mark.parametrize("move", [Move.LEFT, "left", "L", "l", "LEFT"])
def test_every_spelling_of_a_move(move):
    assert twenty48().play(move).moves == "L"


@pytest.mark.parametrize("move", ["sideways", "", "LL", None, 3, "wait", "up"])
def test_what_is_no_move_or_changes_nothing_is_refused(move):
    with pytest.raises(IllegalMoveError):
        twenty48(board="2,4,0/0,0,0/0,0,0").play(move)


def test_no_game_outgrows_what_can_be_opened(monkeypatch):
    monkeypatch.setattr("tui_games.core.game.MAX_MOVES", 5)
    with pytest.raises(IllegalMoveError, match="ends at 5 moves"):
        maze("P.$", ".....").play(".")


@given(games)
def test_the_legal_moves_are_those_that_change_something(game):
    assert game.legal_moves == tuple(move for move in Move if game.rules.play(game.state, move))


@pytest.mark.parametrize("length", [5, STRETCH + 2, STRETCH + 3])
def test_a_new_move_after_several_undos_ends_the_line(length):
    game = maze("P.$", "." * length).undo(3).play(Move.RIGHT)
    assert game.history.length == game.history.cursor == len(game.history.line) == length - 2
    assert game.redo() is game
