"""N-tuple networks (Szubert and Jaśkowski, 2014): a board's value, looked up in tables.

Each tuple of cells has a table with a weight for every way of filling it, and is read in all
eight symmetries of the board. The weights add up to the *logarithm* of the board's value
plus a cushion, so one weight can say "this shape loses a tenth", however much there is left
to lose. Without the cushion a sure loss would need infinite weights, which upset all the rest.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_games.twenty48.coach.batch import Boards, Indexes, Values
from tui_games.twenty48.coach.search import Objective

Weights = NDArray[np.int16]
STORED_TYPE = np.dtype("<i2")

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
    def name(self) -> str:
        """Such as `teacher-4x4`."""
        return f"{'teacher' if self.objective.slip else 'engine'}-{self.size}x{self.size}"

    @property
    def path(self) -> Path:
        """The file of its weights."""
        return Path(__file__).parent / "weights" / f"{self.name}.npz"

    @property
    def symbols(self) -> int:
        """How many things a cell can hold."""
        return self.top + 1


ENGINES = {
    3: Layout(
        size=3,
        top=10,
        blank_value=3_000,
        cushion=6_000,
        exact_tuples=((0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6), (0, 1, 2), (3, 4, 5), (0, 1, 3, 4)),
    ),
    4: Layout(
        size=4,
        top=14,
        blank_value=100_000,
        cushion=50_000,
        exact_tuples=((0, 1, 2, 3), (0, 1, 4, 5)),
        ranked_tuples=(
            (0, 1, 2, 3, 4, 5),
            (4, 5, 6, 7, 8, 9),
            (0, 1, 2, 4, 5, 6),
            (4, 5, 6, 8, 9, 10),
        ),
        weight_step=1 / 1024,
    ),
    5: Layout(
        size=5,
        top=15,
        blank_value=100_000,
        cushion=1_000_000,
        exact_tuples=((0, 1, 2, 3), (5, 6, 7, 8), (0, 1, 5, 6), (1, 2, 6, 7), (6, 7, 11, 12)),
    ),
}
"""These count the points that the best play can still score."""

SURVIVAL = Objective(per_move=1, slip=0.10)
TEACHERS = {
    3: Layout(
        size=3,
        top=9,
        blank_value=80,
        cushion=80,
        exact_tuples=((0, 1, 2, 3, 4), (0, 1, 2, 3, 6), (0, 1, 2, 3, 5), (0, 1, 3, 4, 5)),
        objective=SURVIVAL,
    ),
    4: Layout(
        size=4,
        top=12,
        blank_value=500,
        cushion=300,
        exact_tuples=(
            (0, 1, 2, 3, 4),
            (4, 5, 6, 7, 8),
            (0, 1, 2, 4, 5),
            (4, 5, 6, 8, 9),
            (1, 2, 5, 6, 9),
        ),
        objective=SURVIVAL,
    ),
    5: Layout(
        size=5,
        top=15,
        blank_value=800,
        cushion=800,
        exact_tuples=ENGINES[5].exact_tuples,
        weight_step=1 / 16384,
        objective=SURVIVAL,
    ),
}
"""These count the moves left to a player who sometimes slips, so they like forgiving boards."""


def tables_of(layout: Layout) -> Iterator[tuple[int, Indexes]]:
    """Yield where each table begins among the weights, and the inputs that it reads.

    Those are [place in the tuple, symmetry]. A board's inputs are its exponents, then their ranks.
    """
    grid = np.arange(layout.size**2).reshape(layout.size, -1)
    symmetries = np.stack(
        [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)], axis=1
    )
    start = 0
    for first_input, tuples in ((0, layout.exact_tuples), (grid.size, layout.ranked_tuples)):
        for cells in tuples:
            yield start, first_input + symmetries[list(cells)]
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


_LOADING = Lock()
"""Threads that ask for a network together load it only once."""


def shipped_network(layout: Layout) -> Network:
    with _LOADING:
        return _loaded_network(layout)


@cache
def _loaded_network(layout: Layout) -> Network:
    return Network(layout, load_weights(layout.path))


def load_weights(path: Path) -> Weights:
    """The file holds a bitmap of the weights that are not 0, and their low and high bytes."""
    with np.load(path, allow_pickle=False) as stored:
        present = np.unpackbits(stored["present"], count=int(stored["count"])).view(np.bool_)
        values = np.stack(list(stored["bytes"]), axis=1).view(STORED_TYPE).ravel()
    weights = np.zeros(len(present), np.int16)
    weights[np.flatnonzero(present)] = values
    return weights
