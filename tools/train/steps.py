"""Compiled steps on one board, an array of exponents.

Each step is built for one network's layout, so that the compiler knows every loop's length and can
unroll it. An afterstate is a board after a move, before its new tile appears. A board's features
are the indexes of the network's weights that apply to it.
"""

from collections.abc import Callable

import numpy as np
from numpy import uint32
from numpy.typing import NDArray

from tools.train.compiled import compiled
from tui_games.twenty48.board import FOUR_ONE_IN
from tui_games.twenty48.coach.batch import line_cells, slide_lines_in_place
from tui_games.twenty48.coach.network import FIRST_LARGE, Layout, rank_table, tables_of

Board = NDArray[np.uint8]
Features = NDArray[uint32]
"""The indexes of the weights that add up to a board's value."""

NO_CHANGE = -1


def build_spawn(layout: Layout) -> Callable[[Board], None]:
    """Return a function that adds a new tile to a board, in place."""
    cell_count = layout.size**2

    @compiled
    def spawn(board: Board) -> None:
        # These loops count with booleans as 0 and 1, since an `if` on each cell is much slower.
        empty_cells = 0
        for cell in range(cell_count):
            empty_cells += board[cell] == 0
        # One random number decides two things. Divided by FOUR_ONE_IN, its quotient picks the empty
        # cell, and a remainder of 0 makes the tile a 4.
        roll = int(np.random.random() * empty_cells * FOUR_ONE_IN)
        cells_to_skip, remainder = divmod(roll, FOUR_ONE_IN)
        exponent = 2 if remainder == 0 else 1
        for cell in range(cell_count):
            is_empty = board[cell] == 0
            is_chosen = is_empty & (cells_to_skip == 0)
            board[cell] += exponent * is_chosen
            cells_to_skip -= is_empty

    return spawn


def build_slide(layout: Layout) -> Callable[[Board, int, Board], int]:
    """Return a function that makes a move by looking up each row or column in a table.

    Every possible line is slid beforehand. A line's number in the tables is its exponents, read as
    the digits of a number in base `symbols`.
    """
    size = layout.size
    symbols = layout.symbols
    cell_at = line_cells(size**2).astype(np.uint8)  # [place in the line, move, line]
    every_line = np.indices((symbols,) * size, np.uint8).reshape(size, -1)  # [place, number]
    slid = every_line.copy()
    line_points = slide_lines_in_place(slid)
    line_changes = (slid != every_line).any(axis=0)
    # A tile too large for the network is stored as the network's largest.
    slid_lines = np.minimum(slid, layout.top).T.copy()  # [number, place]

    @compiled
    def slide(board: Board, move: int, afterstate: Board) -> int:
        """Fill in `afterstate`. Return the points scored, or `NO_CHANGE` if no tile moves."""
        points = 0
        changed = False
        for line in range(size):
            number = 0
            for place in range(size):
                number = number * symbols + board[cell_at[place, move, line]]
            for place in range(size):
                afterstate[cell_at[place, move, line]] = slid_lines[number, place]
            points += line_points[number]
            changed |= line_changes[number]
        return points if changed else NO_CHANGE

    return slide


def feature_count(layout: Layout) -> int:
    """Return how many weights add up to a board's value: one for each table in each symmetry."""
    count = 0
    for _, readings in tables_of(layout):
        _, symmetry_count = readings.shape  # [place in the tuple of cells, symmetry]
        count += symmetry_count
    return count


def _feature_formulas(layout: Layout) -> tuple[NDArray[uint32], NDArray[uint32]]:
    """Return the numbers from which each feature is worked out: its start, and its place values.

    A board's inputs are its cells' exponents, and then their ranks (see `rank_table`). A feature
    reads a few inputs as the digits of a number, and adds that number to the start of its table of
    weights. The place values are [input, feature], and are 0 for inputs that the feature does not
    read. So every feature is the same kind of sum, and the processor can work out many at once.
    """
    input_count = 2 * layout.size**2
    starts = np.zeros(feature_count(layout), uint32)
    place_values = np.zeros((input_count, len(starts)), uint32)
    feature = 0
    for table_start, readings in tables_of(layout):
        for inputs in readings.T:  # The table is read once in each symmetry.
            starts[feature] = table_start
            lowest_digit_first = inputs[::-1]
            place_values[lowest_digit_first, feature] = layout.symbols ** np.arange(len(inputs))
            feature += 1
    return starts, place_values


def build_read(layout: Layout) -> Callable[[Board, Features], None]:
    """Return a function that fills in a board's features: the indexes of its weights.

    Each feature is the start of its table, plus every cell's exponent and rank multiplied by their
    place values. A rank is an exponent with the gaps between large tiles narrowed: see
    `rank_table`.
    """
    cell_count = layout.size**2
    count = feature_count(layout)
    ranks = rank_table(layout.top)  # [large tiles present, exponent]
    starts, place_values = _feature_formulas(layout)

    @compiled
    def read(board: Board, features: Features) -> None:
        tiles_present = 0  # Bit n is set if the board has a tile with the exponent n.
        for cell in range(cell_count):
            tiles_present |= 1 << board[cell]
        large_tiles_present = tiles_present >> FIRST_LARGE
        for feature in range(count):
            features[feature] = starts[feature]
        for cell in range(cell_count):
            # Left alone, numba widens every sum to 64 bits, which is much slower in vectors.
            exponent = uint32(board[cell])
            rank = uint32(ranks[large_tiles_present, exponent])
            for feature in range(count):
                by_exponent = uint32(exponent * place_values[cell, feature])
                by_rank = uint32(rank * place_values[cell_count + cell, feature])
                features[feature] = uint32(features[feature] + by_exponent + by_rank)

    return read
