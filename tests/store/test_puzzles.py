from tui_games.store.store import Store

BOARDS = [(2**power, 2, *[0] * 14) for power in range(1, 20)]


def test_a_missed_puzzle_comes_back_until_it_is_learned(store):
    missed, *others = BOARDS
    store.puzzles.add([missed])
    asked_at = []
    for turn in range(len(BOARDS)):
        tiles = store.puzzles.next() or others.pop()
        asked_at += [turn] * (tiles == missed)
        store.puzzles.answer(tiles, right=turn > 0)
    assert asked_at == [0, 4, 15]
    store.writer.flush()
    assert (Store().puzzles.score(), Store().puzzles.waiting()) == ((18, 19), 0)


def test_a_second_review_does_not_bring_back_a_solved_puzzle(store):
    store.puzzles.add(BOARDS[:1])
    store.puzzles.answer(BOARDS[0], right=True)
    store.puzzles.add(BOARDS[:1])
    assert store.puzzles.next() is None
