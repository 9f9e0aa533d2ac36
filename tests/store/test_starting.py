import pytest

from tests.support import maze, played, saved, twenty48
from tui_games import maze as library
from tui_games.core.game import Game
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.level import Level
from tui_games.maze.setup import level_rules, random_rules
from tui_games.store import dailies, mazes, runs, starting
from tui_games.store.store import Store

FIRST, SECOND, *_ = CAMPAIGN


def test_choosing_a_level_resumes_its_latest_run_unless_that_is_over(store):
    begun = mazes.bundled_level_run(store, FIRST).play("wait")
    saved(begun, maze("P..$", "R"))
    resumed = mazes.bundled_level_run(store, FIRST)
    assert (resumed.meta.id, resumed.moves) == (begun.meta.id, ".")
    store.save(played(resumed, library.solve(resumed)))
    assert mazes.bundled_level_run(store, FIRST).moves == ""


def test_a_level_that_was_redrawn_starts_afresh(store, tmp_path):
    (path := tmp_path / "den.txt").write_text("P..$")
    store.save(mazes.own_level_run(store, path).play("right"))
    assert mazes.own_level_run(store, path).moves == "R"
    path.write_text("P...$")
    assert mazes.own_level_run(store, path).moves == ""


def test_a_pasted_position_is_kept_but_is_not_the_game_to_continue(store):
    store.save(game := twenty48("LD"))
    store.save(played(starting.pasted_position((2, 2, *[0] * 14)), "R"))
    store.writer.flush()
    assert store.resume("2048").meta.id == Store().resume("2048").meta.id == game.meta.id
    assert len(store.games["2048"].summaries()) == 2


def test_playing_a_daily_maze_again_is_that_maze_and_new_is_no_daily(store):
    lost = played(Game.begin(random_rules(9, 9, 1), daily="2031-05-17"), "..")
    again, new = starting.play_again(store, lost), starting.new_game(store, lost)
    assert (again.rules, again.meta.id, again.moves) == (lost.rules, lost.meta.id, "")
    assert (again.meta.undos, new.meta.daily) == (2, None)


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("deal", [starting.new_game, starting.play_again, mazes.next_level])
def test_the_next_run_follows_the_fog_setting_and_not_the_last_run(store, deal, fog):
    store.settings.set("fog", "on" if fog else "off")
    rules = deal(store, Game.begin(random_rules(9, 9, 1).with_fog(not fog))).rules
    assert (rules.fog, rules.fog_lifted) == (fog, not fog)


def test_the_next_level_is_the_campaigns(store):
    first = mazes.bundled_level_run(store, FIRST)
    assert mazes.next_level(store, first).rules.level is bundled_level(SECOND)
    assert mazes.has_next_level(first)
    assert not mazes.has_next_level(maze("P.$"))


def test_play_again_keeps_the_size_and_new_follows_the_setting(store):
    last = twenty48(size=5)
    assert (
        starting.play_again(store, last).rules.size,
        starting.new_game(store, last).rules.size,
    ) == (5, 4)


def test_dealing_changes_no_setting(store):
    store.save(starting.new_2048(store, 5))
    store.save(dailies.daily(store, "2048"))
    assert store.settings.all() == {}


@pytest.mark.parametrize("moves", ["", "R"])
@pytest.mark.parametrize("with_win", [False, True])
def test_seeing_the_map_elsewhere_counts_in_the_run_under_way(store, moves, with_win):
    saved(won := maze("P..$", "RRR"), run := maze("P..$", moves))
    runs.note_map_shown(store, run.rules.level, with_win=with_win)
    store.writer.flush()
    record = played(Store().resume("maze"), "RRR").record
    assert (record.leaderboard.title, record.hints) == ("Test (no fog)", int(with_win))
    assert not Store().games["maze"].load(won.meta.id).rules.fog_lifted


def test_the_map_of_a_lit_level_spoils_nothing(store):
    saved(run := Game.begin(level_rules(Level([[3, 0, 5]], lit=True))).play("right"))
    assert not runs.note_map_shown(store, run.rules.level)
    assert runs.note_map_shown(store, run.rules.level, with_win=True)
    assert store.resume("maze").meta.hints == 1


def test_stars_earned_with_help_are_counted_apart(store):
    level = maze("P..$").rules.level
    saved(played(maze("P..$").hinted(), "RRR"))
    assert (runs.stars_on(store, level), runs.stars_on(store, level).helped) == ((0, 3), 3)
    saved(slow := maze("P..$", "." * 99 + "RRR"))
    assert runs.stars_on(store, level) == (slow.record.result.badge, 3) == (1, 3)
