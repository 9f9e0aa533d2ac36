"""Sure lines: moves that make the next tile, whatever tiles appear on the way.

The search plays on a board of exponents in which a negative number is an unknown cell: -3 may be
empty or hold any tile up to an 8. Every move after the first must merge two known tiles, which
proves that it is legal.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice, product, takewhile
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import (
    SPAWN_CHANCES,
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
"""A board or one line of it, with unknown cells."""

MAY_SPAWN = -max(SPAWN_CHANCES)
LONGEST_BUILD = 5
"""The most moves in a run of merges that a reason names."""
MOST_BOARDS = 24
"""The search keeps this many at each step. Only a large board that is full of pairs has more."""


class Build(NamedTuple):
    """A tile, and the moves that are sure to make it."""

    tile: int
    line: str


def sure_lines(tiles: Tiles, corner: int) -> dict[Move, str]:
    """Return the shortest sure line that starts with each move, for the moves that have one.

    No line of several moves takes the largest tile out of a corner, unless nothing else wins the
    game. Of two that are as short, the one that ends on the cell `corner` is taken.
    """
    if sum(tiles) < 2 * max(tiles):
        return {}
    lines = _lines(tiles, corner, corners_held(tiles))
    if not lines and 2 * max(tiles) == WINNING_TILE:
        return _lines(tiles, corner, held=[])
    return lines


def keeps_corner(tiles: Tiles, line: str) -> bool:
    """True if the largest tile is in a corner now, and is still there after each move of a line."""
    boards = accumulate(line[1:], _next_board, initial=_after(tiles, Move(line[0])))
    held = corners_held(tiles)
    return all(any(board[cell] == max(board) for cell in held) for board in boards)


def best_build(tiles: Tiles, first: Move, never: Move) -> Build:
    """Return the largest tile that a short sure line makes after its first move.

    The line does not go on with the move `never`.
    """
    best = Build(tile=0, line="")
    for layer in islice(_layers(_after(tiles, first), corners_held(tiles)), LONGEST_BUILD - 1):
        for moves, made in layer.values():
            if 2**made > best.tile and never not in moves:
                best = Build(2**made, first + moves)
    return best


def _lines(tiles: Tiles, corner: int, held: list[int]) -> dict[Move, str]:
    goal, lines = exponent_of(max(tiles)) + 1, {}
    for first in legal_moves(cells_of(tiles)):
        start = _after(tiles, first)
        if goal in start:
            lines[first] = first.value
        elif max(tiles) >= SMALLEST_FOR_A_CORNER:
            for layer in _layers(start, held, least_sum=2**goal):
                if won := [board for board in layer if goal in board]:
                    moves, _ = layer[max(won, key=lambda board: board[corner] == goal)]
                    lines[first] = first + moves
                    break
    return lines


def _after(tiles: Tiles, move: Move) -> Partial:
    return tuple(exponent or MAY_SPAWN for exponent in slide_cells(cells_of(tiles), move))


def _next_board(board: Partial, letter: str) -> Partial:
    return _slide(board, Move(letter))[0]


def _layers(
    start: Partial, held: list[int], least_sum: int = 0
) -> Iterator[dict[Partial, tuple[str, int]]]:
    """Search breadth first. Yield the boards at each step, with the moves that lead to each and
    the largest exponent that the last one made.

    The largest tile must stay on one of the cells `held`, if there are any, and the known tiles
    must add up to `least_sum`.
    """

    def is_hopeful(board: Partial) -> bool:
        stays = not held or any(board[cell] == max(board) for cell in held)
        return stays and sum(1 << exponent for exponent in board if exponent > 0) >= least_sum

    layer = {start: ("", 0)} if is_hopeful(start) else {}
    while layer:
        earlier, layer = islice(layer.items(), MOST_BOARDS), {}
        for (board, (moves, _)), move in product(earlier, DIRECTIONS):
            after, made = _slide(board, move)
            if made and is_hopeful(after):
                layer.setdefault(after, (moves + move, made))
        yield layer


def _slide(board: Partial, move: Move) -> tuple[Partial, int]:
    """Return the board after a move and its new tile, and the largest exponent surely made."""
    after, largest = list(board), 0
    for line in lines_toward(len(board), move):
        cells = slice(line.start, line.stop if line.stop >= 0 else None, line.step)
        after[cells], made = _slide_line(board[cells])
        largest = max(largest, made)
    return tuple(after), largest


@lru_cache(maxsize=8192)
def _slide_line(line: Partial) -> tuple[Partial, int]:
    """Slide toward the start. Only the tiles before the first unknown cell end up known."""
    known = list(takewhile(lambda exponent: exponent > 0, line))
    rest, slid, made, can_merge = line[len(known) :], list[int](), 0, False
    for exponent in known:
        if can_merge and slid[-1] == exponent:
            slid[-1] += 1
            made, can_merge = max(made, slid[-1]), False
        else:
            slid.append(exponent)
            can_merge = True
    if can_merge and _may_come_first(slid[-1], rest):
        rest = (slid.pop(), *rest)
    *_, second, largest = 0, 0, *sorted(map(abs, rest))
    unknown = min(-largest, -second - 1, MAY_SPAWN)
    return (*slid, *[unknown] * (len(line) - len(slid))), made


def _may_come_first(exponent: int, line: Partial) -> bool:
    """True if the first tile of the line could have this exponent."""
    for cell in line:
        if cell > 0:
            return cell == exponent
        if -cell >= exponent:
            return True
    return False
