"""One game, opened twice: in one window, and in two."""

import pytest

from tests.support import daily, maze, opened, saved, twenty48
from tui_games.core.game import PRACTICE
from tui_games.core.moves import Move
from tui_games.play.help import Help
from tui_games.play.one_attempt import descent
from tui_games.play.open_game import MOVED_ON, Refused
from tui_games.play.owners import Owners
from tui_games.store.store import Store

LONG = "LDRD" * 6


class Window:
    def __init__(self, find):
        self.store, self.notices = Store(), []
        self.store.folder.on_warning(self.notices.append)
        self.owner = opened(find(self.store), self.store)

    def play(self, moves):
        outcomes = [self.owner.move(Move(letter)) for letter in moves]
        self.flush()
        return outcomes

    def hint(self):
        self.owner.use(Help.HINT)
        self.flush()

    def flush(self):
        self.store.writer.flush()
        assert self.store.writer.save_error == ""


def two(find):
    return Window(find), Window(find)


def todays(store):
    return daily(store, "2048")


def resumed(store):
    return store.resume("2048")


def daily_result():
    [entry] = Store().scores["2048"].table("daily")
    return entry.record


def lines():
    games = Store().games["2048"]
    return sorted((games.load(each.name).moves, each.meta.unranked) for each in games.summaries())


@pytest.mark.parametrize("name", ["2048", "descent", "puzzle"])
def test_opening_a_game_again_gives_the_same_owner_and_loses_nothing(store, name):
    owners = Owners(store)
    stale = daily(store, name)
    first = owners.open(stale)
    assert owners.open(daily(store, name)) is first
    first.take_hint()
    first.move(first.game.legal_moves[0])
    latest = first.game
    assert owners.open(stale).game is latest
    del first
    store.writer.flush()
    reopened = owners.open(stale).game
    assert (reopened.moves, reopened.meta.hints) == (latest.moves, 1)


@pytest.mark.parametrize("find", [todays, lambda store: descent(store, 7)])
def test_a_window_catches_up_with_a_game_that_has_one_attempt_and_plays_on(find):
    first, second = two(find)
    first.play(LONG)
    assert second.play("U") == [Refused(MOVED_ON)]
    assert second.owner.game.moves == first.owner.game.moves
    second.play(LONG)
    assert (first.owner.catch_up(), first.owner.catch_up()) == (True, False)
    assert first.owner.game.moves == second.owner.game.moves
    assert len(Store().games[first.owner.game.rules.name].summaries()) == 1


@pytest.mark.parametrize(("find", "unranked"), [(todays, PRACTICE), (resumed, "")])
def test_moves_made_in_the_same_instant_are_kept_in_a_copy(monkeypatch, find, unranked):
    saved(todays(Store()) if find is todays else twenty48())
    first, second = two(find)
    with monkeypatch.context() as patch:
        patch.setattr(second.store.folder, "locked", None)  # It cannot write yet.
        for letter in "ULDR":
            second.owner.move(Move(letter))
        first.play(LONG)
    second.flush()
    assert lines() == [(first.owner.game.moves, ""), (second.owner.game.moves, unranked)]
    assert (second.play("L") == [Refused(MOVED_ON)]) == (find is todays)
    assert (len(lines()), find(second.store).moves) == (2, second.owner.game.moves)


def test_an_ordinary_game_becomes_two_and_both_keep_the_help():
    saved(twenty48("LD"))
    first, second = two(resumed)
    first.hint()
    for one, other in zip("RUL", "URD", strict=True):
        first.play(one)
        second.play(other)
    assert lines() == [("LDRUL", ""), ("LDURD", "")]
    assert [resumed(window.store).moves for window in (first, second)] == ["LDRUL", "LDURD"]
    assert [each.meta.hints for each in Store().games["2048"].summaries()] == [1, 1]
    assert (first.notices, ["Both" in each for each in second.notices]) == ([], [True])


def test_a_window_that_only_looks_leaves_no_copy():
    saved(twenty48("LD"))
    looking, playing = two(resumed)
    playing.play("R")
    looking.flush()
    assert lines() == [("LDR", "")]


@pytest.mark.parametrize("head_start", ["", "LDRD"])
def test_hints_that_cross_between_windows_are_added_up_and_each_counts_once(head_start):
    first, second = two(todays)
    first.play(head_start)
    for _ in range(3):
        first.hint()
        second.owner.catch_up()
        second.hint()
        second.hint()
        first.play(LONG)
    assert todays(Store()).meta.hints == daily_result().hints == 9
    assert len(lines()) == 1


def test_help_from_before_two_windows_opened_is_not_counted_twice():
    saved(twenty48("LDRD").hinted())
    first, second = two(resumed)
    for window in (first, second, first):
        window.hint()
    assert (resumed(Store()).meta.hints, len(lines())) == (4, 1)


def test_a_hint_after_the_result_does_not_change_it():
    first, second = two(todays)
    first.play(LONG)
    second.owner.catch_up()
    second.hint()
    assert daily_result().unaided


def test_fog_lifted_in_one_window_is_lifted_for_the_others_win():
    saved(maze("P..$", "R"))
    first, second = two(lambda store: store.resume("maze"))
    second.owner.toggle_fog()
    second.flush()
    first.play("RR")
    [[entry]] = Store().scores["maze"].tables(Store().games["maze"].summaries())
    assert entry.record.leaderboard.title == "Test (no fog)"
