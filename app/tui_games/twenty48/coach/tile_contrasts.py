"""The smaller differences between two moves: which tiles merge, and where they come to rest.

Each `_find_` function yields a `Contrast` for each difference of one kind that it finds. A contrast
has a stake, which is roughly the size of the tile that it is about. The player is told only the
contrast with the largest stake.

`better` and `worse` are the outcomes of two moves on the same board. An outcome has the board
`before` its move and `after` its slide. Its `landings` give the cell to which each tile slides, and
its `sources` give the cells from which tiles came. Cells are numbered row by row.

- A `Reason` is a sentence, with the cells to highlight on the board while the sentence is shown.
- A `Contrast` has two reasons for one difference. Its `praise` goes in a hint for the better move.
  Its `criticism` is shown to a player who chose the worse move.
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
    # Of contrasts with equal stakes, the player is told the one that comes first here.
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
    for step in merges_and_pairs(better):  # The largest comes first.
        end_cells = {better.landings[cell] for cell in step.cells}
        is_a_merge = len(end_cells) == 1  # A pair would end on two cells.
        worse_puts_it_off = step.tile not in worse.merged_sizes
        if is_a_merge and worse_puts_it_off and _is_large(step.tile, better.before):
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
    criticism = Reason(text, deed.cells)
    return Contrast(kind, deed.praise, criticism, stake, why_it_matters)


def _find_edge(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast if only the better move leaves the largest tile at the board's edge."""
    before = better.before
    cell = _cell_of_the_largest(before)
    if cell is None:
        return
    largest = before[cell]
    if largest // 2 in worse.merged_sizes:
        return  # The worse move makes a second tile this large, which may be at the edge.
    at_edge_if_better = is_at_edge(before, better.landings[cell])
    at_edge_if_worse = is_at_edge(before, worse.landings[cell])
    if at_edge_if_worse or not at_edge_if_better:
        return
    starts_at_edge = is_at_edge(before, cell)
    if starts_at_edge:
        praise = Reason(f"It keeps the {largest} at the edge.", (cell,))
        criticism = describe_harm(worse, f"pulls the {largest} into the middle", (cell,))
        yield Contrast(
            Mistake.SHIFTED_TILE, praise, criticism, stake=largest // 2, why_it_matters=WHY_THE_EDGE
        )
    else:
        deed = Deed(f"puts the {largest} at the edge", cells=(cell,), tile=largest)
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
    rows = home.rows(cell_count=len(before))  # The home row comes first.
    home_row = tuple(sorted(rows[0]))
    gaps = [cell for cell in home_row if worse.after[cell] == 0]
    if not is_locked(better.after, home_row) or not gaps:
        return
    if not worse.leaves_a_lasting_gap:
        return  # The gap is the board's only free cell, so the new tile will fill it.
    starts_full = all(before[cell] > 0 for cell in home_row)
    if starts_full:
        filling = f"keeps the {home.row_name} full"
        gap = f"opens a gap in the {home.row_name}"
    else:
        filling = f"fills the {home.row_name}"
        gap = f"leaves a gap in the {home.row_name}"
    away = opposite(home.side)
    praise = Reason(f"It {filling}, so moving {away.word} cannot shift the {largest}.", home_row)
    danger = f"{gap}, so a later move could pull the {largest} from its corner"
    criticism = describe_harm(worse, danger, tuple(sorted([worse.corner, *gaps])))
    yield Contrast(Mistake.OPEN_ROW, praise, criticism, stake=HOME_ROW_STAKE)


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
        worse_merges_either = large in worse.merged_sizes or small in worse.merged_sizes
        if side_by_side(worse.after, large, small) or worse_merges_either:
            continue
        deed = describe_meeting(better, large_cell, small_cell)
        if can_wait(deed, better, worse):
            continue  # The two tiles can still be brought together, one move after the worse move.
        # A deed has more than two cells if either tile is only now made by a merge.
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
    are_near_in_size = large // small in CHAIN_RATIOS
    if are_near_in_size:
        return True
    is_first_link = small < large and large == max(outcome.after)
    return is_first_link and not side_by_side(outcome.before, large, small)


def _describe_separation(keeping: Deed, worse: Outcome) -> Contrast:
    """Say that the worse move separates two tiles that are side by side.

    `keeping` is the better move's deed, which keeps the two tiles together.
    """
    before = worse.before
    small_cell, large_cell = sorted(keeping.cells, key=lambda cell: before[cell])
    words = f"separates {tile_name(before, small_cell)} from {tile_name(before, large_cell)}"
    criticism = describe_harm(worse, words, keeping.cells)
    stake = 2 * before[small_cell]
    return Contrast(Mistake.BROKE_CHAIN, keeping.praise, criticism, stake, WHY_CLOSE)


def _find_misplaced_merge(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast if both moves make a large tile, but only the better beside a larger one."""
    for cell in better.merge_cells:
        made = better.after[cell]
        halves = better.sources(cell)  # The cells of the two tiles that merge.
        cell_if_worse = worse.landings[halves[0]]
        both_make_it = worse.sources(cell_if_worse) == halves
        if not both_make_it or not _is_large(made, better.before):
            continue
        beside_if_worse = cell_of_largest_neighbour(worse.after, cell_if_worse)
        if worse.after[beside_if_worse] >= made:
            continue  # The worse move puts the merged tile in a good place too.
        beside = cell_of_largest_neighbour(better.after, cell)
        if better.after[beside] <= made:
            continue  # The better move does not put it beside a larger tile either.
        if beside in better.merge_cells:
            continue  # The larger tile is not on the board yet, so the text could not point at it.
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
    largest_made_at_once = 2 * max(worse.merged_sizes, default=0)
    if len(run.line) < SHORTEST_RUN:
        return
    if run.tile <= max(worse.build.tile, largest_made_at_once):
        return  # The worse move can make a tile that is as large.
    parts = parts_of(run.tile, better.before, run.line)  # The cells of the tiles that it merges.
    stake = run.tile * 3 // 4  # A little less than if the tile were made now.
    for step in missed_merges_and_pairs(better, worse):
        is_part_of_run = set(step.cells).issubset(parts)
        if not is_part_of_run:
            continue
        # The run's other tiles are easy to follow if there are only a few, each of its own size.
        later_tiles = [better.before[cell] for cell in parts if cell not in step.cells]
        all_differ = len(set(later_tiles)) == len(later_tiles)
        is_easy_to_follow = all_differ and 1 <= len(later_tiles) <= MOST_LATER_TILES
        kind = Mistake.MISSED_RUN if is_easy_to_follow else Mistake.MISSED_MERGE
        yield _missed_deed_contrast(kind, step, better, worse, stake)


def _find_missed_merges(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Yield a contrast for each merge or pair of the better move that the worse move misses."""
    for step in missed_merges_and_pairs(better, worse):
        # Missing a merge of 2s or 4s counts only as letting the board fill up.
        kind = Mistake.MISSED_MERGE if step.tile >= SMALLEST_IN_A_CHAIN else Mistake.CROWDING
        stake = 2 * step.tile  # The tile that the merge makes.
        if step.tile not in better.merged_sizes:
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
        if tile < SMALLEST_IN_A_CHAIN or end == start or end in worse.merge_cells:
            continue
        steps_now = steps_between(before, start, largest_cell)
        steps_if_worse = steps_between(before, end, worse.landings[largest_cell])
        steps_if_better = steps_between(
            before, better.landings[start], better.landings[largest_cell]
        )
        worse_moves_it_away = steps_if_worse > steps_now
        better_moves_it_away = steps_if_better > steps_now
        if better_moves_it_away or not worse_moves_it_away:
            continue
        words = f"slides {tile_name(before, start)} away from the {before[largest_cell]}"
        reason = describe_harm(worse, words, tuple(sorted((start, largest_cell))))
        # A small tile gets the lowest stake, so that any other difference is told first.
        stake = tile // 2 if _is_large(tile, before) else 1
        # The one sentence serves as both the praise and the criticism.
        yield Contrast(
            Mistake.SHIFTED_TILE,
            praise=reason,
            criticism=reason,
            stake=stake,
            why_it_matters=WHY_CLOSE,
        )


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
        if cell in better.merge_cells or not _is_large(tile, before) or tile in worse.merged_sizes:
            continue
        touch_already = side_by_side(before, largest, tile)
        if touch_already or side_by_side(worse.after, largest, tile):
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
    if len(better.merge_cells) == 1:
        deed = describe_merge(better, better.merge_cells[0]).words
    else:
        deed = f"merges {len(better.merge_cells)} pairs"
    cells = better.sources(*better.merge_cells)  # Highlight every tile that the better move merges.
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
