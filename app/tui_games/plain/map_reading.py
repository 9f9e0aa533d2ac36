"""Reading out the maze's map, row by row. Rows and columns are counted from the player."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from tui_games.maze.level import WALL, Cell
from tui_games.maze.turn import BARRIERS
from tui_games.maze.view import View
from tui_games.plain.scenery import (
    COLUMN_WORDS,
    ROW_WORDS,
    AxisWords,
    fixture_name,
    nearby_area,
    offset_in_words,
)
from tui_games.plain.words import sentences


def map_lines(view: View) -> list[str]:
    """Read out the map around the player.

    The first line says how far that part of the map extends. Each later line gives the walls and
    floor of a row. Neighbouring rows that read the same share one line.
    """
    level = view.level
    area = nearby_area(view)
    player_row, player_column = level.place(view.state.player)
    row_offsets = [row - player_row for row in area.rows]
    column_offsets = [column - player_column for column in area.columns]

    is_whole_map = len(area.rows) == level.rows and len(area.columns) == level.columns
    subject = "The map" if is_whole_map else "This part"
    width = _spans(column_offsets, COLUMN_WORDS)
    height = _spans(row_offsets, ROW_WORDS)
    lines = [f"{subject} covers {width}, and {height}."]

    def read_row(row_offset: int) -> str:
        return _ground_in_row(view, row_offset, column_offsets)

    for ground, identical_rows in groupby(row_offsets, key=read_row):
        lines.append(sentences(f"{_spans(identical_rows, ROW_WORDS)}: {ground}"))
    return lines


def row_in_words(view: View, number: int) -> str:
    """Read one row of the map. Row 1 is at the top."""
    player_row, player_column = view.level.place(view.state.player)
    row = number - 1  # The level counts its rows from 0.
    row_offset = row - player_row
    column_offsets = [column - player_column for column in nearby_area(view).columns]
    where = offset_in_words(row_offset, ROW_WORDS)
    ground = _ground_in_row(view, row_offset, column_offsets)
    return sentences(f"Row {number} is {where}: {ground}")


def _ground_in_row(view: View, row_offset: int, column_offsets: Iterable[int]) -> str:
    """Read a row's floor and whatever is in the way, such as "wall at 2 left; the rest is floor".

    The offsets are how far down and how far to the right of the player to look.
    """
    # Cells are numbered in reading order, so the one below another is `stride` further on.
    cell_in_player_column = view.state.player + row_offset * view.level.stride
    columns_by_kind: dict[str, list[int]] = defaultdict(list)
    for column_offset in column_offsets:
        kind = _kind_of_ground(view, cell_in_player_column + column_offset)
        columns_by_kind[kind].append(column_offset)
    rarest_first = sorted(columns_by_kind, key=lambda kind: len(columns_by_kind[kind]))
    rarer_kinds = rarest_first[:-1]
    commonest = rarest_first[-1]  # The commonest kind is read last, as "the rest".
    if not rarer_kinds:
        return f"all {commonest}"
    parts = [f"{kind} at {_spans(columns_by_kind[kind], COLUMN_WORDS)}" for kind in rarer_kinds]
    parts.append(f"the rest is {commonest}")
    return "; ".join(parts)


def _kind_of_ground(view: View, cell: Cell) -> str:
    if not view.known(cell):
        return "fog"
    if cell in view.state.crates:
        return "crate"
    piece = view.fixture(cell)
    if piece == WALL:
        return "wall"
    if piece in BARRIERS:
        return fixture_name(view, cell)
    return "floor"


def _spans(offsets: Iterable[int], words: AxisWords) -> str:
    """Put ascending offsets into words, joining consecutive ones: "4 left, 1 left to 2 right"."""
    spans = []
    for run in _unbroken_runs(offsets):
        span = offset_in_words(run[0], words)
        if len(run) > 1:
            span += f" to {offset_in_words(run[-1], words)}"
        spans.append(span)
    return ", ".join(spans)


def _unbroken_runs(numbers: Iterable[int]) -> list[list[int]]:
    """Split ascending numbers into runs of consecutive ones: 1, 2, 5 gives [1, 2] and [5]."""
    runs: list[list[int]] = []
    previous = None
    for number in numbers:
        continues_the_run = previous == number - 1
        if continues_the_run:
            runs[-1].append(number)
        else:
            runs.append([number])
        previous = number
    return runs
