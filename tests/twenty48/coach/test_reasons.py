"""Every sentence is read back, and checked against the boards by code that shares none of its."""

import random
import re
from itertools import permutations

import pytest

from tui_games import Move, twenty48
from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import rows_of, slide
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.reasons import contrast_with, hint_from
from tui_games.twenty48.notation import parse_board

CORNERS = (0, 3, 12, 15)
BETTER_CHANCE, WORSE_CHANCE = 0.8, 0.6


def legal(tiles):
    return [move for move in DIRECTIONS if slide(tiles, move)[0] != tiles]


class Slide:
    """One of the two moves that a sentence compares."""

    def __init__(self, before, move):
        self.before, self.after = before, slide(before, move)[0]
        self.name, self.top, self.empty = move.name.capitalize(), max(before), self.after.count(0)

    def replies(self):
        return [
            (legal((*self.after[:cell], tile, *self.after[cell + 1 :])), percent / self.empty)
            for cell in range(len(self.after))
            for tile, percent in ((2, 90), (4, 10))
            if not self.after[cell]
        ]

    def risk(self):
        return sum(percent for moves, percent in self.replies() if not moves)

    def leaves_only(self, name):
        return [moves == [Move[name.upper()]] for moves, _ in self.replies()]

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


# Each check gets the move that the sentence is about, the other move, and the sentence's blanks.
CLAIMS = {
    "@ would end the game": lambda it, other, name: (other.name, other.risk()) == (name, 100),
    "It ends the game": lambda it, other: it.risk() == 100,
    "@ runs a #% risk of ending the game at once": lambda it, other, name, risk: (
        other.name == name and other.risk() == risk > it.risk()
    ),
    "It runs a #% risk of ending the game at once": lambda it, other, risk: (
        it.risk() == risk > other.risk()
    ),
    "It makes the #": lambda it, other, tile: tile in it.after and tile > it.top,
    "It passes up making the #": lambda it, other, tile: max(it.after) < tile == max(other.after),
    "It puts the # in a corner": lambda it, other, tile: (
        corners_with(it.after, tile) and not corners_with(it.before, tile)
    ),
    "It leaves the # out of the corner": lambda it, other, tile: (
        corners_with(other.after, tile) and not corners_with(it.after, tile)
    ),
    "It keeps the # in its corner": lambda it, other, tile: (
        set(corners_with(it.before, tile)) & set(corners_with(it.after, tile))
    ),
    "It keeps the # in a corner": lambda it, other, tile: (
        corners_with(it.before, tile) and corners_with(it.after, tile)
    ),
    "It moves the # out of its corner": lambda it, other, tile: (
        corners_with(it.before, tile) and not corners_with(it.after, tile)
    ),
    "It leaves a choice of moves, wherever the new tile lands": lambda it, other: all(
        len(moves) > 1 for moves, _ in it.replies()
    ),
    "It can leave @ as the only move": lambda it, other, name: any(it.leaves_only(name)),
    "It merges two #s": lambda it, other, tile: it.merges(tile),
    "It keeps two #s side by side": lambda it, other, tile: (
        side_by_side(it.before, tile) and side_by_side(it.after, tile)
    ),
    "It parts two #s": lambda it, other, tile: (
        side_by_side(it.before, tile) and not (side_by_side(it.after, tile) or it.merges(tile))
    ),
    "It leaves two #s unmerged": lambda it, other, tile: other.merges(tile) and not it.merges(tile),
    "It puts two #s side by side": lambda it, other, tile: (
        side_by_side(it.after, tile) and not side_by_side(it.before, tile)
    ),
    "It misses lining up two #s": lambda it, other, tile: (
        side_by_side(other.after, tile) and not side_by_side(it.after, tile)
    ),
    "It leaves every tile from # up in place": lambda it, other, tile: it.keeps(tile),
    "It shifts (?:the|one) #, which @ leaves in place": lambda it, other, tile, name: (
        other.name == name and other.keeps(tile) and not it.keeps(tile)
    ),
    "It leaves # next to #": lambda it, other, half, tile: side_by_side(it.after, half, tile),
    "It leaves # apart from #": lambda it, other, half, tile: (
        {half, tile} <= {*it.after} and not side_by_side(it.after, half, tile)
    ),
    "It frees # more cells? than @": lambda it, other, cells, name: (
        other.name == name and it.empty == other.empty + cells
    ),
    "It frees # cells? fewer than @": lambda it, other, cells, name: (
        other.name == name and it.empty == other.empty - cells
    ),
    "It leaves two #s ready to merge": lambda it, other, tile: side_by_side(it.after, tile),
    "It leaves no equal tiles side by side": lambda it, other: (
        not any(side_by_side(it.after, tile) for tile in it.after if tile)
    ),
    "Its chance of # is 80%, against 60% for @": lambda it, other, tile, name: (
        (tile, name) == (2 * it.top, other.name)
    ),
    "It cuts the chance of # from 80% to 60%": lambda it, other, tile: tile == 2 * it.top,
}
PATTERNS = {
    claim: re.compile(claim.replace("#", r"(\d+)").replace("@", "(Up|Down|Left|Right)") + r"\.")
    for claim in CLAIMS
}


def preferring(tiles, better, worse):
    return Opinion(tiles, {better: 2, worse: 1}, {better: BETTER_CHANCE, worse: WORSE_CHANCE})


@pytest.fixture(scope="module")
def sentences(random_games):
    """What the coach would say if it preferred any move to any other, on many boards."""
    chance = random.Random(0)
    boards = [state.tiles for game in random_games[:4] for state in game.positions()]
    boards += [(0, *(2 ** chance.randint(1, 9) for _ in range(15))) for _ in range(200)]
    boards.append(parse_board("0 0 0 0 / 8 16 32 0 / 16 32 64 128 / 32 64 128 256"))
    boards.append(parse_board("0 0 0 0 / 8 8 64 4 / 32 4 16 128 / 256 64 128 8"))
    said = []
    for tiles in boards:
        for better, worse in permutations(legal(tiles), 2):
            contrast = contrast_with(preferring(tiles, better, worse), worse)
            slides = Slide(tiles, better), Slide(tiles, worse)
            said += [(contrast.praise, *slides), (contrast.blame, *reversed(slides))]
    return said


@pytest.mark.parametrize("claim", CLAIMS)
def test_each_kind_of_reason_is_true_of_the_boards(claim, sentences):
    uses = [
        (found, *rest) for text, *rest in sentences if (found := PATTERNS[claim].fullmatch(text))
    ]
    assert uses
    for found, it, other in uses:
        blanks = [int(blank) if blank.isdigit() else blank for blank in found.groups()]
        assert CLAIMS[claim](it, other, *blanks), (found[0], it.before, it.name)


def test_every_reason_is_short_and_of_a_checked_kind(sentences):
    for text in {text for text, _, _ in sentences}:
        assert len(text) <= 60
        assert any(pattern.fullmatch(text) for pattern in PATTERNS.values()), text


def test_a_mistake_is_named_after_its_reason():
    tiles = parse_board("0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 512 4 0 0")
    assert contrast_with(preferring(tiles, Move.LEFT, Move.RIGHT), Move.RIGHT) == (
        "leaving the corner",
        "It keeps the 512 in its corner.",
        "It moves the 512 out of its corner.",
    )


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("2 4 8 / 4 8 16 / 0 0 0", "It is the only move."),
        ("0 0 0 / 0 2 0 / 0 0 0", "Up, Down, Left and Right are as good as equal."),
        ("8 16 128 / 16 32 64 / 32 8 0", "Down would end the game."),
    ],
)
def test_hints_say_why(board, reason):
    assert twenty48.hint(twenty48.new_game(board=board)).reason == reason


def test_with_no_difference_to_show_the_coach_says_that_it_is_a_judgement():
    opinion = Opinion(parse_board("0 0 0 / 0 2 0 / 0 0 0"), {Move.UP: 1, Move.LEFT: 2}, {})
    assert hint_from(opinion)[:2] == (
        Move.LEFT,
        "It leaves the board that the coach rates highest.",
    )
    assert contrast_with(opinion, Move.UP).blame.endswith("rates below Left's.")
