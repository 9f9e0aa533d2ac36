"""Every sentence is read back, and checked against the boards by code that shares none of its."""

import random
import re
from itertools import pairwise, permutations

import pytest

from tui_games import Move, twenty48
from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import rows_of, slide
from tui_games.twenty48.coach.contrasts import contrast_of
from tui_games.twenty48.coach.opinion import opinions_of
from tui_games.twenty48.coach.reasons import hint_from
from tui_games.twenty48.notation import parse_board

CORNERS = (0, 3, 12, 15)
WALLS = {
    "top row": slice(0, 4),
    "bottom row": slice(12, 16),
    "left column": slice(0, 16, 4),
    "right column": slice(3, 16, 4),
}


def legal(tiles):
    return [move for move in DIRECTIONS if slide(tiles, move)[0] != tiles]


class Slide:
    """One of the two moves that a sentence compares."""

    def __init__(self, before, move):
        self.before, self.after = before, slide(before, move)[0]
        self.name, self.top, self.empty = move.word, max(before), self.after.count(0)

    def replies(self):
        return [
            (legal((*self.after[:cell], tile, *self.after[cell + 1 :])), percent / self.empty)
            for cell in range(len(self.after))
            for tile, percent in ((2, 90), (4, 10))
            if not self.after[cell]
        ]

    def risk(self):
        return sum(percent for moves, percent in self.replies() if not moves)

    def merges(self, tile):
        """Tiles from `tile` down lose weight only when two of `tile` merge."""
        before, after = (sum(t for t in tiles if t <= tile) for tiles in (self.before, self.after))
        return after < before

    def keeps(self, tile):
        return all(
            new == old for old, new in zip(self.before, self.after, strict=True) if old >= tile
        )


def corners_with(tiles, tile):
    return [cell for cell in CORNERS if tiles[cell] == tile]


def side_by_side(tiles, tile, other=None):
    rows = rows_of(tiles)
    lines = [*rows, *map(list, zip(*rows, strict=True))]
    return any(
        sorted(line[at : at + 2]) == [tile, other or tile] for line in lines for at in range(3)
    )


def pair_count(tiles):
    rows = rows_of(tiles)
    return sum(a == b > 0 for line in (*rows, *zip(*rows, strict=True)) for a, b in pairwise(line))


def is_locked(tiles, wall):
    return all(tiles[WALLS[wall]]) and all(a != b for a, b in pairwise(tiles[WALLS[wall]]))


def steps(cell, other):
    return abs(cell // 4 - other // 4) + abs(cell % 4 - other % 4)


def is_trapped(tiles, tile):
    def around(cell):
        return [t for at, t in enumerate(tiles) if steps(at, cell) == 1]

    return any(tiles[at] == tile and min(around(at)) >= max(4 * tile, 16) for at in range(16))


def builds(it, arrows, tile):
    """With whatever small tiles, the line starts with the move and ends by making the tile."""
    moves, tiles = [DIRECTIONS["↑↓←→".index(arrow)] for arrow in arrows], it.before
    for move in moves:
        last = Slide(tiles, move)
        cell = random.Random(sum(tiles)).choice([at for at in range(16) if not last.after[at]])
        tiles = (*last.after[:cell], 2, *last.after[cell + 1 :])
    return moves[0].name == it.name.upper() and last.merges(tile // 2)


def can_build(tiles, move, tile, moves):
    """Some line that starts with the move merges its way to the tile, with no new tile's help."""
    made = Slide(tiles, move)
    if moves == 1:
        return made.merges(tile // 2)
    return any(can_build(made.after, then, tile, moves - 1) for then in legal(made.after))


def can_force(it):
    """Some new tile leaves at most two moves, where the largest tile is in a corner."""
    return corners_with(it.after, max(it.after)) and any(len(m) in (1, 2) for m, _ in it.replies())


def leaves_corner(it, tile):
    return set(corners_with(it.before, tile)) - set(corners_with(it.after, tile))


def joined(it, *two):
    return side_by_side(it.after, *two)


# Each check gets the move that the sentence is about, the other move, and the sentence's blanks.
# A sentence that starts with "It" is about the better move, or is the fault of the worse one.
CLAIMS = {
    "Moving @ would end the game": lambda it, other: other.risk() == 100,
    "It ends the game": lambda it, other: it.risk() == 100,
    "Moving @ has a #% risk of ending the game": lambda it, other, risk: (
        other.risk() == risk > it.risk()
    ),
    "It has a #% risk of ending the game": lambda it, other, risk: it.risk() == risk > other.risk(),
    "It makes the #": lambda it, other, tile: tile in it.after and tile > it.top,
    "It makes the # in the corner": lambda it, other, tile: (
        corners_with(it.after, tile) and tile > it.top
    ),
    "~ makes the #, whatever new tiles appear": lambda it, other, *line: builds(it, *line),
    "It misses a sure way to make the #: ~": lambda it, other, tile, arrows: (
        builds(other, arrows, tile) and tile not in it.after
    ),
    "It starts a sure way to make the #": lambda it, other, tile: any(
        can_build(it.before, Move[it.name.upper()], tile, moves) for moves in range(2, 9)
    ),
    "It misses a sure way to make the #": lambda it, other, tile: any(
        can_build(it.before, Move[other.name.upper()], tile, moves) for moves in range(1, 9)
    ),
    "It puts the # in the corner": lambda it, other, tile: (
        set(corners_with(it.after, tile)) - set(corners_with(it.before, tile))
    ),
    "It misses the chance to put the # in the corner": lambda it, other, tile: (
        set(corners_with(other.after, tile)) - set(corners_with(it.after, tile))
    ),
    "It keeps the # in its corner": lambda it, other, tile: (
        set(corners_with(it.before, tile)) & set(corners_with(it.after, tile))
    ),
    "It pulls the # out of its corner": lambda it, other, tile: leaves_corner(it, tile),
    "It makes the # away from your corner": lambda it, other, tile: (
        (tile > it.top and corners_with(it.after, tile) != corners_with(other.after, tile))
        or (tile in it.after and not corners_with(it.after, tile))
    ),
    "Moving @ may force you to take the # out of its corner next": lambda it, other, tile: (
        can_force(other) and tile == max(other.after)
    ),
    "It may force you to take the # out of its corner next": lambda it, other, tile: (
        can_force(it) and tile == max(it.after)
    ),
    "It keeps the = full, so you can move & next": lambda it, other, wall, name: (
        is_locked(it.before, wall) and is_locked(it.after, wall)
    ),
    "It fills the =, so you can move & next": lambda it, other, wall, name: (
        is_locked(it.after, wall)
        and slide(it.after, Move[name.upper()])[0][WALLS[wall]] == it.after[WALLS[wall]]
    ),
    "It leaves a gap or two equal tiles in the =": lambda it, other, wall: (
        is_locked(other.after, wall) and not is_locked(it.after, wall)
    ),
    "It keeps the # next to the #": lambda it, other, *two: (
        side_by_side(it.before, *two) and joined(it, *two)
    ),
    "It separates the # from the #": lambda it, other, *two: (
        side_by_side(it.before, *two) and {*two} <= {*it.after} and not joined(it, *two)
    ),
    "It misses the chance to put an? # next to the #": lambda it, other, *two: (
        joined(other, *two) and not joined(it, *two)
    ),
    "It puts an? # next to the #": lambda it, other, *two: (
        joined(it, *two) and not side_by_side(it.before, *two)
    ),
    "It merges two #s": lambda it, other, tile: it.merges(tile),
    "It misses the chance to merge two #s": lambda it, other, tile: (
        other.merges(tile) and not it.merges(tile)
    ),
    "It prepares a few merges that could make an? #": lambda it, other, tile: any(
        can_build(it.before, Move[it.name.upper()], tile, moves) for moves in (3, 4, 5)
    ),
    "It misses a few merges that could make an? #": lambda it, other, tile: any(
        can_build(it.before, Move[other.name.upper()], tile, moves) for moves in (3, 4, 5)
    ),
    "It keeps two #s together": lambda it, other, tile: (
        side_by_side(it.before, tile) and joined(it, tile)
    ),
    "It separates two #s": lambda it, other, tile: (
        side_by_side(it.before, tile) and not (joined(it, tile) or it.merges(tile))
    ),
    "It puts two #s together, ready to merge": lambda it, other, tile: (
        joined(it, tile) and not side_by_side(it.before, tile)
    ),
    "It misses the chance to put two #s together": lambda it, other, tile: (
        joined(other, tile) and not joined(it, tile)
    ),
    "It frees an? # that is trapped between larger tiles": lambda it, other, tile: (
        is_trapped(it.before, tile) and not is_trapped(it.after, tile)
    ),
    "It leaves an? # trapped between larger tiles": lambda it, other, tile: (
        is_trapped(it.after, tile) and not is_trapped(other.after, tile)
    ),
    "Moving @ would trap an? # between larger tiles": lambda it, other, tile: (
        is_trapped(other.after, tile) and not is_trapped(it.after, tile)
    ),
    "It keeps (?:the|an?) # in its place": lambda it, other, tile: (
        it.keeps(tile) and not other.keeps(tile)
    ),
    "It pulls (?:the|an?) # out of its place": lambda it, other, tile: not it.keeps(tile),
    "It leaves # more empty cells? than moving @": lambda it, other, cells: (
        it.empty == other.empty + cells
    ),
    "It leaves fewer empty cells than moving @": lambda it, other: it.empty < other.empty,
    "It leaves more tiles ready to merge than moving @": lambda it, other: (
        pair_count(it.after) > pair_count(other.after)
    ),
    "It leaves fewer tiles ready to merge than moving @": lambda it, other: (
        pair_count(it.after) < pair_count(other.after)
    ),
    "Moving @ would push an? # away from the corner": lambda it, other, tile: not other.keeps(tile),
    "It pushes an? # away from the corner": lambda it, other, tile: not it.keeps(tile),
}
NAME = "(?:up|down|left|right)"
BLANKS = {
    "#": r"(\d+)",
    "@": NAME,
    "&": f"({NAME})",
    "~": "([↑↓←→]+)",
    "=": f"({'|'.join(WALLS)})",
}
PATTERNS = {claim: re.compile(claim.translate(str.maketrans(BLANKS)) + r"\.") for claim in CLAIMS}


@pytest.fixture(scope="module")
def opinions(random_games):
    chance = random.Random(0)
    boards = [state.tiles for game in random_games[:2] for state in game.positions()]
    for _ in range(250):
        tiles = [2 ** chance.randint(1, 9) for _ in range(chance.randint(6, 15))]
        tiles.sort(key=lambda tile: -tile * chance.uniform(0.1, 1))
        boards.append((*tiles, *[0] * (16 - len(tiles))))
    boards.append(parse_board("0 0 0 0 / 8 16 32 0 / 16 32 64 128 / 32 64 128 256"))
    boards.append(parse_board("2 4 2 4 / 4 2 4 2 / 8 16 128 64 / 16 64 32 0"))
    boards.append(parse_board("2 4 2 4 / 4 2 4 32 / 8 16 128 64 / 16 256 32 0"))
    boards.append(parse_board("2 4 8 16 / 4 2 4 32 / 8 16 64 128 / 16 32 8 0"))
    boards.append(parse_board("0 0 0 0 / 0 0 0 2 / 8 4 2 0 / 1024 256 64 0"))
    boards.append(parse_board("8 2 4 2 / 128 4 2 4 / 256 16 8 16 / 4 64 2 2"))
    return opinions_of([tiles for tiles in boards if legal(tiles)])


@pytest.fixture(scope="module")
def sentences(opinions):
    """What the coach would say if it preferred any move to any other, on many boards."""
    said = []
    for opinion in opinions:
        for better, worse in permutations(map(opinion.outcome, legal(opinion.tiles)), 2):
            if contrast := contrast_of(better, worse):
                slides = Slide(opinion.tiles, better.move), Slide(opinion.tiles, worse.move)
                said += [(contrast.praise, *slides), (f"It {contrast.fault}.", *reversed(slides))]
    return said


@pytest.mark.parametrize("claim", CLAIMS)
def test_each_kind_of_reason_is_true_of_the_boards(claim, sentences):
    uses = [
        (found, *rest) for text, *rest in sentences if (found := PATTERNS[claim].fullmatch(text))
    ]
    assert uses
    for found, it, other in uses:
        blanks = [int(blank) if blank.isdigit() else blank for blank in found.groups()]
        assert "@" not in claim or f"oving {other.name}" in found[0]
        assert CLAIMS[claim](it, other, *blanks), (found[0], it.before, it.name)


def test_every_reason_is_short_and_of_a_checked_kind(sentences):
    for text in {text for text, _, _ in sentences}:
        assert len(text) <= 70
        assert any(pattern.fullmatch(text) for pattern in PATTERNS.values()), text


def test_nearly_every_marked_move_is_given_a_cause(random_games):
    flags = [flag for game in random_games for flag in twenty48.review(game).flagged]
    assert sum("harder to merge" in flag.reason for flag in flags) <= 0.05 * len(flags)


def test_a_fault_names_the_move_that_has_it():
    game = twenty48.new_game(board="0,0,0,0/0,0,0,0/2,0,0,0/1024,4,0,2")
    assert twenty48.grade(game, "up").reason == "Moving up pulls the 1024 out of its corner."


def test_a_hint_among_equal_moves_names_them_and_those_to_avoid(opinions):
    warnings = 0
    for opinion in opinions:
        reason, _, aside = hint_from(opinion).reason.partition(". ")
        fine, _, bad = aside.partition("but not")
        assert not set(re.findall(NAME, fine)) & set(re.findall(f"oving ({NAME})", reason))
        assert all(opinion.loss(Move[name.upper()]) < 0.01 for name in re.findall(NAME, fine))
        assert all(opinion.loss(Move[name.upper()]) >= 0.04 for name in re.findall(NAME, bad))
        warnings += bool(bad)
    assert warnings


def test_a_move_with_a_sure_line_is_not_said_to_miss_one():
    game = twenty48.new_game(board="0,0,0,2/4,8,4,2/64,64,128,32/1024,512,256,64")
    assert twenty48.hint(game).chances[Move.DOWN] == 1
    assert "2048" not in twenty48.grade(game, "down").reason


def test_a_move_that_is_marked_down_though_it_keeps_the_corner_is_told_so():
    grade = twenty48.grade(twenty48.new_game(board="2,8,4/2,16,4/256,8,2"), "down")
    assert grade.reason.startswith("Moving down keeps the corner, but ")


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("2 4 8 / 4 8 16 / 0 0 0", "It is the only move."),
        ("128 16 4 0 / 32 4 0 0 / 8 0 0 0 / 0 0 0 0", "No move keeps the corner. Then"),
        ("8 16 128 / 16 32 64 / 256 8 0", "Every move ends the game."),
        ("0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 512 4 0 2", "Only this move keeps the 512 in its corner."),
        ("0 0 0 0 / 0 0 0 0 / 0 2 0 0 / 0 512 64 8", "It puts the 512 in the corner."),
    ],
)
def test_hints_say_why(board, reason):
    assert twenty48.hint(twenty48.new_game(board=board)).reason.startswith(reason)
