"""Every hint and every grade, on thousands of boards, is read back and checked by `claims`."""

import re
import textwrap
from collections import defaultdict

import numpy as np
import pytest

from tests.twenty48.coach import claims
from tools.players import MODEL_PLAYER, STYLES, as_tiles, openings, play
from tui_games import Move, twenty48
from tui_games.twenty48.coach.advice import Mistake
from tui_games.twenty48.coach.opinion import opinions_of
from tui_games.twenty48.coach.reasons import GIVE_UP_THE_CORNER, grade_from, hint_from
from tui_games.twenty48.notation import parse_board

NAME = "up|down|left|right"
GAMES = [
    (4, STYLES["random"], 2),
    (4, STYLES["two keys"], 2),
    (4, STYLES["novice"], 1),
    (4, MODEL_PLAYER, 1),
    (3, STYLES["novice"], 4),
    (5, STYLES["random"], 1),
]
"""The board's size, the player, and how many games it plays, each up to a 1024 at most."""
RARE_BOARDS = [
    "0,2,0,2/0,0,0,16/0,0,16,32/0,4,1024,1024",
    "8,16,128/16,32,64/256,8,0",
    "0,0,0,0/0,0,2,8/0,0,4,128/0,4,8,256",
    "2,8,4/4,32,64/2,2,128",
    "2,8,128/64,4,16/64,0,16",
    "2,4,4/0,32,32/2,4,2",
    "0,2,4,4/0,0,16,8/0,2,32,8/32,2,32,8",
]


@pytest.fixture(scope="module")
def opinions():
    chance = np.random.default_rng(0)
    found = [opinions_of([parse_board(board)])[0] for board in RARE_BOARDS]
    for size, player, games in GAMES:
        boards = []
        for turn in play(player, openings(size, games, chance), chance, goal=10):
            boards += as_tiles(turn.boards)
        for start in range(0, len(boards), 32):
            found += opinions_of(boards[start : start + 32])
    assert len(found) > 2000
    return found


@pytest.fixture(scope="module")
def grades(opinions):
    """The grade of each legal move on each board. That of the best move is the hint's reason."""
    return [(each, grade_from(each, move)) for each in opinions for move in each.healths]


@pytest.fixture(scope="module")
def results(grades):
    """By kind of reason, how often it was true; and the reasons that were not."""
    true = defaultdict(int)
    false = []
    for opinion, grade in grades:
        text, _, _ = grade.reason.partition(" Or you can move")
        text = text.removesuffix(f" {GIVE_UP_THE_CORNER}")
        try:
            for kind in claims.check(opinion.tiles, grade.played.word, text, grade.cells):
                true[kind] += 1
        except AssertionError:
            false.append((opinion.tiles, grade))
    return true, false


def test_every_reason_is_true_of_its_board_and_its_cells(results):
    _, false = results
    assert false == []


def test_every_kind_of_reason_was_checked(results):
    true, _ = results
    assert [kind for kind in claims.PATTERNS if not true[kind]] == []


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Moving down pulls the 64 out of its corner.", (12,)),
        ("Moving up pulls the 64 out of its corner.", (13,)),
        ("Down misses a chance: moving left merges two 8s.", (13, 14)),
        ("Moving left merges two 2s.", (13, 14)),
        ("Moving up is harder to merge.", ()),
    ],
)
def test_the_checks_refuse_what_is_false(text, cells):
    with pytest.raises(AssertionError):
        claims.check(parse_board("0,2,0,0/0,0,0,0/2,0,0,0/64,8,8,2"), "left", text, cells)


def test_a_hint_gives_the_reason_of_the_best_moves_grade(grades):
    for opinion, grade in grades[::20]:
        if grade.played is grade.best:
            hint = hint_from(opinion)
            assert (hint.reason, hint.cells) == (grade.reason, grade.cells)


def test_every_reason_is_short(grades):
    faults = [grade.reason for _, grade in grades if grade.kind]
    assert max(len(textwrap.wrap(fault, 23)) for fault in faults) <= 6  # A stop's card, at 80×22.
    assert max(len(grade.reason) for _, grade in grades) <= 140
    assert np.mean([len(grade.reason) for _, grade in grades]) <= 65


def test_a_fault_begins_with_the_move_played(grades):
    for _, grade in grades:
        if grade.kind:
            assert re.findall(NAME, grade.reason.lower())[0] == grade.played.word


def test_nine_mistakes_in_ten_are_given_a_cause_that_can_be_seen(grades):
    kinds = [grade.kind for _, grade in grades if grade.label in ("mistake", "blunder")]
    assert kinds.count(Mistake.GENERAL) <= 0.1 * len(kinds)


def test_a_hint_among_equal_moves_names_them_and_those_to_avoid(grades):
    warnings = 0
    for opinion, grade in grades:
        reason, _, aside = grade.reason.partition(" Or you can move")
        fine, _, bad = aside.partition("but not")
        blamed = re.findall(f"(?:^|^moving |after moving |than moving )({NAME})", reason.lower())
        assert not set(re.findall(NAME, fine)) & set(blamed)
        assert all(opinion.loss(Move[name.upper()]) < 0.01 for name in re.findall(NAME, fine))
        assert all(opinion.loss(Move[name.upper()]) >= 0.04 for name in re.findall(NAME, bad))
        warnings += bool(bad)
    assert warnings


def test_a_move_that_is_marked_down_though_it_keeps_the_corner_is_told_so(grades):
    told = [(each, grade) for each, grade in grades if grade.reason.endswith(GIVE_UP_THE_CORNER)]
    assert told
    for opinion, grade in told:
        held = [cell for cell in claims.corners(opinion.tiles) if opinion.tiles[cell] >= 32]
        played = claims.Slide(opinion.tiles, grade.played.word).after
        best = claims.Slide(opinion.tiles, grade.best.word).after
        assert any(played[cell] == max(played) and best[cell] < max(best) for cell in held)


def test_a_move_that_wins_is_never_marked(random_board):
    wins = 0
    for empty in [0, 1, 2, 4, 8] * 40:
        tiles = random_board(4, empty, kinds=10)
        [opinion] = opinions_of([tiles])
        for move in opinion.healths:
            if 2048 in claims.Slide(tiles, move.word).after:
                grade = grade_from(opinion, move)
                assert (grade.label, grade.kind) == (None, None)
                assert grade.reason == "It makes the 2048, and wins the game."
                wins += 1
    assert wins > 20


@pytest.mark.parametrize(
    ("board", "move", "reason", "cells"),
    [
        (
            "0,0,0,0/0,0,0,0/2,0,0,0/1024,4,0,2",
            "up",
            "Moving up pulls the 1024 out of its corner.",
            (12,),
        ),
        (
            "0,2,0,2/0,0,0,16/0,0,16,32/0,4,1024,1024",
            "left",
            "It makes the 2048, and wins the game.",
            (14, 15),
        ),
        (  # The 64s can still merge afterwards.
            "0,0,2,2/4,8,4,0/32,64,64,16/4,256,512,1024",
            "down",
            "Down leaves the 4 beside the 256 stuck among big tiles."
            " Right merges two 64s, which slides the 32 off it.",
            (8, 9, 10, 12),
        ),
        (
            "2,0,0,0/4,4,2,0/8,64,64,0/32,16,256,1024",
            "left",
            "Moving left merges two 64s away from your larger tiles."
            " Moving right merges them next to the 1024.",
            (9, 10, 15),
        ),
        (  # The risk of losing at once is only 10%.
            "8,4,2,0/2,16,8,4/128,64,2,8/2048,256,64,16",
            "right",
            "Right leaves 1 free cell and no pair: 91% risk of losing in 2 moves."
            " Up lines up two 8s.",
            (6, 11),
        ),
        (
            "4,4,2,0/16,32,0,0/4,128,4,4/512,4,64,8",
            "left",
            "Left leaves the 4 beside the 512 stuck among big tiles."
            " Right merges two 4s, which puts another 4 next to it.",
            (8, 10, 11, 13),
        ),
        (
            "8,4,0,2/32,8,4,8/128,16,8,16/256,8,64,2",
            "left",
            "Left leaves only the top right cell free, and a new 4 there ends the game (10% risk)."
            " Right lines up two 8s.",
            (0, 5),
        ),
        (
            "2,8,2,4/16,8,4,2/32,64,16,4/1024,512,128,8",
            "up",
            "Up leaves only 1 free cell: you lose at once."
            " Down merges two 8s into a 16, next to another 16.",
            (1, 4, 5),
        ),
        (
            "4,4,16,4/64,32,2,4/128,128,128,2/1024,512,0,0",
            "down",
            "Down puts off a big merge: moving left merges two 128s now.",
            (8, 9),
        ),
        (  # The 64 slides only because the 16s merge.
            "8,4,0,2/16,16,0,0/32,16,8,4/256,64,32,8",
            "up",
            "Moving up merges two 16s, which separates the 64 from the 256."
            " Big tiles belong side by side.",
            (5, 9, 12, 13),
        ),
        (
            "4,0,0,0/8,2,0,0/16,8,4,0/32,16,8,0",
            "right",
            "Moving right pulls the 32 out of its corner."
            " Up won't move the 32: its column is full.",
            (12,),
        ),
    ],
)
def test_a_reason_names_what_matters_most(board, move, reason, cells):
    grade = twenty48.grade(twenty48.new_game(board=board), move)
    assert (grade.reason, grade.cells) == (reason, cells)


def test_a_gap_that_the_new_tile_must_fill_is_not_said_to_let_a_tile_slide():
    board = "16,4,2,0/64,8,4,2/128,16,64,4/256,64,8,2"
    gap = "Moving right opens a gap in the left column"
    text = f"{gap}, so a later move could pull the 256 from its corner."
    with pytest.raises(AssertionError):
        claims.check(parse_board(board), "right", text, (0, 12))
    assert "gap" not in twenty48.grade(twenty48.new_game(board=board), "right").reason


def test_a_move_with_a_sure_line_is_not_said_to_miss_one():
    game = twenty48.new_game(board="0,0,0,2/4,8,4,2/64,64,128,32/1024,512,256,64")
    assert twenty48.hint(game).chances[Move.DOWN] == 1
    assert "2048" not in twenty48.grade(game, "down").reason


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("2 4 8 / 4 8 16 / 0 0 0", "It is the only move."),
        ("128 16 4 0 / 32 4 0 0 / 8 0 0 0 / 0 0 0 0", "No move keeps the corner. Then"),
        ("8 16 128 / 16 32 64 / 256 8 0", "No move can save the game."),
        ("0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 512 4 0 2", "Only this move keeps the 512 in its corner."),
        ("0 0 0 0 / 0 0 0 0 / 0 2 0 0 / 0 512 64 8", "It puts the 512 in the corner."),
    ],
)
def test_hints_say_why(board, reason):
    assert twenty48.hint(twenty48.new_game(board=board)).reason.startswith(reason)
