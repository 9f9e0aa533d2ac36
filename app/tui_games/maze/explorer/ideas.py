"""The idea behind a shortest win: the next thing to achieve, without the moves that achieve it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tui_games.maze.explorer.step import Idea
from tui_games.maze.level import DOOR, GATE, HUNTER, Cell, Level
from tui_games.maze.routes import steps_left
from tui_games.maze.snakes import is_awake
from tui_games.maze.turn import Situation

LONG_STAY = 4
"""A hunter that stands still for so many turns has been left there on purpose."""

# An idea, and how many turns from now it is achieved.
_Dated = tuple[int, Idea]


def next_idea(level: Level, line: Sequence[Situation]) -> Idea:
    """`line` is every situation from the present to the win."""
    ideas = [
        *_key(level, line),
        *_crates(level, line),
        *_hunters(level, line),
        *_gates(level, line),
    ]
    turn, idea = min(ideas, default=(len(line), Idea("Make for the treasure", level.treasure)))
    is_plain_walk = idea.cell in (level.treasure, line[min(turn, len(line) - 1)].player)
    # Where the aim is plain to see, the idea is in what delays it.
    return (is_plain_walk and _delay(level, line[: turn + 1])) or idea


def _key(level: Level, line: Sequence[Situation]) -> Iterator[_Dated]:
    if not line[0].key and any(level.cells[now.player] == DOOR for now in line):
        turn = next(turn for turn, now in enumerate(line) if now.key)
        yield turn, Idea("Fetch the key", line[turn].player)


def _crates(level: Level, line: Sequence[Situation]) -> Iterator[_Dated]:
    """Find where the next crate to be pushed is left."""
    turn, crate = 0, None
    for number, (before, after) in enumerate(pairwise(line), 1):
        if after.crates != before.crates:
            if crate is not None and (after.player != crate or crate in level.plates):
                break
            turn, crate = number, 2 * after.player - before.player
    if crate is not None:
        where = "on to this plate" if crate in level.plates else "to here"
        yield turn, Idea(f"Push a crate {where}", crate)


def _hunters(level: Level, line: Sequence[Situation]) -> Iterator[_Dated]:
    """Find where a hunter is led to and left."""
    for number, piece in enumerate(line[0].pieces):
        if piece != HUNTER:
            continue
        turn = 0
        for cell, same in groupby(now.snakes[number] for now in line):
            stay = line[turn : turn + len(list(same))]
            if turn and (text := _why_it_stays(level, cell, stay)):
                yield turn, Idea(text, cell)
            turn += len(stay)


def _why_it_stays(level: Level, hunter: Cell, stay: Sequence[Situation]) -> str | None:
    if hunter in level.plates and any(level.cells[now.player] == GATE for now in stay[1:]):
        return "Leave the hunter standing on this plate"
    if len(stay) <= LONG_STAY:
        return None
    if not any(is_awake(level, hunter, now.player) for now in stay[2:]):
        return "Leave the hunter asleep here"
    first, last = stay[0], stay[-1]
    if last.snakes.count(hunter) > 1:
        return "Catch the hunters together here"
    toward = (hunter + side for side in level.sides)
    if any(cell in first.crates and cell in last.crates for cell in toward):
        return "Catch the hunter here, behind the crate"
    return "Catch the hunter here, and walk on"


def _gates(level: Level, line: Sequence[Situation]) -> Iterator[_Dated]:
    for turn, (before, after) in enumerate(pairwise(line), 1):
        if level.cells[after.player] == GATE and after.player != before.player:
            yield turn, Idea("Go through this gate while it is open", after.player)


def _delay(level: Level, line: Sequence[Situation]) -> Idea | None:
    """Find the first place where the win turns away from the treasure, or waits."""
    left = [steps_left(level)[now.key][now.player] for now in line]
    start = next((turn for turn in range(len(line) - 1) if left[turn + 1] >= left[turn]), None)
    if start is None:
        return None
    turn = max(range(start, len(line)), key=lambda turn: (left[turn], turn))
    if turn and line[turn].player == line[turn - 1].player:
        return Idea("Wait here for your moment", line[turn].player)
    if left[turn] == left[start]:
        return Idea("Choose your moment from here", line[turn].player)
    if _hunter_moves(line[: turn + 1]):
        return Idea("Draw the hunter after you, as far as here", line[turn].player)
    return Idea("Go by way of here", line[turn].player)


def _hunter_moves(line: Sequence[Situation]) -> bool:
    first, last = line[0], line[-1]
    snakes = zip(first.snakes, last.snakes, first.pieces, strict=True)
    return any(piece == HUNTER and was != now for was, now, piece in snakes)
