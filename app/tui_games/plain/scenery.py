"""What a `View` of the maze shows, in words. Every place is given from where the player stands.

A cell is an index into the map, counted row by row. A "piece" is the number for what is on a cell.
A "fixture" is a piece that stays in place, such as a wall, a door or a plate.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted, listing
from tui_games.maze import Idea
from tui_games.maze import level as pieces
from tui_games.maze.level import Cell, Level
from tui_games.maze.rules import LANTERN_SIGHT
from tui_games.maze.snakes import lane
from tui_games.maze.threats import deadly_moves, hunter_replies
from tui_games.maze.turn import BARRIERS
from tui_games.maze.view import View
from tui_games.plain.words import sentences

THINGS = MappingProxyType(
    {
        pieces.TREASURE: "treasure",
        pieces.KEY: "key",
        pieces.DOOR: "door",
        pieces.LANTERN: "lantern",
        pieces.PLATE: "plate",
    }
)
MAP_REACH = 25
"""`look` reads out the map this many rows and columns to each side."""


class AxisWords(NamedTuple):
    """The words for a number of rows, or of columns, from the player."""

    negative: str
    zero: str
    positive: str


ROW_WORDS = AxisWords(negative="up", zero="your row", positive="down")
COLUMN_WORDS = AxisWords(negative="left", zero="your column", positive="right")


class Area(NamedTuple):
    """A rectangle of the map."""

    rows: range
    columns: range


def way_to(view: View, cell: Cell) -> str:
    """Say where a cell is from the player, such as "3 right and 1 down"."""
    player_row, player_column = view.level.place(view.state.player)
    row, column = view.level.place(cell)
    legs = []
    if column != player_column:
        legs.append(offset_in_words(column - player_column, COLUMN_WORDS))
    if row != player_row:
        legs.append(offset_in_words(row - player_row, ROW_WORDS))
    if not legs:
        return "where you are now"
    return " and ".join(legs)


def offset_in_words(offset: int, words: AxisWords) -> str:
    """Say how far a row or a column is from the player's, such as "2 up" or "your row"."""
    if offset < 0:
        return f"{-offset} {words.negative}"
    if offset > 0:
        return f"{offset} {words.positive}"
    return words.zero


def nearby_area(view: View) -> Area:
    """Return the part of the map that `look` reads."""
    row, column = view.level.place(view.state.player)
    return Area(
        rows=_within_reach(row, view.level.rows),
        columns=_within_reach(column, view.level.columns),
    )


def nearest_first(view: View, cells: Iterable[Cell]) -> list[Cell]:
    """Sort cells by their distance from the player. Equally near cells go in reading order."""
    return sorted(cells, key=lambda cell: (view.level.distance(cell, view.state.player), cell))


def snake_at(view: View, cell: Cell) -> str:
    """Name the snake on a cell, and say where it is."""
    piece = view.snakes[cell]
    name = _spoken_name(piece)
    if piece == pieces.HUNTER and cell not in view.awake:
        name = f"sleeping {name}"
    return f"{name}, {way_to(view, cell)}"


def next_step(view: View, cell: Cell) -> str:
    """Say what the snake on a cell will do."""
    piece = view.snakes[cell]
    if piece in pieces.PATROLLERS:
        return _patroller_next_step(view, cell)
    if piece == pieces.HUNTER:
        return _hunter_next_step(view, cell)
    return "it may step in any direction"


def things(view: View, cells: Iterable[Cell]) -> list[str]:
    """Name what is on each of these cells and say where it is, nearest first.

    Cells that are hidden by fog are left out. So are walls, floor and snakes, for which
    `_thing_name` returns "".
    """
    known_cells = [cell for cell in cells if view.known(cell)]
    descriptions = []
    for cell in nearest_first(view, known_cells):
        if name := _thing_name(view, cell):
            descriptions.append(f"{name}, {way_to(view, cell)}")
    return descriptions


def things_near(view: View) -> list[str]:
    """Name the things on the part of the map that `look` reads, and the treasure wherever it is."""
    area = nearby_area(view)
    cells = {view.level.treasure}
    for row in area.rows:
        for column in area.columns:
            cells.add(view.level.cell(row, column))
    return things(view, cells)


def news(before: View, after: View) -> list[str]:
    """Say what a move has pushed, picked up, opened or brought into sight."""
    events = []
    if after.state.crates != before.state.crates:
        events.append("you push the crate")
    if after.state.key and not before.state.key:
        events.append("you have the key")
    fog_has_just_cleared = after.clear and not before.clear
    if after.state.lantern and fog_has_just_cleared:
        events.append("the lantern lights up the whole floor")
    elif after.state.lantern and not before.state.lantern:
        events.append(f"you have a lantern, and can see {LANTERN_SIGHT} steps")
    if after.gates_open != before.gates_open and _knows_of_a_gate(after):
        events.append("the gates open" if after.gates_open else "the gates close")
    return events


def choices(view: View, legal_moves: Collection[Move]) -> str:
    """Say which steps are safe, and after which moves a snake would bite."""
    deadly = deadly_moves(view, legal_moves)
    safe = [move.word for move in DIRECTIONS if move in legal_moves and move not in deadly]
    parts = []
    if safe:
        parts.append(f"you can go {listing(safe, 'or')}")
    if deadly:
        names = ["waiting" if move is Move.WAIT else move.word for move in deadly]
        verb = "are" if len(names) > 1 else "is"
        parts.append(f"{listing(names)} {verb} deadly")
    return sentences(*parts)


def room_to_walk(view: View) -> str:
    """Say how far it is each way to the first wall, door, gate, crate or snake."""

    def is_free(cell: Cell) -> bool:
        is_taken = cell in view.snakes or cell in view.state.crates
        return not is_taken and view.fixture(cell) not in BARRIERS

    ways = []
    for move in DIRECTIONS:
        if way := _clear_steps_in_words(view, view.state.player, move, is_clear=is_free):
            ways.append(way)
    if not ways:
        return ""
    return f"there is room for {listing(ways)}"


def way_in_words(way: Iterable[Move]) -> str:
    """Say some moves, such as "go 3 steps to the left, then wait 1 turn"."""
    legs = []
    for move, repeats in groupby(way):
        count = len(list(repeats))
        if move is Move.WAIT:
            legs.append(f"wait {counted(count, 'turn')}")
        else:
            legs.append(f"go {_steps_in_words(count, move)}")
    return ", then ".join(legs)


def idea_in_words(view: View, idea: Idea) -> str:
    """Give a maze puzzle's first hint: the plan, and the position that it leads to."""
    goal = f"In {counted(idea.moves, 'move')}, you should be {way_to(view, idea.cell)}"
    if idea.fetch_key:
        goal += ", with the key"
    parts = [idea.text, goal]
    for cell, piece in idea.pieces:
        parts.append(f"a {_spoken_name(piece)} should be {way_to(view, cell)}")
    if idea.pieces:
        parts.append("count all of these from your place now")
    return sentences(*parts)


def fixture_name(view: View, cell: Cell) -> str:
    """Name what is on a cell beneath any player, snake or crate. Floor and walls have no name."""
    piece = view.fixture(cell)
    if piece == pieces.GATE:
        return "open gate" if view.gates_open else "closed gate"
    # A lantern or a key that has been taken leaves an empty stand. A lantern's stand blocks snakes
    # and crates. A key's stand blocks only crates, so it is named only if the level has crates.
    taken_piece = view.emptied(cell)  # `LANTERN` or `KEY`, or None if nothing was taken here.
    if taken_piece == pieces.LANTERN:
        return "empty lantern stand"
    if taken_piece and view.state.crates:
        return f"empty {THINGS[taken_piece]} stand"
    return THINGS.get(piece, "")


def _thing_name(view: View, cell: Cell) -> str:
    """Name what is on a cell, such as "key" or "crate on the plate", or return nothing."""
    fixture = fixture_name(view, cell)
    if cell not in view.state.crates:
        return fixture
    if fixture:
        return f"crate on the {fixture}"
    return "crate"


def _knows_of_a_gate(view: View) -> bool:
    return any(view.known(gate) for gate in view.level.find(pieces.GATE))


def _patroller_next_step(view: View, cell: Cell) -> str:
    piece = view.snakes[cell]
    patrolled_cells = lane(view.level, cell, piece, view.state.crates)
    ahead = _clear_steps_in_words(
        view, start=cell, move=_facing(piece), is_clear=lambda other: other in patrolled_cells
    )
    if not ahead:
        return "it will stay and turn around"
    return f"it will go {ahead}, then turn around"


def _hunter_next_step(view: View, cell: Cell) -> str:
    """Say where a hunter will step after each safe move, if the player can see enough to tell.

    Moves that lead to the same step are said together: "if you go up or wait, it steps left".
    """
    snake_index = view.state.snakes.index(cell)
    moves_by_answer: dict[str, list[str]] = defaultdict(list)
    for move, destination in hunter_replies(view, snake_index).items():
        step = _step_between(view.level, cell, destination)
        answer = "stays" if step is Move.WAIT else f"steps {step.word}"
        your_move = "wait" if move is Move.WAIT else f"go {move.word}"
        moves_by_answer[answer].append(your_move)
    if not moves_by_answer:
        return "you cannot tell where it will step"
    parts = []
    for answer, moves in moves_by_answer.items():
        parts.append(f"if you {listing(moves, 'or')}, it {answer}")
    return sentences(*parts)


def _step_between(level: Level, start: Cell, end: Cell) -> Move:
    """Return the move from a cell to its neighbour, or waiting if they are the same cell."""
    for move in DIRECTIONS:
        if start + level.steps[move] == end:
            return move
    return Move.WAIT


def _facing(patroller: int) -> Move:
    """Return the direction in which a patroller faces.

    There is a patroller piece for each direction. They are numbered from `PATROL_UP`, in the same
    order as `DIRECTIONS`.
    """
    return DIRECTIONS[patroller - pieces.PATROL_UP]


def _spoken_name(piece: int) -> str:
    """Return a piece's name and, for a patroller, the way that it faces."""
    name = pieces.piece_name(piece)
    if piece in pieces.PATROLLERS:
        return f"{name} facing {_facing(piece).word}"
    return name


def _clear_steps_in_words(
    view: View, start: Cell, move: Move, is_clear: Callable[[Cell], bool]
) -> str:
    """Say how many cells are clear in a straight line from `start`, such as "3 steps up".

    The line goes in the direction of `move`, and `start` itself is not counted. If the line runs
    into fog, say "at least" that many. Return "" if the first cell is known to be blocked.
    """
    offset = view.level.steps[move]  # Adding this to a cell gives the next cell in the line.
    clear_count = 0
    next_cell = start + offset
    while view.known(next_cell) and is_clear(next_cell):
        clear_count += 1
        next_cell += offset
    # `next_cell` has ended the line, because it is either blocked or unseen. An unseen cell might
    # be clear, unless it is beyond the edge of the map, where there is always a wall.
    may_go_further = not view.known(next_cell) and view.level.inside(next_cell)
    if may_go_further:
        return f"at least {_steps_in_words(clear_count, move)}"
    if clear_count == 0:
        return ""
    return _steps_in_words(clear_count, move)


def _steps_in_words(count: int, move: Move) -> str:
    """Return words such as "3 steps up" or "3 steps to the left".

    Without "to the", "3 steps left" would sound like three steps that remain.
    """
    side = "to the " if move in (Move.LEFT, Move.RIGHT) else ""
    return f"{counted(count, 'step')} {side}{move.word}"


def _within_reach(middle: int, size: int) -> range:
    """Return the row numbers within `MAP_REACH` of row `middle`, on a map of `size` rows.

    It works for columns in the same way.
    """
    first = max(middle - MAP_REACH, 0)
    last = min(middle + MAP_REACH, size - 1)
    return range(first, last + 1)
