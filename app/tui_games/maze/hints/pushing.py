"""For when walking gets nowhere: trying the crates and plates on the ground that is known."""

from tui_games.core import progress
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.hints.knowledge import UNSEEN, Knowledge, KnownMap, without_crates
from tui_games.maze.level import HUNTER, SNAKE, Cell
from tui_games.maze.turn import Situation, step

MAX_SITUATIONS = 30_000


def work_out(known: Knowledge, wanderers: list[Cell]) -> Move | None:
    """Return the first move of the shortest way to the treasure, or else to unseen ground.

    Where the plates glint, it is enough to get a crate on to each.
    """
    known_map = known.map
    if not (known_map.crates or known_map.plates):
        return None
    terrain, danger = without_crates(known_map), known_map.around(wanderers)
    offsets = (*zip(DIRECTIONS, known_map.sides, strict=True), (Move.WAIT, 0))
    # A hunter is wherever it was last seen, but a patroller is only sure to be there if in view.
    snakes = [
        last
        for last in known.sightings
        if last.piece == HUNTER or (last.piece != SNAKE and last.turn == known.turn)
    ]
    cells, pieces = tuple(last.cell for last in snakes), bytes(last.piece for last in snakes)
    start = Situation(known.player, cells, pieces, known.key, known_map.crates)
    plates = set(known_map.plates)
    to_cover = plates if known.glint and not plates <= set(known_map.crates) else set()
    first_moves = {start: Move.WAIT}
    queue, to_unseen = [start], None
    for now in queue:
        if len(queue) > MAX_SITUATIONS or (to_unseen and known_map.treasure is None):
            break
        progress.report(0)
        for move, offset in offsets:
            after = step(terrain, now, offset)
            if after is None or after.striker is not None or after in first_moves:
                continue
            if after.player == known_map.treasure or (to_cover and to_cover <= set(after.crates)):
                return move if now is start else first_moves[now]
            if now is start and after.player in danger:
                continue
            first_moves[after] = move if now is start else first_moves[now]
            queue.append(after)
            if _sees_more(known_map, after):
                to_unseen = to_unseen or first_moves[after]
    return to_unseen


def _sees_more(known_map: KnownMap, now: Situation) -> bool:
    """True if unseen ground is beside the player, or just behind a crate that is."""
    for side in known_map.sides:
        cell = now.player + side
        if known_map.cells[cell + side if cell in now.crates else cell] == UNSEEN:
            return True
    return False
