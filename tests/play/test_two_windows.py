"""One game, opened twice: in one window, and in two."""

import os
from contextlib import contextmanager
from pathlib import Path
from random import Random
from threading import Event, Thread

import pytest

from tests.support import daily, maze, opened, saved, twenty48
from tui_games.core import progress
from tui_games.core.game import PRACTICE
from tui_games.core.moves import Move
from tui_games.plain.menu import Menu
from tui_games.play.help import Help
from tui_games.play.one_attempt import descent
from tui_games.play.open_game import COPIED_ELSEWHERE, MOVED_ON
from tui_games.play.outcomes import Done, Refused
from tui_games.play.owners import Owners
from tui_games.store.saved_games import COPY_MADE
from tui_games.store.store import Store
from tui_games.tui.labels import game_name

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

    @contextmanager
    def unable_to_write(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.store.folder, "locked", None)
            yield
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


@pytest.mark.parametrize("find", [resumed, todays, lambda store: descent(store, 7)])
def test_a_window_that_is_behind_catches_up_and_does_not_play_that_key(find):
    if find is resumed:
        saved(twenty48())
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


def test_both_windows_are_told_of_a_copy_once_and_the_list_marks_it():
    saved(twenty48("LD"))
    first, second = two(resumed)
    with second.unable_to_write():
        second.owner.move(Move.UP)
        first.play("R")
    assert first.play("UL") + second.play("RD") == [Done()] * 4
    assert (first.notices, second.notices) == ([COPIED_ELSEWHERE], [COPY_MADE])
    assert lines() == [("LDRUL", ""), ("LDURD", "")]
    assert [game_name(each) for each in Store().games["2048"].summaries()] == ["4×4 · copy", "4×4"]
    assert [resumed(window.store).moves for window in (first, second)] == ["LDRUL", "LDURD"]


@pytest.mark.parametrize(
    ("here", "there", "moves", "hints"),
    [
        ("hint", "R U", "LDRU", 1),
        ("R U", "hint", "LDRU", 1),
        ("hint", "undo U", "LU", 1),
        ("undo U", "hint", "LU", 1),
        ("hint", "undo", "L", 1),
        ("undo", "R", "LDR", 0),
        ("R", "R U", "LDRU", 0),
        ("R U", "R", "LDRU", 0),
    ],
)
def test_no_copy_is_made_unless_each_window_has_moves_of_its_own(here, there, moves, hints):
    def do(owner, script):
        for word in script.split():
            if word == "hint":
                owner.use(Help.HINT)
            elif word == "undo":
                owner.undo()
            else:
                owner.move(Move(word))

    saved(twenty48("LD"))
    first, second = two(resumed)
    with second.unable_to_write():
        do(second.owner, here)
        do(first.owner, there)
        first.flush()
    assert lines() == [(moves, "")]
    for window in (first, second):
        window.owner.catch_up()
        assert (window.owner.game.moves, window.owner.game.meta.hints) == (moves, hints)
        assert window.notices == []


def test_reading_a_game_does_not_allow_a_stale_one_to_be_written_over_it():
    saved(twenty48("LD"))
    first, second = two(resumed)
    first.play("RU")
    resumed(second.store)
    second.owner.save(current=False)
    second.flush()
    assert lines() == [("LDRU", "")]


@pytest.fixture
def slow_level(monkeypatch):
    """Two windows on a level whose shortest way is not yet known."""
    with monkeypatch.context() as patch:
        patch.setattr("tui_games.maze.setup.OPENING_EFFORT", 1)
        saved(maze("P..$ .... ....", "R"))
    return two(lambda store: store.resume("maze"))


@pytest.mark.parametrize("moves", ["D", "RR"])
def test_a_search_that_ends_late_keeps_the_other_windows_moves(slow_level, moves):
    stopped, other = slow_level
    other.play(moves)
    assert stopped.owner.finish_search() == Refused(MOVED_ON)
    stopped.flush()
    [summary] = Store().games["maze"].summaries()
    game = Store().games["maze"].load(summary.name)
    assert (game.moves, game.rules.par) == ("R" + moves, 3)


def test_a_hint_is_not_given_or_counted_if_the_game_moved_on_during_its_search(monkeypatch):
    saved(twenty48("LD"))
    first, second = two(resumed)
    monkeypatch.setattr(second.owner, "find_hint", lambda: first.play("R"))
    assert second.owner.take_hint() == Refused(MOVED_ON)
    assert (second.owner.hint, second.owner.game.meta.hints) == (None, 0)


def test_a_move_that_waits_for_a_search_can_be_cancelled_and_frees_the_game(
    slow_level, monkeypatch
):
    began, finish = Event(), Event()

    def slow_search(rules):
        progress.report(0.25)
        began.set()
        finish.wait(30)
        return rules

    def cancel(share):
        raise TimeoutError(share)

    owner = slow_level[0].owner
    owner.move(Move.RIGHT)
    monkeypatch.setattr("tui_games.play.open_maze.with_par", slow_search)
    search = Thread(target=owner.search)
    search.start()
    began.wait(30)
    with progress.listening(cancel), pytest.raises(TimeoutError, match=r"0\.25"):
        owner.move(Move.RIGHT)
    assert owner.move(Move.DOWN) == Done()
    finish.set()
    search.join()


def test_changes_from_several_threads_all_count(store, monkeypatch):
    def slowly_charged(game, help):
        Event().wait(0.001)
        return game.hinted()

    monkeypatch.setattr("tui_games.play.open_game.charged", slowly_charged)
    owner = opened(twenty48("LD"), store)
    threads = [Thread(target=owner.use, args=[Help.HINT]) for _ in range(20)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert owner.game.meta.hints == 20


def test_line_mode_catches_up_and_still_answers_a_command_that_is_not_a_move(store):
    saved(twenty48("LD"))
    menu = Menu(store)
    menu.open(resumed(store))
    screen = Window(resumed)
    screen.play(LONG)
    reply = menu.answer("scores")
    assert reply.startswith(MOVED_ON) and "High scores" in reply
    screen.play("UL")
    assert menu.answer("down").startswith(MOVED_ON)
    store.writer.flush()
    assert lines() == [(screen.owner.game.moves, "")]
    assert resumed(Store()).moves == screen.owner.game.moves


@pytest.mark.parametrize("game", [twenty48("LD"), maze("P....$", "R")])
def test_a_move_asks_the_disk_only_whether_its_file_has_changed(game, monkeypatch):
    saved(game)
    window = Window(lambda store: store.resume(game.rules.name))
    window.play(game.legal_moves[-1])
    window.store.writer.stop()
    looked_at, stat = [], os.stat
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda path, **kind: looked_at.append(path) or stat(path, **kind))
        patch.setattr(Path, "open", None)
        assert window.owner.move(window.owner.game.legal_moves[0]) == Done()
    assert [Path(path).stem for path in looked_at] == [game.meta.id]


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
    [[entry]] = Store().scores["maze"].tables()
    assert entry.record.leaderboard.title == "Test (no fog)"


@pytest.mark.parametrize("find", [resumed, todays])
@pytest.mark.parametrize("seed", range(8))
def test_however_two_windows_take_turns_to_write_no_move_is_lost(find, seed, monkeypatch):
    monkeypatch.setattr("tui_games.store.writer.GATHER_SECONDS", 60)  # Only `flush` writes.
    monkeypatch.setattr(os, "fsync", lambda file: None)
    saved(todays(Store()) if find is todays else twenty48())
    windows = two(find)
    chance = Random(seed)
    reached = set()
    for _ in range(60):
        window = chance.choice(windows)
        if window.owner.game.over or chance.random() < 0.2:
            window.owner.use(Help.HINT)
        else:
            window.owner.move(chance.choice(window.owner.game.legal_moves))
        reached.add(window.owner.game.moves)
        if chance.random() < 0.7:
            window.flush()
    for window in windows:
        window.flush()
    kept = [moves for moves, _ in lines()]
    for moves in reached:
        assert any(line.startswith(moves) for line in kept)
    if find is todays:
        assert [unranked for _, unranked in lines()].count("") == 1
