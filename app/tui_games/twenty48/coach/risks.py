"""A risk of losing, told by what the player can see: how full a move leaves the board."""

from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.outcome import Outcome
from tui_games.twenty48.coach.phrases import Contrast, merge_on, steps_missed

RISK_MOVES = 4
"""How many moves ahead the exact risk of losing is worked out."""
MOST_OF_THE_RISK = 0.75
"""A reason gives the fewest moves within which this share of that risk falls."""


def risk_contrast(better: Outcome, worse: Outcome) -> Contrast:
    """Name the danger, and the way out if the better move has one to see."""
    # A mark on a cell that still holds a tile would be taken to mean that tile.
    gaps = tuple(cell for cell, tile in enumerate(worse.after) if tile == worse.before[cell] == 0)
    crowding = f"only {_free_cells(worse)}"
    if not worse.ready:
        crowding = f"{_free_cells(worse)} and nothing can merge"
    danger = Reason(_danger(worse, crowding), gaps)
    steps = steps_missed(better, worse)
    if not steps and better.empty_cells > worse.empty_cells:
        steps = [merge_on(better, cell) for cell in better.merges]
    if not steps:
        return Contrast(Mistake.RISK, danger, danger)
    way_out = min(steps, key=lambda step: len(step.cells))  # The simplest to see.
    if len(way_out.cells) > 2:  # It takes more words, which leaves fewer for the danger.
        crowding = f"only {_free_cells(worse)}"
    text = f"{_danger(worse, crowding)} {better.move.word.capitalize()} {way_out.words}."
    return Contrast(Mistake.RISK, danger, Reason(text, tuple(sorted(way_out.cells + gaps))))


def _danger(outcome: Outcome, crowding: str) -> str:
    """Say how likely a move is to lose, and how soon. A small risk now can hide a large one."""
    enough = MOST_OF_THE_RISK * outcome.risk_within(RISK_MOVES)
    moves = 1
    while outcome.risk_within(moves) < enough:
        moves += 1
    risk = round(outcome.risk_within(moves), 9)
    after = f"After {outcome.move.word}"
    if moves == 1:
        return f"{after}, {_last_free_cell(risk)}."
    if risk == 1:
        return f"{after}, {crowding}: you lose within {moves} moves."
    percent = min(round(100 * risk), 99)
    return f"{after}, {crowding}: {percent}% risk of losing in {moves} moves."


def _last_free_cell(risk: float) -> str:
    """Only a move that leaves one free cell can lose at once, so the risk tells by which tile."""
    if risk == 1:
        return "a new tile fills the last free cell and ends the game"
    tile = 2 if risk > 0.5 else 4  # A 2 is the likelier.
    return f"a new {tile} in the last free cell ends the game ({risk:.0%} risk)"


def _free_cells(outcome: Outcome) -> str:
    if outcome.empty_cells == 1:
        return "1 cell is free"
    return f"{outcome.empty_cells} cells are free"
