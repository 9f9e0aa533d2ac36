"""What a `View` of the maze shows, in words. Every place is given from where the player stands."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import groupby, product, starmap
from types import MappingProxyType

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted, listing
from tui_games.maze import Idea
from tui_games.maze import level as pieces
from tui_games.maze.level import Cell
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
ROW_WORDS, COLUMN_WORDS = ("up", "your row", "down"), ("left", "your column", "right")
"""The words for a distance from the player that is below zero, zero, or above it."""
MAP_REACH = 25
"""`look` reads out the map this many rows and columns to each side."""


def way_to(view: View, cell: Cell) -> str:
    """Such as "3 right and 1 down"."""
    (row, column), (to_row, to_column) = map(view.level.place, (view.state.player, cell))
    legs = [(to_column - column, COLUMN_WORDS), (to_row - row, ROW_WORDS)]
    return " and ".join(_far(gap, words) for gap, words in legs if gap) or "where you are now"


def nearest_first(view: View, cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (view.level.distance(cell, view.state.player), cell))


def snake_at(view: View, cell: Cell) -> str:
    asleep = view.snakes[cell] == pieces.HUNTER and cell not in view.awake
    return f"{'sleeping ' if asleep else ''}{_name(view.snakes[cell])}, {way_to(view, cell)}"


def next_step(view: View, cell: Cell) -> str:
    """Say what the snake on a cell will do."""
    level, piece = view.level, view.snakes[cell]
    if piece in pieces.PATROLLERS:
        path = lane(level, cell, piece, view.state.crates)
        ahead = _clear_run(view, cell, _facing(piece), lambda step: step in path)
        return f"it will go {ahead}, then turn around" if ahead else "it will stay and turn around"
    if piece != pieces.HUNTER:
        return "it may step in any direction"
    after: dict[str, list[str]] = {}
    for move, to in hunter_replies(view, view.state.snakes.index(cell)).items():
        step = next(way for way, offset in level.steps.items() if cell + offset == to)
        doing = "stays" if step is Move.WAIT else f"steps {step.word}"
        after.setdefault(doing, []).append("wait" if move is Move.WAIT else f"go {move.word}")
    told = (f"if you {listing(moves, 'or')}, it {doing}" for doing, moves in after.items())
    return sentences(*told) or "you cannot tell where it will step"


def things(view: View, cells: Iterable[Cell]) -> list[str]:
    """Name whatever is on these cells, but for walls and snakes, and say where it is."""
    found = []
    for cell in nearest_first(view, filter(view.known, cells)):
        names = ["crate" if cell in view.state.crates else "", _fixture_name(view, cell)]
        if name := " on the ".join(filter(None, names)):
            found.append(f"{name}, {way_to(view, cell)}")
    return found


def things_near(view: View) -> list[str]:
    """Name the things on the part of the map that `look` reads, and the treasure wherever it is."""
    return things(view, {*starmap(view.level.cell, product(*_near(view))), view.level.treasure})


def news(old: View, new: View) -> list[str]:
    """Say what a move has pushed, picked up, opened or brought into sight."""
    was, now = old.state, new.state
    told = []
    if now.crates != was.crates:
        told.append("you push the crate")
    if now.key and not was.key:
        told.append("you have the key")
    if now.lantern and new.clear and not old.clear:
        told.append("the lantern lights up the whole floor")
    elif now.lantern and not was.lantern:
        told.append(f"you have a lantern, and can see {LANTERN_SIGHT} steps")
    if new.gates_open != old.gates_open and any(map(new.known, new.level.find(pieces.GATE))):
        told.append("the gates open" if new.gates_open else "the gates close")
    return told


def choices(view: View, legal_moves: Collection[Move]) -> str:
    """Say which steps are safe, and after which moves a snake would bite."""
    deadly = deadly_moves(view, legal_moves)
    safe = [move.word for move in DIRECTIONS if move in legal_moves and move not in deadly]
    names = ["waiting" if move is Move.WAIT else move.word for move in deadly]
    return sentences(
        f"you can go {listing(safe, 'or')}" if safe else "",
        f"{listing(names)} {'are' if len(names) > 1 else 'is'} deadly" if names else "",
    )


def room_to_walk(view: View) -> str:
    """Say how far it is each way to the first wall, door, gate, crate or snake."""

    def is_free(cell: Cell) -> bool:
        is_taken = cell in view.snakes or cell in view.state.crates
        return not is_taken and view.fixture(cell) not in BARRIERS

    ways = [_clear_run(view, view.state.player, move, is_free) for move in DIRECTIONS]
    return f"there is room for {listing(filter(None, ways))}" if any(ways) else ""


def way_in_words(way: Iterable[Move]) -> str:
    """Such as "go 3 steps to the left, then wait 1 turn"."""
    legs = []
    for move, alike in groupby(way):
        count = len(list(alike))
        if move is Move.WAIT:
            legs.append(f"wait {counted(count, 'turn')}")
        else:
            legs.append(f"go {_steps(count, move)}")
    return ", then ".join(legs)


def idea_in_words(view: View, idea: Idea) -> str:
    """Give a maze puzzle's first hint: the plan, and the position that it leads to."""
    key = ", with the key" if idea.fetch_key else ""
    return sentences(
        idea.text,
        f"In {counted(idea.moves, 'move')}, you should be {way_to(view, idea.cell)}{key}",
        *(f"a {_name(piece)} should be {way_to(view, cell)}" for cell, piece in idea.pieces),
        "count all of these from your place now" if idea.pieces else "",
    )


def map_lines(view: View) -> list[str]:
    """Give the edges of the map, then its walls, with a line for each group of like rows."""
    level, (rows, columns) = view.level, _near(view)
    row, column = level.place(view.state.player)
    across, down = [each - column for each in columns], [each - row for each in rows]
    whole = "The map" if (len(rows), len(columns)) == (level.rows, level.columns) else "This part"
    lines = [f"{whole} covers {_spans(across, COLUMN_WORDS)}, and {_spans(down, ROW_WORDS)}."]
    for ground, alike in groupby(down, key=lambda gap: _ground(view, gap, across)):
        lines.append(sentences(f"{_spans(alike, ROW_WORDS)}: {ground}"))
    return lines


def row_in_words(view: View, number: int) -> str:
    """Read one row of the map. Row 1 is at the top."""
    row, column = view.level.place(view.state.player)
    _, columns = _near(view)
    across = [each - column for each in columns]
    down = number - 1 - row
    return sentences(f"Row {number} is {_far(down, ROW_WORDS)}: {_ground(view, down, across)}")


def _facing(patroller: int) -> Move:
    return DIRECTIONS[patroller - pieces.PATROL_UP]


def _name(piece: int) -> str:
    name = pieces.piece_name(piece)
    return f"{name} facing {_facing(piece).word}" if piece in pieces.PATROLLERS else name


def _fixture_name(view: View, cell: Cell) -> str:
    piece, emptied = view.fixture(cell), view.emptied(cell)
    if piece == pieces.GATE:
        return "open gate" if view.gates_open else "closed gate"
    if emptied == pieces.LANTERN or (emptied and view.state.crates):
        return f"empty {THINGS[emptied]} stand"  # It still stops what the thing itself did.
    return THINGS.get(piece, "")


def _clear_run(view: View, start: Cell, move: Move, is_clear: Callable[[Cell], bool]) -> str:
    """Count the clear cells in a line, such as "3 steps up". In fog there may be more."""
    steps, offset = 0, view.level.steps[move]
    while view.known(cell := start + (steps + 1) * offset) and is_clear(cell):
        steps += 1
    if not view.known(cell) and view.level.inside(cell):
        return f"at least {_steps(steps, move)}"
    return _steps(steps, move) if steps else ""


def _steps(count: int, move: Move) -> str:
    """Such as "3 steps up". "3 steps left" would sound like three that remain."""
    side = "to the " if move in (Move.LEFT, Move.RIGHT) else ""
    return f"{counted(count, 'step')} {side}{move.word}"


def _near(view: View) -> list[range]:
    """Return the rows, and then the columns, that `look` reads."""
    level = view.level
    sides = zip(level.place(view.state.player), (level.rows, level.columns), strict=True)
    return [range(max(at - MAP_REACH, 0), min(at + MAP_REACH + 1, size)) for at, size in sides]


def _ground(view: View, down: int, across: Iterable[int]) -> str:
    """Read the row that is `down` from the player: its floor, and whatever is in the way."""
    by_kind: dict[str, list[int]] = defaultdict(list)
    for right in across:
        cell = view.state.player + down * view.level.stride + right
        by_kind[_kind_of_ground(view, cell)].append(right)
    # The commonest kind is left for last, and needs no numbers.
    *listed, rest = sorted(by_kind, key=lambda kind: len(by_kind[kind]))
    if not listed:
        return f"all {rest}"
    parts = [f"{kind} at {_spans(by_kind[kind], COLUMN_WORDS)}" for kind in listed]
    return "; ".join([*parts, f"the rest is {rest}"])


def _kind_of_ground(view: View, cell: Cell) -> str:
    if not view.known(cell):
        return "fog"
    if cell in view.state.crates:
        return "crate"
    piece = view.fixture(cell)
    if piece == pieces.WALL:
        return "wall"
    if piece in BARRIERS:
        return _fixture_name(view, cell)
    return "floor"


def _far(gap: int, words: tuple[str, str, str]) -> str:
    before, level_with, after = words
    return f"{abs(gap)} {after if gap > 0 else before}" if gap else level_with


def _spans(gaps: Iterable[int], words: tuple[str, str, str]) -> str:
    """Such as "4 left, 1 left to 2 right"."""
    spans = []
    for _, pairs in groupby(enumerate(gaps), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (_far(gap, words) for _, gap in pairs)
        spans.append(f"{first} to {rest[-1]}" if rest else first)
    return ", ".join(spans)
