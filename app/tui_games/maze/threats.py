"""What the snakes in view will do. It is only the rules, applied to what the player can see."""

from collections.abc import Collection
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.level import HUNTER, PATROLLERS, WALL, WANDERER, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.snakes import HUNTING_RANGE, is_awake, lane, wandering_steps
from tui_games.maze.turn import step
from tui_games.maze.view import View


class Threats(NamedTuple):
    lanes: dict[Cell, int]
    """Each cell that a patroller walks, and that patroller's piece, which says how it faces."""
    waking: set[Cell]
    """The cells from which the player wakes a hunter, or keeps it awake."""
    wandering: set[Cell]
    """The cells that a wanderer may step to next."""
    replies: dict[Cell, list[Move]]
    """Where a hunter would stand next, and after which of the player's safe moves."""


def threats(view: View) -> Threats:
    level, state = view.level, view.state
    found = Threats({}, set(), set(), {})
    for number, (snake, piece) in enumerate(zip(state.snakes, state.pieces, strict=True)):
        if state.over or not (view.clear or state.shows(number)):
            continue
        if piece == WANDERER:
            found.wandering.update(filter(view.known, wandering_steps(level, snake, state.crates)))
        elif piece in PATROLLERS:
            found.lanes.update(dict.fromkeys(_known_lane(view, snake, piece), piece))
        else:
            found.waking.update(_in_range(view, snake))
            for move, cell in hunter_replies(view, number).items():
                moves = found.replies.setdefault(cell, [])
                if move not in moves:
                    moves.append(move)
    return found


def woken(level: Level, before: Position, after: Position) -> list[Cell]:
    """Return where the hunters now are that this turn woke."""
    return [
        now
        for was, now, piece in zip(before.snakes, after.snakes, after.pieces, strict=True)
        if piece == HUNTER
        and not is_awake(level, was, before.player)
        and is_awake(level, now, after.player)
    ]


def is_needless_death(view: View, move: Move, legal_moves: Collection[Move]) -> bool:
    """True if a snake in view would bite after this move, and another move is safe."""
    deadly = deadly_moves(view, legal_moves)
    return move in deadly and len(deadly) < len(legal_moves)


def deadly_moves(view: View, legal_moves: Collection[Move]) -> list[Move]:
    steps, player = view.level.steps, view.state.player
    return [move for move in legal_moves if player + steps[move] in view.danger]


def _known_lane(view: View, patroller: Cell, piece: int) -> list[Cell]:
    """Follow a lane both ways, and stop at the fog: how far it goes on is not known."""
    whole = lane(view.level, patroller, piece, view.state.crates)
    cells = []
    for offset in (whole.step, -whole.step):
        cell = patroller
        while cell in whole and view.known(cell):
            cells.append(cell)
            cell += offset
    return cells


def _in_range(view: View, hunter: Cell) -> list[Cell]:
    level, span = view.level, range(-HUNTING_RANGE, HUNTING_RANGE + 1)
    around = {hunter + down * level.stride + right for down in span for right in span}
    return [
        cell
        for cell in around
        if level.inside(cell)
        and is_awake(level, hunter, cell)
        and view.known(cell)
        and level.cells[cell] != WALL
    ]


def hunter_replies(view: View, number: int) -> dict[Move, Cell]:
    """Return where a hunter goes after each safe move, unless that depends on unseen ground."""
    level, state = view.level, view.state
    hunter, replies = state.snakes[number], {}
    for move, offset in level.steps.items():
        after = step(level, state.situation, offset)
        if after is None or after.biter is not None or after.player == level.treasure:
            continue
        gap = level.distance(hunter, after.player)
        beside = (hunter + side for side in level.sides)
        if all(view.known(cell) for cell in beside if level.distance(cell, after.player) < gap):
            replies[move] = after.snakes[number]
    return replies
