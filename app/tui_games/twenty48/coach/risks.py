"""Explain a risk of losing by what the player can see: how full a move leaves the board.

`better` and `worse` are the outcomes of two moves on the same board. A pair is two equal tiles side
by side. Cells are numbered row by row.
"""

from tui_games.core.text import counted
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.outcome import Outcome
from tui_games.twenty48.coach.phrases import (
    Contrast,
    Deed,
    describe_meeting,
    describe_merge,
    fits_on_card,
    missed_merges_and_pairs,
    name_of,
)

RISK_MOVES = 4
"""How many moves ahead the exact risk of losing is worked out."""
MOST_OF_THE_RISK = 0.75
"""A reason says how soon the game may be lost. It names the fewest moves that hold this share of
the whole risk."""


def risk_contrast(better: Outcome, worse: Outcome) -> Contrast:
    """Say how the worse move risks the game, and what the better move does to avoid that."""
    gaps = _cells_that_stay_empty(worse)
    danger = Reason(_describe_danger(worse), gaps)
    way_out = _way_out(better, worse)
    if way_out is None:
        advice = f"{name_of(better.move)} is safer."
        cells = gaps
    else:
        advice = f"{name_of(better.move)} {way_out.words}."
        cells = tuple(sorted(way_out.cells + gaps))
    text = f"{danger.text} {advice}"
    if not fits_on_card(text):
        text = f"{_describe_danger(worse, briefly=True)} {advice}"
    criticism = Reason(text, cells)
    return Contrast(Mistake.RISK, danger, criticism)


def _cells_that_stay_empty(outcome: Outcome) -> tuple[int, ...]:
    """Return the cells that are empty both before and after the move.

    Marks are drawn on the board before the move. A mark on a cell that only becomes empty would
    seem to point at the tile that is there now.
    """
    cells = range(len(outcome.before))
    return tuple(cell for cell in cells if outcome.before[cell] == outcome.after[cell] == 0)


def _way_out(better: Outcome, worse: Outcome) -> Deed | None:
    """Return the better move's simplest merge or pair, or None if it makes neither.

    Prefer a merge or pair that the worse move misses. Failing that, prefer a merge if the better
    move leaves more room, and a pair if it does not. The simplest is the one with the fewest tiles.
    """
    steps = missed_merges_and_pairs(better, worse)
    if not steps and better.empty_cells > worse.empty_cells:
        steps = [describe_merge(better, cell) for cell in better.merges]
    if not steps:
        steps = [describe_meeting(better, cell, other) for cell, other in better.pairs]
    if not steps:
        steps = [describe_merge(better, cell) for cell in better.merges]
    return min(steps, key=lambda step: len(step.cells), default=None)


def _describe_danger(outcome: Outcome, *, briefly: bool = False) -> str:
    """Say how full a move leaves the board, how likely it is to lose, and how soon.

    A small risk now can hide a large risk a move or two later. So the sentence looks as many moves
    ahead as it takes to cover most of the risk.
    """
    most_of_the_risk = MOST_OF_THE_RISK * outcome.risk_within(RISK_MOVES)
    moves = 1
    while outcome.risk_within(moves) < most_of_the_risk:
        moves += 1
    risk = round(outcome.risk_within(moves), 9)  # Chances that add up to 1 may fall just short.
    if moves == 1 and not briefly:
        return _describe_danger_at_once(outcome, risk)
    free_cells = counted(outcome.empty_cells, "free cell")
    can_merge_next = bool(outcome.ready)
    if can_merge_next or briefly:
        crowding = f"{name_of(outcome.move)} leaves only {free_cells}"
    else:
        crowding = f"{name_of(outcome.move)} leaves {free_cells} and no pair"
    if risk == 1:
        when = "at once" if moves == 1 else f"within {moves} moves"
        return f"{crowding}: you lose {when}."
    when = "at once" if moves == 1 else f"in {moves} moves"
    percent = min(round(100 * risk), 99)
    return f"{crowding}: {percent}% risk of losing {when}."


def _describe_danger_at_once(outcome: Outcome, risk: float) -> str:
    """Say which new tile would end the game, and where.

    A move can lose at once only if it leaves exactly one free cell. So `risk` is the chance of a
    new 2 (90%), of a new 4 (10%), or of either (100%).
    """
    place = _edge_cell_name(outcome.after, outcome.after.index(0))
    crowding = f"{name_of(outcome.move)} leaves only {place} free"
    if risk == 1:
        return f"{crowding}, and any new tile there ends the game."
    tile = 2 if risk > 0.5 else 4
    return f"{crowding}, and a new {tile} there ends the game ({risk:.0%} risk)."


def _edge_cell_name(tiles: Tiles, cell: int) -> str:
    """Name a cell at the board's edge, such as "the top right cell" or "the top of column 2"."""
    size = size_of(tiles)
    row, column = divmod(cell, size)
    height = {0: "top", size - 1: "bottom"}.get(row)
    side = {0: "left", size - 1: "right"}.get(column)
    if height and side:
        return f"the {height} {side} cell"
    if height:
        return f"the {height} of column {column + 1}"
    return f"the {side} end of row {row + 1}"
