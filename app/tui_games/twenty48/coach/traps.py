"""Small tiles that are stuck between large ones: how one move traps them, and another helps.

`better` and `worse` are the outcomes of two moves on the same board. An outcome has the board
`before` its move and `after` its slide. Its `landings` give the cell to which each tile slides, and
its `sources` give the cells from which tiles came. Cells are numbered row by row. `start` is a
tile's cell before the move, and `end` is its cell afterwards.

A `Reason` is a sentence, with the cells to highlight on the board. A `Contrast` has two reasons:
`praise` for a hint that advises the better move, and `criticism` for a player who chose the worse.
Its stake says how much it matters. Here that is the size of the smallest tile around the stuck one.

A rescue is a `Reason` that says how a move helps a stuck tile. Its text has `{}` where the name of
the stuck tile is to be filled in.
"""

from collections.abc import Iterator

from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.neighbours import (
    cell_of_largest_neighbour,
    is_trapped,
    neighbours,
    smallest_neighbour,
)
from tui_games.twenty48.coach.outcome import Outcome
from tui_games.twenty48.coach.phrases import (
    Contrast,
    describe_merge,
    moving,
    name_of,
    tile_name,
)


def trap_contrasts(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    """Find each small tile that is stuck after the worse move, but not after the better one."""
    for start, end in worse.landings.items():
        if end in worse.merge_cells or not is_trapped(worse.after, end):
            continue
        if not _has_a_way_out(better, start):
            continue
        was_trapped_already = is_trapped(worse.before, start)
        if not was_trapped_already:
            yield _describe_newly_trapped(worse, start)
        elif contrast := _describe_left_trapped(better, worse, start):
            yield contrast


def _has_a_way_out(outcome: Outcome, start: int) -> bool:
    """True if the tile on `start` merges, or ends beside a gap or an equal or smaller tile."""
    end = outcome.landings[start]
    if end in outcome.merge_cells:
        return True
    return smallest_neighbour(outcome.after, end) <= outcome.before[start]


def _describe_newly_trapped(worse: Outcome, start: int) -> Contrast:
    """Say that a move traps the tile on `start`, and mark the tiles that close in on it."""
    end = worse.landings[start]
    cells = worse.sources(end, *neighbours(worse.after, end))
    name = tile_name(worse.before, start)
    reason = Reason(f"{moving(worse.move)} traps {name} between larger tiles.", cells)
    stake = smallest_neighbour(worse.after, end)
    # The same warning serves in a hint for the better move, and after the worse move is played.
    return Contrast(Mistake.TRAPPED_TILE, praise=reason, criticism=reason, stake=stake)


def _describe_left_trapped(better: Outcome, worse: Outcome, start: int) -> Contrast | None:
    """Say how the better move helps a tile that is stuck already.

    Return None if the help is not of a kind that is easy to see.
    """
    rescue = _rescue_by_equal_tile(better, start)
    if rescue is None:
        rescue = _rescue_by_freeing_a_cell(better, start)
    if rescue is None:
        return None
    stuck_tile = f"the stuck {better.before[start]}"
    praise = Reason(f"It {rescue.text.format(stuck_tile)}.", rescue.cells)
    name = _name_by_place(better.before, start)
    trouble = f"{name_of(worse.move)} leaves {name} stuck among big tiles."
    criticism = Reason(
        f"{trouble} {name_of(better.move)} {rescue.text.format('it')}.", rescue.cells
    )
    stake = smallest_neighbour(worse.after, worse.landings[start])
    return Contrast(Mistake.TRAPPED_TILE, praise, criticism, stake)


def _name_by_place(tiles: Tiles, cell: int) -> str:
    """Name a tile by its largest neighbour, such as "the 4 above the 512"."""
    landmark = cell_of_largest_neighbour(tiles, cell)
    if landmark == cell + size_of(tiles):
        place = "above"
    elif landmark == cell - size_of(tiles):
        place = "below"
    else:
        place = "beside"
    return f"the {tiles[cell]} {place} {tile_name(tiles, landmark)}"


def _rescue_by_equal_tile(outcome: Outcome, start: int) -> Reason | None:
    """Return a rescue if the move leaves the stuck tile on `start` next to an equal tile."""
    tile = outcome.before[start]
    end = outcome.landings[start]
    for beside in neighbours(outcome.after, end):
        if outcome.after[beside] != tile or beside in outcome.merge_cells:
            continue
        [twin] = outcome.sources(beside)
        # In the words, `{{}}` leaves a `{}` for the stuck tile's name.
        stays_put = end == start
        if stays_put:
            words = f"puts another {tile} next to {{}}"
            return _make_rescue(outcome, words, sliding=twin, other=start)
        words = f"slides {{}} next to another {tile}"
        return _make_rescue(outcome, words, sliding=start, other=twin)
    return None


def _rescue_by_freeing_a_cell(outcome: Outcome, start: int) -> Reason | None:
    """Return a rescue if the stuck tile on `start` stays put, and a neighbour slides away."""
    if outcome.landings[start] != start:
        return None
    if not outcome.leaves_a_lasting_gap:
        return None  # The new tile would fill the freed cell at once.
    for beside in neighbours(outcome.before, start):
        is_still_filled = outcome.after[beside] > 0
        if is_still_filled or outcome.landings[beside] in outcome.merge_cells:
            continue
        words = f"slides {tile_name(outcome.before, beside)} off {{}}"
        if outcome.merge_ahead_of(beside) is None:
            # The sentence has no merge to name, so the card has room for more words.
            words += ", leaving a free cell beside it"
        return _make_rescue(outcome, words, sliding=beside, other=start)
    return None


def _make_rescue(outcome: Outcome, words: str, sliding: int, other: int) -> Reason:
    """Make a rescue from `words`, marking the cell of the tile that slides and one other cell.

    If a merge is what lets the tile slide, name and mark that merge too.
    """
    cells = (sliding, other)
    merge_cell = outcome.merge_ahead_of(sliding)
    if merge_cell is None:
        return Reason(words, tuple(sorted(cells)))
    merge = describe_merge(outcome, merge_cell)
    return Reason(f"{merge.words}, which {words}", tuple(sorted(cells + merge.cells)))
