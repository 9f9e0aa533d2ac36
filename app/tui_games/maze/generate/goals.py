"""Where to put a room's treasure and plates.

A treasure, door or gate stops a snake just as the wall that it replaces did, and a plate is floor.
So one search of a room with no goal finds the shortest win for every goal that it could be given.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tui_games.maze.level import DOOR, FLOOR, GATE, KEY, PLATE, TREASURE, WALL, Cell, Level
from tui_games.maze.turn import Situation, opening, step

Vault = tuple[Cell, ...]
"""The treasure's cell, after that of its door or gate if it has one."""


class Prize(NamedTuple):
    vault: Vault
    plates: tuple[Cell, ...]


class Survey:
    """A breadth-first search of a room, as far as a number of moves or of positions."""

    def __init__(self, room: Level, plates: int, most_moves: int, most_positions: int) -> None:
        self._room = room
        self._lock = GATE if plates else DOOR if KEY in room.cells else None
        self.parents: dict[Situation, Situation | None] = {opening(room): None}
        self.goals: dict[Prize, Situation] = {}
        """For each goal, the soonest position from which it can be entered. The nearest first."""
        self.arrangements: list[int] = []
        """How many ways the snakes and crates can have stood within 0 moves, 1 move, and so on."""
        arranged = set()
        vaults, ring = self._vaults(), list(self.parents)
        for _ in range(most_moves - 1):  # Entering a locked vault takes two more moves.
            for now in ring:
                arranged.add((now.snakes, now.crates))
                for vault in vaults[now.player]:
                    if self._can_enter(now, vault):
                        for pressed in combinations(sorted({*now.snakes, *now.crates}), plates):
                            self.goals.setdefault(Prize(vault, pressed), now)
            self.arrangements.append(len(arranged))
            if len(self.parents) > most_positions:
                break
            ring = list(self._following(ring))

    def level(self, goal: Prize) -> Level | None:
        """Give the room a goal. None if a plate would lie under a piece, and so not be drawn."""
        room = self._room
        if any(room.cells[plate] != FLOOR for plate in goal.plates):
            return None
        changes = {room.treasure: WALL, goal.vault[-1]: TREASURE}
        if self._lock:
            changes[goal.vault[0]] = self._lock
        return room.altered(changes | dict.fromkeys(goal.plates, PLATE))

    def win(self, goal: Prize) -> list[Situation]:
        """Return each position from the start to the treasure."""
        backward = [last := self.goals[goal]]
        while parent := self.parents[backward[-1]]:
            backward.append(parent)
        return [*reversed(backward), *(last._replace(player=cell) for cell in goal.vault)]

    def _following(self, ring: list[Situation]) -> Iterator[Situation]:
        room, parents = self._room, self.parents
        offsets = (0, *room.sides)  # Try waiting first, so a win waits and does not pace.
        for now in ring:
            for offset in offsets:
                after = step(room, now, offset)
                if after and after.striker is None and after not in parents:
                    parents[after] = now
                    yield after

    def _can_enter(self, now: Situation, vault: Vault) -> bool:
        if self._lock is None:
            return True
        if self._lock == DOOR and not now.key:
            return False
        return not any(snake - vault[0] in self._room.neighbourhood for snake in now.snakes)

    def _vaults(self) -> dict[Cell, list[Vault]]:
        """For each cell of floor, the vaults that could open on to it."""
        room, vaults = self._room, defaultdict[Cell, list[Vault]](list)
        cells = room.cells

        def ways_in(cell: Cell) -> int:
            return sum(cells[cell + side] != WALL for side in room.sides)

        for cell, piece in enumerate(cells):
            for side in room.sides if piece not in (WALL, TREASURE) else ():
                first, second = cell + side, cell + 2 * side
                if cells[first] != WALL:
                    continue
                if self._lock is None:
                    vaults[cell].append((first,))
                elif cells[second] == WALL and ways_in(first) == 1 and ways_in(second) == 0:
                    vaults[cell].append((first, second))
        return vaults
