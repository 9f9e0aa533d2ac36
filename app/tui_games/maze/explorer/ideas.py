"""The idea behind a shortest win: the next thing to achieve, without the moves that achieve it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from operator import itemgetter
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.explorer.step import Idea, Milestone
from tui_games.maze.level import DOOR, GATE, HUNTER, Cell, Level
from tui_games.maze.routes import steps_left
from tui_games.maze.snakes import is_awake
from tui_games.maze.turn import Situation, step

LONG_STAY = 4
"""A hunter that is on one cell for so many turns has been left there on purpose."""
MILESTONE_MOVES = range(4, 11)
"""How far off a milestone may be. A nearer idea needs none."""

_Line = Sequence[Situation]
# How many turns from now an idea is achieved, and the idea.
_Dated = tuple[int, Idea]
_FROM = MappingProxyType(
    {Move.UP: "below", Move.DOWN: "above", Move.LEFT: "the right", Move.RIGHT: "the left"}
)


class _Leg(NamedTuple):
    """Pushes of one crate in one direction."""

    turn: int
    """That of the last push."""
    cell: Cell
    """Where they leave the crate."""
    offset: int


def next_aims(level: Level, line: _Line) -> tuple[Idea, Milestone | None]:
    """`line` is every situation from the present to the win."""
    treasure = (len(line) - 1, Idea("Make for the treasure", level.treasure))
    deadline, errand = min([treasure, *_key(level, line), *_gate(level, line)], key=itemgetter(0))
    plans = [*_crate(level, line), *_hunters(level, line, deadline)]
    in_time = [plan for plan in plans if plan[0] < deadline]
    # Anyone can see the errand, so the idea is in whatever puts it off.
    plan = min(in_time, key=itemgetter(0), default=None) or _delay(level, line[: deadline + 1])
    if plan is None:
        return errand, None
    turn, idea = plan
    return idea, _milestone(line, turn)


def _milestone(line: _Line, turn: int) -> Milestone | None:
    """Count back from the idea's turn, so that a milestone stays put as the player nears it."""
    nearest = MILESTONE_MOVES.start
    if turn < nearest:
        return None
    now, then = line[0], line[nearest + (turn - nearest) % len(MILESTONE_MOVES)]
    snakes = zip(then.snakes, then.pieces, strict=True)
    hunters = {cell for cell, piece in snakes if piece == HUNTER}
    crates = set(then.crates).difference(now.crates)
    return Milestone(then.player, tuple(sorted(hunters)), tuple(sorted(crates)))


def _key(level: Level, line: _Line) -> Iterator[_Dated]:
    if not line[0].key and any(level.cells[now.player] == DOOR for now in line):
        turn = next(turn for turn, now in enumerate(line) if now.key)
        yield turn, Idea("Fetch the key", line[turn].player)


def _gate(level: Level, line: _Line) -> Iterator[_Dated]:
    for turn, (before, after) in enumerate(pairwise(line), 1):
        if level.cells[after.player] == GATE and after.player != before.player:
            yield turn, Idea("Go through this gate while it is open", after.player)


def _crate(level: Level, line: _Line) -> Iterator[_Dated]:
    """Find the next place where a crate is wanted, and what for."""
    legs = list(_legs(line))
    for leg in legs:
        if leg.cell not in level.plates and (use := _use(level, line[leg.turn :], leg.cell)):
            yield leg.turn, Idea(f"Get a crate to here, {use}", leg.cell)
            return
    if not legs:
        return
    first, last = legs[0], legs[-1]
    if last.cell not in level.plates:
        why = "out of your way" if last.cell in line[-1].crates else "for now"
        yield last.turn, Idea(f"Get a crate to here, {why}", last.cell)
    elif first is last:
        side = next(side for move, side in _FROM.items() if level.steps[move] == last.offset)
        yield last.turn, Idea(f"Push a crate on to this plate from {side}", last.cell)
    else:  # Anyone can see the plate, so the idea is in the way to it.
        yield first.turn, Idea("Take a crate to the plate by way of here", first.cell, last.cell)


def _legs(line: _Line) -> Iterator[_Leg]:
    """Yield the straight legs of the next crate's journey, until another errand comes between."""
    leg = None
    for turn, (before, after) in enumerate(pairwise(line), 1):
        if after.crates == before.crates:
            continue
        offset = after.player - before.player
        if leg and (after.player != leg.cell or after.key != line[leg.turn].key):
            break
        if leg and offset != leg.offset:
            yield leg
        leg = _Leg(turn, after.player + offset, offset)
    if leg:
        yield leg


def _use(level: Level, line: _Line, crate: Cell) -> str | None:
    """Say which snake a crate stands in the way of, by playing each turn without it."""
    for before, after in pairwise(takewhile(lambda now: crate in now.crates, line)):
        others = tuple(each for each in before.crates if each != crate)
        without = step(level, before._replace(crates=others), after.player - before.player)
        assert without
        if without.pieces != after.pieces:
            return "to turn the patroller"
        if without.snakes != after.snakes:
            return "to block the hunter"
    return None


def _hunters(level: Level, line: _Line, deadline: int) -> Iterator[_Dated]:
    """For each hunter, find where it is held longest, and where it presses a plate for a gate."""
    for number, piece in enumerate(line[0].pieces):
        if piece != HUNTER:
            continue
        best, longest = None, LONG_STAY - 1
        for cell, turn, length in _stays([now.snakes[number] for now in line]):
            if not 0 < turn < deadline:
                continue
            if cell in level.plates and any(_gate(level, line[turn : turn + length + 1])):
                yield turn, _lure(level, line[: turn + 1], cell, settles=length >= LONG_STAY)
                break
            if length > longest:
                text = _why_it_stays(level, cell, line[turn : turn + length], line[0])
                best, longest = (turn, Idea(text, cell)), length
        if best:
            yield best


def _lure(level: Level, line: _Line, plate: Cell, *, settles: bool) -> Idea:
    """Anyone can see the plate, so say where the player is as the hunter gets there.

    Anyone can see the gate too. If that is the place, say how the hunter is led there.
    """
    place = line[-1].player
    if any(level.cells[place + side] == GATE for side in level.sides):
        detour = _delay(level, line)
        if detour and (via := detour[1].cell) != place:
            return Idea("Lure the hunter to the plate by way of here", via, plate)
    how = "settles on" if settles else "reaches"
    return Idea(f"Be here as the hunter {how} the plate", place, plate)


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


def _delay(level: Level, line: _Line) -> _Dated | None:
    """Find where the win first waits or doubles back, or else strays furthest."""
    for turn, (before, now, after) in enumerate(zip(line, line[1:], line[2:], strict=False), 1):
        if before.player == now.player or (
            before.player == after.player and before.key == after.key
        ):
            if _moves_a_hunter(line[: turn + 1]):
                return turn, Idea("Come this far, to draw the hunter out", now.player)
            return turn, Idea("Wait about here for your moment", now.player)
    left = [steps_left(level)[now.key][now.player] for now in line]
    away = [turn for turn in range(1, len(line)) if left[turn] > left[turn - 1]]
    if not away:
        return None
    how = "Lead the hunter round" if _moves_a_hunter(line[: away[-1] + 1]) else "Go round"
    return away[-1], Idea(f"{how} by way of here", line[away[-1]].player)


def _moves_a_hunter(line: _Line) -> bool:
    first, last = line[0], line[-1]
    snakes = zip(first.snakes, last.snakes, first.pieces, strict=True)
    return any(piece == HUNTER and was != now for was, now, piece in snakes)
