"""Compiled steps on one board, an array of exponents.

Each is built for one layout, so that the compiler knows every loop's length and can unroll it.
"""

from collections.abc import Callable

import numpy as np
from numpy import uint32
from numpy.typing import NDArray

from tools.train.compiled import compiled
from tui_games.twenty48.board import FOUR_ONE_IN
from tui_games.twenty48.coach.batch import line_cells, slide_lines
from tui_games.twenty48.coach.network import FIRST_LARGE, Layout, rank_table, tables_of

Board = NDArray[np.uint8]
Features = NDArray[uint32]
"""Where among the weights each of a board's readings is."""

NO_CHANGE = -1


def build_spawn(layout: Layout) -> Callable[[Board], None]:
    cells = layout.size**2

    @compiled
    def spawn(board: Board) -> None:
        empty = 0
        for cell in range(cells):
            empty += board[cell] == 0
        to_skip, which = divmod(int(np.random.random() * empty * FOUR_ONE_IN), FOUR_ONE_IN)
        exponent = 1 if which else 2
        for cell in range(cells):
            is_empty = board[cell] == 0
            board[cell] += exponent * (is_empty & (to_skip == 0))
            to_skip -= is_empty

    return spawn


def build_slide(layout: Layout) -> Callable[[Board, int, Board], int]:
    size, symbols = layout.size, layout.symbols
    cell_at = line_cells(size**2).astype(np.uint8)
    every_line = np.indices((symbols,) * size, np.uint8).reshape(size, -1)
    slid_lines = every_line.copy()
    line_points = slide_lines(slid_lines)
    line_changes = (slid_lines != every_line).any(axis=0)
    slid_lines = np.minimum(slid_lines, layout.top).T.copy()

    @compiled
    def slide(board: Board, move: int, afterstate: Board) -> int:
        """Fill in the afterstate, and return the points or NO_CHANGE."""
        points, changed = 0, False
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
    return sum(readings.shape[1] for _, readings in tables_of(layout))


def build_read(layout: Layout) -> Callable[[Board, Features], None]:
    cells, count, ranks = layout.size**2, feature_count(layout), rank_table(layout.top)
    # A feature is its table's start plus a weighted sum of the inputs, which vectorises well.
    columns = [(start, inputs) for start, readings in tables_of(layout) for inputs in readings.T]
    starts = np.array([start for start, _ in columns], uint32)
    place_values = np.zeros((2 * cells, count), uint32)
    for feature, (_, inputs) in enumerate(columns):
        place_values[inputs[::-1], feature] = layout.symbols ** np.arange(len(inputs))

    @compiled
    def read(board: Board, features: Features) -> None:
        present = 0
        for cell in range(cells):
            present |= 1 << board[cell]
        for feature in range(count):
            features[feature] = starts[feature]
        for cell in range(cells):
            # Left alone, numba widens every sum to 64 bits, which is much slower in vectors.
            exponent = uint32(board[cell])
            rank = uint32(ranks[present >> FIRST_LARGE, exponent])
            for feature in range(count):
                by_exponent = uint32(exponent * place_values[cell, feature])
                by_rank = uint32(rank * place_values[cells + cell, feature])
                features[feature] = uint32(features[feature] + by_exponent + by_rank)

    return read
