from tui_games.store import puzzles
from tui_games.store.store import Store

BOARDS = [(2**power, 2, *[0] * 14) for power in range(1, 20)]


def test_a_missed_puzzle_comes_back_until_it_is_learned(store):
    missed, *others = BOARDS
    store.puzzles.add([missed])
    asked_at = []
    for turn in range(len(BOARDS)):
        tiles = store.puzzles.next() or others.pop()
        asked_at += [turn] * (tiles == missed)
        store.puzzles.answer(tiles, right=turn > 0, rating=800)
    assert asked_at == [0, 4, 15]
    store.writer.flush()
    assert (Store().puzzles.score(), Store().puzzles.progress(missed).due) == ((18, 19), None)


def test_a_second_review_does_not_bring_back_a_solved_puzzle(store):
    store.puzzles.add(BOARDS[:1])
    store.puzzles.answer(BOARDS[0], right=True, rating=800)
    store.puzzles.add(BOARDS[:1])
    assert store.puzzles.next() is None


def test_a_window_left_open_sees_an_answer_and_does_not_erase_it(store):
    other = Store()
    assert other.puzzles.next() is None
    store.puzzles.add(BOARDS[:2])
    store.puzzles.answer(BOARDS[0], right=True, rating=800)
    store.writer.flush()
    assert other.puzzles.next() == BOARDS[1]
    other.puzzles.add(BOARDS[:3])
    other.writer.flush()
    assert (store.puzzles.score(), store.puzzles.own_due()) == ((1, 1), 2)


def test_answers_that_two_windows_give_at_once_all_count(store):
    other = Store()
    with store.folder.locked():  # Neither can write until both have answered.
        for window in (store, other, store):
            window.puzzles.answer(BOARDS[0], right=window is store, rating=800)
    store.writer.flush(), other.writer.flush()
    assert store.puzzles.score() == other.puzzles.score() == (2, 3)


def test_a_file_is_parsed_again_only_if_another_window_wrote_it(store, monkeypatch):
    other = Store()
    other.puzzles.add(BOARDS[:3])
    other.writer.flush()
    store.puzzles.rating()
    parsed = []
    monkeypatch.setattr(puzzles, "parse_board", parsed.append)
    store.puzzles.answer(BOARDS[0], right=True, rating=800)
    store.writer.flush()
    assert (store.puzzles.score(), parsed) == ((1, 1), [])
    assert (other.puzzles.score(), len(parsed)) == ((1, 1), 3)
