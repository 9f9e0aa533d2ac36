"""The smaller differences between two moves: which tiles merge, and where they come to rest.

Each `_find_` function yields a `Contrast` for each difference of one kind that it finds. A contrast
has a stake, which is roughly the size of the tile that it is about. The player is told only the
contrast with the largest stake.

`better` and `worse` are the outcomes of two moves on the same board. An outcome has the board
`before` its move and `after` its slide. Its `landings` give the cell to which each tile slides, and
its `sources` give the cells from which tiles came. Cells are numbered row by row. An outcome's
`merges` are the cells on which tiles merge, and `merged` holds the sizes of the tiles that merge.

- A deed is something that a move does to a few tiles, with the words for it.
- A step is a deed that merges two tiles, or that lines up a pair of equal tiles.
- The chain is the largest tiles in falling order, for as long as each lies beside the last.
- A run is a series of moves that is sure to keep merging, whatever new tiles appear.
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
    describe_harm,
    describe_meeting,
    describe_merge,
    merges_and_pairs,
    missed_chance,
    missed_merges_and_pairs,
    moving,
    name_of,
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
MOST_LATER_TILES = 3
"""A run is easy to follow if, after its first step, it merges at most this many more tiles."""
LAST_RESORT_STAKE = 5
"""A low stake, for a difference that is worth telling only if the others are very small."""
WHY_CLOSE = "Big tiles belong side by side."
WHY_THE_EDGE = "A big tile in the middle blocks merges."


def tile_contrasts(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield every small difference that favours the better move."""
    yield from _find_edge(better, worse)
    yield from _find_open_home_row(better, worse)
    yield from _find_broken_chain(better, worse)
    yield from _find_misplaced_merge(better, worse)
    yield from _find_missed_run(better, worse)
    yield from _find_missed_merges(better, worse)
    yield from trap_contrasts(better, worse)
    yield from _find_tile_moved_away(better, worse)
    yield from _find_tile_brought_close(better, worse)
    yield from _find_more_room(better, worse)


def delayed_merge(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return a contrast if only the better move merges large tiles now. Use the largest merge."""
    for step in merges_and_pairs(better):
        end_cells = {better.landings[cell] for cell in step.cells}
        is_a_merge = len(end_cells) == 1  # A pair would end on two cells.
        if is_a_merge and step.tile not in worse.merged and _is_large(step.tile, better.before):
            deed = f"moving {better.move.word} {step.words} now"
            criticism = Reason(f"{name_of(worse.move)} puts off a big merge: {deed}.", step.cells)
            return Contrast(Mistake.MISSED_MERGE, step.praise, criticism, stake=2 * step.tile)
    return None


def _missed_deed_contrast(
    kind: Mistake, deed: Deed, better: Outcome, worse: Outcome, stake: int, why_it_matters: str = ""
) -> Contrast:
    """Return a contrast that says that the worse move misses the better move's `deed`."""
    text = missed_chance(better, worse, deed.words)
    ends_if_worse = {worse.landings[cell] for cell in deed.cells}
    # A deed with more than two tiles is a merge next to another tile. If the worse move also brings
    # those tiles onto two cells, it makes the same merge, and only the place differs.
    merges_them_elsewhere = len(deed.cells) > 2 and len(ends_if_worse) == 2
    if merges_them_elsewhere:
        text += f" After {worse.move.word}, they are apart."
    return Contrast(kind, deed.praise, Reason(text, deed.cells), stake, why_it_matters)


def _find_edge(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast if only the better move leaves the largest tile at the board's edge."""
    before = better.before
    cell = _cell_of_the_largest(before)
    if cell is None:
        return
    largest = before[cell]
    if largest // 2 in worse.merged:
        return  # The worse move makes a second tile this large, which may be at the edge.
    if not is_at_edge(before, better.landings[cell]) or is_at_edge(before, worse.landings[cell]):
        return
    if is_at_edge(before, cell):
        praise = Reason(f"It keeps the {largest} at the edge.", (cell,))
        criticism = describe_harm(worse, f"pulls the {largest} into the middle", (cell,))
        yield Contrast(
            Mistake.SHIFTED_TILE, praise, criticism, stake=largest // 2, why_it_matters=WHY_THE_EDGE
        )
    else:
        deed = Deed(f"puts the {largest} at the edge", (cell,), largest)
        yield _missed_deed_contrast(
            Mistake.SHIFTED_TILE, deed, better, worse, LAST_RESORT_STAKE, WHY_THE_EDGE
        )


def _find_open_home_row(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast if the better move locks the home row, and the worse leaves a gap in it.

    The home row is the row or column of the large tiles, starting at the corner. It is locked when
    it is full and has no pair, so that no move along it can shift the corner tile.
    """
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
    criticism = describe_harm(worse, danger, tuple(sorted([worse.corner, *gaps])))
    yield Contrast(Mistake.OPEN_ROW, praise, criticism, HOME_ROW_STAKE)


def _find_broken_chain(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast for each two tiles of the chain that touch only after the better move."""
    before = better.before
    if max(before) < SMALLEST_FOR_A_CORNER:
        return
    for large_cell, small_cell in chain_in(better.after):
        large = better.after[large_cell]
        small = better.after[small_cell]
        if not _is_important_link(large, small, better):
            continue
        worse_merges_either = large in worse.merged or small in worse.merged
        if side_by_side(worse.after, large, small) or worse_merges_either:
            continue
        deed = describe_meeting(better, large_cell, small_cell)
        if can_wait(deed, better, worse):
            continue
        touch_already = len(deed.cells) == 2 and steps_between(before, *deed.cells) == 1
        if touch_already:
            yield _describe_separation(deed, worse)
        else:
            yield _missed_deed_contrast(
                Mistake.UNFED_CHAIN, deed, better, worse, stake=small, why_it_matters=WHY_CLOSE
            )


def _is_important_link(large: int, small: int, outcome: Outcome) -> bool:
    """True if it matters that a move leaves tiles of these two sizes side by side.

    It matters if they are near in size. It also matters if `large` is the largest tile on the
    board, and this move has only just brought `small` next to it.
    """
    if small < SMALLEST_IN_A_CHAIN:
        return False
    if large // small in CHAIN_RATIOS:
        return True
    is_first_link = small < large and large == max(outcome.after)
    return is_first_link and not side_by_side(outcome.before, large, small)


def _describe_separation(keeping: Deed, worse: Outcome) -> Contrast:
    """Say that the worse move separates two tiles that are side by side.

    `keeping` is the better move's deed, which keeps the two tiles together.
    """
    before = worse.before
    smaller, larger = sorted(keeping.cells, key=lambda cell: before[cell])
    words = f"separates {tile_name(before, smaller)} from {tile_name(before, larger)}"
    criticism = describe_harm(worse, words, keeping.cells)
    stake = 2 * before[smaller]
    return Contrast(Mistake.BROKE_CHAIN, keeping.praise, criticism, stake, WHY_CLOSE)


def _find_misplaced_merge(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast if both moves make a large tile, but only the better beside a larger one."""
    for cell in better.merges:
        made = better.after[cell]
        halves = better.sources(cell)
        cell_if_worse = worse.landings[halves[0]]
        both_make_it = worse.sources(cell_if_worse) == halves
        if not both_make_it or not _is_large(made, better.before):
            continue
        beside_if_worse = cell_of_largest_neighbour(worse.after, cell_if_worse)
        if worse.after[beside_if_worse] >= made:
            continue  # The worse move puts the merged tile in a good place too.
        beside = cell_of_largest_neighbour(better.after, cell)
        if better.after[beside] <= made or beside in better.merges:
            continue
        deed = describe_meeting(better, cell, beside)
        [larger_cell] = better.sources(beside)
        text = (
            f"{moving(worse.move)} merges two {made // 2}s away from your larger tiles."
            f" {moving(better.move)} merges them next to {tile_name(better.before, larger_cell)}."
        )
        yield Contrast(Mistake.UNFED_CHAIN, deed.praise, Reason(text, deed.cells), stake=made)


def _find_missed_run(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast for each merge or pair with which only the better move starts a run.

    The player is told only the run's first step, since a new tile may offer better moves than the
    rest of the run.
    """
    if worse.line:
        return  # The worse move surely doubles the largest tile, so it has a run of its own.
    run = better.build  # The largest tile that a run makes, and the moves that make it.
    largest_made_at_once = 2 * max(worse.merged, default=0)
    if len(run.line) < SHORTEST_RUN:
        return
    if run.tile <= max(worse.build.tile, largest_made_at_once):
        return  # The worse move can make a tile that is as large.
    parts = parts_of(run.tile, better.before, run.line)  # The cells of the tiles that it merges.
    stake = run.tile * 3 // 4  # A little less than if the tile were made now.
    for step in missed_merges_and_pairs(better, worse):
        if not set(step.cells).issubset(parts):
            continue
        later_tiles = [better.before[cell] for cell in parts if cell not in step.cells]
        all_differ = len(set(later_tiles)) == len(later_tiles)
        is_easy_to_follow = all_differ and 1 <= len(later_tiles) <= MOST_LATER_TILES
        kind = Mistake.MISSED_RUN if is_easy_to_follow else Mistake.MISSED_MERGE
        yield _missed_deed_contrast(kind, step, better, worse, stake)


def _find_missed_merges(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast for each merge or pair of the better move that the worse move misses."""
    for step in missed_merges_and_pairs(better, worse):
        kind = Mistake.MISSED_MERGE if step.tile >= SMALLEST_IN_A_CHAIN else Mistake.CROWDING
        stake = 2 * step.tile
        if step.tile not in better.merged:
            stake = stake * 3 // 4  # It is only a pair, which a new tile may yet spoil.
        yield _missed_deed_contrast(kind, step, better, worse, stake)


def _find_tile_moved_away(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast for each tile that only the worse move takes further from the largest."""
    before = better.before
    largest_cell = _cell_of_the_largest(before)
    if largest_cell is None:
        return
    for start, end in worse.landings.items():
        tile = before[start]
        if tile < SMALLEST_IN_A_CHAIN or end == start or end in worse.merges:
            continue
        steps_now = steps_between(before, start, largest_cell)
        steps_if_worse = steps_between(before, end, worse.landings[largest_cell])
        steps_if_better = steps_between(
            before, better.landings[start], better.landings[largest_cell]
        )
        if steps_if_worse <= steps_now or steps_if_better > steps_now:
            continue
        words = f"slides {tile_name(before, start)} away from the {before[largest_cell]}"
        reason = describe_harm(worse, words, tuple(sorted((start, largest_cell))))
        stake = tile // 2 if _is_large(tile, before) else 1
        # The one sentence serves as both the praise and the criticism.
        yield Contrast(Mistake.SHIFTED_TILE, reason, reason, stake, WHY_CLOSE)


def _find_tile_brought_close(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast for each large tile that only the better move puts beside the largest."""
    before = better.before
    largest_cell = _cell_of_the_largest(before)
    if largest_cell is None:
        return
    largest = before[largest_cell]
    largest_cell_after = better.landings[largest_cell]
    for cell in neighbours(better.after, largest_cell_after):
        tile = better.after[cell]
        if cell in better.merges or not _is_large(tile, before) or tile in worse.merged:
            continue
        if side_by_side(before, largest, tile) or side_by_side(worse.after, largest, tile):
            continue
        deed = describe_meeting(better, largest_cell_after, cell)
        yield _missed_deed_contrast(
            Mistake.SHIFTED_TILE, deed, better, worse, LAST_RESORT_STAKE, WHY_CLOSE
        )


def _find_more_room(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast if the better move leaves more empty cells, because it merges more."""
    extra_cells = better.empty_cells - worse.empty_cells
    if extra_cells <= 0:
        return
    if len(better.merges) == 1:
        deed = describe_merge(better, better.merges[0]).words
    else:
        deed = f"merges {len(better.merges)} pairs"
    cells = better.sources(*better.merges)
    praise = f"It {deed}, so it leaves more room than moving {worse.move.word}."
    criticism = f"{moving(worse.move)} leaves less room: moving {better.move.word} {deed}."
    stake = ROOM_STAKE * extra_cells
    yield Contrast(Mistake.CROWDING, Reason(praise, cells), Reason(criticism, cells), stake)


def _cell_of_the_largest(tiles: Tiles) -> int | None:
    """Return the largest tile's cell, or None if that tile is still small or there are several."""
    largest = max(tiles)
    if largest < SMALLEST_FOR_A_CORNER or tiles.count(largest) > 1:
        return None
    return tiles.index(largest)


def _is_large(tile: int, tiles: Tiles) -> bool:
    """True if `tile` counts as large, compared with the largest tile on the board `tiles`."""
    return tile > SMALLEST_IN_A_CHAIN and tile >= max(tiles) / LARGE_SHARE
