"""Guided games: the choice of level, the count of holds, and the ladder."""

import json

import pytest

from tests.support import NEARLY_LOST, game_from, opened, twenty48
from tui_games.core.errors import InputError
from tui_games.core.game import Coaching
from tui_games.core.moves import Move
from tui_games.play import guided
from tui_games.play.open_game import Done, Held, Refused
from tui_games.store.store import Store
from tui_games.twenty48 import Mistake, grade
from tui_games.twenty48.training.lessons import lessons_for

CORNER = "0,0,0,0/0,0,0,2/4,2,8,16/2048,1024,256,64"
NEARLY_WON = "0,0,0,0/0,0,0,0/0,0,0,0/1024,1024,0,0"
LEFT_THE_CORNER = "leaving the corner"


def finish(store, level, holds, *, board=NEARLY_WON, hints=0, unranked=""):
    """Make the last of 100 moves of a guided game."""
    coaching = Coaching(level, 99, ((LEFT_THE_CORNER, holds),) if holds else ())
    game = twenty48(board=board).with_meta(
        coaching=coaching, hints=holds + hints, unranked=unranked
    )
    owner = opened(game, store)
    assert owner.move(Move.LEFT) == Done()
    return owner


def test_the_choice_and_the_holds_are_saved_with_the_game(store):
    owner = opened(game_from(["2048", "--board", CORNER, "--coach", "mistakes"], store), store)
    assert isinstance(owner.move(Move.DOWN), Refused)
    assert isinstance(owner.move(Move.UP), Held)
    owner.move(Move.UP).go_ahead()
    owner.undo()
    store.writer.flush()
    meta = Store().resume("2048").meta
    assert (meta.coaching, meta.hints) == (Coaching("mistakes", 1, ((LEFT_THE_CORNER, 1),)), 1)


def test_the_setting_is_the_default_and_a_game_keeps_what_it_was_played_with(store):
    store.settings.set("coach", "slips")
    alone = opened(game_from(["2048", "--board", CORNER, "--coach", "off"], store), store)
    assert alone.move(Move.UP) == Done()
    owner = opened(twenty48(board=CORNER), store)
    assert isinstance(owner.move(Move.UP), Held)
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


def test_the_ladder_is_climbed_by_winning_with_few_holds(store):
    for level, following in (("slips", "mistakes"), ("mistakes", "blunders"), ("blunders", "off")):
        most = guided.READY[level]
        finish(store, level, most + 1)
        finish(store, level, most, hints=1)
        finish(store, level, 0, board=NEARLY_LOST)
        finish(store, level, 0, unranked="set up")
        assert guided.next_game(store).meta.coaching.level == level
        owner = finish(store, level, most)
        assert owner.guided_offer() == guided.RUNGS[following][0]
        assert owner.guided_game().game.meta.coaching == Coaching(following)
    finish(store, "slips", 50)
    store.writer.flush()
    assert guided.rung(Store()) == "off"


def test_the_ending_compares_with_the_last_game_at_that_level_and_names_a_lesson(store):
    finish(store, "slips", 40)
    finish(store, "blunders", 9)
    text = " ".join(guided.report(store, finish(store, "slips", 30).game))
    for words in ("30", "Last game: 40", f"{guided.READY['slips']} or fewer", "Keep the corner"):
        assert words in text


def test_a_lost_game_offers_a_guided_one_until_the_player_has_won(store):
    def offer_after(board):
        owner = opened(twenty48(board=board).with_meta(unranked=""), store)
        owner.move(Move.LEFT)
        return owner.guided_offer()

    assert offer_after(NEARLY_LOST) == "Guided game 1 of 3"
    offer_after(NEARLY_WON)
    assert offer_after(NEARLY_LOST) == ""


@pytest.mark.parametrize(
    ("board", "held"),
    [
        ("0,0,0,0/0,0,0,2/0,2,8,4/256,32,8,0", "UR"),
        ("0,0,0,0/0,0,0,2/0,0,2,4/8,4,2,0", ""),
        ("0,0,0,0/0,0,0,0/2,0,0,0/1024,4,2,0", ""),
        ("16,8,2,2/2,32,8,4/4,64,16,8/32,128,2,16", "L"),
    ],
)
def test_blunders_and_needless_losses_of_the_corner_are_held_back(board, held):
    assert "".join(guided.holds_in(twenty48(board=board), "blunders")) == held


def test_each_level_holds_what_the_coach_marks_at_that_level():
    marks = {"blunders": {"blunder"}, "mistakes": {"blunder", "mistake"}}
    marks["slips"] = {"blunder", "mistake", "inaccuracy"}
    whole, seen = twenty48("LDRDLDLU" * 30), set()
    for game in map(whole.at, range(0, whole.history.cursor, 5)):
        grades = [grade(game, move) for move in game.legal_moves]
        seen |= {each.label for each in grades}
        corner = {each.played for each in grades if each.label and each.kind is Mistake.LOST_CORNER}
        for level, labels in marks.items():
            marked = {each.played for each in grades if each.label in labels}
            assert set(guided.holds_in(game, level)) == marked | corner
    assert seen == {None, *marks["slips"]}


def test_every_kind_of_mistake_that_names_a_habit_has_a_lesson():
    assert set(guided.LESSONS) <= {lesson.title for lesson in lessons_for()}
    kinds = [kind for kinds in guided.LESSONS.values() for kind in kinds]
    assert sorted(kinds) == sorted(set(Mistake) - {Mistake.GENERAL})
