"""Generated puzzles in the store: which comes next, the counts, and the daily one."""

import json
from datetime import datetime
from functools import cache

import pytest

from tests.support import command, mode, played
from tui_games import maze
from tui_games.core import clock
from tui_games.maze import setup
from tui_games.maze.generate import puzzles as dealing
from tui_games.maze.grades import Grade, daily_grade
from tui_games.play.one_attempt import Daily, daily, standings
from tui_games.play.pasted import read_pasted
from tui_games.play.puzzles import attempt, puzzle_run
from tui_games.store.store import Store
from tui_games.tui import labels

one_puzzle = cache(lambda deal=dealing.deal: deal(Grade.EASY, 0))


@pytest.fixture(autouse=True)
def deal_at_once(monkeypatch):
    """Which map a seed deals is tested with the generator."""
    monkeypatch.setattr(dealing, "deal", lambda grade, seed: one_puzzle())


def won(game):
    return played(game, maze.solve(game))


def saved(*games):
    store = Store()
    for game in games:
        store.save(game)
    store.writer.flush()
    return Store()


def new_game(store, last):
    return mode(last).new(store, last)


def play_again(store, last):
    return mode(last).again(store, last)


def next_level(store, last):
    return mode(last).next(store, last)


def result_line(game):
    return labels.result_line(game, command(game))


def easy(seed):
    return attempt(Store(), setup.puzzle_rules(Grade.EASY, seed))


def easy_tally(store):
    return store.scores["maze"].read_or_rebuild("puzzle-easy").counts


def test_every_different_puzzle_is_counted_once_and_outlives_its_game():
    games = [won(easy(seed)) for seed in (*range(12), 3)]
    store = saved(*games, *(won(easy(seed).hinted()) for seed in range(11, 24)))
    assert easy_tally(store) == (24, 12)
    for game in store.games["maze"].summaries():
        store.delete("maze", game.name)
    assert easy_tally(Store()) == (24, 12)


@pytest.mark.parametrize("lost", ["records", "index-maze.json"])
def test_the_counts_are_restored_from_the_games_and_from_deleted_ones(data_dir, cli, lost):
    store = saved(*(won(easy(seed)) for seed in range(30)))
    for game in store.games["maze"].on_table("puzzle-easy")[::2]:
        store.delete("maze", game.name)
    store.writer.flush()
    (data_dir / lost).rename(data_dir / "gone")
    assert "30 solved, 30 " in cli("scores")[1]
    assert (easy_tally(Store()), puzzle_run(Store(), Grade.EASY).rules.seed) == ((30, 30), 30)


def test_the_counts_of_format_3_outlive_the_trimming_of_their_table(data_dir):
    saved(first := won(easy(0)))
    path = data_dir / "records/maze/puzzle-easy.json"
    [entry] = json.loads(path.read_bytes())["entries"]
    entries = [entry | {"seed": seed, "id": str(seed), "game": str(seed)} for seed in range(1, 40)]
    path.write_text(json.dumps({"format": 3, "entries": entries}))
    assert easy_tally(Store()) == (39, 39)
    assert easy_tally(saved(first)) == (40, 40)


def test_a_puzzle_solved_with_a_hint_can_be_solved_again_without():
    store = saved(first := won(easy(5).hinted()))
    again = new_game(store, first)
    assert (again.rules.seed, again.moves) == (5, "")
    assert easy_tally(saved(won(again))) == (1, 1)


def test_par_can_be_reached_at_a_second_attempt():
    store = saved(first := won(played(easy(5), maze.solve(easy(5))[0]).undo()))
    assert easy_tally(store) == (1, 0)
    assert easy_tally(saved(won(play_again(store, first)))) == (1, 1)


def test_a_grade_goes_on_where_it_was_left_and_passes_over_what_is_solved():
    first = puzzle_run(Store(), Grade.EASY)
    assert first.rules.seed == 1
    store = saved(won(easy(2)))
    store.save(begun := played(first, maze.solve(first)[:3]))
    assert puzzle_run(store, Grade.EASY).moves == begun.moves
    assert new_game(store, begun).rules.seed == 3
    store.save(done := won(begun))
    assert puzzle_run(store, Grade.EASY).rules.seed == 3
    assert next_level(store, done).rules.seed == 3
    assert puzzle_run(store, Grade.HARD).rules.seed == 1


def test_the_daily_grade_rises_through_the_week():
    week = [daily_grade(f"2031-05-{day}") for day in range(12, 19)]
    assert week == ["easy", "easy", "medium", "medium", "hard", "hard", "expert"]


def test_the_daily_puzzle_has_its_own_game_and_streak(monkeypatch):
    for day in (16, 17):
        monkeypatch.setattr(clock, "now", lambda day=day: datetime(2031, 5, day, 12).astimezone())
        store = saved(won(daily(Store(), Daily.PUZZLE)))
    store.save(played(daily(store, Daily.TWENTY48), "LDRDLDRD"))
    assert [(each.done, each.streak) for each in standings(store).values()] == [
        (False, 1),
        (False, 0),
        (True, 2),
    ]
    assert daily(store, Daily.PUZZLE).won
    assert daily(store, Daily.DESCENT).untouched
    assert next_level(store, daily(store, Daily.PUZZLE)).rules.seed == 1
    again = won(new_game(store, daily(store, Daily.PUZZLE)))
    assert next_level(store, again).rules.seed == 1


def test_the_daily_puzzle_is_undone_if_lost_and_is_practice_once_won(store):
    today = daily(store, Daily.PUZZLE)
    begun = played(today, maze.solve(today)[:2])
    again = play_again(store, begun)
    assert (again.meta.id, again.moves, again.meta.undos) == (today.meta.id, "", 2)
    store = saved(first := won(today.hinted()))
    for game in (play_again(store, first), new_game(store, first), attempt(store, first.rules)):
        assert (game.meta.daily, won(game).record) == (None, None)


def test_a_copied_result_deals_the_same_puzzle_and_shows_none_of_it():
    today = won(daily(Store(), Daily.PUZZLE))
    assert result_line(today) == (
        f"Maze Daily puzzle 2031-05-17: {today.rules.par} moves ★★★, 0 undos, 0 hints"
        " | tui-games maze --puzzle --daily"
    )
    assert read_pasted(Store(), result_line(today)).game.meta.id == today.meta.id
    assert result_line(won(easy(7))).endswith("| tui-games maze --puzzle easy --seed 7")
    assert read_pasted(Store(), result_line(won(easy(7)))).game.rules.origin == easy(7).rules.origin
