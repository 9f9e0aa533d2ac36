"""The idea behind a shortest win: the next thing to achieve, without the moves that achieve it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tui_games.maze.explorer.step import Idea
from tui_games.maze.level import DOOR, GATE, HUNTER, Cell, Level
from tui_games.maze.routes import steps_left
from tui_games.maze.snakes import is_awake
from tui_games.maze.turn import Situation

LONG_STAY = 4
"""A hunter that is on one cell for so many turns has been left there on purpose."""

_Line = Sequence[Situation]
# How many turns from now an idea is achieved, and the idea.
_Dated = tuple[int, Idea]


def next_idea(level: Level, line: _Line) -> Idea:
    """`line` is every situation from the present to the win."""
    treasure = (len(line) - 1, Idea("Make for the treasure", level.treasure))
    errand = min([treasure, *_key(level, line), *_gate(level, line)])
    plans = [*_crate(level, line), *_hunters(level, line, errand[0])]
    if plans and min(plans) < errand:
        return min(plans)[1]
    # Anyone can see the errand, so the idea is in whatever puts it off.
    return _delay(level, line[: errand[0] + 1]) or errand[1]


def _key(level: Level, line: _Line) -> Iterator[_Dated]:
    if not line[0].key and any(level.cells[now.player] == DOOR for now in line):
        turn = next(turn for turn, now in enumerate(line) if now.key)
        yield turn, Idea("Fetch the key", line[turn].player)


def _gate(level: Level, line: _Line) -> Iterator[_Dated]:
    for turn, (before, after) in enumerate(pairwise(line), 1):
        if level.cells[after.player] == GATE and after.player != before.player:
            yield turn, Idea("Go through this gate while it is open", after.player)


def _crate(level: Level, line: _Line) -> Iterator[_Dated]:
    """Find where the next crate to be pushed is left."""
    turn, crate = 0, None
    for number, (before, after) in enumerate(pairwise(line), 1):
        if after.crates != before.crates:
            if crate is not None and (after.player != crate or after.key != line[turn].key):
                break
            turn, crate = number, 2 * after.player - before.player
    if crate is not None:
        where = "on to this plate" if crate in level.plates else "to here"
        yield turn, Idea(f"Get a crate {where}", crate)


def _hunters(level: Level, line: _Line, deadline: int) -> Iterator[_Dated]:
    """For each hunter, find the place that matters most of those that it is led to in time."""
    for number, piece in enumerate(line[0].pieces):
        if piece != HUNTER:
            continue
        best, longest = None, LONG_STAY - 1
        for cell, turn, length in _stays([now.snakes[number] for now in line]):
            if not 0 < turn < deadline:
                continue
            if cell in level.plates and any(_gate(level, line[turn : turn + length + 1])):
                stands = length >= LONG_STAY
                how = "Leave the hunter standing on" if stands else "Time the hunter's arrival on"
                best = turn, Idea(f"{how} this plate", cell)
                break
            if length > longest:
                text = _why_it_stays(level, cell, line[turn : turn + length], line[0])
                best, longest = (turn, Idea(text, cell)), length
        if best:
            yield best


def _stays(cells: list[Cell]) -> Iterator[tuple[Cell, int, int]]:
    """Yield each cell of a path, the turn of arriving there, and how many turns are spent on it."""
    turn = 0
    for cell, same in groupby(cells):
        length = len(list(same))
        yield cell, turn, length
        turn += length


def _why_it_stays(level: Level, hunter: Cell, stay: _Line, present: Situation) -> str:
    if not any(is_awake(level, hunter, now.player) for now in stay[1:]):
        return "Leave the hunter asleep here"
    last = stay[-1]
    if list(zip(last.snakes, last.pieces, strict=True)).count((hunter, HUNTER)) > 1:
        return "Catch the hunters together here"
    crates = {hunter + side for side in level.sides}.intersection(last.crates)
    if not crates.issubset(present.crates):
        return "Use a crate to trap the hunter here"
    if crates:
        return "Catch the hunter here, behind the crate"
    return "Catch the hunter here"


def _delay(level: Level, line: _Line) -> Idea | None:
    """Find where the win first waits or doubles back, or else strays furthest."""
    for turn, (before, now, after) in enumerate(zip(line, line[1:], line[2:], strict=False), 1):
        if before.player == now.player or (
            before.player == after.player and before.key == after.key
        ):
            if _moves_a_hunter(line[: turn + 1]):
                return Idea("Come this far, to draw the hunter out", now.player)
            return Idea("Wait about here for your moment", now.player)
    left = [steps_left(level)[now.key][now.player] for now in line]
    away = [turn for turn in range(1, len(line)) if left[turn] > left[turn - 1]]
    if not away:
        return None
    how = "Lead the hunter round" if _moves_a_hunter(line[: away[-1] + 1]) else "Go round"
    return Idea(f"{how} by way of here", line[away[-1]].player)


def _moves_a_hunter(line: _Line) -> bool:
    first, last = line[0], line[-1]
    snakes = zip(first.snakes, last.snakes, first.pieces, strict=True)
    return any(piece == HUNTER and was != now for was, now, piece in snakes)
