import pytest

from tests.support import daily, maze, mode, opened, played, saved, twenty48
from tui_games import maze as library
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.level import Level
from tui_games.maze.setup import level_rules, random_rules
from tui_games.play import mazes
from tui_games.play.modes import new_2048
from tui_games.play.opening import pasted_position
from tui_games.play.owners import Owners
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
    store.save(played(pasted_position((2, 2, *[0] * 14)), "R"))
    store.writer.flush()
    assert store.resume("2048").meta.id == Store().resume("2048").meta.id == game.meta.id
    assert len(store.games["2048"].summaries()) == 2


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("deal", ["new", "again", "next"])
def test_the_next_run_follows_the_fog_setting_and_not_the_last_run(store, deal, fog):
    store.settings.set("fog", "on" if fog else "off")
    last = Game.begin(random_rules(9, 9, 1).with_fog(not fog))
    rules = getattr(mode(last), deal)(store, last).rules
    assert (rules.fog, rules.fog_lifted) == (fog, not fog)


def test_the_next_level_is_the_campaigns(store):
    first = mazes.bundled_level_run(store, FIRST)
    assert opened(first).next_game().game.rules.level is bundled_level(SECOND)
    assert (opened(first).next_name, opened(maze("P.$")).next_name) == ("Next level", "")


def test_play_again_keeps_the_size_and_new_follows_the_setting():
    owner = opened(twenty48(size=5))
    assert (owner.play_again().game.rules.size, owner.new_game().game.rules.size) == (5, 4)


def test_continue_changes_only_once_a_move_is_made(store):
    saved(level := maze("P..$", "R"))
    owner = opened(daily(store, "descent"), store)
    assert store.resume("maze").meta.id == level.meta.id
    owner.move(Move.WAIT)
    assert store.resume("maze") is owner.game


def test_dealing_changes_no_setting(store):
    store.save(new_2048(store, 5))
    store.save(daily(store, "2048"))
    assert store.settings.all() == {}


@pytest.mark.parametrize("moves", ["", "R"])
@pytest.mark.parametrize("with_win", [False, True])
def test_seeing_the_map_elsewhere_counts_in_the_run_under_way(store, moves, with_win):
    saved(won := maze("P..$", "RRR"), run := maze("P..$", moves))
    Owners(store).saw_in_editor(run.rules.level, with_win=with_win)
    store.writer.flush()
    record = played(Store().resume("maze"), "RRR").record
    assert (record.leaderboard.title, record.hints) == ("Test (no fog)", int(with_win))
    assert not Store().games["maze"].load(won.meta.id).rules.fog_lifted


def test_the_map_of_a_lit_level_spoils_nothing(store):
    saved(run := Game.begin(level_rules(Level([[3, 0, 5]], lit=True))).play("right"))
    assert not Owners(store).saw_in_editor(run.rules.level, with_win=False)
    assert Owners(store).saw_in_editor(run.rules.level, with_win=True)
    assert store.resume("maze").meta.hints == 1


def test_stars_earned_with_help_are_counted_apart(store):
    level = maze("P..$").rules.level
    saved(played(maze("P..$").hinted(), "RRR"))
    assert (mazes.stars_on(store, level), mazes.stars_on(store, level).helped) == ((0, 3), 3)
    saved(slow := maze("P..$", "." * 99 + "RRR"))
    assert mazes.stars_on(store, level) == (slow.record.result.badge, 3) == (1, 3)
