import json
import shutil
from pathlib import Path

import pytest

from tests.support import saved, twenty48
from tui_games import dumps, loads
from tui_games import twenty48 as library
from tui_games.core.moves import Move
from tui_games.store import training
from tui_games.store.courses import PuzzleCourse
from tui_games.store.drills import Tries, Try
from tui_games.store.puzzles import FIRST_RATING
from tui_games.store.store import Store
from tui_games.twenty48.coach.home import HOMES
from tui_games.twenty48.training.lessons import lessons_for
from tui_games.twenty48.training.progress import Report, before_and_lately, has_changed

LESSONS = lessons_for()
EVERY_KIND = {kind.name: 5 for kind in library.Mistake}
BOARD = (64, 2, *[0] * 14)


def advice(store):
    lesson, why = training.what_next(store, LESSONS)
    return lesson and lesson.name, why


def try_each(store, lessons, seed=1, won=True):
    for drill in (drill for lesson in lessons for drill in lesson.drills):
        store.drills.count(drill.name, None, Try(seed, "L", False), won)


def add_reports(store, *moments, accuracy=50):
    for day, counts in enumerate(moments, 1):
        store.reports.set(
            f"game-{day}", Report(f"2031-05-0{day}", 200, accuracy, EVERY_KIND, counts)
        )


def test_a_try_counts_once_and_help_is_no_win(store):
    store.drills.count("drill", None, Try(1, "U", False), won=False)
    store.drills.keep("drill", None, Try(1, "", True))
    store.drills.count("drill", None, Try(1, "L", True), won=True)
    store.drills.count("drill", None, Try(2, "L", True), won=True)
    store.drills.count("drill", None, Try(3, "L", False), won=True)
    store.drills.keep("drill", 12, Try(4, "D", True))
    store.writer.flush()
    assert Store().drills.tally("drill") == Tries(3, 1, 12, Try(4, "D", True), 3)
    assert str(Store().drills.tally("drill")) == "1 of 3 (33%)"


def test_tries_and_ratings_of_two_windows_add_up(store):
    other = Store()
    with store.folder.locked():  # Neither can write until both have played.
        for seed, window in enumerate((store, other)):
            window.drills.count("drill", None, Try(seed, "L", False), won=True)
            window.puzzles.answer((2 << seed, *[0] * 15), True, FIRST_RATING)
    store.writer.flush(), other.writer.flush()
    assert Store().drills.tally("drill")[:2] == (2, 2)
    assert Store().puzzles.rating() == FIRST_RATING + 20 + 19


def test_help_on_a_try_in_one_window_counts_in_the_other(store):
    other = Store()
    other.drills.keep("drill", None, Try(1, "L", helped=True))
    other.writer.flush()
    store.drills.keep("drill", None, Try(1, "LD", helped=False))
    store.drills.count("drill", None, Try(1, "LDR", helped=False), won=True)
    store.writer.flush()
    assert Store().drills.tally("drill")[:2] == (1, 0)


def test_the_rating_moves_most_on_a_surprise_and_only_on_a_first_answer(store):
    store.puzzles.answer(BOARD, False, FIRST_RATING - 400)
    store.puzzles.answer(BOARD, True, FIRST_RATING - 400)
    store.writer.flush()
    assert Store().puzzles.rating() == FIRST_RATING - 36


def test_puzzles_of_format_2_and_their_progress_carry_over(data_dir):
    shutil.copytree(Path(__file__).parent / "formats" / "2" / "store", data_dir)
    [(board, old)] = json.loads((data_dir / "puzzles.json").read_bytes())["values"].items()
    store = Store()
    assert (store.puzzles.score(), store.puzzles.rating()) == ((0, 1), FIRST_RATING)
    for power in range(1, 4):
        store.puzzles.answer((2**power, *[0] * 15), True, FIRST_RATING)
    store.writer.flush()
    kept = json.loads((data_dir / "puzzles.json").read_bytes())["values"][board]
    assert kept == old | {"gain": 0}
    course = PuzzleCourse(Store(), HOMES[0])
    assert (course.drill.name, course.heading) == (board, "Puzzle · you have missed this before")


def test_an_imported_game_gives_puzzles_but_is_not_the_players_progress(store):
    game = loads(dumps(twenty48("LURD" * 100)))
    training.remember_review(store, game, library.review(game))
    assert store.puzzles.next() in {state.tiles for state in game.positions()}
    assert store.reports.all() == {}


def test_games_that_ended_unreviewed_are_caught_up_once(store):
    game = twenty48("LURD" * 100)
    saved(game, twenty48("LURD" * 20, seed=1), twenty48("LURD" * 100, size=3))
    [summary] = training.unreviewed(store)
    training.review_saved(store, summary)
    store.writer.flush()
    [report] = training.reports(Store())
    assert (report.played, report.moves) == (summary.played, len(game.moves))
    assert sum(report.mistakes.values()) == len(library.review(game).flagged)
    assert sum(report.moments.values()) == len(library.review(game).moments)
    assert (training.unreviewed(store), training.top_tiles(store)) == ([], [max(game.state.tiles)])


def test_the_players_corner_is_learned_from_their_games(store):
    assert training.usual_home(store) == HOMES[0]
    game = twenty48(seed=1)
    while not game.over:
        game = game.play(next(move for move in "URLD" if move in game.legal_moves))
    saved(game)
    assert set(training.usual_home(Store())) == {Move.UP, Move.RIGHT}


def test_what_next_goes_from_a_habit_to_lessons_to_own_mistakes_to_puzzles(store):
    assert advice(store)[0] == "corner"
    add_reports(store, {}, *[{"TRAPPED_TILE": 2, "GENERAL": 9}] * 4)
    store.puzzles.add([BOARD])
    habit = "Trapping a small tile was a key mistake in 4 of your last 5 games."
    assert advice(store) == ("trapped", habit)
    try_each(store, LESSONS[7:8], seed=2, won=False)
    try_each(store, LESSONS[7:8])
    try_each(store, LESSONS[7:8], seed=5, won=False)
    try_each(store, LESSONS[:1])
    assert advice(store) == ("home-row", "It is the next lesson.")
    try_each(store, LESSONS[:7] + LESSONS[8:])
    assert advice(store) == (None, "You have 1 mistake from your games to put right.")
    store.puzzles.answer(BOARD, True, FIRST_RATING)
    assert advice(store) == ("trapped", habit)
    try_each(store, LESSONS[7:8], seed=3)
    assert advice(store) == (None, habit)


def test_the_habit_in_most_games_comes_first(store):
    add_reports(store, *[{"RISK": 1}] * 2, *[{"RISK": 1, "OPEN_ROW": 2}] * 3)
    why = "Risking the game was a key mistake in each of your last 5 games."
    assert advice(store) == ("full-board", why)


def test_a_beginner_takes_the_lessons_in_order(store):
    add_reports(store, *[{"TRAPPED_TILE": 2}] * 5, accuracy=20)
    assert advice(store)[0] == "corner"


@pytest.mark.parametrize(
    ("old", "new", "moves", "changed"),
    [(0, 1, 500, False), (9, 3, 500, False), (20, 2, 500, True), (20, 60, 1500, False)],
)
def test_a_change_that_luck_explains_is_no_trend(old, new, moves, changed):
    before, lately = (
        Report("", 500, 50, {"RISK": old}, {}),
        Report("", moves, 50, {"RISK": new}, {}),
    )
    assert has_changed(library.Mistake.RISK, [before], [lately]) == changed


def test_one_bad_game_is_not_a_habit(store):
    add_reports(store, {"TRAPPED_TILE": 9})
    assert advice(store)[0] == "corner"


@pytest.mark.parametrize(("games", "lately"), [(1, 1), (2, 1), (9, 5), (50, 10)])
def test_lately_is_the_later_half_up_to_ten(games, lately):
    assert before_and_lately(range(games)) == (range(games - lately), range(games - lately, games))


@pytest.mark.parametrize(("hints", "counted"), [(2, 1), (30, 0)])
def test_a_game_with_many_hints_is_no_part_of_the_players_progress(store, hints, counted):
    game = twenty48("LURD" * 200)
    for _ in range(hints):
        game = game.hinted()
    saved(game)
    assert len(training.unreviewed(store)) == len(training.top_tiles(store)) == counted
    training.remember_review(store, game, library.review(game))
    assert len(training.reports(store)) == counted
    assert store.puzzles.own_due()
