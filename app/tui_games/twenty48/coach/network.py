"""An n-tuple network: it values a board by looking up small groups of cells in tables.

Each tuple of cells has a table with a weight for every way of filling it, and is read in all
eight symmetries of the board. The weights add up to the *logarithm* of the board's value
plus a cushion, so one weight can say "this shape loses a tenth", however much there is left
to lose. Without the cushion a sure loss would need infinite weights, which upset all the rest.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_games.twenty48.coach.batch import Boards, Indexes, Values
from tui_games.twenty48.coach.search import Objective

Weights = NDArray[np.int16]

LEAST_SHARE = 0.01
"""No estimate is below this share of a blank one, so that any hope beats a sure loss."""

FIRST_LARGE = 7
"""The exponent from which tiles can be read by rank."""


class Layout(NamedTuple):
    """The shape of a network. Cells are numbered row by row."""

    size: int
    top: int
    """The exponent of the largest tile. A larger one is read as this one."""
    blank_value: float
    """The value of a board whose weights are all 0."""
    cushion: float
    exact_tuples: tuple[tuple[int, ...], ...]
    ranked_tuples: tuple[tuple[int, ...], ...] = ()
    """These read large tiles by rank, so what they learn around 2048, 1024 and 256 also serves
    around 16384, 8192 and 256."""
    weight_step: float = 1 / 2048
    """What one unit of a stored weight adds to the logarithm. Coarser steps compress better."""
    objective: Objective = Objective(per_point=1)

    @property
    def symbols(self) -> int:
        return self.top + 1

    @property
    def weight_count(self) -> int:
        return sum(self.symbols ** len(cells) for cells in self.exact_tuples + self.ranked_tuples)


class Table(NamedTuple):
    start: int
    """Where it begins among the weights."""
    readings: Indexes
    """The inputs read, as [place in the tuple, symmetry]. A board's inputs are its cells'
    exponents followed by their ranks."""


def tables_of(layout: Layout) -> Iterator[Table]:
    grid = np.arange(layout.size**2).reshape(layout.size, -1)
    symmetries = np.stack(
        [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)], axis=1
    )
    start = 0
    for first_input, tuples in ((0, layout.exact_tuples), (grid.size, layout.ranked_tuples)):
        for cells in tuples:
            yield Table(start, first_input + symmetries[list(cells)])
            start += layout.symbols ** len(cells)


@cache
def rank_table(top: int) -> NDArray[np.uint8]:
    """Return ranks as [large tiles present, exponent]. Bit 0 of the former is `FIRST_LARGE`.

    A rank is the exponent after shrinking each gap between large tiles to one missing tile.
    That keeps their order, and which of them are one merge apart.
    """
    large = np.arange(top + 1 - FIRST_LARGE)
    masks = np.arange(1 << len(large))[:, None]
    present_or_gap_start = masks | masks << 1 | 1
    takes_a_rank = present_or_gap_start >> large & 1
    ranks = np.tile(np.arange(top + 1, dtype=np.uint8), (len(masks), 1))
    ranks[:, FIRST_LARGE:] = FIRST_LARGE + takes_a_rank.cumsum(axis=1) - takes_a_rank
    return ranks


class Network:
    def __init__(self, layout: Layout, weights: Weights) -> None:
        self.top, self.objective = layout.top, layout.objective
        self._layout = layout
        self._tables = [(weights[start:], readings) for start, readings in tables_of(layout)]

    def values(self, afterstates: Boards) -> Values:
        """Return the points, or moves, still to be expected from each afterstate."""
        inputs = self._inputs(afterstates)
        totals = np.zeros(afterstates.shape[1], np.int32)
        for weights, readings in self._tables:
            digits = inputs[readings]
            entries = digits[0]
            for digit in digits[1:]:
                entries *= self._layout.symbols
                entries += digit
            totals += weights.take(entries).sum(axis=0, dtype=np.int32)
        blank, cushion = self._layout.blank_value, self._layout.cushion
        values = (blank + cushion) * np.exp(totals * self._layout.weight_step) - cushion
        return np.asarray(np.maximum(values, LEAST_SHARE * blank))

    def _inputs(self, afterstates: Boards) -> NDArray[np.int32]:
        exponents: NDArray[np.int32] = np.minimum(afterstates, self.top, dtype=np.int32)
        if not self._layout.ranked_tuples:
            return exponents
        large_tiles = np.bitwise_or.reduce(1 << exponents, axis=0) >> FIRST_LARGE
        ranks = rank_table(self.top).take(large_tiles * self._layout.symbols + exponents)
        return np.concatenate([exponents, ranks], dtype=np.int32)
