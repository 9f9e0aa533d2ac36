import json

import pytest

from tests.support import HALL, NEARLY_WON, maze, opened, saved, twenty48
from tui_games.core.moves import Move
from tui_games.core.text import duration
from tui_games.play import sharing
from tui_games.store.store import Store


def play(owner, let_pass, *steps):
    """Each step is a wait in seconds, or the letter of a move."""
    for step in steps:
        if isinstance(step, str):
            owner.move(Move(step))
        else:
            let_pass(step)
    owner.store.writer.flush()


def win(let_pass, seconds, seed=0, *, hint=False):
    owner = opened(twenty48(board=NEARLY_WON, seed=seed))
    if hint:
        owner.take_hint()
    play(owner, let_pass, "D", seconds, "L")
    assert owner.game.won
    return owner


def test_the_time_is_the_gaps_between_moves_and_a_long_gap_counts_30_seconds(let_pass):
    owner = opened(twenty48())
    play(owner, let_pass, 9, "L", 2, "D", 3600, "R", 1.5, "U")
    assert (owner.game.moves, owner.game.meta.seconds) == ("LDRU", 33.5)


def test_a_key_that_moves_nothing_does_not_end_a_gap(let_pass):
    owner = opened(maze(HALL))
    play(owner, let_pass, "R", 25, "U", 25, "L")
    assert (owner.game.moves, owner.game.meta.seconds) == ("RL", 30)


def test_undo_gives_no_time_back_even_at_the_start(let_pass):
    owner = opened(twenty48())
    play(owner, let_pass, "L", 5, "D", 2)
    owner.undo()
    owner.undo()
    play(owner, let_pass, 1, "R")
    assert (owner.game.moves, owner.game.meta.seconds) == ("R", 8)


def test_the_time_goes_on_from_the_save_whatever_the_date_says(let_pass, set_day):
    play(opened(twenty48()), let_pass, "L", 5, "D", 500)
    set_day(3)
    owner = opened(Store().resume("2048"))
    play(owner, let_pass, 2, "R")
    assert Store().resume("2048").meta.seconds == 7


def test_a_game_whose_first_moves_were_not_timed_never_has_a_time(let_pass, cli_json):
    saved(twenty48("LDRU"))
    play(opened(Store().resume("2048")), let_pass, 4, "L", 4, "D")
    [entry] = cli_json("scores")["2048"][0]["entries"]
    assert (entry["seconds"], entry["seconds_to_win"], entry["stops"]) == (None, None, 0)


def test_the_time_to_win_stays_as_play_goes_on(let_pass, cli_json):
    owner = win(let_pass, 12)
    play(owner, let_pass, 3, "R", 3, "U", 3, "L", 3, "D")
    [entry] = cli_json("scores")["2048"][0]["entries"]
    assert entry["seconds_to_win"] == 12
    assert entry["seconds"] > 12


def test_the_fastest_win_without_help_is_kept_though_its_score_is_outside_the_top_ten(let_pass):
    win(let_pass, 2, hint=True)
    win(let_pass, 7)
    for seed in range(12):
        slower = win(let_pass, 20, seed)
        play(slower, let_pass, *"RULD" * 5)
    assert Store().scores["2048"].fastest_win("4x4").seconds_to_win == 7


def test_a_shared_game_holds_no_time(let_pass):
    quick = win(let_pass, 1).game
    slow = win(let_pass, 20).game
    assert json.loads(sharing.dumps(quick)) == json.loads(sharing.dumps(slow))


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0:00"), (59.9, "0:59"), (750, "12:30"), (3900, "1:05:00")]
)
def test_how_a_time_is_written(seconds, text):
    assert duration(seconds) == text
