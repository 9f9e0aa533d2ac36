"""Differences between two moves that a player can see, each in sentences that are true of them.

The coach's measure only says which move is better. Each function here looks for one way in which
it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.twenty48.coach.advice import Mistake, arrows
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.outcome import (
    Outcome,
    chain_in,
    goal_of,
    is_locked,
    links_in,
    traps_in,
)

SMALLEST_IN_A_CHAIN = 8
LARGE_SHARE = 8
"""A tile counts as large from this fraction of the largest: an eighth."""
LIKELY = 0.1
"""A forced move is worth naming from this chance up."""
HOME_ROW_STAKE, ROOM_STAKE = 24, 3
"""The stakes of a full home row and of one empty cell. Merging two 8s has a stake of 16."""


class Contrast(NamedTuple):
    kind: Mistake
    """The kind of mistake that the worse move is."""
    praise: str
    """A sentence about the better move."""
    fault: str
    """What the worse move does. It completes a sentence such as "Moving up …"."""
    stake: int = 0
    """The size of tile that the difference is about. The largest is the one to tell."""


def contrast_of(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return the difference that matters most, if there is one to see."""
    for look in (_sure_line, _risk, _corner, _forced_move):
        if found := look(better, worse):
            return found
    looks = (_home_row, _chain, _merges, _build, _pairs, _traps, _large_tiles, _room)
    every = [contrast for each in looks for contrast in each(better, worse)]
    return max(every, key=lambda contrast: contrast.stake) if every else _drift(better, worse)


def moving(move: Move) -> str:
    """The start of a sentence about a move."""
    return f"Moving {move.word}"


def sure_praise(outcome: Outcome) -> str:
    goal = goal_of(outcome.before)
    if len(outcome.line) == 1:
        return f"It makes the {goal}{' in the corner' if outcome.is_home else ''}."
    if outcome.shown_line:
        return f"{arrows(outcome.line)} makes the {goal}, whatever new tiles appear."
    return f"It starts a sure way to make the {goal}."


def a_tile(tile: int) -> str:
    return f"an {tile}" if str(tile).startswith("8") else f"a {tile}"


def _sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    if not better.line or worse.line or worse.risk == 1 or _corner(better, worse):
        return None
    way = f": {arrows(better.line)}" if better.shown_line else ""
    fault = f"misses a sure way to make the {goal_of(better.before)}{way}"
    return Contrast(Mistake.MISSED_COLLAPSE, sure_praise(better), fault)


def _risk(better: Outcome, worse: Outcome) -> Contrast | None:
    if worse.risk <= better.risk:
        return None
    if worse.risk == 1:
        return Contrast(Mistake.RISK, f"{moving(worse.move)} would end the game.", "ends the game")
    fault = f"has a {worse.risk:.0%} risk of ending the game"
    return Contrast(Mistake.RISK, f"{moving(worse.move)} {fault}.", fault)


def _corner(better: Outcome, worse: Outcome) -> Contrast | None:
    top, made = max(better.before), max(better.after)
    if top < SMALLEST_FOR_A_CORNER or worse.is_home or not better.is_home:
        return None
    if better.before[better.home.corner(len(better.before))] != top:
        fault = f"misses the chance to put the {made} in the corner"
        return Contrast(Mistake.STAYED_OUT, f"It puts the {made} in the corner.", fault)
    praise, fault = f"It keeps the {top} in its corner.", f"pulls the {top} out of its corner"
    if made > top:
        praise = f"It makes the {made} in the corner."
    if max(worse.after) > top:
        fault = f"makes the {2 * top} away from your corner"
    return Contrast(Mistake.LOST_CORNER, praise, fault)


def _forced_move(better: Outcome, worse: Outcome) -> Contrast | None:
    top = max(worse.after)
    if top < SMALLEST_FOR_A_CORNER or not better.is_home or better.forced or worse.forced < LIKELY:
        return None
    fault = f"may force you to take the {top} out of its corner next"
    return Contrast(Mistake.FORCED_MOVE, f"{moving(worse.move)} {fault}.", fault)


def _home_row(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    home = better.home
    if max(better.before) < SMALLEST_FOR_A_CORNER or not better.is_home:
        return
    if is_locked(better.after, home) and not is_locked(worse.after, home):
        row, away = home.row_name, opposite(home.side).word
        does = f"keeps the {row} full" if is_locked(better.before, home) else f"fills the {row}"
        praise = f"It {does}, so you can move {away} next."
        fault = f"leaves a gap or two equal tiles in the {row}"
        yield Contrast(Mistake.OPEN_ROW, praise, fault, HOME_ROW_STAKE)


def _chain(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if max(better.before) < SMALLEST_FOR_A_CORNER:
        return
    top, old_links = max(better.after), links_in(better.before)
    for large, small in chain_in(better.after):
        # Tiles that are far apart in size make no chain, except as its first link.
        starts_chain = small < large == top and (large, small) not in old_links
        if small < SMALLEST_IN_A_CHAIN or not (large // small in (2, 4) or starts_chain):
            continue
        if (large, small) in worse.links or worse.merged & {large, small}:
            continue
        if (large, small) in old_links:
            praise = f"It keeps the {small} next to the {large}."
            fault = f"separates the {small} from the {large}"
            yield Contrast(Mistake.BROKE_CHAIN, praise, fault, 2 * small)
        else:
            link = f"{a_tile(small)} next to the {large}"
            fault = f"misses the chance to put {link}"
            yield Contrast(Mistake.UNFED_CHAIN, f"It puts {link}.", fault, small)


def _merges(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    for tile in better.merged - worse.merged:
        fault = f"misses the chance to merge two {tile}s"
        yield Contrast(Mistake.MISSED_MERGE, f"It merges two {tile}s.", fault, 2 * tile)


def _build(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Compare runs of merges. A run's moves are not shown: a new tile may give a better plan."""
    if worse.line:
        return  # It has a run of its own, which is longer than `build` looks.
    tile, moves = better.build
    if moves > 2 and tile > 2 * max(worse.merged, default=0) and tile > worse.build[0]:
        run = f"a few merges that could make {a_tile(tile)}"
        yield Contrast(Mistake.MISSED_RUN, f"It prepares {run}.", f"misses {run}", tile * 3 // 4)


def _pairs(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    for tile in better.pairs - worse.pairs - worse.merged:
        if (tile, tile) in links_in(better.before):
            praise, fault = f"It keeps two {tile}s together.", f"separates two {tile}s"
        else:
            praise = f"It puts two {tile}s together, ready to merge."
            fault = f"misses the chance to put two {tile}s together"
        kind = Mistake.MISSED_MERGE if tile >= SMALLEST_IN_A_CHAIN else Mistake.CROWDING
        yield Contrast(kind, praise, fault, tile * 3 // 2)


def _traps(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    old, avoided = traps_in(better.before), traps_in(better.after)
    for tile, wall in traps_in(worse.after).items():
        if tile in avoided:
            continue
        if tile in old:
            praise = f"It frees {a_tile(tile)} that is trapped between larger tiles."
        else:
            praise = f"{moving(worse.move)} would trap {a_tile(tile)} between larger tiles."
        fault = f"leaves {a_tile(tile)} trapped between larger tiles"
        yield Contrast(Mistake.TRAPPED_TILE, praise, fault, wall)


def _large_tiles(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if not better.is_home:
        return  # Away from the corner, a tile has no place to keep.
    tile = worse.shifted
    if tile > max([better.shifted, *better.merged]) and tile >= SMALLEST_IN_A_CHAIN:
        named = f"the {tile}" if better.before.count(tile) == 1 else a_tile(tile)
        praise, fault = f"It keeps {named} in its place.", f"pulls {named} out of its place"
        is_large = tile * LARGE_SHARE >= max(better.before)
        yield Contrast(Mistake.SHIFTED_TILE, praise, fault, tile // 2 if is_large else 1)


def _room(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if (more := better.empty_cells - worse.empty_cells) > 0:
        praise = f"It leaves {counted(more, 'more empty cell')} than moving {worse.move.word}."
        fault = f"leaves fewer empty cells than moving {better.move.word}"
        yield Contrast(Mistake.CROWDING, praise, fault, ROOM_STAKE * more)
    elif better.pair_count > worse.pair_count:
        praise = f"It leaves more tiles ready to merge than moving {worse.move.word}."
        fault = f"leaves fewer tiles ready to merge than moving {better.move.word}"
        yield Contrast(Mistake.CROWDING, praise, fault)


def _drift(better: Outcome, worse: Outcome) -> Contrast | None:
    tile = worse.shifted
    if worse.move in worse.home or tile <= better.shifted or tile < SMALLEST_IN_A_CHAIN:
        return None
    praise = f"{moving(worse.move)} would push {a_tile(tile)} away from the corner."
    return Contrast(Mistake.SHIFTED_TILE, praise, f"pushes {a_tile(tile)} away from the corner")
