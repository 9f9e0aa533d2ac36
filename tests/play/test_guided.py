"""Guided games: the choice of level, the stops, the corner, and what an ending leads to."""

import json

import pytest

from tests.support import NEARLY_LOST, game_from, opened, twenty48
from tui_games.core.errors import InputError
from tui_games.core.game import Coaching, Game
from tui_games.core.moves import Move
from tui_games.play import guided, own_mistakes, stops, training
from tui_games.play.outcomes import Done, Refused, Stopped
from tui_games.store.store import Store
from tui_games.twenty48 import Mistake
from tui_games.twenty48.rules import new_rules
from tui_games.twenty48.training.lessons import lessons_for

CORNER = "0,0,0,0/0,0,0,2/4,2,8,16/2048,1024,256,64"
NEARLY_WON = "0,0,0,0/0,0,0,0/0,0,0,0/1024,1024,0,0"
LEFT_THE_CORNER = "leaving the corner"


def finish(store, level, stopped, *, board=NEARLY_WON, unranked=""):
    """Make the last move of a whole guided game."""
    coaching = Coaching(level, 99, ((LEFT_THE_CORNER, stopped),) if stopped else ())
    game = twenty48(board=board).with_meta(coaching=coaching, stops=stopped, unranked=unranked)
    owner = opened(game, store)
    assert isinstance(owner.move(Move.LEFT), Done)
    return owner


def play_down_and_left(owner, moves):
    """Play like a beginner who obeys each stop. Return the grades of the stopped moves."""
    grades = []
    while owner.game.history.cursor < moves and not owner.game.over:
        wanted = next(move for move in map(Move, "DLRU") if move in owner.game.legal_moves)
        if isinstance(owner.move(wanted), Stopped):
            grades.append(owner.stopped_grade)
            assert isinstance(owner.move(owner.stopped_grade.best), Done)
    return grades


def guided_on(seed, level="slips", size=4):
    return guided.with_coach(Game.begin(new_rules(size, seed)), level)


def test_a_board_is_one_stop_however_often_it_is_tried_and_across_a_restart(store):
    board = "0,0,0,0/0,0,0,2/0,2,8,4/256,32,8,0"
    owner = opened(game_from(["2048", "--board", board, "--coach", "mistakes"], store), store)
    assert isinstance(owner.move(Move.UP), Stopped)
    assert isinstance(owner.move(Move.RIGHT), Stopped)
    owner.move(Move.UP).go_ahead()
    owner.undo()
    assert isinstance(owner.move(Move.UP), Stopped)
    store.writer.flush()
    store = Store()
    owner = opened(store.resume("2048"), store)
    assert isinstance(owner.move(Move.RIGHT), Stopped)
    meta = owner.game.meta
    assert (meta.stops, meta.hints, meta.unaided) == (1, 0, False)
    assert (meta.coaching.level, meta.coaching.kinds) == ("mistakes", ((LEFT_THE_CORNER, 1),))


def test_an_illegal_move_is_not_a_stop(store):
    owner = opened(guided.with_coach(twenty48(board=CORNER), "slips"), store)
    assert isinstance(owner.move(Move.DOWN), Refused)
    assert owner.game.meta.stops == 0


def test_the_setting_is_the_default_and_a_game_keeps_what_it_was_played_with(store):
    store.settings.set("coach", "slips")
    alone = opened(game_from(["2048", "--board", CORNER, "--coach", "off"], store), store)
    assert isinstance(alone.move(Move.UP), Done)
    owner = opened(twenty48(board=CORNER), store)
    assert isinstance(owner.move(Move.UP), Stopped)
    store.settings.set("coach", "off")
    assert (owner.coach, owner.play_again().game.meta.coaching) == ("slips", Coaching("slips"))
    owner.choose_coach("off")
    assert owner.move(Move.UP) == Done()


def test_a_daily_game_under_way_takes_a_new_choice(store):
    def daily(*more):
        return opened(game_from(["2048", "--daily", *more], store), store)

    owner = daily("--coach", "slips")
    owner.move(owner.game.legal_moves[0])
    assert daily("--coach", "slips").game.meta.coaching == Coaching("slips", 1)
    assert daily("--coach", "blunders").game.meta.coaching == Coaching("blunders")
    assert (daily().coach, daily().game.history.cursor) == ("blunders", 1)


def test_an_unknown_level_is_refused(store):
    with pytest.raises(InputError, match="slips"):
        game_from(["2048", "--coach", "on"], store)


def test_the_old_setting_on_means_blunders(store):
    store.folder.path.mkdir(exist_ok=True, parents=True)
    old = {"format": 3, "values": {"coach": "on", "fog": "on"}}
    (store.folder.path / "settings.json").write_text(json.dumps(old))
    assert Store().settings.all() == {"coach": "blunders", "fog": "on"}


def test_any_win_offers_the_next_level_and_a_whole_game_keeps_it(store):
    for level, following in (("slips", "mistakes"), ("mistakes", "blunders"), ("blunders", "off")):
        assert finish(store, level, 0, board=NEARLY_LOST).level_offered() is None
        assert finish(store, level, 0, unranked="set up").level_offered() == following
        assert guided.level_reached(store) == level
        owner = finish(store, level, 300)
        assert owner.guided_game().game.meta.coaching == Coaching(following)
        assert guided.level_reached(store) == following
    finish(store, "slips", 50)
    store.writer.flush()
    assert guided.level_reached(Store()) == "off"


def test_a_coach_called_in_for_the_last_move_passes_no_level(store):
    game = twenty48("D", board="0,0,0,0/0,0,0,0/1024,1024,0,0/0,0,0,0").with_meta(unranked="")
    owner = opened(game, store)
    owner.choose_coach("blunders")
    owner.move(Move.LEFT)
    assert owner.game.won
    assert (guided.level_reached(store), store.guided.all()) == ("slips", {})


def test_a_level_reached_in_an_older_release_stays_reached(store):
    store.folder.path.mkdir(exist_ok=True, parents=True)
    result = {"level": "slips", "moves": 950, "times_held": 36, "passed": True}
    old = {"format": 4, "values": {"game": result}}
    (store.folder.path / "guided.json").write_text(json.dumps(old))
    finish(store, "slips", 7, board=NEARLY_LOST)
    store.writer.flush()
    assert (guided.level_reached(Store()), Store().guided.all()["game"].stops) == ("mistakes", 36)


def test_the_ending_compares_with_the_last_whole_game_at_that_level_and_names_a_lesson(store):
    finish(store, "slips", 40)
    finish(store, "slips", 3, unranked="set up")
    finish(store, "blunders", 9)
    text = " ".join(guided.report(store, finish(store, "slips", 30).game))
    for words in ("Stops: 30.", "Last game: 40 (won).", "Keep the corner"):
        assert words in text


def test_the_worst_stops_of_a_game_become_the_players_mistakes(store):
    owner = opened(guided_on(7), store)
    assert play_down_and_left(owner, 300)
    assert own_mistakes.mistakes_left(store) == 0
    stopped = dict(owner.game.meta.coaching.boards)
    last = twenty48(board=NEARLY_WON).with_meta(coaching=owner.game.meta.coaching)
    opened(last, store).move(Move.LEFT)
    kept = set(store.mistakes.all())
    assert 0 < len(kept) <= own_mistakes.MOST_MISTAKES_FROM_A_GAME
    assert kept <= set(stopped)


def test_only_the_latest_guided_game_is_under_way_and_lists_mark_it(store):
    owner = opened(guided_on(1), store)
    play_down_and_left(owner, 3)
    normal = opened(guided_on(2, "off"), store)
    play_down_and_left(normal, 3)
    assert training.guided_game_under_way(store).meta.id == owner.game.meta.id
    assert (owner.title, normal.title) == ("4×4 · guided", "4×4")
    store.writer.flush()
    finish(store, "slips", 5)
    assert training.guided_game_under_way(store) is None


def test_the_coach_names_the_corner_and_says_when_it_moves(store):
    board = "0,0,0,0/0,0,0,0/0,2,4,8/16,32,128,512"
    game = twenty48(board=board).with_meta(coaching=Coaching("slips", corner=12))
    owner = opened(game, store)
    assert "is the bottom left" in stops.corner_in_words(owner.game)
    assert isinstance(owner.move(Move.UP), Stopped)
    words = "Your corner is now the bottom right. Move mostly down and right."
    assert (owner.game.meta.coaching.corner, stops.corner_in_words(owner.game)) == (15, words)


def test_the_first_corner_is_the_one_that_the_players_moves_lead_to(store):
    for seed in range(20):
        owner = opened(guided_on(seed), store)
        while owner.game.meta.coaching.corner is None:
            keys = "URLD" if owner.game.history.cursor % 2 else "RULD"
            owner.move(next(move for move in map(Move, keys) if move in owner.game.legal_moves))
        assert owner.game.meta.coaching.corner == 3, seed


def test_the_coach_is_never_silent_about_its_corner_and_hints_are_never_stopped(store):
    owner = opened(guided_on(454404), store)
    corners = set()
    for _ in range(150):
        before = owner.game.meta.coaching.corner
        outcome = owner.move(owner.find_hint().move)
        corner = owner.game.meta.coaching.corner
        corners.add(corner)
        assert isinstance(outcome, Done)
        assert ("Your corner is" in outcome.remark) == (corner != before)
    assert len(corners) > 1


def test_on_a_large_board_the_coach_stops_nothing(store):
    board = "/".join(["0,0,0,0,0,0"] * 4 + ["4,2,0,0,0,0", "2048,1024,256,64,8,0"])
    owner = opened(guided.with_coach(twenty48(board=board), "slips"), store)
    assert (owner.move(Move.UP), owner.is_guided) == (Done(), False)
    assert "guided" not in owner.title


def test_a_lost_game_offers_a_guided_one_until_the_player_has_won(store):
    def offer_after(board):
        owner = opened(twenty48(board=board).with_meta(unranked=""), store)
        owner.move(Move.LEFT)
        return owner.level_offered()

    assert offer_after(NEARLY_LOST) == "slips"
    offer_after(NEARLY_WON)
    assert offer_after(NEARLY_LOST) is None


@pytest.mark.parametrize(
    ("board", "stopped"),
    [
        ("0,0,0,0/0,0,0,2/0,2,8,4/256,32,8,0", "UR"),
        ("0,0,0,0/0,0,0,2/0,0,2,4/8,4,2,0", ""),
        ("0,0,0,0/0,0,0,0/2,0,0,0/1024,4,2,0", ""),
        ("16,8,2,2/2,32,8,4/4,64,16,8/32,128,2,16", "L"),
    ],
)
def test_blunders_and_needless_losses_of_the_corner_are_stopped(board, stopped):
    assert "".join(stops.bad_moves(twenty48(board=board), "blunders")) == stopped


def test_a_winning_move_is_never_stopped():
    game = twenty48(board="0,2,0,2/0,0,0,16/0,0,16,32/0,4,1024,1024")
    assert not {Move.LEFT, Move.RIGHT} & set(stops.bad_moves(game, "slips"))


def test_each_level_stops_less_and_none_stops_anything_before_a_32():
    whole = twenty48("LDRDLDLU" * 30)
    totals = dict.fromkeys(("slips", "mistakes", "blunders"), 0)
    for game in map(whole.at, range(0, whole.history.cursor, 3)):
        found = {level: stops.bad_moves(game, level) for level in totals}
        assert set(found["slips"]) >= set(found["mistakes"]) >= set(found["blunders"])
        assert max(game.state.tiles) >= 32 or not found["slips"]
        for grade in found["slips"].values():
            assert grade.label != "inaccuracy" or grade.kind in stops.EASY_TO_SEE
        for level in totals:
            totals[level] += len(found[level])
    assert totals["slips"] > totals["mistakes"] > totals["blunders"] > 0


def test_every_kind_of_mistake_that_names_a_habit_has_a_lesson():
    assert set(guided.LESSON_FOR.values()) <= {lesson.title for lesson in lessons_for()}
    assert set(guided.LESSON_FOR) == set(Mistake) - {Mistake.GENERAL}
