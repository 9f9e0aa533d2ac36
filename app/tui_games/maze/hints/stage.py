"""The sentence of a puzzle's first hint. It is worked out from the position that the hint shows.

A "line" is a list of each situation in a win, and a "stage" is the next few moves of a shortest
win. A cell is an index into the flat map. A situation's `snakes` are the snakes' cells, its
`pieces` are their kinds, and its `key` is true if the player has a key.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tui_games.maze.level import GATE, HUNTER, WALL, Cell, Level
from tui_games.maze.routes import steps_from, steps_left
from tui_games.maze.snakes import HUNTING_RANGE, hunt, is_awake
from tui_games.maze.turn import Situation, step

LONG_STAY = 3
"""A hunter that stays on its cell for so many more turns has been left there on purpose."""
CLOSE_PATROLLER = 3
"""A patroller that comes no nearer than this is not worth speaking of."""


class Stage(NamedTuple):
    """The next few moves of a shortest win."""

    level: Level
    line: Sequence[Situation]
    """Each situation of the win, starting with the present one."""
    moves: int
    """How many of the win's moves belong to the stage."""

    @property
    def start(self) -> Situation:
        return self.line[0]

    @property
    def end(self) -> Situation:
        return self.line[self.moves]

    @property
    def way(self) -> Sequence[Situation]:
        """The situations from the stage's start to its end, both included."""
        return self.line[: self.moves + 1]

    @property
    def rest(self) -> Sequence[Situation]:
        """The situations from the stage's end to the end of the line."""
        return self.line[self.moves :]

    @property
    def final_crates(self) -> tuple[Cell, ...]:
        """Where the crates stand at the end of the whole win."""
        return self.line[-1].crates


def describe(stage: Stage) -> str:
    """Return the hint's sentence: what the stage achieves, or else what the player does in it."""
    if text := achievement(stage):
        return text
    if stage.end.crates != stage.start.crates:
        return _describe_partial_push(stage)
    if _waits_or_doubles_back(stage):
        if _moves_a_hunter(stage):
            return "Make the hunter follow you before you go on"
        return "Wait in a safe place for the right moment"
    return _describe_walk(stage)


def achievement(stage: Stage) -> str | None:
    """Return a sentence for something that the stage completes, or None if it completes nothing."""
    if stage.end.player == stage.level.treasure:
        return _sentence_for_going(stage, "to the treasure")
    describers = (
        _describe_placed_crate,
        _describe_merged_hunters,
        _describe_placed_hunter,
        _describe_key_or_gate,
    )
    for describe_step in describers:
        if text := describe_step(stage):
            return text
    return None


# Crates.


def _describe_placed_crate(stage: Stage) -> str | None:
    """Return a sentence that says why a crate is pushed during the stage.

    A crate may be put on a plate, used against a snake, moved out of the way for good, or set aside
    for later. Return None if no crate is pushed, or if the crate is only on its way somewhere.
    """
    for crate in stage.end.crates:
        if crate in stage.start.crates:
            continue  # This crate has not moved.
        is_pushed_next = _next_crate_pushed(stage.rest) == crate
        if crate in stage.level.plates and not is_pushed_next:
            direction = _direction_of_last_push(stage, crate)
            return f"Get behind a crate and push it {direction} on to the plate"
        if use := _use_of_crate(stage, crate):
            return f"Use a crate {use}"
        stays_for_good = crate in stage.final_crates
        if stays_for_good:
            return "Push a crate out of your way"
        if not is_pushed_next:
            return "Push a crate aside, to use it later"
    return None


def _describe_partial_push(stage: Stage) -> str:
    """Describe pushes that leave a crate short of its place."""
    level = stage.level
    # If several crates have moved, speak of the first in reading order.
    pushed_from = min(set(stage.start.crates) - set(stage.end.crates))
    pushed_to = min(set(stage.end.crates) - set(stage.start.crates))
    for plate in level.plates:
        is_nearer = level.distance(pushed_to, plate) < level.distance(pushed_from, plate)
        if is_nearer and plate in stage.final_crates:
            return "Push a crate toward the plate"
    return "Push a crate part of its way"


def _next_crate_pushed(line: Iterable[Situation]) -> Cell | None:
    """Return the cell of the first crate that is pushed in a line of play, if any is."""
    for before, after in pairwise(line):
        if after.crates != before.crates:
            return after.player  # The player steps on to the cell that the crate leaves.
    return None


def _direction_of_last_push(stage: Stage, crate: Cell) -> str:
    """Return the direction, such as "left", of the push that put a crate on the cell `crate`."""
    # Go back from the stage's end to the situation in which the crate first stood on that cell.
    arrival = stage.moves
    while crate in stage.line[arrival - 1].crates:
        arrival -= 1
    pusher = stage.line[arrival].player
    push = stage.level.move_by_step[crate - pusher]
    return push.word


def _use_of_crate(stage: Stage, crate: Cell) -> str | None:
    """Return how the crate on the cell `crate` hinders a snake after the stage, or else None.

    Each later turn is played again without the crate, to see if a snake then moves differently.
    """
    for before, after in pairwise(stage.rest):
        if crate not in after.crates:
            break  # The crate has been pushed off this cell.
        other_crates = tuple(other for other in before.crates if other != crate)
        offset = after.player - before.player
        without = step(stage.level, before._replace(crates=other_crates), offset)
        if without is None:
            continue  # Without this crate on its plate, a gate is shut and blocks the move.
        if without.pieces != after.pieces:  # Only a patroller's piece changes, as it turns.
            return "to turn the patroller"
        if without.snakes != after.snakes:
            return "to block the hunter"
    return None


# Hunters.


def _hunter_cells(situation: Situation) -> set[Cell]:
    """Return the cells that have a hunter. Two hunters on one cell count once."""
    snakes = zip(situation.snakes, situation.pieces, strict=True)
    return {cell for cell, piece in snakes if piece == HUNTER}


def _describe_merged_hunters(stage: Stage) -> str | None:
    """Return a sentence if the stage brings hunters together on one cell, and otherwise None."""
    cells_at_start = len(_hunter_cells(stage.start))
    cells_at_end = len(_hunter_cells(stage.end))
    if cells_at_end == cells_at_start:
        return None
    if cells_at_end == 1:
        return "Bring the hunters together on one cell"
    return "Bring two of the hunters together on one cell"


def _describe_placed_hunter(stage: Stage) -> str | None:
    """Return a sentence if the stage leads a hunter to a useful place, and otherwise None.

    The hunter may hold a plate down while the player enters a gate, or be left asleep, or be
    trapped.
    """
    level = stage.level
    name = "the hunter" if len(_hunter_cells(stage.end)) == 1 else "a hunter"
    for snake_index, cell in enumerate(stage.end.snakes):
        is_hunter = stage.end.pieces[snake_index] == HUNTER
        has_moved = cell != stage.start.snakes[snake_index]
        if not is_hunter or not has_moved:
            continue
        stay = _turns_staying(stage, snake_index)
        # Take the stage's end, the `stay` turns after it, and one turn more. On that last turn the
        # player moves before the hunter does, so the hunter still holds the plate down.
        while_it_stays = stage.rest[: stay + 2]
        if cell in level.plates and _enters_a_gate(level, while_it_stays):
            return f"Make {name} press the plate for you"
        if stay < LONG_STAY:
            continue
        if not is_awake(level, cell, stage.end.player):
            return f"Get so far from {name} that it sleeps"
        next_cell = hunt(level, cell, stage.end.player, stage.end.crates)
        is_blocked = next_cell == cell
        if is_blocked:
            return f"Trap {name} {_describe_trap(level, cell, stage.end)}"
    return None


def _turns_staying(stage: Stage, snake_index: int) -> int:
    """Count the turns after the stage for which one snake stays still."""
    turns = 0
    for later in stage.rest[1:]:
        if later.snakes[snake_index] != stage.end.snakes[snake_index]:
            break
        turns += 1
    return turns


def _describe_trap(level: Level, hunter: Cell, situation: Situation) -> str:
    """Say where a hunter is trapped, such as "behind a wall", from what blocks its way."""
    gap = level.distance(hunter, situation.player)
    beside = [hunter + side for side in level.sides]
    # The cells ahead of the hunter are the ones that would bring it nearer to the player.
    ahead = [cell for cell in beside if level.distance(cell, situation.player) < gap]
    if any(cell in situation.crates for cell in ahead):
        return "behind a crate"
    if any(level.cells[cell] == WALL for cell in ahead):
        return "behind a wall"
    return "where it cannot follow you"


def _moves_a_hunter(stage: Stage) -> bool:
    """True if any hunter moves during the stage."""
    at_first = _hunter_cells(stage.start)
    return any(_hunter_cells(situation) != at_first for situation in stage.way)


# The player's own way.


def _describe_key_or_gate(stage: Stage) -> str | None:
    """Return a sentence if the stage fetches the key or ends on a gate, and otherwise None."""
    level = stage.level
    if stage.end.key and not stage.start.key:
        return _sentence_for_going(stage, "to fetch the key")
    before_end = stage.line[stage.moves - 1]
    if not _enters_a_gate(level, (before_end, stage.end)):
        return None
    if any(snake in level.plates for snake in before_end.snakes):
        return "Reach the gate while a snake is on the plate"
    return _sentence_for_going(stage, "to the gate")


def _enters_a_gate(level: Level, line: Iterable[Situation]) -> bool:
    """True if the player steps on to a gate in a line of play. Waiting on one does not count."""
    for before, after in pairwise(line):
        has_stepped = after.player != before.player
        if has_stepped and level.cells[after.player] == GATE:
            return True
    return False


def _waits_or_doubles_back(stage: Stage) -> bool:
    """True if the level has snakes, and the player is on some cell twice during the stage."""
    if not stage.start.snakes:
        return False
    cells = [situation.player for situation in stage.way]
    return len(set(cells)) < len(cells)


def _describe_walk(stage: Stage) -> str:
    """Describe a stage that is only a walk, by what it brings the player nearer to."""
    level = stage.level
    start = stage.start.player
    end = stage.end.player
    crate = _next_crate_pushed(stage.rest)
    if crate is not None:
        to_crate = _steps_to(level, crate, stage.start.key)
        if to_crate[end] < to_crate[start]:
            return _sentence_for_going(stage, "toward a crate")
    to_treasure = steps_left(level).given(stage.start.key)
    every_move_gains = to_treasure[start] - to_treasure[end] == stage.moves
    if every_move_gains:
        # If holding a key would shorten the walk, the shortest way must be going to fetch one.
        needs_key = to_treasure[start] != steps_left(level).with_key[start]
        return _sentence_for_going(stage, "toward the key" if needs_key else "toward the treasure")
    if _moves_a_hunter(stage):
        return "Lead the hunter the long way round"
    return "Go the long way round"


@lru_cache(maxsize=1)
def _steps_to(level: Level, cell: Cell, has_key: bool) -> list[int]:
    """Return the steps from every cell to `cell`. This is cached for the next hint."""
    return steps_from(level, {cell: 0}, key=has_key)


def _sentence_for_going(stage: Stage, where: str) -> str:
    """Return a sentence that sends the player `where`, such as "to the gate".

    The sentence warns of a hunter or a patroller that comes near the player during the stage.
    """
    meets_patroller = False
    for situation in stage.way:
        for snake, piece in zip(situation.snakes, situation.pieces, strict=True):
            gap = stage.level.distance(snake, situation.player)
            if piece == HUNTER and gap <= HUNTING_RANGE:
                return f"Keep away from the hunter, and go {where}"
            if gap <= CLOSE_PATROLLER:  # A hunter this near would have been reported above.
                meets_patroller = True
    if meets_patroller:
        return f"Mind the patroller, and go {where}"
    return f"You need no trick now: go {where}"
