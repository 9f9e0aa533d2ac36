from statistics import mean

import pytest

from tui_games.core.moves import Move
from tui_games.twenty48.coach import selfplay
from tui_games.twenty48.coach.selfplay import play_games
from tui_games.twenty48.rules import Twenty48Rules


def ignore(games, moves):
    pass


def replay(size, game):
    rules = Twenty48Rules(size, game.seed)
    position = rules.start()
    for letter in game.moves:
        position = rules.play(position, Move(letter))
    return position


def test_games_are_played_to_the_end_and_replay_to_their_scores():
    reports = []
    games = play_games(3, range(20), 1, lambda *report: reports.append(report))
    assert [game.seed for game in games] == list(range(20))
    for game in games:
        end = replay(3, game)
        assert (end.over, end.score, max(end.tiles)) == (True, game.score, game.max_tile)
    assert reports[-1] == (20, sum(len(game.moves) for game in games))
    assert mean(game.score for game in games) > 3500


def test_a_game_does_not_depend_on_the_games_beside_it():
    assert play_games(3, [5, 6, 7], 2, ignore)[1] == play_games(3, [6], 2, ignore)[0]


@pytest.mark.parametrize("size", [4, 5, 6])
def test_the_coach_reaches_2048_and_stops_at_the_move_limit(size, monkeypatch):
    monkeypatch.setattr(selfplay, "MAX_SELFPLAY_MOVES", 1200)
    [game] = play_games(size, [0], 1, ignore)
    assert (len(game.moves), game.max_tile) == (1200, 2048)


def test_no_seeds_means_no_games():
    assert play_games(4, [], None, ignore) == []
