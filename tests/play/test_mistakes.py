import json
from collections import Counter

import pytest

from tests.support import NEARLY_LOST, put_right, twenty48
from tui_games.core.moves import Move
from tui_games.play import own_mistakes
from tui_games.play.exercises import MistakeExercise
from tui_games.store import training as files
from tui_games.store.store import Store
from tui_games.store.training import Progress
from tui_games.twenty48.notation import format_board, parse_board

BOARDS = [(2**power, 2, *[0] * 14) for power in range(1, 20)]


def exercise(store, turns, is_right):
    """Answer some boards, and return their numbers in the order in which they were asked."""
    asked = []
    while len(asked) < turns and (tiles := own_mistakes.next_mistake(store)):
        own_mistakes.answer_mistake(store, tiles, right=is_right(len(asked)))
        asked.append(BOARDS.index(tiles))
    return asked


def write_file(data_dir, version, values):
    data_dir.mkdir(exist_ok=True)
    values = {format_board(tiles): value for tiles, value in values}
    (data_dir / "puzzles.json").write_text(json.dumps({"format": version, "values": values}))


def test_a_missed_board_comes_back_until_it_is_right_twice_running(store):
    own_mistakes.add_mistakes(store, BOARDS[:8])
    assert exercise(store, 99, lambda turn: turn > 0) == [0, 1, 2, 3, 0, 4, 5, 6, 0, 7]
    store.writer.flush()
    assert (put_right(Store()), own_mistakes.mistakes_left(Store())) == (8, 0)


def test_every_miss_gets_its_turn(store):
    own_mistakes.add_mistakes(store, BOARDS)
    asked = exercise(store, 4 * len(BOARDS), lambda turn: False)
    assert len(set(asked[: 2 * len(BOARDS)])) == len(BOARDS)
    assert Counter(asked[2 * len(BOARDS) :]) == dict.fromkeys(range(len(BOARDS)), 2)


def test_help_is_a_miss_and_the_last_board_is_not_asked_twice_running(store):
    own_mistakes.add_mistakes(store, BOARDS[5:6])
    exercise = MistakeExercise(store, BOARDS[5])
    exercise.take_hint()
    while not exercise.ending:
        exercise.move(exercise.computer_move())
    assert store.mistakes.all()[format_board(BOARDS[5])] == Progress(needed=2, turn=1)
    assert (exercise.following_name, exercise.following()) == ("Finish", None)


def test_only_a_wrong_move_is_called_wrong_when_the_board_comes_back(store):
    board = parse_board("0,0,0,0/0,0,0,0/0,0,0,0/128,64,32,32")
    own_mistakes.add_mistakes(store, [board])
    MistakeExercise(store, board).following()
    skipped = MistakeExercise(store, board)
    assert "wrong" not in skipped.words
    skipped.move(Move.UP)
    store.writer.flush()
    assert "wrong before" in MistakeExercise(Store(), board).words


@pytest.mark.parametrize(("moves", "needed"), [("D", 2), ("R", 1), ("RRRDLLL", 0)])
def test_a_wrong_move_is_a_miss_even_if_the_try_is_left_unfinished(store, moves, needed):
    board = "0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128"
    own_mistakes.add_mistakes(store, [parse_board(board)])
    exercise = MistakeExercise(store, parse_board(board))
    for move in moves:
        exercise.move(Move(move))
    assert (store.mistakes.all()[board].needed, bool(exercise.ending)) == (needed, not needed)


@pytest.mark.parametrize(("version", "extra"), [(2, {}), (3, {"gain": -7})])
def test_old_puzzles_carry_over_if_they_are_the_players_own_or_were_missed(
    data_dir, version, extra
):
    cases = [  # own, asked, right, streak, due; and the right answers that it now needs
        ((True, 0, 0, 0, 0), 1),
        ((True, 1, 1, 1, None), 0),
        ((True, 2, 1, 1, 17), 1),
        ((False, 1, 0, 0, 9), 2),
        ((False, 3, 2, 2, None), 0),
        ((False, 1, 1, 1, None), None),
    ]
    names = ("own", "asked", "right", "streak", "due")
    old = [dict(zip(names, fields, strict=True)) | extra for fields, _ in cases]
    write_file(data_dir, version, zip(BOARDS, old, strict=False))
    store = Store()
    own_mistakes.add_mistakes(store, BOARDS[-1:])
    store.writer.flush()
    written = json.loads((data_dir / "puzzles.json").read_bytes())["values"]
    needed = [written.get(format_board(tiles), {}).get("needed") for tiles in BOARDS[: len(cases)]]
    assert needed == [expected for _, expected in cases]
    assert Counter(exercise(Store(), 99, lambda turn: True)) == {0: 1, 2: 1, 3: 2, 18: 1}


def test_a_stored_board_on_which_nothing_can_move_is_never_asked(data_dir):
    lost = twenty48("L", board=NEARLY_LOST).state.tiles
    write_file(data_dir, 4, [(lost, Progress()._asdict())])
    assert own_mistakes.next_mistake(Store()) is None


def test_a_second_review_does_not_bring_back_a_mistake_that_was_put_right(store):
    own_mistakes.add_mistakes(store, BOARDS[:1])
    own_mistakes.answer_mistake(store, BOARDS[0], right=True)
    own_mistakes.add_mistakes(store, BOARDS[:1])
    assert own_mistakes.next_mistake(store) is None


def test_a_window_left_open_sees_an_answer_and_does_not_erase_it(store):
    other = Store()
    assert own_mistakes.next_mistake(other) is None
    own_mistakes.add_mistakes(store, BOARDS[:2])
    own_mistakes.answer_mistake(store, BOARDS[0], right=True)
    store.writer.flush()
    assert own_mistakes.next_mistake(other) == BOARDS[1]
    own_mistakes.add_mistakes(other, BOARDS[:3])
    other.writer.flush()
    assert (put_right(store), own_mistakes.mistakes_left(store)) == (1, 2)


def test_answers_that_two_windows_give_at_once_all_count(store):
    other = Store()
    with store.folder.locked():  # Neither can write until both have answered.
        for window in (store, other, store):
            own_mistakes.answer_mistake(window, BOARDS[0], right=window is store)
    store.writer.flush(), other.writer.flush()
    assert (
        store.mistakes.all()[format_board(BOARDS[0])].turn
        == other.mistakes.all()[format_board(BOARDS[0])].turn
        == 3
    )


def test_a_file_is_parsed_again_only_if_another_window_wrote_it(store, monkeypatch):
    other = Store()
    own_mistakes.add_mistakes(other, BOARDS[:3])
    other.writer.flush()
    own_mistakes.mistakes_left(store)
    parsed = []
    monkeypatch.setattr(files, "parse_board", lambda board: parsed.append(board) or BOARDS[0])
    own_mistakes.answer_mistake(store, BOARDS[0], right=True)
    store.writer.flush()
    assert (put_right(store), parsed) == (1, [])
    assert (put_right(other), len(parsed)) == (1, 3)
