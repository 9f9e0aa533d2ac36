"""Adding a lantern and snakes to a floor of the descent, so that it is played in two acts.

The first act is a walk in the dark to the lantern, which no snake disturbs. The second act is the
rest of the way, past the snakes. Each snake is tried in a few places, and is kept where it makes
the second act longer.

Moves are a string with a letter for each move. A cell is an index into the flat map. A "bare" floor
has no lantern or snakes yet. `Distances` and `steps_from` measure from the cells of a dict, so
`{cell: 0}` means "from this cell".
"""

from itertools import groupby, pairwise
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.generate import Dice
from tui_games.maze.generate.layout import LANE_LENGTHS, facing_any_way
from tui_games.maze.generate.wins import steps_to_treasure
from tui_games.maze.level import FLOOR, GATE, HUNTER, LANTERN, PLAYER, WALL, Cell, Level
from tui_games.maze.routes import NO_ROUTE, Distances, steps_from, steps_left
from tui_games.maze.rules import SIGHT
from tui_games.maze.snakes import bite_zone, is_awake, lane
from tui_games.maze.solver import Effort, search_from
from tui_games.maze.turn import Situation, follow, opening, step

STEPS_TO_LANTERN = range(6, 11)
LANTERN_DETOURS = range(2, 7)
"""Steps that fetching the lantern adds to the shortest way."""
SLACK = 2
"""No snake disturbs a way to the lantern that is up to this many steps longer than the shortest."""
LEAST_SAVED_BY_THE_LURE = 10
"""Luring the hunters must save more than this many moves, compared with walking round them."""
NEAR_THE_WAY = 2
"""A snake starts no further than this from the way that would win without it."""
TRIES_PER_SNAKE = 6
EFFORT_PER_TRY = 60_000
EFFORT_PER_FLOOR = 150_000
"""How many cells the solver may examine. Trying something else is quicker than a longer search."""


class Acts(NamedTuple):
    """A floor, and a way to win it by the lantern."""

    level: Level
    first: str
    """The moves that no snake disturbs: to the lantern, and on until any crate is on its plate."""
    second: str
    """The fewest moves that win from there."""

    def situations(self) -> list[Situation]:
        """Return each situation on the way, from the start."""
        return list(follow(self.level, opening(self.level), self.first + self.second))

    def second_situations(self) -> list[Situation]:
        """Return each situation of the second act."""
        return self.situations()[len(self.first) :]


def with_lantern(bare: Level, dice: Dice) -> Acts | None:
    """Put a lantern near the start of a floor, and find a win that fetches the lantern first.

    Return None if there is no good place for the lantern, or if no win is found.
    """

    def is_open(cell: Cell) -> bool:
        return bare.cells[cell] in (FLOOR, PLAYER)

    from_start = Distances(bare.sides, is_open, {bare.start: 0})
    sites = _sites_for_the_lantern(bare, from_start)
    if not sites:
        return None
    lantern = dice.pick(sites)
    first_act = "".join(bare.moves_along(from_start.way_to(lantern)))
    acts = _solved(bare.altered({lantern: LANTERN}), first_act, EFFORT_PER_FLOOR)
    if acts is not None and bare.plates:
        return _with_the_pushes_first(acts)
    return acts


def _sites_for_the_lantern(bare: Level, from_start: Distances) -> list[Cell]:
    """Return the cells that are a short walk from the start, out of sight, and a short detour."""
    to_goal = steps_left(bare).without_key
    if bare.plates:  # The player must go to the plate before the treasure.
        (plate,) = bare.plates
        to_goal = steps_from(bare, {plate: 0})
    sites = []
    for cell, steps in from_start.nearest_first():
        detour = steps + to_goal[cell] - to_goal[bare.start]
        is_in_the_dark = bare.distance(cell, bare.start) > SIGHT
        if steps in STEPS_TO_LANTERN and detour in LANTERN_DETOURS and is_in_the_dark:
            sites.append(cell)
    return sites


def _with_the_pushes_first(acts: Acts) -> Acts | None:
    """Extend the first act up to the move that puts the crate on its plate.

    That makes each later search for a second act short. Return None if the win never puts the crate
    on the plate.
    """
    moves = acts.first + acts.second
    for moves_made, situation in enumerate(acts.situations()):
        is_crate_on_plate = situation.crates == acts.level.plates
        if is_crate_on_plate:
            return Acts(acts.level, moves[:moves_made], moves[moves_made:])
    return None


def with_snake(acts: Acts, piece: int, added: range, dodges: int, dice: Dice) -> Acts | None:
    """Add a snake of the kind `piece` that leaves the first act alone and makes the second harder.

    `added` is the range of moves by which the second act must grow. `dodges` is the fewest times
    that the second act must wait or turn away from the treasure. The player must also have to lure
    a snake, and not just walk round it. Return None if a few searches find no such place.
    """
    first_act_cells = _cells_of_first_act(acts)
    sites = _sites_for_a_snake(acts)
    shuffled_sites = dice.sample(sites, len(sites))
    searches = 0
    for cell in shuffled_sites:
        snake = facing_any_way(piece, dice)
        if not _keeps_away(acts.level, snake, cell, first_act_cells):
            continue
        level = acts.level.altered({cell: snake})
        old_moves_still_win = _situation_after(level, acts.first + acts.second) is not None
        if old_moves_still_win:
            continue  # The snake is not in the way, so there is no need for a slow search.
        harder = _solved(level, acts.first, EFFORT_PER_TRY)
        if harder is not None:
            moves_added = len(harder.second) - len(acts.second)
            if moves_added in added and _count_dodges(harder) >= dodges and _needs_a_lure(harder):
                return harder
        searches += 1
        if searches == TRIES_PER_SNAKE:
            break
    return None


def _cells_of_first_act(acts: Acts) -> set[Cell]:
    """Return the cells that a player is likely to cross before meeting a snake.

    These are the cells of the first act, and of every nearly shortest way to the lantern.
    """
    level = acts.level
    lantern = level.cells.index(LANTERN)
    from_start = steps_from(level, {level.start: 0})
    from_lantern = steps_from(level, {lantern: 0})
    longest_way = from_lantern[level.start] + SLACK
    cells = {situation.player for situation in follow(level, opening(level), acts.first)}
    for cell, steps in enumerate(from_start):
        if steps != NO_ROUTE and steps + from_lantern[cell] <= longest_way:
            cells.add(cell)
    return cells


def _sites_for_a_snake(acts: Acts) -> list[Cell]:
    """Return the empty floor cells that are near the player's way in the second act."""
    level = acts.level
    way = [situation.player for situation in acts.second_situations()]
    from_the_way = steps_from(level, dict.fromkeys(way, 0))
    reachable = [cell for cell in level.find(FLOOR) if from_the_way[cell] != NO_ROUTE]
    sites = [cell for cell in reachable if from_the_way[cell] <= NEAR_THE_WAY]
    if not level.plates:
        return sites

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in (WALL, GATE)

    # Keep the snake in the vault, behind the gates. A snake outside could press the plate, so the
    # game could never be sure that a stuck crate leaves no way to win.
    vault = Distances(level.sides, is_open, {level.treasure: 0})
    return [cell for cell in sites if vault.to(cell) is not None]


def _keeps_away(level: Level, snake: int, cell: Cell, first_act_cells: set[Cell]) -> bool:
    """True if a snake that starts on `cell` cannot disturb the first act.

    `snake` is the kind of snake. A hunter must stay asleep. A patroller must walk a lane of a
    suitable length, from which it cannot bite on any cell of the first act.
    """
    if snake == HUNTER:
        return not any(is_awake(level, cell, player) for player in first_act_cells)
    lane_cells = lane(level, cell, snake)
    if len(lane_cells) not in LANE_LENGTHS:
        return False
    return bite_zone(level, lane_cells).isdisjoint(first_act_cells)


def _count_dodges(acts: Acts) -> int:
    """Count the dodges in the second act.

    A dodge is an unbroken run of moves that bring the player no nearer to the treasure.
    """
    distances = steps_to_treasure(acts.level, acts.second_situations())
    gets_nearer = [after < before for before, after in pairwise(distances)]
    dodges = 0
    for is_getting_nearer, _run in groupby(gets_nearer):
        if not is_getting_nearer:
            dodges += 1
    return dodges


def _needs_a_lure(acts: Acts) -> bool:
    """True if the player waits or doubles back in the second act, as when luring a hunter away.

    A player who simply takes another way round visits no cell twice.
    """
    # Walking back after fetching the key is not a lure, so a visit also notes if the key is held.
    visits = [(situation.player, situation.key) for situation in acts.second_situations()]
    return len(set(visits)) < len(visits)


def has_a_plain_way_round(acts: Acts) -> bool:
    """True if simply walking round where the hunters sleep wins, and is not much longer."""
    level = acts.level
    hunters = list(level.find(HUNTER))
    if level.plates or not hunters:
        return False  # A gated vault's hunter is locked in with the treasure.
    # Turn each hunter and the floor next to it into wall, and search that map with no snakes.
    near_a_hunter = [cell for cell in bite_zone(level, hunters) if level.cells[cell] == FLOOR]
    walled = level.altered(dict.fromkeys(near_a_hunter + hunters, WALL))
    at_the_lantern = acts.second_situations()[0]
    without_snakes = at_the_lantern._replace(snakes=(), pieces=b"")
    way_round = search_from(walled, seed=0, start=without_snakes).moves
    if way_round is None or len(way_round) > len(acts.second) + LEAST_SAVED_BY_THE_LURE:
        return False
    # The way round counts only if it is also safe on the real floor, where the snakes move.
    return _situation_after(level, acts.first + way_round) is not None


def _situation_after(level: Level, moves: str) -> Situation | None:
    """Play moves from the start, and return the situation that they lead to.

    Return None if a move is blocked or the player is bitten.
    """
    situation = opening(level)
    for move in moves:
        after = step(level, situation, level.steps[Move(move)])
        if after is None or after.biter is not None:
            return None
        situation = after
    return situation


def _solved(level: Level, first_act: str, effort: int) -> Acts | None:
    """Play the first act, and search for the second. Return None if no win is found.

    `effort` is how many cells the solver may examine. No snake wanders, so any seed will do.
    """
    situation = _situation_after(level, first_act)
    if situation is None:
        return None
    second_act = search_from(level, seed=0, start=situation, effort=Effort(effort)).moves
    if not second_act:
        return None
    return Acts(level, first_act, second_act)
