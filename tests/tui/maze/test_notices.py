"""What the maze says, in the panel, the status line and the cards."""

import pytest

from tests.maze.helpers import drawn
from tests.support import maze, opened
from tests.tui.maze.support import LOOK, lit
from tui_games.maze.formats.draft import Draft
from tui_games.play.open_run import view_of
from tui_games.tui.look import Depth, Look
from tui_games.tui.maze import notices
from tui_games.tui.maze.threat_notices import hunters_notice, key_to_threats
from tui_games.tui.maze.workshop import appraised, verdict_on


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (lit("P.......H $........", "RR"), "A hunter wakes up!"),
        (lit("P=.G$", "R"), "The gate opens."),
        (lit("P=.G$", "RR"), "The gate closes."),
        (lit("Pk.D$", "R"), "You have the key. It opens every door."),
        (lit("..P.< $OOOO", "."), "A snake is next to you. Step away, or it will bite."),
        (maze("kPD$ OOOO OOOO OOO~", "."), "Sssss… You hear a snake below you and to the right."),
        (lit("P@..$", "RR"), ""),
    ],
)
def test_the_status_line_says_what_a_move_changed(game, said):
    assert notices.turn_remark(game, view_of(game)) == said


@pytest.mark.parametrize(
    ("waits", "goal"),
    [(16, [("For ★★★", "win in 17")]), (17, [("For ★★", "win in 30")]), (30, [])],
)
def test_the_panel_gives_the_most_stars_that_can_still_be_won(waits, goal):
    game = maze("P" + "." * 9 + "$", "." * waits)
    assert notices.figures(game, None).facts == [*goal, ("Shortest", "10 moves")]


@pytest.mark.parametrize(("waits", "earned"), [(0, 3), (4, 2), (20, 1)])
def test_a_win_lights_the_stars_that_it_earned(waits, earned):
    game = maze("P....$", "." * waits + "RRRRR")
    tips = notices.win_notice(game, "", [], LOOK).lines[0]
    gold = [span.style == "$text-warning" for span in tips.spans if tips.plain[span.start] == "▟"]
    assert gold == [star < earned for star in range(3)]
    plain = notices.win_notice(game, "", [], Look(LOOK.theme, Depth.NONE))
    assert plain.lines[0].plain == "★" * earned + "☆" * (3 - earned)
    helped = notices.win_notice(game.hinted(), "", [], LOOK)
    assert helped.lines[0].plain == "✦" * earned + "☆" * (3 - earned) + " with help"


def test_only_the_snakes_in_view_are_explained():
    view = view_of(lit("P......$ ........ .>......"))
    assert key_to_threats(view, LOOK) == "A line is a patroller's path."
    assert hunters_notice(view) is None


@pytest.mark.parametrize(
    ("picture", "said"),
    [
        ("P..H.$ ......", "Whatever you do, it goes left."),
        ("P.H..$ ......", "If you go down or wait, it goes left. If you go right, you get bitten."),
        ("$P.OH ...O.", "If you go down, it goes down. If you go left, you win."),
        ("H...P...H OOOOOOOO$", "one goes right, one goes left. Top hunter first."),
        ("P...H.H$", "Whatever you do, each goes left."),
        ("P.......H$", "Whatever you do, it stays."),
    ],
)
def test_a_hunters_reply_is_given_in_words_for_each_move(picture, said):
    lines = hunters_notice(view_of(lit(picture))).lines
    assert said in " ".join(line.plain for line in lines)


def test_a_hint_in_a_lost_position_offers_the_way_back():
    notice = notices.step_notice(opened(lit("PB..$ .O.OO ...OO", "RR")).find_hint())
    assert [offer.action for offer in notice.offers] == ["rewind", "undo"]


def test_the_editors_verdict_has_the_difficulty_and_the_pieces_that_do_nothing():
    text, _, idle = appraised(verdict_on(Draft.of(drawn("P...$ OOOOO OOOOO H...k", lit=True))))
    assert text.plain == "Shortest way: 4 moves. Difficulty: easy. Pieces marked ? do nothing."
    assert set(idle) == {(3, 0), (3, 4)}
    assert appraised(verdict_on(Draft.of(drawn("P.$")))).text.plain == "Shortest way: 2 moves."
