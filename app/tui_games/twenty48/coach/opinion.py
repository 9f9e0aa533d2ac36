"""The coach's one opinion of a board. Hints, reviews and puzzles all come from it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import JUDGED_SIZES, depths_for
from tui_games.twenty48.coach.batch import batch_of
from tui_games.twenty48.coach.chances import shipped_table
from tui_games.twenty48.coach.engine import weigh_moves
from tui_games.twenty48.coach.heuristic import Heuristic
from tui_games.twenty48.coach.layouts import adviser_for, shipped_network
from tui_games.twenty48.coach.network import Layout
from tui_games.twenty48.coach.outcome import Outcome

EQUAL_VALUE = 0.003
EQUAL_CHANCE = 0.01
"""Moves are as good as equal if their values differ by less than the first, as a share, and
their chances by less than the second."""
CHANCE_DIGITS = 4
CORNER_COST = 0.02
"""The teacher's player is at home anywhere on the board, but a person plans around a corner. So
a move that takes the largest tile out of one is marked down by this share of its value."""


class Opinion(NamedTuple):
    tiles: Tiles
    values: dict[Move, float]
    """What each legal move is worth. Only the values of one board can be compared."""
    chances: dict[Move, float]
    """The chance of the next tile after each. Empty on a size that is not judged."""

    @property
    def ranking(self) -> list[Move]:
        """The legal moves, best first."""
        return sorted(self.values, key=self._merit, reverse=True)

    @property
    def best(self) -> Move:
        return max(self.values, key=self._merit)

    def chance_lost(self, move: Move) -> float:
        return round(self.chances[self.best] - self.chances[move], CHANCE_DIGITS)

    def value_lost(self, move: Move) -> float:
        """The share of the best move's value that `move` gives up."""
        best = self.values[self.best]
        return max(1 - self.values[move] / best, 0) if best else 0

    def is_as_good_as_best(self, move: Move) -> bool:
        if self.chances and self.chance_lost(move) >= EQUAL_CHANCE:
            return False
        return self.value_lost(move) < EQUAL_VALUE

    def _merit(self, move: Move) -> tuple[float, float]:
        return self.chances.get(move, 0), self.values[move]


def opinion_of(tiles: Tiles) -> Opinion:
    return opinions_of([tiles])[0]


def opinions_of(boards: Sequence[Tiles]) -> list[Opinion]:
    """Weigh up several boards of one size, which is faster than one by one and no different."""
    size = size_of(boards[0])
    if size not in JUDGED_SIZES:
        weighed = weigh_moves(boards, depths_for(size).coach, Heuristic())
        return [Opinion(tiles, values, {}) for tiles, values in zip(boards, weighed, strict=True)]
    runs = groupby(boards, key=lambda tiles: adviser_for(size, max(tiles)))
    return [opinion for layout, run in runs for opinion in _judged(list(run), layout)]


def _judged(boards: Sequence[Tiles], layout: Layout) -> list[Opinion]:
    weighed = weigh_moves(boards, depths_for(layout.size).coach, shipped_network(layout))
    outcomes = [
        [Outcome(tiles, move) for move in values]
        for tiles, values in zip(boards, weighed, strict=True)
    ]
    if layout.objective.slip:
        weighed = list(map(_minding_the_corner, outcomes, weighed))
    by_move = np.array([[values.get(move, 0) for values in weighed] for move in DIRECTIONS])
    by_board = shipped_table(layout).chances(batch_of(boards, layout.top), by_move).T.tolist()
    estimates = (dict(zip(DIRECTIONS, row, strict=True)) for row in by_board)
    return list(map(Opinion, boards, weighed, map(_corrected, outcomes, weighed, estimates)))


def _minding_the_corner(outcomes: list[Outcome], values: dict[Move, float]) -> dict[Move, float]:
    return {each.move: values[each.move] * (1 - CORNER_COST * each.uncorners) for each in outcomes}


def _corrected(
    outcomes: list[Outcome], values: dict[Move, float], estimates: dict[Move, float]
) -> dict[Move, float]:
    """Put what is known for certain in place of the table's estimates."""
    making_goal = [each.move for each in outcomes if each.makes_goal]
    if making_goal:
        # The tile is there for the taking, so putting it off costs only the danger that it adds.
        taken = max(values[move] for move in making_goal)
        estimates = {move: value / taken if value < taken else 1 for move, value in values.items()}
    chances = {each.move: min(1 - each.risk, estimates[each.move]) for each in outcomes}
    chances |= dict.fromkeys(making_goal, 1.0)
    return {move: round(chance, CHANCE_DIGITS) for move, chance in chances.items()}
