"""One search of a room, which finds the shortest win for every place of treasure and plates.

The room has no real treasure yet. A "vault" is a niche that could be cut into a wall for the
treasure, perhaps behind a "lock", which is a door or a gate. A "goal" is a vault together with
places for the plates. One search serves every goal, because a treasure, door or gate stops a snake
just as the wall that it replaces did.

A cell is an index into the flat map, and a "side" is what one step adds to a cell.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from tui_games.maze.level import DOOR, FLOOR, GATE, KEY, PLATE, TREASURE, WALL, Cell, Level
from tui_games.maze.turn import Situation, opening, step

Vault = tuple[Cell, ...]
"""The cells of a vault: the door or gate, if there is one, and then the treasure."""


class Goal(NamedTuple):
    """Where a room's treasure and plates could go."""

    vault: Vault
    plates: tuple[Cell, ...]


class Survey:
    """All the goals that the player can reach in a room, and the shortest win for each."""

    def __init__(self, room: Level, plates: int, most_moves: int, most_positions: int) -> None:
        """Search the room breadth first, for goals with this many plates."""
        self._room = room
        self._plate_count = plates
        self._lock = _lock_for(room, plates)
        self._vaults_beside = self._find_vaults()
        self._parents: dict[Situation, Situation | None] = {opening(room): None}
        """Each position reached, and the one before it."""
        self.goals: dict[Goal, Situation] = {}
        """For each goal, the earliest position from which the player can enter its vault.

        The goals that take the fewest moves come first.
        """
        self._arrangements_by_moves: list[int] = []
        """How many ways the snakes and crates can have stood within 0 moves, 1 move, and so on."""
        self._search(most_moves, most_positions)

    @property
    def positions_searched(self) -> int:
        return len(self._parents)

    def level(self, goal: Goal) -> Level | None:
        """Return the room with a goal's treasure, lock and plates put in.

        Return None if a plate would start under another piece, since a map has only one piece on
        each cell.
        """
        room = self._room
        if any(room.cells[plate] != FLOOR for plate in goal.plates):
            return None
        changes = {room.treasure: WALL}  # Take the treasure from the corner where it was parked.
        if self._lock is None:
            (treasure,) = goal.vault
        else:
            entrance, treasure = goal.vault
            changes[entrance] = self._lock
        changes[treasure] = TREASURE
        for plate in goal.plates:
            changes[plate] = PLATE
        return room.altered(changes)

    def win(self, goal: Goal) -> list[Situation]:
        """Return each position of a goal's shortest win, from the start to the treasure."""
        at_the_vault = self.goals[goal]
        positions = []
        situation: Situation | None = at_the_vault
        while situation is not None:
            positions.append(situation)
            situation = self._parents[situation]
        positions.reverse()
        for cell in goal.vault:  # Add the last steps, into the vault. Only the player is moved.
            positions.append(at_the_vault._replace(player=cell))
        return positions

    def arrangements_within(self, moves: int) -> int:
        """Return how many different placings of snakes and crates arise in up to `moves` moves."""
        return self._arrangements_by_moves[moves]

    def _search(self, most_moves: int, most_positions: int) -> None:
        """Visit the positions that are 0 moves from the start, then 1, and so on, noting goals."""
        arrangements = set()
        frontier = list(self._parents)
        # Entering a locked vault takes two more moves, so the last positions worth visiting are
        # `most_moves - 2` moves from the start.
        for _ in range(most_moves - 1):
            for situation in frontier:
                arrangements.add((situation.snakes, situation.crates))
                for vault in self._vaults_beside[situation.player]:
                    self._note_goals(situation, vault)
            self._arrangements_by_moves.append(len(arrangements))
            if len(self._parents) > most_positions:
                break
            frontier = self._advance(frontier)

    def _note_goals(self, situation: Situation, vault: Vault) -> None:
        """Record each goal that the player could win by entering `vault` from this situation.

        The plates must be pressed at that moment, so they may go under any of the snakes and
        crates. A goal that is already recorded keeps its earlier, shorter win.
        """
        if self._lock is not None and not self._can_pass_lock(situation, vault):
            return
        pressed_cells = sorted({*situation.snakes, *situation.crates})
        for plates in combinations(pressed_cells, self._plate_count):
            self.goals.setdefault(Goal(vault, plates), situation)

    def _can_pass_lock(self, situation: Situation, vault: Vault) -> bool:
        """True if the player has any key that is needed, and would not be bitten in the doorway."""
        if self._lock == DOOR and not situation.key:
            return False
        entrance, _treasure = vault
        # `neighbourhood` has the offsets from a cell to itself and to the eight cells around it.
        return not any(snake - entrance in self._room.neighbourhood for snake in situation.snakes)

    def _advance(self, frontier: list[Situation]) -> list[Situation]:
        """Return the new positions that are one safe move further, and note how each is reached."""
        room = self._room
        parents = self._parents
        # An offset of 0 is a wait. Trying it first makes a win wait rather than step to and fro.
        offsets = (0, *room.sides)
        next_frontier = []
        for situation in frontier:
            for offset in offsets:
                after = step(room, situation, offset)
                if after is not None and after.biter is None and after not in parents:
                    parents[after] = situation
                    next_frontier.append(after)
        return next_frontier

    def _find_vaults(self) -> dict[Cell, list[Vault]]:
        """Return, for each cell of floor, the vaults that could be cut into the walls beside it."""
        room = self._room
        vaults: dict[Cell, list[Vault]] = defaultdict(list)
        for cell, piece in enumerate(room.cells):
            if piece in (WALL, TREASURE):  # The treasure is only parked, in the outer wall.
                continue
            for side in room.sides:
                wall = cell + side
                if room.cells[wall] != WALL:
                    continue
                if self._lock is None:
                    vaults[cell].append((wall,))
                elif _is_sealed(room, entrance=wall, treasure=wall + side):
                    vaults[cell].append((wall, wall + side))
        return vaults


def _lock_for(room: Level, plates: int) -> int | None:
    """Return the piece that locks a room's vault: a gate if it has plates, or a door for a key."""
    if plates > 0:
        return GATE
    if KEY in room.cells:
        return DOOR
    return None


def _is_sealed(room: Level, entrance: Cell, treasure: Cell) -> bool:
    """True if a vault cut into the wall here would have only one way in."""
    if room.cells[treasure] != WALL:
        return False
    return _count_open_sides(room, entrance) == 1 and _count_open_sides(room, treasure) == 0


def _count_open_sides(room: Level, cell: Cell) -> int:
    return len([side for side in room.sides if room.cells[cell + side] != WALL])
