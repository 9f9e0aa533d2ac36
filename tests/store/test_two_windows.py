"""One game, open in two windows."""

import pytest

from tests.support import maze, played, saved, twenty48
from tui_games import maze as mazes
from tui_games.core.game import PRACTICE
from tui_games.store import dailies
from tui_games.store.store import Store

LONG = "LDRD" * 6


class Window:
    def __init__(self, find):
        self.store, self.notices = Store(), []
        self.store.folder.on_warning(self.notices.append)
        self.show(find(self.store))

    def show(self, game):
        self.game = game
        self.store.save(game)
        self.store.writer.flush()
        assert self.store.writer.save_error == ""

    def play(self, moves):
        self.show(played(self.game, moves))


def two(find):
    return Window(find), Window(find)


def daily(kind="2048"):
    return lambda store: dailies.daily(store, kind)


def daily_result(kind="2048"):
    [record] = Store().scores[kind].daily_results().values()
    return record


def test_opening_the_daily_twice_makes_one_game():
    two(daily())
    assert len(Store().games["2048"].summaries()) == 1


def test_a_stale_window_is_no_second_attempt_at_the_daily():
    first, second = two(daily())
    first.play(LONG)
    for _ in range(3):
        second.play("ULDR" * 9)
    assert second.game.state.score > first.game.state.score == daily_result().result.value
    for store in (Store(), first.store, second.store):
        assert dailies.daily(store, "2048").moves == store.resume("2048").moves == first.game.moves
    games = Store().games["2048"]
    kept = {each.meta.unranked: games.load(each.name).moves for each in games.summaries()}
    assert kept == {"": first.game.moves, PRACTICE: second.game.moves}
    assert (first.notices, len(second.notices)) == ([], 1)


@pytest.mark.parametrize("head_start", ["", "LD"])
def test_hints_taken_in_one_window_count_in_the_others_result(head_start):
    first, second = two(daily())
    first.play(head_start)
    second.show(second.game.hinted().hinted())
    for _ in range(3):
        first.play(LONG)
    result = daily_result()
    assert (result.result.value, result.hints) == (first.game.state.score, 2)
    assert len(Store().games["2048"].summaries()) == 1


def test_a_hint_after_the_result_does_not_change_it():
    first, second = two(daily())
    first.play(LONG)
    second.show(second.game.hinted())
    assert daily_result().unaided


def test_fog_lifted_in_one_window_is_lifted_for_the_others_win():
    saved(maze("P..$", "R"))
    first, second = two(lambda store: store.resume("maze"))
    second.show(second.game.with_rules(second.game.rules.with_fog(False)))
    first.play(mazes.solve(first.game))
    [[entry]] = Store().scores["maze"].tables(Store().games["maze"].summaries())
    assert entry.record.leaderboard.title == "Test (no fog)"


def test_a_window_can_catch_up_with_the_daily_and_play_on():
    first, second = two(daily())
    assert second.store.moved_on(second.game) is None
    first.play(LONG)
    second.show(second.store.moved_on(second.game))
    assert second.store.moved_on(second.game) is None
    second.play(LONG)
    assert first.store.moved_on(first.game).moves == second.game.moves
    assert (len(Store().games["2048"].summaries()), second.notices) == (1, [])


def test_a_window_that_has_saved_over_anothers_hint_is_told_of_it_once():
    first, second = two(daily())
    second.show(second.game.hinted())
    first.play("LD")
    first.show(first.store.moved_on(first.game))
    assert (first.game.moves, first.game.meta.hints) == ("LD", 1)
    assert first.store.moved_on(first.game) is None


def test_a_game_that_forks_says_so_and_keeps_the_help_of_both():
    saved(twenty48("LD"))
    first, second = two(lambda store: store.resume("2048"))
    first.show(played(first.game.hinted(), "R"))
    second.play("U")
    assert [each.meta.hints for each in Store().games["2048"].summaries()] == [1, 1]
    assert "both" in second.notices[0]


@pytest.mark.parametrize("head_start", ["", "LDRD"])
def test_hints_that_cross_between_windows_are_added_up_and_each_counts_once(head_start):
    first, second = two(daily())
    first.play(head_start)
    for _ in range(3):
        first.show(first.game.hinted())
        second.show(second.game.hinted().hinted())
        first.play("LDRD")
        second.show(second.game)
    assert dailies.daily(Store(), "2048").meta.hints == daily_result().hints == 9


def test_help_from_before_two_windows_opened_is_not_counted_twice():
    saved(twenty48("LDRD").hinted().undo().redo())
    first, second = two(lambda store: store.resume("2048"))
    for window in (first, second, first):
        window.show(window.game.hinted().undo().redo())
    meta = Store().resume("2048").meta
    assert (meta.hints, meta.undos) == (4, 4)
