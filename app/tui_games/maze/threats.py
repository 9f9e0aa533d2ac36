"""What the snakes in view can do next, for marking on the board and for stopping a run.

A wanderer steps at random, a patroller walks up and down a straight "lane", and a hunter chases the
player while it is awake. A snake's "piece" is its kind. A cell is an index into the flat map, and
is "known" if the fog does not hide it. `view.clear` means that the fog is off.
"""

from collections.abc import Collection
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.level import HUNTER, PATROLLERS, WALL, WANDERER, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.routes import Distances
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import (
    CLOSED_TO_SNAKES,
    HUNTING_RANGE,
    bite_zone,
    is_awake,
    lane,
    wandering_steps,
)
from tui_games.maze.turn import is_bump, step
from tui_games.maze.view import View

CORNERING_RANGE = 5
"""A snake further away than this (Manhattan) cannot corner the player on its next move.

A diagonal step covers 2, a diagonal bite covers 2 more, and the player's own step covers 1.
"""
LARGEST_CAGE = 100
"""A snake that has more cells than this to move in does not count as shut in."""


class Threats(NamedTuple):
    lanes: dict[Cell, int]
    """Each cell that a patroller walks, and that patroller's piece, which says how it faces."""
    waking: set[Cell]
    """The cells from which the player wakes a hunter, or keeps it awake."""
    wandering: set[Cell]
    """The cells that a wanderer may step to next."""
    replies: dict[Cell, list[Move]]
    """Each cell to which a hunter may go next, and the player's safe moves that send it there."""


def threats(view: View) -> Threats:
    """Return what to mark for the snakes that are shown. It gives away nothing in the fog."""
    state = view.state
    marks = Threats(lanes={}, waking=set(), wandering=set(), replies={})
    if state.over:
        return marks
    for snake_index, snake in enumerate(state.snakes):
        if not view.clear and not state.shows(snake_index):
            continue
        piece = state.pieces[snake_index]
        if piece == WANDERER:
            for cell in wandering_steps(view.level, snake, state.crates):
                if view.known(cell):
                    marks.wandering.add(cell)
        elif piece in PATROLLERS:
            for cell in _known_lane(view, snake, piece):
                marks.lanes[cell] = piece
        else:  # The snake is a hunter.
            marks.waking.update(_known_cells_in_range(view, snake))
            for move, cell in hunter_replies(view, snake_index).items():
                moves = marks.replies.setdefault(cell, [])
                if move not in moves:
                    moves.append(move)
    return marks


def woken(level: Level, before: Position, after: Position) -> list[Cell]:
    """Return the cell of each hunter that was asleep `before` a turn, and is awake `after` it."""
    hunters = []
    for snake_index, piece in enumerate(after.pieces):
        if piece != HUNTER:
            continue
        was_awake = is_awake(level, before.snakes[snake_index], before.player)
        hunter = after.snakes[snake_index]
        if not was_awake and is_awake(level, hunter, after.player):
            hunters.append(hunter)
    return hunters


def is_needless_death(view: View, move: Move, legal_moves: Collection[Move]) -> bool:
    """True if a snake in view would bite after this move, and another move is safe."""
    deadly = deadly_moves(view, legal_moves)
    has_a_safe_move = len(deadly) < len(legal_moves)
    return move in deadly and has_a_safe_move


def deadly_moves(view: View, legal_moves: Collection[Move]) -> list[Move]:
    """Return the moves after which a snake in view would bite."""
    steps = view.level.steps
    player = view.state.player
    return [move for move in legal_moves if player + steps[move] in view.danger]


def _known_lane(view: View, patroller: Cell, piece: int) -> list[Cell]:
    """Return a patroller's lane, followed both ways from the patroller as far as it is known."""
    whole_lane = lane(view.level, patroller, piece, view.state.crates)
    forward = whole_lane.step  # The lane is a `range` of cells.
    cells = []
    for offset in (forward, -forward):
        cell = patroller
        while cell in whole_lane and view.known(cell):
            cells.append(cell)
            cell += offset
    return cells


def _known_cells_in_range(view: View, hunter: Cell) -> list[Cell]:
    """Return the known cells, other than walls, on which the player would wake a hunter."""
    level = view.level
    span = range(-HUNTING_RANGE, HUNTING_RANGE + 1)
    square = set()
    for down in span:
        for right in span:
            square.add(hunter + down * level.stride + right)
    in_range = [cell for cell in square if level.inside(cell) and is_awake(level, hunter, cell)]
    return [cell for cell in in_range if view.known(cell) and level.cells[cell] != WALL]


def hunter_replies(view: View, snake_index: int) -> dict[Move, Cell]:
    """Return the cell to which a hunter would go after each of the player's safe moves.

    `snake_index` says which of the snakes is the hunter. A move is left out if it wins, or if the
    hunter's reply depends on a cell that the player has not seen.
    """
    level = view.level
    situation = view.state.situation
    hunter = situation.snakes[snake_index]
    replies = {}
    for move, offset in level.steps.items():
        after = step(level, situation, offset)  # The seed matters only to wanderers.
        if after is None or after.biter is not None or after.player == level.treasure:
            continue
        if _are_hunters_next_cells_known(view, hunter, after.player):
            replies[move] = after.snakes[snake_index]
    return replies


def _are_hunters_next_cells_known(view: View, hunter: Cell, player: Cell) -> bool:
    """True if the player has seen each cell to which a hunter might step to get nearer."""
    level = view.level
    gap = level.distance(hunter, player)
    for side in level.sides:
        beside = hunter + side
        if level.distance(beside, player) < gap and not view.known(beside):
            return False
    return True


def may_be_cornered(rules: MazeRules, before: Position, after: Position) -> bool:
    """True if, after a step, the player might have no move that avoids a bite.

    `before` and `after` are the positions on either side of the step. Only the snakes that the
    player could see before the step are counted.
    """
    level = rules.level
    snakes = _where_near_snakes_may_go(rules, before, after)
    if after.over or not snakes:
        return False
    deadly = bite_zone(level, snakes)
    for offset in level.steps.values():
        is_safe = after.player + offset not in deadly
        if is_safe and not is_bump(level, after.situation, offset):
            return False
    return True


def _where_near_snakes_may_go(rules: MazeRules, before: Position, after: Position) -> list[Cell]:
    """Return each cell on which a nearby snake might be after the player's step.

    Only the snakes that the player could see before the step are counted.
    """
    level = rules.level
    cells = []
    for snake_index, snake in enumerate(before.snakes):
        is_shown = not rules.fog or before.shows(snake_index)
        if not is_shown or level.distance(snake, after.player) > CORNERING_RANGE:
            continue
        if before.pieces[snake_index] == WANDERER:
            # The player cannot know which way it will go, so every way counts.
            cells += wandering_steps(level, snake, after.crates)
        else:
            cells.append(after.snakes[snake_index])
    return cells


def is_caged(level: Level, state: Position, snake_index: int) -> bool:
    """True if a snake is shut in, where it can neither come up to the player nor press a plate.

    This uses the true map, even where the player has not seen it. The answer gives away only
    whether the snake is shut in.
    """

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in CLOSED_TO_SNAKES and cell not in state.crates

    moves_diagonally = state.pieces[snake_index] == WANDERER
    offsets = level.neighbourhood if moves_diagonally else level.sides
    room = Distances(offsets, is_open, {state.snakes[snake_index]: 0})
    for cells_so_far, (cell, _steps) in enumerate(room.nearest_first(), 1):
        is_by_player = cell - state.player in level.neighbourhood
        if is_by_player or cell in level.plates or cells_so_far > LARGEST_CAGE:
            return False
    return True
