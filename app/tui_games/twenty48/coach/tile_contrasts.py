"""The smaller differences between two moves: which tiles merge, and where they come to rest.

Each difference has a stake, which is about the size of the tile that it concerns. The one with the
largest stake is told.
"""

from collections.abc import Iterator

from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.neighbours import (
    cell_of_largest_neighbour,
    chain_in,
    is_at_edge,
    is_locked,
    neighbours,
    side_by_side,
    steps_between,
)
from tui_games.twenty48.coach.outcome import Outcome, parts_of
from tui_games.twenty48.coach.phrases import (
    Contrast,
    Deed,
    can_wait,
    harm,
    meeting_on,
    merge_on,
    miss,
    moving,
    name_of,
    steps_missed,
    steps_of,
    tile_name,
)
from tui_games.twenty48.coach.traps import trap_contrasts

SMALLEST_IN_A_CHAIN = 8
CHAIN_RATIOS = (2, 4)
"""A tile in a chain is this many times as large as the next one."""
LARGE_SHARE = 16
"""A tile counts as large from this fraction of the largest: a sixteenth."""
HOME_ROW_STAKE = 24
ROOM_STAKE = 3
"""The stakes of a full home row and of one empty cell. Merging two 8s has a stake of 16."""
SHORTEST_RUN = 3
"""A run of merges takes at least this many moves."""
LONGEST_RUN = 3
"""A run of merges is easy to follow if it takes in no more than this many further tiles."""
LAST_RESORT_STAKE = 5
"""The stake of a difference that is told only if the others are trifles."""
WHY_CLOSE = "Big tiles belong side by side."
WHY_THE_EDGE = "A big tile in the middle blocks merges."


def tile_contrasts(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield every such difference that favours the better move."""
    yield from _edge(better, worse)
    yield from _home_row(better, worse)
    yield from _chain(better, worse)
    yield from _landing(better, worse)
    yield from _run(better, worse)
    yield from _merges(better, worse)
    yield from trap_contrasts(better, worse)
    yield from _drift(better, worse)
    yield from _gather(better, worse)
    yield from _room(better, worse)


def delayed_merge(better: Outcome, worse: Outcome) -> Contrast | None:
    """Find the largest merge of large tiles that the better move makes now, and the worse not."""
    for step in steps_of(better):
        is_a_merge = len({better.landings[cell] for cell in step.cells}) == 1
        if is_a_merge and step.tile not in worse.merged and _is_large(step.tile, better.before):
            deed = f"moving {better.move.word} {step.words} now"
            fault = Reason(f"{name_of(worse.move)} puts off a big merge: {deed}.", step.cells)
            return Contrast(Mistake.MISSED_MERGE, step.praise, fault, stake=2 * step.tile)
    return None


def _missed(
    kind: Mistake, deed: Deed, better: Outcome, worse: Outcome, stake: int, moral: str = ""
) -> Contrast:
    """Return the contrast of something that only the better move does."""
    text = miss(better, worse, deed.words)
    ends_if_worse = {worse.landings[cell] for cell in deed.cells}
    merges_them_elsewhere = len(deed.cells) > 2 and len(ends_if_worse) == 2
    if merges_them_elsewhere:
        text += f" After {worse.move.word}, they are apart."
    return Contrast(kind, deed.praise, Reason(text, deed.cells), stake, moral)


def _edge(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find that only the better move leaves the largest tile at the board's edge."""
    before = better.before
    cell = _cell_of_the_largest(before)
    if cell is None:
        return
    largest = before[cell]
    if largest // 2 in worse.merged:
        return  # It makes a second such tile, which may be at the edge.
    if not is_at_edge(before, better.landings[cell]) or is_at_edge(before, worse.landings[cell]):
        return
    if is_at_edge(before, cell):
        praise = Reason(f"It keeps the {largest} at the edge.", (cell,))
        fault = harm(worse, f"pulls the {largest} into the middle", (cell,))
        yield Contrast(Mistake.SHIFTED_TILE, praise, fault, stake=largest // 2, moral=WHY_THE_EDGE)
    else:
        deed = Deed(f"puts the {largest} at the edge", (cell,), largest)
        yield _missed(Mistake.SHIFTED_TILE, deed, better, worse, LAST_RESORT_STAKE, WHY_THE_EDGE)


def _home_row(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find that the better move locks the corner tile's row, and the worse leaves a gap in it."""
    before = better.before
    home = better.home
    largest = max(before)
    boards = (before, better.after, worse.after)
    stays_in_corner = all(tiles[better.corner] == largest for tiles in boards)
    if largest < SMALLEST_FOR_A_CORNER or not stays_in_corner:
        return
    home_row = tuple(sorted(home.rows(len(before))[0]))
    gaps = [cell for cell in home_row if worse.after[cell] == 0]
    if not (is_locked(better.after, home_row) and gaps and worse.leaves_a_lasting_gap):
        return
    if all(before[cell] > 0 for cell in home_row):
        filling = f"keeps the {home.row_name} full"
        gap = f"opens a gap in the {home.row_name}"
    else:
        filling = f"fills the {home.row_name}"
        gap = f"leaves a gap in the {home.row_name}"
    away = opposite(home.side)
    praise = Reason(f"It {filling}, so moving {away.word} cannot shift the {largest}.", home_row)
    danger = f"{gap}, so a later move could pull the {largest} from its corner"
    fault = harm(worse, danger, tuple(sorted([worse.corner, *gaps])))
    yield Contrast(Mistake.OPEN_ROW, praise, fault, HOME_ROW_STAKE)


def _chain(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find two of the largest tiles that are side by side only after the better move."""
    before = better.before
    if max(before) < SMALLEST_FOR_A_CORNER:
        return
    for large_cell, small_cell in chain_in(better.after):
        large = better.after[large_cell]
        small = better.after[small_cell]
        if not _is_a_link(large, small, better):
            continue
        if side_by_side(worse.after, large, small) or not worse.merged.isdisjoint({large, small}):
            continue
        deed = meeting_on(better, large_cell, small_cell)
        if can_wait(deed, better, worse):
            continue
        touch_already = len(deed.cells) == 2 and steps_between(before, *deed.cells) == 1
        if touch_already:
            yield _separation(deed, worse)
        else:
            yield _missed(Mistake.UNFED_CHAIN, deed, better, worse, stake=small, moral=WHY_CLOSE)


def _is_a_link(large: int, small: int, outcome: Outcome) -> bool:
    """True if it matters that a move leaves tiles of these two sizes side by side.

    They must be near in size, unless the smaller has only now come next to the largest tile.
    """
    if small < SMALLEST_IN_A_CHAIN:
        return False
    if large // small in CHAIN_RATIOS:
        return True
    is_first_link = small < large and large == max(outcome.after)
    return is_first_link and not side_by_side(outcome.before, large, small)


def _separation(keeping: Deed, worse: Outcome) -> Contrast:
    """Say that the worse move parts two tiles, which the better move's deed keeps together."""
    before = worse.before
    smaller, larger = sorted(keeping.cells, key=lambda cell: before[cell])
    words = f"separates {tile_name(before, smaller)} from {tile_name(before, larger)}"
    fault = harm(worse, words, keeping.cells)
    stake = 2 * before[smaller]
    return Contrast(Mistake.BROKE_CHAIN, keeping.praise, fault, stake, WHY_CLOSE)


def _landing(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a large tile that both moves make, but only the better one beside a larger tile."""
    for cell in better.merges:
        made = better.after[cell]
        halves = better.sources(cell)
        cell_if_worse = worse.landings[halves[0]]
        both_make_it = worse.sources(cell_if_worse) == halves
        if not both_make_it or not _is_large(made, better.before):
            continue
        if worse.after[cell_of_largest_neighbour(worse.after, cell_if_worse)] >= made:
            continue
        beside = cell_of_largest_neighbour(better.after, cell)
        if better.after[beside] <= made or beside in better.merges:
            continue
        deed = meeting_on(better, cell, beside)
        [larger] = better.sources(beside)
        text = (
            f"{moving(worse.move)} merges two {made // 2}s away from your larger tiles."
            f" {moving(better.move)} merges them next to {tile_name(better.before, larger)}."
        )
        yield Contrast(Mistake.UNFED_CHAIN, deed.praise, Reason(text, deed.cells), stake=made)


def _run(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a merge or a pair with which only the better move starts a run of merges.

    Only that first step is told, since a new tile may offer better moves than the run's.
    """
    if worse.line:
        return  # It has a run of its own, which is longer than `build` looks.
    run = better.build
    largest_made_at_once = 2 * max(worse.merged, default=0)
    if len(run.line) < SHORTEST_RUN or run.tile <= max(worse.build.tile, largest_made_at_once):
        return
    parts = parts_of(run.tile, better.before, run.line)
    stake = run.tile * 3 // 4  # A little less than if the tile were made now.
    for step in steps_missed(better, worse):
        if not set(step.cells).issubset(parts):
            continue
        later_tiles = [better.before[cell] for cell in parts if cell not in step.cells]
        all_differ = len(set(later_tiles)) == len(later_tiles)
        is_easy_to_follow = all_differ and 1 <= len(later_tiles) <= LONGEST_RUN
        kind = Mistake.MISSED_RUN if is_easy_to_follow else Mistake.MISSED_MERGE
        yield _missed(kind, step, better, worse, stake)


def _merges(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find each merge that only the better move makes, and each pair that only it lines up."""
    for step in steps_missed(better, worse):
        kind = Mistake.MISSED_MERGE if step.tile >= SMALLEST_IN_A_CHAIN else Mistake.CROWDING
        stake = 2 * step.tile
        if step.tile not in better.merged:
            stake = stake * 3 // 4  # It is only a pair, which a new tile may yet spoil.
        yield _missed(kind, step, better, worse, stake)


def _drift(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a tile that only the worse move takes further from the largest."""
    before = better.before
    anchor = _cell_of_the_largest(before)
    if anchor is None:
        return
    for start, end in worse.landings.items():
        tile = before[start]
        if tile < SMALLEST_IN_A_CHAIN or end == start or end in worse.merges:
            continue
        steps_now = steps_between(before, start, anchor)
        steps_if_worse = steps_between(before, end, worse.landings[anchor])
        steps_if_better = steps_between(before, better.landings[start], better.landings[anchor])
        if steps_if_worse <= steps_now or steps_if_better > steps_now:
            continue
        words = f"slides {tile_name(before, start)} away from the {before[anchor]}"
        reason = harm(worse, words, tuple(sorted((start, anchor))))
        stake = tile // 2 if _is_large(tile, before) else 1
        yield Contrast(Mistake.SHIFTED_TILE, reason, reason, stake, WHY_CLOSE)


def _gather(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find a large tile that only the better move brings next to the largest."""
    before = better.before
    anchor = _cell_of_the_largest(before)
    if anchor is None:
        return
    largest = before[anchor]
    anchor_after = better.landings[anchor]
    for cell in neighbours(better.after, anchor_after):
        tile = better.after[cell]
        if cell in better.merges or not _is_large(tile, before) or tile in worse.merged:
            continue
        if side_by_side(before, largest, tile) or side_by_side(worse.after, largest, tile):
            continue
        deed = meeting_on(better, anchor_after, cell)
        yield _missed(Mistake.SHIFTED_TILE, deed, better, worse, LAST_RESORT_STAKE, WHY_CLOSE)


def _room(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find that the better move leaves more empty cells, because it merges more."""
    extra_cells = better.empty_cells - worse.empty_cells
    if extra_cells <= 0:
        return
    if len(better.merges) == 1:
        deed = merge_on(better, better.merges[0]).words
    else:
        deed = f"merges {len(better.merges)} pairs"
    cells = better.sources(*better.merges)
    praise = f"It {deed}, so it leaves more room than moving {worse.move.word}."
    fault = f"{moving(worse.move)} leaves less room: moving {better.move.word} {deed}."
    stake = ROOM_STAKE * extra_cells
    yield Contrast(Mistake.CROWDING, Reason(praise, cells), Reason(fault, cells), stake)


def _cell_of_the_largest(tiles: Tiles) -> int | None:
    """Return where the largest tile is, or None if it is still small or has an equal."""
    largest = max(tiles)
    if largest < SMALLEST_FOR_A_CORNER or tiles.count(largest) > 1:
        return None
    return tiles.index(largest)


def _is_large(tile: int, tiles: Tiles) -> bool:
    """True if a tile is one of the large ones, on a board with these tiles."""
    return tile > SMALLEST_IN_A_CHAIN and tile >= max(tiles) / LARGE_SHARE
