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
    twins_in,
    walled_in,
)

SMALLEST_IN_A_CHAIN = 8
LARGE_SHARE = 8
"""A tile counts as large from this fraction of the largest: an eighth."""
LIKELY = 0.1
"""A forced move, or a risk two moves ahead, is worth naming from this chance up."""
HOME_ROW_STAKE, ROOM_STAKE = 24, 3
"""A full home row matters more than a merge of two 8s, and a free cell more than a pair of 2s."""


class Contrast(NamedTuple):
    kind: Mistake
    """The kind of mistake that the worse move is."""
    praise: str
    """A sentence about the better move."""
    blame: str
    """A sentence about the worse one."""
    stake: int = 0
    """The size of tile that the difference is about. The largest is the one to tell."""


def contrast_of(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return the difference that matters most, if there is one to see."""
    for look in (_sure_line, _risk, _corner, _forced_move):
        if found := look(better, worse):
            return found
    plain = (_home_row, _chain, _merges, _build, _pairs, _traps, _large_tiles, _room, _opening)
    subtle = (_later_risk, _twins, _steps, _walls, _drift)
    for looks in (plain, subtle):
        if every := [contrast for look in looks for contrast in look(better, worse)]:
            return max(every, key=lambda contrast: contrast.stake)
    return None


def name_of(move: Move) -> str:
    return move.word.capitalize()


def sure_praise(outcome: Outcome) -> str:
    goal = goal_of(outcome.before)
    if len(outcome.line) > 1:
        return f"{arrows(outcome.line)} makes the {goal}, whatever tiles appear."
    return f"It makes the {goal}{' in the corner' if outcome.is_home else ''}."


def a_tile(tile: int) -> str:
    return f"an {tile}" if str(tile).startswith("8") else f"a {tile}"


def _sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    if not better.line or worse.line or worse.risk == 1 or _corner(better, worse):
        return None
    blame = f"It passes up a sure {goal_of(better.before)}: {arrows(better.line)}."
    return Contrast(Mistake.MISSED_COLLAPSE, sure_praise(better), blame)


def _risk(better: Outcome, worse: Outcome) -> Contrast | None:
    if worse.risk <= better.risk:
        return None
    other = name_of(worse.move)
    if worse.risk == 1:
        return Contrast(Mistake.RISK, f"{other} would end the game.", "It ends the game.")
    danger = f"a {worse.risk:.0%} risk of ending the game at once."
    return Contrast(Mistake.RISK, f"{other} runs {danger}", f"It runs {danger}")


def _corner(better: Outcome, worse: Outcome) -> Contrast | None:
    top, made = max(better.before), max(better.after)
    if top < SMALLEST_FOR_A_CORNER or worse.is_home or not better.is_home:
        return None
    corner = better.home.corner(len(better.before))
    if better.before[corner] != top:
        praise = f"It wins the corner for the {made}."
        blame = f"It misses the chance to put the {made} in the corner."
        return Contrast(Mistake.STAYED_OUT, praise, blame)
    praise, blame = f"It keeps the {top} in its corner.", f"It pulls the {top} out of its corner."
    if made > top:
        praise = f"It makes the {made} in the corner."
    if max(worse.after) > top:
        blame = f"It makes the {2 * top} away from your corner."
    return Contrast(Mistake.LOST_CORNER, praise, blame)


def _forced_move(better: Outcome, worse: Outcome) -> Contrast | None:
    top = max(worse.after)
    if top < SMALLEST_FOR_A_CORNER or not better.is_home or not worse.forced or better.forced:
        return None
    if sum(worse.forced.values()) < LIKELY:
        return None
    moves = " or ".join(map(name_of, max(worse.forced, key=worse.forced.__getitem__)))
    return Contrast(
        Mistake.FORCED_MOVE,
        f"It avoids a forced {moves}; {name_of(worse.move)} risks one.",
        f"It can force {moves} next, pulling the {top} from its corner.",
    )


def _home_row(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    home = better.home
    if max(better.before) < SMALLEST_FOR_A_CORNER or not better.is_home:
        return
    if is_locked(better.after, home) and not is_locked(worse.after, home):
        row, loose = home.row_name, name_of(opposite(home.side))
        was_locked = is_locked(better.before, home)
        does = f"keeps the {row} full" if was_locked else f"fills the {row}"
        fails = f"unlocks the {row}" if was_locked else f"leaves the {row} loose"
        yield Contrast(
            Mistake.OPEN_ROW,
            f"It {does}, so {loose} is safe.",
            f"It {fails}, so {loose} can shift it.",
            HOME_ROW_STAKE,
        )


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
            praise = f"It keeps the chain in order, with the {small} beside the {large}."
            blame = f"It breaks the chain, parting the {small} from the {large}."
            yield Contrast(Mistake.BROKE_CHAIN, praise, blame, 2 * small)
        elif (large, small) in better.fed:
            praise = f"It feeds the chain: two {small // 2}s make {a_tile(small)} by the {large}."
            blame = f"It misses feeding the chain with {a_tile(small)} beside the {large}."
            yield Contrast(Mistake.UNFED_CHAIN, praise, blame, small)
        else:
            praise = f"It joins the {small} to the chain, beside the {large}."
            blame = f"It leaves the {small} cut off from the {large}."
            yield Contrast(Mistake.UNFED_CHAIN, praise, blame, small)


def _merges(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    for tile in better.merged - worse.merged:
        praise, blame = f"It merges the two {tile}s.", f"It leaves two {tile}s unmerged."
        if better.before.count(tile) > 2:
            praise = f"It merges two {tile}s."
        yield Contrast(Mistake.MISSED_MERGE, praise, blame, 2 * tile)


def _build(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if worse.line:
        return  # It has a run of its own, which is longer than `build` looks.
    tile, line = better.build
    if len(line) > 2 and tile > 2 * max(worse.merged, default=0) and tile > worse.build[0]:
        praise = f"It starts a run of merges: {arrows(line)} builds {a_tile(tile)}."
        blame = f"It misses a run of merges: {arrows(line)} builds {a_tile(tile)}."
        yield Contrast(Mistake.MISSED_RUN, praise, blame, tile * 3 // 4)


def _pairs(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    old_links = links_in(better.before)
    for tile in better.pairs - worse.pairs - worse.merged:
        if (tile, tile) in old_links:
            praise, blame = f"It keeps two {tile}s together.", f"It parts two {tile}s."
        else:
            praise = f"It lines up two {tile}s to merge next."
            blame = f"It misses lining up two {tile}s."
        kind = Mistake.MISSED_MERGE if tile >= SMALLEST_IN_A_CHAIN else Mistake.CROWDING
        yield Contrast(kind, praise, blame, tile * 3 // 2)


def _traps(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    old, avoided = traps_in(better.before), traps_in(better.after)
    for tile, wall in traps_in(worse.after).items():
        if tile in avoided:
            continue
        if tile in old:
            praise = f"It frees the {tile} that is trapped among larger tiles."
            blame = f"It leaves {a_tile(tile)} trapped among larger tiles."
        else:
            praise = f"{name_of(worse.move)} would trap {a_tile(tile)} among larger tiles."
            blame = f"It traps {a_tile(tile)} among larger tiles."
        yield Contrast(Mistake.TRAPPED_TILE, praise, blame, wall)


def _large_tiles(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if not better.is_home:
        return  # Away from the corner, a tile has no place to keep.
    tile = worse.shifted
    if tile > max([better.shifted, *better.merged]) and tile >= SMALLEST_IN_A_CHAIN:
        named = f"the {tile}" if better.before.count(tile) == 1 else a_tile(tile)
        praise = f"It leaves {named} in place, which {name_of(worse.move)} would shift."
        blame = f"It shifts {named} out of place."
        is_large = tile * LARGE_SHARE >= max(better.before)
        yield Contrast(Mistake.SHIFTED_TILE, praise, blame, tile // 2 if is_large else 1)


def _room(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if (more := better.empty_cells - worse.empty_cells) > 0:
        yield Contrast(
            Mistake.CROWDING,
            f"It frees {counted(more, 'more cell')} than {name_of(worse.move)}.",
            f"It frees {counted(more, 'cell')} fewer than {name_of(better.move)}.",
            ROOM_STAKE * more,
        )
    elif better.pair_count > worse.pair_count:
        praise = f"It leaves more pairs to merge next than {name_of(worse.move)} does."
        blame = f"It leaves fewer pairs to merge next than {name_of(better.move)} does."
        yield Contrast(Mistake.CROWDING, praise, blame)


def _opening(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """While the tiles are small, the corner is only a good habit, and so the last thing to tell."""
    top, corner = max(better.before), better.home.corner(len(better.before))
    if better.before[corner] == better.after[corner] == top > worse.after[corner]:
        praise, blame = (
            f"It keeps the {top} in its corner.",
            f"It pulls the {top} out of its corner.",
        )
        yield Contrast(Mistake.GENERAL, praise, blame)


def _later_risk(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if worse.later_risk >= better.later_risk + LIKELY:
        danger = f"a {worse.later_risk:.0%} risk of ending the game in two moves."
        praise, blame = f"{name_of(worse.move)} runs {danger}", f"It runs {danger}"
        yield Contrast(Mistake.RISK, praise, blame, max(worse.after))


def _twins(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    near, far = twins_in(better.after), twins_in(worse.after)
    for tile in near.keys() & far.keys() - worse.merged:
        if tile >= SMALLEST_IN_A_CHAIN and near[tile] < far[tile]:
            praise = f"It leaves two {tile}s closer together than {name_of(worse.move)} does."
            blame = f"It leaves two {tile}s further apart than {name_of(better.move)} does."
            yield Contrast(Mistake.MISSED_MERGE, praise, blame, tile)


def _steps(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """A tile beside its double is a short chain, even if the largest tile is no part of it."""
    for large, small in better.links - worse.links:
        if (
            large == 2 * small
            and large >= SMALLEST_IN_A_CHAIN
            and not worse.merged & {large, small}
        ):
            praise = f"It leaves {a_tile(small)} beside {a_tile(large)}, ready to grow into it."
            blame = f"It misses having {a_tile(small)} beside {a_tile(large)}, to grow into it."
            yield Contrast(Mistake.UNFED_CHAIN, praise, blame, small)


def _walls(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    for tile in walled_in(worse.after) - walled_in(better.after):
        praise = f"{name_of(worse.move)} would leave {a_tile(tile)} walled in by larger tiles."
        blame = f"It leaves {a_tile(tile)} walled in by larger tiles."
        yield Contrast(Mistake.TRAPPED_TILE, praise, blame, tile)


def _drift(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    tile = worse.shifted
    if worse.move not in worse.home and tile > better.shifted and tile >= SMALLEST_IN_A_CHAIN:
        praise = f"{name_of(worse.move)} would push {a_tile(tile)} away from the corner."
        blame = f"It pushes {a_tile(tile)} away from the corner."
        yield Contrast(Mistake.SHIFTED_TILE, praise, blame, tile // 2)
