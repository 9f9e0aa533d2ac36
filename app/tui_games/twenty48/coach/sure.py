"""Sure lines: series of moves that double the largest tile, whatever tiles appear on the way.

The search plays on a board of exponents (1 for a 2, 3 for an 8), in which a negative number is an
unknown cell: -3 may be empty or hold any tile up to an 8. Every move after the first must merge two
known tiles, which proves that the move is legal.

Cells are numbered row by row. `held` lists the corner cells that hold the largest tile at the
start. The search keeps the largest tile on one of them, unless the list is empty.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import (
    SPAWN_CHANCES,
    TILE_VALUES,
    Tiles,
    cells_of,
    exponent_of,
    legal_moves,
    lines_toward,
    slide_cells,
)
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, corners_held
from tui_games.twenty48.rules import WINNING_TILE

Partial = tuple[int, ...]
"""The exponents of a board, or of one row or column. A negative one is an unknown cell."""

MAY_SPAWN = -max(SPAWN_CHANCES)
"""The unknown cell that an empty one becomes: it may stay empty, or get a new 2 or 4."""
LONGEST_BUILD = 5
"""The most moves in a run of merges that a reason names."""
MOST_BOARDS = 24
"""The search goes on from at most this many boards at each step. Only a large board that is full of
pairs leads to more."""


class Build(NamedTuple):
    """A tile, and the moves that are sure to make it."""

    tile: int
    line: str


class _Route(NamedTuple):
    """How the search came to a board."""

    moves: str
    made: int
    """The exponent of the largest tile that the last move is sure to have made."""


def sure_lines(tiles: Tiles, corner: int) -> dict[Move, str]:
    """For each move, return the shortest line from it that surely doubles the largest tile.

    Moves that start no such line are left out. If the largest tile is in a corner, a line of
    several moves must keep it there. That rule is dropped if only a line that leaves the corner
    wins the game. Of two equally short lines, prefer the one that makes its tile on the cell
    `corner`.
    """
    next_tile = 2 * max(tiles)
    if sum(tiles) < next_tile:
        return {}  # Even all the tiles together are too little to make it.
    # `_lines_by_move` keeps the largest tile on the cells `held`, and breaks ties by `corner`.
    lines = _lines_by_move(tiles, corner, held=corners_held(tiles))
    if not lines and next_tile == WINNING_TILE:
        # Search again, with the largest tile free to leave its corner.
        return _lines_by_move(tiles, corner, held=[])
    return lines


def keeps_corner(tiles: Tiles, line: str) -> bool:
    """True if the largest tile is in a corner now, and is still there after each move of a line."""
    held = corners_held(tiles)
    board = _after_first_move(tiles, Move(line[0]))
    for letter in line[1:]:
        if not _has_largest_on(board, held):
            return False
        board, _ = _slide(board, Move(letter))
    return _has_largest_on(board, held)


def best_build(tiles: Tiles, first: Move, never: Move) -> Build:
    """Return the largest tile that a few more moves are sure to make, after the move `first`.

    Those later moves do not include the move `never`. If they can make nothing, the tile is 0.
    """
    best = Build(tile=0, line="")
    layers = _layers(_after_first_move(tiles, first), corners_held(tiles))
    most_later_moves = LONGEST_BUILD - 1  # The move `first` counts as one.
    for layer in islice(layers, most_later_moves):  # Each layer is one move further on.
        for route in layer.values():
            tile = 2**route.made
            if tile > best.tile and never not in route.moves:
                best = Build(tile, first + route.moves)
    return best


def _lines_by_move(tiles: Tiles, corner: int, held: list[int]) -> dict[Move, str]:
    """Return the shortest sure line that each move starts, for the moves that start one.

    While the largest tile is too small to need a corner, only lines of one move are looked for.
    """
    goal = exponent_of(max(tiles)) + 1  # The exponent of twice the largest tile.
    lines = {}
    for first in legal_moves(cells_of(tiles)):
        start = _after_first_move(tiles, first)
        if goal in start:
            lines[first] = first.value
        elif max(tiles) >= SMALLEST_FOR_A_CORNER:
            rest = _shortest_way(start, goal, corner, held)
            if rest is not None:
                lines[first] = first + rest
    return lines


def _shortest_way(start: Partial, goal: int, corner: int, held: list[int]) -> str | None:
    """Return the fewest moves that surely make the exponent `goal`, or None if none do.

    Of equally short ways, prefer one that makes the tile on the cell `corner`.
    """
    for layer in _layers(start, held, least_sum=2**goal):
        with_goal = [board for board in layer if goal in board]
        with_goal_in_corner = [board for board in with_goal if board[corner] == goal]
        if with_goal_in_corner:
            return layer[with_goal_in_corner[0]].moves
        if with_goal:
            return layer[with_goal[0]].moves
    return None


def _after_first_move(tiles: Tiles, move: Move) -> Partial:
    """Return the board after a move. Its empty cells are unknown, as any may get the new tile."""
    slid = slide_cells(cells_of(tiles), move)
    return tuple(MAY_SPAWN if exponent == 0 else exponent for exponent in slid)


def _layers(start: Partial, held: list[int], least_sum: int = 0) -> Iterator[dict[Partial, _Route]]:
    """Search breadth first, using only moves that are sure to merge something.

    After each move, yield the boards reached, each with the route to it. A board is dropped if its
    largest tile has left the cells `held`, or if its known tiles add up to less than `least_sum`.
    """
    if not _is_hopeful(start, held, least_sum):
        return
    layer = {start: _Route(moves="", made=0)}
    while layer:
        next_layer: dict[Partial, _Route] = {}
        for board, route in islice(layer.items(), MOST_BOARDS):
            for move in DIRECTIONS:
                after, made = _slide(board, move)
                if made == 0 or after in next_layer:
                    continue  # No merge is sure, or another route has reached this board.
                if _is_hopeful(after, held, least_sum):
                    next_layer[after] = _Route(route.moves + move, made)
        layer = next_layer
        yield layer


def _is_hopeful(board: Partial, held: list[int], least_sum: int) -> bool:
    """True if the largest tile is still on a `held` cell, and the known tiles reach `least_sum`.

    If `held` is empty, the largest tile may be anywhere.
    """
    if held and not _has_largest_on(board, held):
        return False
    known_tiles = [TILE_VALUES[exponent] for exponent in board if exponent > 0]
    return sum(known_tiles) >= least_sum


def _has_largest_on(board: Partial, cells: list[int]) -> bool:
    largest = max(board)
    return any(board[cell] == largest for cell in cells)


def _slide(board: Partial, move: Move) -> tuple[Partial, int]:
    """Return the board after a move and its new tile, and the largest exponent surely made."""
    after = list(board)
    largest_made = 0
    for line_slice in _line_slices(len(board), move):
        slid, made = _slide_line(board[line_slice])
        after[line_slice] = slid
        largest_made = max(largest_made, made)
    return tuple(after), largest_made


@cache
def _line_slices(cell_count: int, move: Move) -> list[slice]:
    """Return a slice for each row or column, starting from the wall that the tiles move toward."""
    slices = []
    for line in lines_toward(cell_count, move):
        # A backward range can stop below 0, which a slice would count from the other end.
        stop = line.stop if line.stop >= 0 else None
        slices.append(slice(line.start, stop, line.step))
    return slices


@lru_cache(maxsize=8192)
def _slide_line(line: Partial) -> tuple[Partial, int]:
    """Slide one row or column toward its start. Return it, and the largest exponent surely made.

    Only the tiles before the first unknown cell end up known. The exponent is 0 if no merge is
    sure.
    """
    known_count = 0
    while known_count < len(line) and line[known_count] > 0:
        known_count += 1
    slid: list[int] = []
    made = 0
    last_can_merge = False
    for exponent in line[:known_count]:
        if last_can_merge and slid[-1] == exponent:
            slid[-1] += 1  # A merge doubles the tile, which adds 1 to its exponent.
            made = max(made, slid[-1])
            last_can_merge = False
        else:
            slid.append(exponent)
            last_can_merge = True
    rest = line[known_count:]
    if last_can_merge and _may_come_first(slid[-1], rest):
        # The last known tile may or may not merge with the next, so it becomes unknown too.
        rest = (slid.pop(), *rest)
    unknown_cells = [_unknown_after_sliding(rest)] * (len(line) - len(slid))
    return tuple(slid + unknown_cells), made


def _unknown_after_sliding(cells: Partial) -> int:
    """Return an unknown cell that covers whatever these cells can hold after they have slid.

    Its limit is the greatest of three exponents: the largest in these cells, the largest that a
    merge of two of them can make, and the largest of a new tile.
    """
    limits = sorted((abs(exponent) for exponent in cells), reverse=True)
    largest, second_largest = (*limits, 0, 0)[:2]  # There may be fewer than two cells.
    # A merge needs two equal tiles, so neither of them can be above the second-largest limit.
    largest_merged = second_largest + 1
    return -max(largest, largest_merged, abs(MAY_SPAWN))


def _may_come_first(exponent: int, line: Partial) -> bool:
    """True if the first tile of a line, past any empty cells, could have this exponent."""
    for content in line:
        is_known = content > 0
        if is_known:
            return content == exponent
        largest_possible = -content
        if exponent <= largest_possible:
            return True
        # This unknown cell cannot hold the exponent, but it may be empty, so look past it.
    return False
