"""The smaller differences between two moves: which tiles merge, and where they come to rest."""

from collections.abc import Iterator

from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.outcome import (
    Outcome,
    chain_in,
    is_at_edge,
    is_locked,
    neighbours,
    parts_of,
    side_by_side,
    steps_between,
)
from tui_games.twenty48.coach.phrases import (
    Contrast,
    Deed,
    can_wait,
    harm,
    meeting_on,
    merge_on,
    miss,
    moving,
    steps_missed,
    tile_name,
    with_article,
)
from tui_games.twenty48.coach.traps import trap_contrasts

SMALLEST_IN_A_CHAIN = 8
LARGE_SHARE = 16
"""A tile counts as large from this fraction of the largest: a sixteenth."""
HOME_ROW_STAKE = 24
ROOM_STAKE = 3
"""The stakes of a full home row and of one empty cell. Merging two 8s has a stake of 16."""
LONGEST_RUN = 3
"""A run of merges is mentioned if it takes in no more than this many further tiles."""
LAST_RESORT_STAKE = 5
"""The stake of a difference that is told only if the others are trifles."""
WHY_CLOSE = "Keep big tiles close, so they can merge later."
WHY_TOGETHER = "Keep them close to merge later."
WHY_THE_EDGE = "A big tile in the middle blocks merges."


def tile_contrasts(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield every such difference that favours the better move."""
    looks = (
        _edge,
        _home_row,
        _chain,
        _landing,
        _run,
        _merges,
        trap_contrasts,
        _drift,
        _gather,
        _room,
    )
    for look in looks:
        yield from look(better, worse)


def _missed(
    kind: Mistake, deed: Deed, better: Outcome, worse: Outcome, stake: int, moral: str = ""
) -> Contrast:
    """Return the contrast of something that only the better move does."""
    fault = miss(better, worse, deed.words)
    ends = {worse.landings[cell] for cell in deed.cells}
    if len(deed.cells) > 2 and len(ends) == 2:  # It makes the same merges, in other places.
        fault += f" After {worse.move.word}, they are apart."
    return Contrast(kind, deed.praise, Reason(fault, deed.cells), stake, moral)


def _edge(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find that the largest tile, though in no corner, at least ends up at the board's edge."""
    before = better.before
    top = max(before)
    cell = before.index(top)
    if top < SMALLEST_FOR_A_CORNER or before.count(top) > 1:
        return
    if top // 2 in worse.merged:
        return  # It makes a second such tile, which may be at the edge.
    if not is_at_edge(before, better.landings[cell]) or is_at_edge(before, worse.landings[cell]):
        return
    if is_at_edge(before, cell):
        praise = Reason(f"It keeps the {top} at the edge.", (cell,))
        fault = harm(worse, f"pulls the {top} into the middle", (cell,))
        yield Contrast(Mistake.SHIFTED_TILE, praise, fault, top // 2, WHY_THE_EDGE)
    else:
        deed = Deed(f"puts the {top} at the edge", (cell,), top)
        yield _missed(Mistake.SHIFTED_TILE, deed, better, worse, LAST_RESORT_STAKE, WHY_THE_EDGE)


def _home_row(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    home = better.home
    top = max(better.before)
    row = tuple(sorted(home.rows(len(better.before))[0]))
    if not better.before[better.corner] == better.after[better.corner] == top:
        return
    if top < SMALLEST_FOR_A_CORNER or not is_locked(better.after, row):
        return
    if worse.after[worse.corner] != top or all(worse.after[cell] for cell in row):
        return
    if not worse.leaves_a_lasting_gap:
        return
    filling = f"fills the {home.row_name}"
    gap = f"leaves a gap in the {home.row_name}"
    if all(better.before[cell] for cell in row):
        filling = f"keeps the {home.row_name} full"
        gap = f"opens a gap in the {home.row_name}"
    praise = f"It {filling}, so moving {opposite(home.side).word} cannot shift the {top}."
    fault = harm(worse, f"{gap}, so the {top} can slide out of its corner", row)
    yield Contrast(Mistake.OPEN_ROW, Reason(praise, row), fault, HOME_ROW_STAKE)


def _chain(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    before = better.before
    if max(before) < SMALLEST_FOR_A_CORNER:
        return
    for link in chain_in(better.after):
        large, small = (better.after[cell] for cell in link)
        was_linked = side_by_side(before, large, small)
        # Tiles that are far apart in size make no chain, except as its first link.
        starts_chain = small < large == max(better.after) and not was_linked
        if small < SMALLEST_IN_A_CHAIN or not (large // small in (2, 4) or starts_chain):
            continue
        if side_by_side(worse.after, large, small) or worse.merged & {large, small}:
            continue
        deed = meeting_on(better, *link)
        if can_wait(deed, better, worse):
            continue
        if len(deed.cells) > 2 or steps_between(before, *deed.cells) > 1:
            yield _missed(Mistake.UNFED_CHAIN, deed, better, worse, small, WHY_CLOSE)
            continue
        one, other = sorted(deed.cells, key=before.__getitem__)
        words = f"separates {tile_name(before, one)} from {tile_name(before, other)}"
        fault = harm(worse, words, deed.cells)
        yield Contrast(Mistake.BROKE_CHAIN, deed.praise, fault, 2 * small, WHY_TOGETHER)


def _landing(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a large tile that both moves make, but only the better one beside a larger tile."""
    for cell in better.merges:
        made = better.after[cell]
        halves = better.sources(cell)
        elsewhere = worse.landings[halves[0]]
        if not _is_large(made, better) or worse.sources(elsewhere) != halves:
            continue
        if any(worse.after[each] >= made for each in neighbours(worse.after, elsewhere)):
            continue
        beside = max(neighbours(better.after, cell), key=better.after.__getitem__)
        if better.after[beside] <= made or beside in better.merges:
            continue
        deed = meeting_on(better, cell, beside)
        [larger] = better.sources(beside)
        fault = (
            f"{moving(worse.move)} merges two {made // 2}s away from your larger tiles."
            f" {moving(better.move)} merges them next to {tile_name(better.before, larger)}."
        )
        yield Contrast(Mistake.UNFED_CHAIN, deed.praise, Reason(fault, deed.cells), made)


def _run(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a pair that starts a run of merges. A new tile may change its moves: none is given."""
    if worse.line:
        return  # It has a run of its own, which is longer than `build` looks.
    tile, line = better.build
    if len(line) < 3 or tile <= max(worse.build.tile, 2 * max(worse.merged, default=0)):
        return
    parts = parts_of(tile, better.before, line)
    stake = tile * 3 // 4
    for step in steps_missed(better, worse):
        if not set(step.cells) <= set(parts):
            continue
        rest = [better.before[cell] for cell in parts if cell not in step.cells]
        if not rest or len(rest) > LONGEST_RUN or len(set(rest)) < len(rest):
            yield _missed(Mistake.MISSED_MERGE, step, better, worse, stake)
            continue
        then = f"More merges can follow, up to {with_article(tile)}."
        fault = Reason(f"{miss(better, worse, step.words)} {then}", step.cells)
        yield Contrast(Mistake.MISSED_RUN, step.praise, fault, stake)


def _merges(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    for step in steps_missed(better, worse):
        kind = Mistake.MISSED_MERGE if step.tile >= SMALLEST_IN_A_CHAIN else Mistake.CROWDING
        # A merge counts for more than a pair, which a new tile may yet spoil.
        stake = 2 * step.tile if step.tile in better.merged else 3 * step.tile // 2
        yield _missed(kind, step, better, worse, stake)


def _drift(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a tile that only the worse move takes further from the largest."""
    before = better.before
    top = max(before)
    if top < SMALLEST_FOR_A_CORNER or before.count(top) > 1:
        return
    anchor = before.index(top)
    for start, end in worse.landings.items():
        if before[start] < SMALLEST_IN_A_CHAIN or end == start or end in worse.merges:
            continue
        now = steps_between(before, start, anchor)
        if_worse = steps_between(before, end, worse.landings[anchor])
        if_better = steps_between(before, better.landings[start], better.landings[anchor])
        if not if_better <= now < if_worse:
            continue
        words = f"slides {tile_name(before, start)} away from the {top}"
        reason = harm(worse, words, tuple(sorted((start, anchor))))
        stake = before[start] // 2 if _is_large(before[start], better) else 1
        yield Contrast(Mistake.SHIFTED_TILE, reason, reason, stake, WHY_CLOSE)


def _gather(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a large tile that only the better move brings next to the largest."""
    before = better.before
    top = max(before)
    if top < SMALLEST_FOR_A_CORNER or before.count(top) > 1:
        return
    anchor = better.landings[before.index(top)]
    for cell in neighbours(before, anchor):
        tile = better.after[cell]
        if cell in better.merges or not _is_large(tile, better) or tile in worse.merged:
            continue
        if side_by_side(before, top, tile) or side_by_side(worse.after, top, tile):
            continue
        deed = meeting_on(better, anchor, cell)
        yield _missed(Mistake.SHIFTED_TILE, deed, better, worse, LAST_RESORT_STAKE, WHY_CLOSE)


def _room(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    more = better.empty_cells - worse.empty_cells
    if more <= 0:
        return
    cells = better.sources(*better.merges)
    deed = f"merges {len(better.merges)} pairs"
    if len(better.merges) == 1:
        deed = merge_on(better, better.merges[0]).words
    words = f"{deed}, so it leaves more room than moving {worse.move.word}"
    fault = Reason(
        f"{moving(worse.move)} leaves less room: moving {better.move.word} {deed}.", cells
    )
    yield Contrast(Mistake.CROWDING, Reason(f"It {words}.", cells), fault, ROOM_STAKE * more)


def _is_large(tile: int, outcome: Outcome) -> bool:
    return tile > SMALLEST_IN_A_CHAIN and tile * LARGE_SHARE >= max(outcome.before)
