"""Explain a risk of losing by what the player can see: how full a move leaves the board.

`better` and `worse` are the outcomes of two moves on the same board. A pair is two equal tiles side
by side. Cells are numbered row by row.

A `Reason` is a sentence, with the cells to highlight on the board while the sentence is shown. A
`Deed` is a merge or pair that a move makes, with its words and the cells of its tiles.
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
    """Say how the worse move risks the game, and what the better move does to avoid that.

    The result has two reasons, because it is used at two times. The `praise` goes in a hint for the
    better move, and only warns of the worse move's danger. The `criticism` is shown after the worse
    move is played, and gives the same warning followed by what to do instead.
    """
    danger = _describe_danger(worse)
    # Both reasons highlight the few free cells, to show how little room the worse move leaves.
    free_cells = _cells_that_stay_empty(worse)
    way_out = _way_out(better, worse)
    if way_out is None:
        advice = f"{name_of(better.move)} is safer."
        criticism_cells = free_cells
    else:
        advice = f"{name_of(better.move)} {way_out.words}."
        # Also highlight the tiles that the better move merges or pairs.
        criticism_cells = tuple(sorted(way_out.cells + free_cells))
    criticism_text = f"{danger} {advice}"
    if not fits_on_card(criticism_text):
        criticism_text = f"{_describe_danger(worse, briefly=True)} {advice}"
    return Contrast(
        kind=Mistake.RISK,
        praise=Reason(danger, free_cells),
        criticism=Reason(criticism_text, criticism_cells),
    )


def _cells_that_stay_empty(outcome: Outcome) -> tuple[int, ...]:
    """Return the cells that are empty both before and after the move.

    Marks are drawn on the board before the move. A mark on a cell that only becomes empty would
    seem to point at the tile that is there now.
    """
    cells = range(len(outcome.before))
    return tuple(cell for cell in cells if outcome.before[cell] == outcome.after[cell] == 0)


def _way_out(better: Outcome, worse: Outcome) -> Deed | None:
    """Return the better move's simplest merge or pair, or None if it makes neither.

    The simplest has the fewest tiles. It is chosen from the first of these groups that has any:

    1. The merges and pairs that the worse move misses.
    2. The better move's merges, if it leaves more room than the worse move.
    3. The better move's pairs.
    4. The better move's merges, even though they leave no more room.
    """
    steps = missed_merges_and_pairs(better, worse)
    if not steps and better.empty_cells > worse.empty_cells:
        steps = [describe_merge(better, cell) for cell in better.merge_cells]
    if not steps:
        steps = [describe_meeting(better, cell, other) for cell, other in better.pairs]
    if not steps:
        steps = [describe_merge(better, cell) for cell in better.merge_cells]
    return min(steps, key=lambda step: len(step.cells), default=None)


def _describe_danger(outcome: Outcome, *, briefly: bool = False) -> str:
    """Say how full a move leaves the board, how likely it is to lose, and how soon.

    A small risk now can hide a large risk a move or two later. So the sentence looks as many moves
    ahead as it takes to cover most of the risk. With `briefly`, the sentence only counts the free
    cells: it does not say where they are, or that no pair is left.
    """
    most_of_the_risk = MOST_OF_THE_RISK * outcome.risk_within(RISK_MOVES)
    moves = 1
    while outcome.risk_within(moves) < most_of_the_risk:
        moves += 1
    risk = round(outcome.risk_within(moves), 9)  # Chances that add up to 1 may fall just short.
    if moves == 1 and not briefly:
        return _describe_danger_at_once(outcome, risk)
    free_cells = counted(outcome.empty_cells, "free cell")
    can_merge_next = bool(outcome.mergeable_sizes)
    if can_merge_next or briefly:
        crowding = f"{name_of(outcome.move)} leaves only {free_cells}"
    else:
        crowding = f"{name_of(outcome.move)} leaves {free_cells} and no pair"
    if risk == 1:
        when = "at once" if moves == 1 else f"within {moves} moves"
        return f"{crowding}: you lose {when}."
    when = "at once" if moves == 1 else f"in {moves} moves"
    percent = min(round(100 * risk), 99)  # The loss is not certain, so never round up to 100%.
    return f"{crowding}: {percent}% risk of losing {when}."


def _describe_danger_at_once(outcome: Outcome, risk: float) -> str:
    """Say which new tile would end the game, and where.

    A move can lose at once only if it leaves exactly one free cell. So `risk` is the chance of a
    new 2 (90%), of a new 4 (10%), or of either (100%).
    """
    free_cell = outcome.after.index(0)  # A slide leaves the gap at the far end of its line.
    place = _edge_cell_name(outcome.after, free_cell)
    crowding = f"{name_of(outcome.move)} leaves only {place} free"
    if risk == 1:
        return f"{crowding}, and any new tile there ends the game."
    tile = 2 if risk > 0.5 else 4
    return f"{crowding}, and a new {tile} there ends the game ({risk:.0%} risk)."


def _edge_cell_name(tiles: Tiles, cell: int) -> str:
    """Name a cell at the board's edge, such as "the top right cell" or "the top of column 2"."""
    size = size_of(tiles)
    row, column = divmod(cell, size)
    # `height` is None in a middle row, and `side` is None in a middle column.
    height = {0: "top", size - 1: "bottom"}.get(row)
    side = {0: "left", size - 1: "right"}.get(column)
    if height and side:
        return f"the {height} {side} cell"
    if height:
        return f"the {height} of column {column + 1}"
    return f"the {side} end of row {row + 1}"
