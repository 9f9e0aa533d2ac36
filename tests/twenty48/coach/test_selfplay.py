import multiprocessing
from statistics import mean

import pytest

from tui_games.core.moves import Move
from tui_games.twenty48.coach import selfplay
from tui_games.twenty48.coach.advice import MAX_DEPTH
from tui_games.twenty48.coach.selfplay import play_games
from tui_games.twenty48.rules import Twenty48Rules


def ignore(games, moves):
    pass


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr(selfplay, "worker_count", lambda jobs: 1)


def replay(size, game):
    rules = Twenty48Rules(size, game.rules.seed)
    position = rules.start()
    for letter in game.moves:
        position = rules.play(position, Move(letter))
    return position


def test_games_are_played_to_the_end_and_replay_to_their_scores():
    reports = []
    games = play_games(3, range(20), 1, lambda *report: reports.append(report))
    assert [game.rules.seed for game in games] == list(range(20))
    for game in games:
        end = replay(3, game)
        assert (end.over, end) == (True, game.position)
    assert reports[-1] == (20, sum(len(game.moves) for game in games))
    assert mean(game.position.score for game in games) > 3500


def test_a_game_does_not_depend_on_the_games_beside_it():
    assert play_games(3, [5, 6, 7], 2, ignore)[1] == play_games(3, [6], 2, ignore)[0]


@pytest.mark.parametrize("size", [4, 5, 6])
def test_the_coach_reaches_2048_and_stops_at_the_move_limit(size, monkeypatch):
    monkeypatch.setattr(selfplay, "MAX_SELFPLAY_MOVES", 1200)
    [game] = play_games(size, [0], 1, ignore)
    assert (len(game.moves), max(game.position.tiles)) == (1200, 2048)


def test_no_seeds_means_no_games():
    assert play_games(4, [], None, ignore) == []


def test_a_search_is_cut_to_the_limit_for_its_size(monkeypatch):
    monkeypatch.setattr(selfplay, "MAX_SELFPLAY_MOVES", 5)
    assert play_games(6, [0], MAX_DEPTH, ignore) == play_games(6, [0], 3, ignore)


def test_several_cores_play_the_same_games_as_one(monkeypatch):
    alone, reports = play_games(3, range(5), 1, ignore), []
    monkeypatch.setattr(selfplay, "worker_count", lambda jobs: 2)
    assert play_games(3, range(5), 1, lambda *report: reports.append(report)) == alone
    assert reports[-1] == (5, sum(len(game.moves) for game in alone))


def test_an_interrupt_ends_the_workers_quietly(monkeypatch, capfd):
    workers = []

    def interrupt(games, moves):
        workers.extend(multiprocessing.active_children())
        raise KeyboardInterrupt

    monkeypatch.setattr(selfplay, "worker_count", lambda jobs: 2)
    with pytest.raises(KeyboardInterrupt):
        play_games(6, [0, 1], None, interrupt)
    assert [worker.is_alive() for worker in workers] == [False, False]
    assert capfd.readouterr() == ("", "")
