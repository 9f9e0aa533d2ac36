import pytest

from tests.support import daily, maze, mode, opened, played, saved, twenty48
from tui_games import maze as library
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.setup import random_rules
from tui_games.play import guided, mazes
from tui_games.play.modes import new_2048
from tui_games.play.opening import pasted_position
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


@pytest.mark.parametrize(("size", "coach"), [(5, ""), (4, "mistakes"), (3, "slips")])
def test_new_and_play_again_start_the_same_kind_of_game(size, coach):
    owner = opened(guided.with_coach(twenty48(size=size), coach))
    for dealt in (owner.play_again(), owner.new_game()):
        assert dealt.game.rules.size == size
        assert dealt.game.meta.coaching.level == coach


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


def test_stars_earned_with_help_are_counted_apart(store):
    level = maze("P..$").rules.level
    saved(played(maze("P..$").hinted(), "RRR"))
    assert (mazes.stars_on(store, level), mazes.stars_on(store, level).helped) == ((0, 3), 3)
    saved(slow := maze("P..$", "." * 99 + "RRR"))
    assert mazes.stars_on(store, level) == (slow.record.result.badge, 3) == (1, 3)
