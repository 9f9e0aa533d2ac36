"""N-tuple networks (Szubert and Jaśkowski, 2014): a board's value, looked up in tables.

A tuple is a small group of cells. Each tuple has a table, with a weight for every way of filling
its cells, and is read in all eight symmetries of the board. A cell holds its tile's exponent: 0 for
empty, 1 for a 2, 11 for 2048. Some tuples read a large tile's rank in place of its exponent. The
rank is the exponent after the gaps between the board's large tiles have been narrowed.

The weights add up to a *logarithm*, so one weight can say "this shape loses a tenth", however much
there is left to lose. A constant, the cushion, is added to the board's value before the logarithm
is taken. Without the cushion a sure loss, whose value is 0, would need infinite weights, which
would upset all the rest.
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
"""No estimate is below this share of a layout's `blank_value`, so any hope beats a sure loss."""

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
    """Added to a value before its logarithm is taken, so that a value of 0 has one."""
    exact_tuples: tuple[tuple[int, ...], ...]
    """The groups of cells that have a table each. These read tiles as they are."""
    ranked_tuples: tuple[tuple[int, ...], ...] = ()
    """These read large tiles by rank, so what they learn around 2048, 1024 and 256 also serves
    around 16384, 8192 and 256."""
    weight_step: float = 1 / 2048
    """What one unit of a stored weight adds to the logarithm. Coarser steps compress better."""
    objective: Objective = Objective(per_point=1)

    @property
    def name(self) -> str:
        """Such as `teacher-4x4`."""
        role = "teacher" if self.objective.slip else "engine"
        return f"{role}-{self.size}x{self.size}"

    @property
    def path(self) -> Path:
        """The file of its weights."""
        return Path(__file__).parent / "weights" / f"{self.name}.npz"

    @property
    def symbols(self) -> int:
        """How many things a cell can hold: each exponent up to the top one, or nothing."""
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


class Table(NamedTuple):
    """Where one tuple's weights are, and how a board chooses among them."""

    start: int
    """The index of its first weight, among those of the whole network."""
    readings: Indexes
    """The input at each [place in the tuple, symmetry]. A board's inputs are its cells'
    exponents, and after those their ranks."""


def tables_of(layout: Layout) -> Iterator[Table]:
    """Yield a table for each tuple of cells, in the order in which their weights are stored."""
    symmetries = _symmetries(layout.size)
    cell_count = layout.size**2
    # A board's inputs are its exponents and then its ranks, so a rank is `cell_count` further on.
    exact = [symmetries[list(cells)] for cells in layout.exact_tuples]
    ranked = [cell_count + symmetries[list(cells)] for cells in layout.ranked_tuples]
    start = 0
    for readings in exact + ranked:
        yield Table(start, readings)
        start += layout.symbols ** len(readings)  # A weight for each way to fill its cells.


def _symmetries(size: int) -> Indexes:
    """Return the cell that takes each cell's place in each of a square's eight symmetries.

    The result is [cell, symmetry].
    """
    grid = np.arange(size**2).reshape(size, size)
    mirrored = grid.T
    symmetries = []
    for side in (grid, mirrored):
        for quarter_turns in range(4):
            symmetries.append(np.rot90(side, quarter_turns).ravel())
    return np.stack(symmetries, axis=1)


@cache
def rank_table(top: int) -> NDArray[np.uint8]:
    """Return the rank of each tile, as [set of large tiles on the board, exponent].

    A rank is the exponent after shrinking each gap between large tiles to one missing tile. For
    example, the exponents 7, 11 and 12 get the ranks 7, 9 and 10. That keeps the tiles in order,
    and shows which of them are one merge apart.

    A set of tiles is written as bits: bit 0 stands for the exponent `FIRST_LARGE`, bit 1 for the
    next, and so on.
    """
    bits = np.arange(top + 1 - FIRST_LARGE)
    sets = np.arange(2 ** len(bits))[:, np.newaxis]
    # Three kinds of exponent take up a rank: a tile in the set, the exponent just above such a
    # tile (the one missing tile of a gap), and `FIRST_LARGE` itself.
    using_a_rank = sets | (sets << 1) | 1
    uses_a_rank = (using_a_rank >> bits) & 1  # 1 or 0, as [set, bit].
    ranks_used_below = uses_a_rank.cumsum(axis=1) - uses_a_rank
    exponents = np.arange(top + 1, dtype=np.uint8)
    ranks = np.tile(exponents, (len(sets), 1))  # A small tile's rank is its exponent.
    ranks[:, FIRST_LARGE:] = FIRST_LARGE + ranks_used_below
    return ranks


class Network:
    """A layout with its weights. It is an `Evaluator` for the search."""

    def __init__(self, layout: Layout, weights: Weights) -> None:
        self.top = layout.top
        self.objective = layout.objective
        self._layout = layout
        self._weights = weights
        self._tables = list(tables_of(layout))

    def values(self, afterstates: Boards) -> Values:
        """Return the points, or moves, still to be expected from each board of a batch."""
        layout = self._layout
        inputs = self._inputs(afterstates)
        totals = np.zeros(afterstates.shape[1], np.int32)
        for table in self._tables:
            totals += self._look_up(table, inputs)
        # The total is a logarithm. Turn it into a factor, apply that to the cushioned value of a
        # blank board, and then take the cushion off again.
        factors = np.exp(totals * layout.weight_step)
        values = (layout.blank_value + layout.cushion) * factors - layout.cushion
        return np.asarray(np.maximum(values, LEAST_SHARE * layout.blank_value))

    def _look_up(self, table: Table, inputs: NDArray[np.int32]) -> NDArray[np.int32]:
        """Return each board's weight in one table, summed over the board's eight symmetries."""
        # The tuple's cells are read as the digits of one number, which is the table's entry.
        digits = inputs[table.readings]  # A copy, as [place in the tuple, symmetry, board]
        entries = digits[0]
        for digit in digits[1:]:
            entries *= self._layout.symbols
            entries += digit
        weights = self._weights[table.start :].take(entries)  # [symmetry, board]
        totals: NDArray[np.int32] = weights.sum(axis=0, dtype=np.int32)
        return totals

    def _inputs(self, afterstates: Boards) -> NDArray[np.int32]:
        """Return [input, board]: the cells' exponents, then their ranks if those are read."""
        exponents: NDArray[np.int32] = np.minimum(afterstates, self.top, dtype=np.int32)
        if not self._layout.ranked_tuples:
            return exponents
        # For each board, a number with one bit set for each exponent that it holds.
        tile_sets = np.bitwise_or.reduce(1 << exponents, axis=0)
        large_tile_sets = tile_sets >> FIRST_LARGE
        # This is rank_table[large_tile_sets, exponents], but one flat index is faster.
        ranks = rank_table(self.top).take(large_tile_sets * self._layout.symbols + exponents)
        return np.concatenate([exponents, ranks], dtype=np.int32)


_LOADING = Lock()
"""Threads that ask for a network together load it only once."""


def shipped_network(layout: Layout) -> Network:
    """Return the trained network that comes with the game. It is loaded on first use."""
    with _LOADING:
        return _loaded_network(layout)


@cache
def _loaded_network(layout: Layout) -> Network:
    return Network(layout, load_weights(layout.path))


def load_weights(path: Path) -> Weights:
    """Read a network's weights from its file.

    Most weights are 0, and are not stored. `present` has one bit for each weight, which is set if
    the weight is stored. `bytes` has the stored weights in two rows, first their low bytes and then
    their high bytes, because they compress better that way.
    """
    with np.load(path, allow_pickle=False) as stored:
        count = int(stored["count"])
        is_stored = np.unpackbits(stored["present"], count=count).view(np.bool_)
        low_bytes, high_bytes = stored["bytes"]
    byte_pairs = np.stack([low_bytes, high_bytes], axis=1)  # [weight, byte]
    weights = np.zeros(count, np.int16)
    weights[np.flatnonzero(is_stored)] = byte_pairs.view(STORED_TYPE).ravel()
    return weights
