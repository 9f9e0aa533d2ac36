"""What a `View` of the maze shows, in words. Nothing here can know what the fog hides."""

from collections.abc import Collection, Iterable
from itertools import groupby, product, starmap
from types import MappingProxyType

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted
from tui_games.maze import level as pieces
from tui_games.maze.level import Cell
from tui_games.maze.rules import LANTERN_SIGHT
from tui_games.maze.threats import deadly_moves
from tui_games.maze.view import View
from tui_games.plain.words import listing, row_and_column, sentences

COMPASS = MappingProxyType(
    {Move.UP: "north", Move.RIGHT: "east", Move.DOWN: "south", Move.LEFT: "west", Move.WAIT: "wait"}
)
THINGS = MappingProxyType(
    {
        pieces.TREASURE: "treasure",
        pieces.KEY: "key",
        pieces.DOOR: "door",
        pieces.LANTERN: "lantern",
        pieces.GATE: "gate",
        pieces.PLATE: "plate",
    }
)
MAP_REACH = 25
"""`look` reads out the map this many rows and columns to each side."""


def way_to(view: View, cell: Cell) -> str:
    """Such as "3 east and 1 south"."""
    (row, column), (to_row, to_column) = map(view.level.place, (view.state.player, cell))
    legs = []
    if across := to_column - column:
        legs.append(f"{abs(across)} {'east' if across > 0 else 'west'}")
    if down := to_row - row:
        legs.append(f"{abs(down)} {'south' if down > 0 else 'north'}")
    return " and ".join(legs) or "here"


def nearest_first(view: View, cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (view.level.distance(cell, view.state.player), cell))


def snake_at(view: View, cell: Cell) -> str:
    piece = view.snakes[cell]
    name = pieces.piece_name(piece)
    if piece == pieces.HUNTER:
        name += " awake" if cell in view.awake else " asleep"
    elif piece in pieces.PATROLLERS:
        name += f" facing {COMPASS[DIRECTIONS[piece - pieces.PATROL_UP]]}"
    return f"{name}, {way_to(view, cell)}"


def things(view: View, cells: Iterable[Cell]) -> list[str]:
    """Name whatever is on these cells, but for walls and snakes, and say where it is."""
    found = []
    for cell in nearest_first(view, filter(view.known, cells)):
        if cell in view.state.crates:
            found.append(f"crate, {way_to(view, cell)}")
        if name := _fixture_name(view, cell):
            found.append(f"{name}, {way_to(view, cell)}")
    return found


def news(old: View, new: View) -> list[str]:
    """Say what a move has pushed, picked up, opened or brought into sight."""
    was, now = old.state, new.state
    told = []
    if now.crates != was.crates:
        told.append("pushed the crate")
    if now.key and not was.key:
        told.append("you have the key")
    if now.lantern and not was.lantern:
        told.append(f"lantern lit: you see {LANTERN_SIGHT} cells")
    if new.gates_open != old.gates_open and any(map(new.known, new.level.find(pieces.GATE))):
        told.append("the gates open" if new.gates_open else "the gates shut")
    revealed = (cell for cell in now.visible if not old.known(cell))
    return told + [f"now in sight: {thing}" for thing in things(new, revealed)]


def walls_beside(view: View) -> str:
    level, player = view.level, view.state.player
    sides = [
        COMPASS[move] for move in COMPASS if level.cells[player + level.steps[move]] == pieces.WALL
    ]
    if not sides:
        return "no walls"
    return f"{'walls' if len(sides) > 1 else 'wall'} {listing(sides)}"


def dangers(view: View, legal_moves: Collection[Move]) -> str:
    deadly = deadly_moves(view, legal_moves)
    names = [
        "waiting" if move is Move.WAIT else COMPASS[move] for move in COMPASS if move in deadly
    ]
    return f"{listing(names)} {'are' if len(names) > 1 else 'is'} deadly" if names else ""


def clear_ways(view: View) -> str:
    """Say how far each way is known to be free of walls, such as "3 north and 1 west"."""
    level, ways = view.level, []
    for move in DIRECTIONS:
        steps, cell = 0, view.state.player + level.steps[move]
        while view.known(cell) and level.cells[cell] != pieces.WALL:
            steps, cell = steps + 1, cell + level.steps[move]
        if steps:
            ways.append(f"{steps} {COMPASS[move]}{'' if view.known(cell) else ' or more'}")
    return f"floor for {listing(ways)}" if ways else ""


def route(moves: Iterable[Move]) -> str:
    """Such as "3 east, then 1 wait"."""
    legs = [(move, len(list(alike))) for move, alike in groupby(moves)]
    return ", then ".join(
        counted(times, "wait") if move is Move.WAIT else f"{times} {COMPASS[move]}"
        for move, times in legs
    )


def things_near(view: View) -> list[str]:
    """Name the things on the part of the map that `look` reads, and the treasure wherever it is."""
    cells = starmap(view.level.cell, product(*_near(view)))
    return things(view, {*cells, view.level.treasure})


def map_lines(view: View) -> list[str]:
    """Describe the things and the walls around the player, a line for each."""
    rows, columns = _near(view)
    lines = [sentences(thing) for thing in things_near(view)]
    if len(rows) < view.level.rows or len(columns) < view.level.columns:
        lines.append(f"This is the map near you, in columns {_spans(columns)}.")
    for ground, alike in groupby(rows, key=lambda row: _ground(view, row, columns)):
        numbers = list(alike)
        lines.append(f"{'Rows' if len(numbers) > 1 else 'Row'} {_spans(numbers)}: {ground}.")
    return lines


def where(view: View, cell: Cell) -> str:
    return f"{way_to(view, cell)}, at {row_and_column(*view.level.place(cell))}"


def _fixture_name(view: View, cell: Cell) -> str:
    piece = view.fixture(cell)
    if piece == pieces.GATE:
        return "open gate" if view.gates_open else "shut gate"
    if piece == pieces.PLATE and (cell in view.snakes or cell in view.state.crates):
        return "pressed plate"
    emptied = view.emptied(cell)
    if emptied == pieces.LANTERN or (emptied and view.state.crates):
        return f"empty {THINGS[emptied]} stand"  # It still stops what the thing itself did.
    return THINGS.get(piece, "")


def _near(view: View) -> tuple[range, range]:
    row, column = view.level.place(view.state.player)
    return _around(row, view.level.rows), _around(column, view.level.columns)


def _around(middle: int, size: int) -> range:
    return range(max(middle - MAP_REACH, 0), min(middle + MAP_REACH + 1, size))


def _ground(view: View, row: int, columns: range) -> str:
    by_kind: dict[str, list[int]] = {"floor": [], "wall": [], "unseen": []}
    for column in columns:
        cell = view.level.cell(row, column)
        kind = "wall" if view.level.cells[cell] == pieces.WALL else "floor"
        by_kind[kind if view.known(cell) else "unseen"].append(column)
    # The commonest kind is left for last, and needs no numbers.
    *listed, rest = sorted(filter(by_kind.get, by_kind), key=lambda kind: len(by_kind[kind]))
    parts = [f"{kind} at {_spans(by_kind[kind])}" for kind in listed]
    return "; ".join([*parts, f"the rest {rest}" if parts else f"all {rest}"])


def _spans(indexes: Iterable[int]) -> str:
    """Count from 1, such as "1, 2, 5 to 9"."""
    spans = []
    for _, run in groupby(enumerate(indexes), key=lambda pair: pair[1] - pair[0]):
        numbers = [str(index + 1) for _, index in run]
        spans += [f"{numbers[0]} to {numbers[-1]}"] if len(numbers) > 2 else numbers
    return ", ".join(spans)
