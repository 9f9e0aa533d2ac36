"""A risk of losing, told by what the player can see: how full a move leaves the board."""

from tui_games.core.text import counted
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.outcome import Outcome
from tui_games.twenty48.coach.phrases import (
    Contrast,
    Deed,
    fits,
    meeting_on,
    merge_on,
    name_of,
    steps_missed,
)

RISK_MOVES = 4
"""How many moves ahead the exact risk of losing is worked out."""
MOST_OF_THE_RISK = 0.75
"""A reason gives the fewest moves within which this share of that risk falls."""


def risk_contrast(better: Outcome, worse: Outcome) -> Contrast:
    """Name the danger, and the way out if the better move has one to see."""
    gaps = _cells_that_stay_empty(worse)
    danger = Reason(_danger(worse), gaps)
    way_out = _way_out(better, worse)
    if way_out is None:
        advice = f"{name_of(better.move)} is safer."
        cells = gaps
    else:
        advice = f"{name_of(better.move)} {way_out.words}."
        cells = tuple(sorted(way_out.cells + gaps))
    text = f"{danger.text} {advice}"
    if not fits(text):
        text = f"{_danger(worse, briefly=True)} {advice}"
    fault = Reason(text, cells)
    return Contrast(Mistake.RISK, danger, fault)


def _cells_that_stay_empty(outcome: Outcome) -> tuple[int, ...]:
    """Return the free cells to mark. A mark on one that holds a tile now would mean that tile."""
    cells = range(len(outcome.before))
    return tuple(cell for cell in cells if outcome.before[cell] == outcome.after[cell] == 0)


def _way_out(better: Outcome, worse: Outcome) -> Deed | None:
    """Return the simplest merge or pair that the better move makes, if it makes any.

    Those that the worse move misses come first.
    """
    steps = steps_missed(better, worse)
    if not steps and better.empty_cells > worse.empty_cells:
        steps = [merge_on(better, cell) for cell in better.merges]
    if not steps:
        steps = [meeting_on(better, cell, other) for cell, other in better.pairs]
    if not steps:
        steps = [merge_on(better, cell) for cell in better.merges]
    return min(steps, key=lambda step: len(step.cells), default=None)


def _danger(outcome: Outcome, *, briefly: bool = False) -> str:
    """Say how full a move leaves the board, how likely it is to lose, and how soon.

    It looks past a small risk now, which can hide a large one a move or two later.
    """
    most_of_the_risk = MOST_OF_THE_RISK * outcome.risk_within(RISK_MOVES)
    moves = 1
    while outcome.risk_within(moves) < most_of_the_risk:
        moves += 1
    risk = round(outcome.risk_within(moves), 9)  # Chances that add up to 1 may fall just short.
    if moves == 1 and not briefly:
        return _danger_at_once(outcome, risk)
    free_cells = counted(outcome.empty_cells, "free cell")
    if outcome.ready or briefly:
        crowding = f"{name_of(outcome.move)} leaves only {free_cells}"
    else:
        crowding = f"{name_of(outcome.move)} leaves {free_cells} and no pair"
    if risk == 1:
        when = "at once" if moves == 1 else f"within {moves} moves"
        return f"{crowding}: you lose {when}."
    when = "at once" if moves == 1 else f"in {moves} moves"
    percent = min(round(100 * risk), 99)
    return f"{crowding}: {percent}% risk of losing {when}."


def _danger_at_once(outcome: Outcome, risk: float) -> str:
    """Say which new tile would end the game, and where.

    Only a move that leaves one free cell can lose at once, so the risk tells which tile it is.
    """
    place = _edge_cell_name(outcome.after, outcome.after.index(0))
    crowding = f"{name_of(outcome.move)} leaves only {place} free"
    if risk == 1:
        return f"{crowding}, and any new tile there ends the game."
    tile = 2 if risk > 0.5 else 4  # A 2 is the likelier.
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
