import pytest

from tests.support import keep_try, saved, twenty48
from tui_games import dumps, loads
from tui_games import twenty48 as library
from tui_games.core.moves import Move
from tui_games.play import own_mistakes, training
from tui_games.store.store import Store
from tui_games.store.training import Tries, Try
from tui_games.twenty48.coach.home import HOMES
from tui_games.twenty48.training.lessons import lessons_for


def test_a_try_counts_once_and_help_is_no_win(store):
    keep_try(store, "exercise", None, Try(1, "U", False), won=False)
    keep_try(store, "exercise", None, Try(1, "", True))
    keep_try(store, "exercise", None, Try(1, "L", True), won=True)
    keep_try(store, "exercise", None, Try(2, "L", True), won=True)
    keep_try(store, "exercise", None, Try(3, "L", False), won=True)
    keep_try(store, "exercise", 12, Try(4, "D", True))
    store.writer.flush()
    assert Store().exercises.all()["exercise"] == Tries(3, 1, 12, Try(4, "D", True), 3)
    assert str(Store().exercises.all()["exercise"]) == "1 of 3 (33%)"


def test_tries_of_two_windows_add_up(store):
    other = Store()
    with store.folder.locked():  # Neither can write until both have played.
        for seed, window in enumerate((store, other)):
            keep_try(window, "exercise", None, Try(seed, "L", False), won=True)
    store.writer.flush(), other.writer.flush()
    assert Store().exercises.all()["exercise"][:2] == (2, 2)


def test_help_on_a_try_in_one_window_counts_in_the_other(store):
    other = Store()
    keep_try(other, "exercise", None, Try(1, "L", helped=True))
    other.writer.flush()
    keep_try(store, "exercise", None, Try(1, "LD", helped=False))
    keep_try(store, "exercise", None, Try(1, "LDR", helped=False), won=True)
    store.writer.flush()
    assert Store().exercises.all()["exercise"][:2] == (1, 0)


@pytest.mark.parametrize("next_step", ["look", "play", "damaged before the write"])
def test_exercises_damaged_while_they_are_open_are_written_again_from_memory(store, next_step):
    path = store.folder.path / "drills.json"
    keep_try(store, "first", None, Try(1, "L", False), won=True)
    store.writer.flush()
    with store.folder.locked():
        if next_step == "damaged before the write":
            keep_try(store, "second", None, Try(2, "L", False), won=True)
        path.write_text("{")
        if next_step == "play":
            keep_try(store, "second", None, Try(2, "L", False), won=True)
        shown = store.exercises.all()
    store.writer.flush()
    assert Store().exercises.all() == shown
    assert [each.wins for each in shown.values()] == ([1] if next_step == "look" else [1, 1])
    assert [each.read_text() for each in (store.folder.path / "damaged").iterdir()] == ["{"]


def test_an_imported_game_gives_mistakes_but_is_not_the_players_progress(store):
    game = loads(dumps(twenty48("LURD" * 30, seed=106)))
    training.review_and_remember(store, game)
    assert own_mistakes.next_mistake(store) in {state.tiles for state in game.positions()}
    assert store.reports.all() == {}


def test_games_that_ended_unreviewed_are_caught_up_once(store):
    game = twenty48("LURD" * 30, seed=106)
    saved(game, twenty48("LURD" * 20, seed=1), twenty48("LURD" * 100, size=3))
    [summary] = training.unreviewed(store)
    training.review_saved(store, summary)
    store.writer.flush()
    [report] = training.reports(Store())
    assert (report.played, report.moves) == (summary.played, len(game.moves))
    assert report.accuracy == round(library.review(game).accuracy)
    assert (training.unreviewed(store), training.top_tiles(store)) == ([], [max(game.state.tiles)])


def test_the_players_corner_is_learned_from_their_games(store):
    assert training.usual_home(store) == HOMES[0]
    game = twenty48(seed=1)
    while not game.over:
        game = game.play(next(move for move in "URLD" if move in game.legal_moves))
    saved(game)
    assert set(training.usual_home(Store())) == {Move.UP, Move.RIGHT}


def test_a_lesson_is_left_until_each_of_its_exercises_is_won(store):
    first, second, third, *_ = lessons_for()
    for exercise in (*first.exercises[:2], *second.exercises):
        keep_try(store, exercise.name, None, Try(1, "L", False), won=True)
    left = [
        training.exercises_left(lesson, store.exercises.all()) for lesson in (first, second, third)
    ]
    assert left == [[first.exercises[2]], [], list(third.exercises)]


@pytest.mark.parametrize(("hints", "counted"), [(2, 1), (30, 0)])
def test_a_game_with_many_hints_is_no_part_of_the_players_progress(store, hints, counted):
    game = twenty48("LURD" * 30, seed=106)
    for _ in range(hints):
        game = game.hinted()
    saved(game)
    assert len(training.unreviewed(store)) == len(training.top_tiles(store)) == counted
    training.review_and_remember(store, game)
    assert len(training.reports(store)) == counted
    assert own_mistakes.mistakes_left(store)
