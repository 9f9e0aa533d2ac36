"""The parts of which the coach's sentences are made.

`better` and `worse` are the outcomes of two moves on the same board. An outcome has the board
`before` its move and `after` its slide. Its `landings` give the cell to which each tile slides, and
its `sources` give the cells from which tiles came. Cells are numbered row by row.

A pair is two equal tiles side by side. A `Reason` is a sentence, with the cells to highlight on the
board while it is shown. A `Deed` is something that a move does to a few tiles, such as a merge.
"""

from textwrap import wrap
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.neighbours import neighbours, side_by_side
from tui_games.twenty48.coach.outcome import Outcome

LINE_WIDTH = 23
MOST_LINES = 6
"""The smallest card that shows a reason has this many lines, of `LINE_WIDTH` characters."""


class Contrast(NamedTuple):
    """One way in which a move is better than another, put into words twice.

    A hint for the better move shows the `praise`. The grade of the worse move shows the
    `criticism`.
    """

    kind: Mistake
    """The kind of mistake that the worse move is."""
    praise: Reason
    """The reason to give when advising the better move. The sentence may call that move "it"."""
    criticism: Reason
    """The reason to give to a player who chose the worse move."""
    stake: int = 0
    """How much the difference matters: roughly, the size of the tile that it is about. Of several
    small differences, the player is told the one with the largest stake."""
    why_it_matters: str = ""
    """A general rule of play, which is added after the criticism if there is room."""


class Deed(NamedTuple):
    """Something that a move does to a few tiles."""

    words: str
    """The words that complete "Moving up …", such as "merges two 8s"."""
    cells: tuple[int, ...]
    """Where those tiles are before the move."""
    tile: int
    """The size of the tiles that are merged or brought together. If they differ, the smaller."""

    @property
    def praise(self) -> Reason:
        """The deed as a hint's reason, such as "It merges two 8s."."""
        return Reason(f"It {self.words}.", self.cells)


def moving(move: Move) -> str:
    """Return the start of a sentence about a move, such as "Moving left"."""
    return f"Moving {move.word}"


def name_of(move: Move) -> str:
    """Return a move's name as the start of a sentence, such as "Left"."""
    return move.word.capitalize()


def missed_chance(better: Outcome, worse: Outcome, deed: str) -> str:
    """Say what only the better move does. The sentence starts with the player's own move."""
    return f"{name_of(worse.move)} misses a chance: moving {better.move.word} {deed}."


def describe_harm(worse: Outcome, words: str, cells: tuple[int, ...]) -> Reason:
    """Say what harm the worse move does to the tiles on `cells`. `words` complete "Moving up …".

    If one of those tiles can slide only because two other tiles merge ahead of it, name and mark
    that merge too.
    """
    for cell in cells:
        merge_cell = worse.merge_ahead_of(cell)
        if merge_cell is None:
            continue
        merge = describe_merge(worse, merge_cell)
        merges_other_tiles = set(merge.cells).isdisjoint(cells)
        if merges_other_tiles:
            text = f"{moving(worse.move)} {merge.words}, which {words}."
            return Reason(text, tuple(sorted(cells + merge.cells)))
    return Reason(f"{moving(worse.move)} {words}.", cells)


def fits_on_card(text: str) -> bool:
    """True if a reason is short enough to be shown whole."""
    return len(wrap(text, LINE_WIDTH)) <= MOST_LINES


def with_sentence_if_room(reason: Reason, sentence: str) -> Reason:
    """Add a sentence to a reason, unless the sentence is empty or would not fit on the card."""
    text = f"{reason.text} {sentence}"
    if not sentence or not fits_on_card(text):
        return reason
    return reason._replace(text=text)


def with_article(number: int) -> str:
    """Return a number with the article that is spoken before it, such as "a 4" or "an 8"."""
    if str(number).startswith("8") or number in (11, 18):
        return f"an {number}"
    return f"a {number}"


def tile_name(tiles: Tiles, cell: int) -> str:
    """Name the tile on a cell, such as "the 64", or "a 64" if there are several."""
    if tiles.count(tiles[cell]) == 1:
        return f"the {tiles[cell]}"
    return with_article(tiles[cell])


def describe_merge(outcome: Outcome, cell: int) -> Deed:
    """Describe the merge that ends on a cell."""
    tile = outcome.after[cell] // 2
    return Deed(f"merges two {tile}s", outcome.sources(cell), tile)


def describe_meeting(outcome: Outcome, cell: int, other: int) -> Deed:
    """Describe how a move brings two tiles side by side, on `cell` and `other`."""
    if cell in outcome.merge_cells and other in outcome.merge_cells:
        words = _words_for_two_merges(outcome.after[cell], outcome.after[other])
    elif cell in outcome.merge_cells:
        words = _words_for_one_merge(outcome, merge_cell=cell, beside=other)
    elif other in outcome.merge_cells:
        words = _words_for_one_merge(outcome, merge_cell=other, beside=cell)
    else:
        words = _words_for_no_merge(outcome.before, outcome.sources(cell, other))
    smaller_tile = min(outcome.after[cell], outcome.after[other])
    return Deed(words, outcome.sources(cell, other), smaller_tile)


def _words_for_two_merges(tile: int, other: int) -> str:
    """Return the words for two merges that make these two tiles, side by side."""
    if tile == other:
        return f"merges four {tile // 2}s into a pair of {tile}s"
    small, large = sorted((tile, other))
    return f"makes {with_article(small)} and {with_article(large)} that touch"


def _words_for_one_merge(outcome: Outcome, merge_cell: int, beside: int) -> str:
    """Return the words for a merge that ends next to a tile that is not merged."""
    made = outcome.after[merge_cell]
    if outcome.after[beside] == made:
        neighbour = f"another {made}"
    else:
        [start] = outcome.sources(beside)
        neighbour = tile_name(outcome.before, start)
    return f"merges two {made // 2}s into {with_article(made)}, next to {neighbour}"


def _words_for_no_merge(tiles: Tiles, cells: tuple[int, ...]) -> str:
    """Return the words for a move that puts, or keeps, two tiles side by side without merging.

    `tiles` is the board before the move, and `cells` are where the two tiles are on that board.
    """
    small_cell, large_cell = sorted(cells, key=lambda cell: tiles[cell])
    touch_already = small_cell in neighbours(tiles, large_cell)
    if tiles[small_cell] != tiles[large_cell]:
        verb = "keeps" if touch_already else "puts"
        return f"{verb} {tile_name(tiles, small_cell)} next to {tile_name(tiles, large_cell)}"
    if touch_already:
        return f"keeps two {tiles[small_cell]}s lined up"
    return f"lines up two {tiles[small_cell]}s"


def merges_and_pairs(outcome: Outcome) -> list[Deed]:
    """Describe each merge that a move makes and each pair that it lines up, the largest first."""
    merges = [describe_merge(outcome, cell) for cell in outcome.merge_cells]
    pairs = [describe_meeting(outcome, cell, other) for cell, other in outcome.pairs]
    return sorted(merges + pairs, key=lambda step: step.tile, reverse=True)


def missed_merges_and_pairs(better: Outcome, worse: Outcome) -> list[Deed]:
    """Return those merges and pairs of the better move that the worse move misses.

    The worse move does not miss one if it merges tiles of the same size, or leaves them ready to
    merge, or if the same thing can still be done a move later.
    """
    tiles_not_missed = worse.merged_sizes | worse.mergeable_sizes
    missed = []
    for step in merges_and_pairs(better):
        if step.tile not in tiles_not_missed and not can_wait(step, better, worse):
            missed.append(step)
    return missed


def can_wait(deed: Deed, better: Outcome, worse: Outcome) -> bool:
    """True if the better move's deed could still be done one move after the worse move.

    Only one kind of deed is checked: a merge that ends next to another tile. For any other kind,
    return False.
    """
    ends = {better.landings[cell] for cell in deed.cells}
    # Three or four tiles that end up on two cells must include a merge.
    merges_beside_a_tile = len(ends) == 2 and len(deed.cells) > 2
    if not merges_beside_a_tile:
        return False
    if any(worse.landings[cell] in worse.merge_cells for cell in deed.cells):
        return False  # The worse move uses those tiles up.
    # See if any next move leaves tiles of the same two sizes side by side.
    tile, other = [better.after[end] for end in ends]
    for move in DIRECTIONS:
        next_outcome = Outcome(worse.after, move, worse.home)
        if side_by_side(next_outcome.after, tile, other):
            return True
    return False
