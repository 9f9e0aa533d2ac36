"""Hints for a puzzle: a plan with a position to aim for, and each step of a shortest win."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.hints import Idea, Step
from tui_games.maze.level import CRATE, DOOR, GATE, HUNTER, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.routes import steps_left
from tui_games.maze.snakes import is_awake
from tui_games.maze.solver import search
from tui_games.maze.turn import Situation, follow, step

NO_WIN_LEFT = Step(Move.WAIT, "no win is left", hopeless=True)
IDEA_TURNS = 200
"""How far along a win to look for its idea, so that a hint on a huge map stays quick."""


class Guide:
    """Keeps the last win found on a level, so that following it to its end takes one search."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._moves = ""
        self._line: list[Situation] = []
        self._turns: dict[Situation, int] = {}
        self._too_hard = False

    def step(self, state: Position) -> Step | None:
        """Return None if the solver gives up, and from then on, since that takes seconds."""
        if state.situation not in self._turns:
            if self._too_hard:
                return None
            with progress.stage(0, 0.9):
                moves, self._too_hard = search(self._level, 0, state)
            if moves is None:
                return None if self._too_hard else NO_WIN_LEFT
            self._moves, self._line = moves, list(follow(self._level, state.situation, moves))
            self._turns = {now: turn for turn, now in enumerate(self._line)}
        turn = self._turns[state.situation]
        move = Move(self._moves[turn])
        reason = "for the right moment" if move is Move.WAIT else "on the shortest way"
        return Step(move, reason, idea=next_idea(self._level, self._line[turn:][:IDEA_TURNS]))


@lru_cache(maxsize=1)
def guide_to(level: Level) -> Guide:
    return Guide(level)


LONG_STAY = 4
"""A hunter that is on one cell for so many turns has been left there on purpose."""
AIM_MOVES = range(4, 11)
"""How many moves away the position to aim for is, unless the win is nearer."""
AIM_REACH = 25
"""Snakes and crates further than this from the player are left out of it, on a large map."""

_Line = Sequence[Situation]


class _Plan(NamedTuple):
    turn: int
    """How many turns from now it is achieved."""
    text: str


def next_idea(level: Level, line: _Line) -> Idea:
    """`line` is every situation of a shortest win, starting with the present one."""
    plan = _next_plan(level, line)
    turn = _turn_to_show(line, plan.turn)
    now, then = line[0], line[turn]
    pieces = {*zip(then.snakes, then.pieces, strict=True), *((cell, CRATE) for cell in then.crates)}
    near = sorted(each for each in pieces if level.distance(each[0], now.player) <= AIM_REACH)
    shown = () if then.player == level.treasure else tuple(near)
    return Idea(plan.text, turn, then.player, shown, fetch_key=then.key and not now.key)


def _turn_to_show(line: _Line, goal: int) -> int:
    """Pick the turn of the plan's goal or, if that is far off, a turn on the way to it.

    Counting back from the goal keeps the position the same while the player walks toward it.
    Turns on which the player is on their present cell are skipped.
    """
    last = len(line) - 1
    turn = min(AIM_MOVES[max(goal - AIM_MOVES.start, 0) % len(AIM_MOVES)], last)
    while turn < last and line[turn].player == line[0].player:
        turn += 1
    return turn


def _next_plan(level: Level, line: _Line) -> _Plan:
    """Name what must be done before the next key, gate or treasure, since that is obvious."""
    deadline, errand = min(_errands(level, line))
    plans = [*_crate(level, line), *_hunters(level, line)]
    if in_time := [plan for plan in plans if 0 < plan.turn < deadline]:
        return min(in_time)
    if detour := _detour(level, line[: deadline + 1]):
        return detour
    if errand == "the gate" and set(line[deadline - 1].snakes).intersection(level.plates):
        return _Plan(deadline, "Reach the gate while a snake is on the plate")
    if any(piece != HUNTER for piece in line[0].pieces):
        return _Plan(deadline, f"Pass the patroller at the right time to reach {errand}")
    if line[0].pieces:
        return _Plan(deadline, f"Keep away from the hunter, and go to {errand}")
    return _Plan(deadline, f"You need no trick to reach {errand} now")


def _errands(level: Level, line: _Line) -> Iterator[tuple[int, str]]:
    """Yield the turns on which the player reaches the treasure, a needed key and each gate."""
    yield len(line) - 1, "the treasure"
    if not line[0].key and any(level.cells[now.player] == DOOR for now in line):
        yield next(turn for turn, now in enumerate(line) if now.key), "the key"
    for turn in _gate_turns(level, line):
        yield turn, "the gate"


def _gate_turns(level: Level, line: _Line) -> Iterator[int]:
    for turn, (before, after) in enumerate(pairwise(line), 1):
        if level.cells[after.player] == GATE and after.player != before.player:
            yield turn


def _crate(level: Level, line: _Line) -> Iterator[_Plan]:
    """Say what the next crate to be pushed is for, by following it until another is pushed."""
    plan = crate = None
    for turn, (before, after) in enumerate(pairwise(line), 1):
        if after.crates == before.crates:
            continue
        if crate is not None and after.player != crate:
            break
        offset = after.player - before.player
        crate = after.player + offset
        if crate in level.plates:
            way = level.move_by_step[offset]
            plan = _Plan(turn, f"Get behind a crate and push it {way.word} on to the plate")
        elif use := _use(level, line[turn:], crate):
            plan = _Plan(turn, f"Use a crate {use}")
            break
        elif crate in line[-1].crates:
            plan = _Plan(turn, "Push a crate out of your way")
        else:
            plan = _Plan(turn, "Push a crate aside, to use it later")
    if plan:
        yield plan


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


def _hunters(level: Level, line: _Line) -> Iterator[_Plan]:
    """Find each time that a hunter is led to a plate or into a trap."""
    hunters = [number for number, piece in enumerate(line[0].pieces) if piece == HUNTER]
    for number in hunters:
        last = -1
        for cell, same in groupby(now.snakes[number] for now in line):
            first, last = last + 1, last + len(list(same))
            if cell in level.plates and any(_gate_turns(level, line[first : last + 2])):
                yield _Plan(first, "Make the hunter press the plate for you")
            elif last - first + 1 >= LONG_STAY:
                yield _Plan(first, _why_it_stays(level, cell, line[first : last + 1]))


def _why_it_stays(level: Level, hunter: Cell, stay: _Line) -> str:
    if not any(is_awake(level, hunter, now.player) for now in stay[1:]):
        return "Get so far from the hunter that it sleeps"
    last = stay[-1]
    if list(zip(last.snakes, last.pieces, strict=True)).count((hunter, HUNTER)) > 1:
        return "Trap the hunters together on one cell"
    if any(hunter + side in last.crates for side in level.sides):
        return "Trap the hunter behind a crate"
    return "Trap the hunter behind a wall"


def _detour(level: Level, line: _Line) -> _Plan | None:
    """Find where the win first waits or doubles back, or else last steps away from its goal."""
    for turn, (before, now, after) in enumerate(zip(line, line[1:], line[2:], strict=False), 1):
        if before.player == now.player or (
            before.player == after.player and before.key == after.key
        ):
            if _moves_a_hunter(line[: turn + 1]):
                return _Plan(turn, "Make the hunter follow you before you go on")
            return _Plan(turn, "Wait in a safe place for the right moment")
    left = [steps_left(level)[now.key][now.player] for now in line]
    away = [turn for turn in range(1, len(line)) if left[turn] > left[turn - 1]]
    if not away:
        return None
    if _moves_a_hunter(line[: away[-1] + 1]):
        return _Plan(away[-1], "Lead the hunter the long way round")
    return _Plan(away[-1], "Go the long way round")


def _moves_a_hunter(line: _Line) -> bool:
    first, last = line[0], line[-1]
    snakes = zip(first.snakes, last.snakes, first.pieces, strict=True)
    return any(piece == HUNTER and was != now for was, now, piece in snakes)
