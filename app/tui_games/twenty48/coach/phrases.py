"""The parts of which the coach's sentences are made."""

from textwrap import wrap
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.neighbours import neighbours, side_by_side
from tui_games.twenty48.coach.outcome import Outcome

LINE_WIDTH = 23
MOST_LINES = 6
"""The room for a reason on the smallest card that shows one."""


class Contrast(NamedTuple):
    """One way in which a move is better than another, told from both sides."""

    kind: Mistake
    """The kind of mistake that the worse move is."""
    praise: Reason
    """For a player who is offered the better move, which it calls "it"."""
    fault: Reason
    """For a player who chose the worse move."""
    stake: int = 0
    """The size of tile that the difference is about. The largest is the one to tell."""
    moral: str = ""
    """Why the difference matters, to follow the fault if there is room."""


class Deed(NamedTuple):
    """Something that a move does to a few tiles."""

    words: str
    """It completes a sentence such as "Moving up …"."""
    cells: tuple[int, ...]
    """Where those tiles are before the move."""
    tile: int
    """The size of the tiles that it merges or brings together; of the smaller, if they differ."""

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


def miss(better: Outcome, worse: Outcome, deed: str) -> str:
    """Say what only the better move does. The sentence starts with the player's own move."""
    return f"{name_of(worse.move)} misses a chance: moving {better.move.word} {deed}."


def harm(worse: Outcome, words: str, cells: tuple[int, ...]) -> Reason:
    """Say what a move does to the tiles on `cells`, in `words` that complete "Moving up …".

    If a merge of other tiles is what lets one of them slide, name and mark that merge too.
    """
    for cell in cells:
        merge_cell = worse.merge_ahead_of(cell)
        if merge_cell is None:
            continue
        merge = merge_on(worse, merge_cell)
        if set(merge.cells).isdisjoint(cells):
            text = f"{moving(worse.move)} {merge.words}, which {words}."
            return Reason(text, tuple(sorted(cells + merge.cells)))
    return Reason(f"{moving(worse.move)} {words}.", cells)


def fits(text: str) -> bool:
    """True if a reason is short enough to be shown whole."""
    return len(wrap(text, LINE_WIDTH)) <= MOST_LINES


def with_aside(reason: Reason, aside: str) -> Reason:
    """Add a sentence to a reason, if there is room for it."""
    text = f"{reason.text} {aside}"
    if not aside or not fits(text):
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


def merge_on(outcome: Outcome, cell: int) -> Deed:
    """Describe the merge that ends on a cell."""
    tile = outcome.after[cell] // 2
    return Deed(f"merges two {tile}s", outcome.sources(cell), tile)


def meeting_on(outcome: Outcome, cell: int, other: int) -> Deed:
    """Describe how a move brings tiles to two cells that are side by side."""
    if cell in outcome.merges and other in outcome.merges:
        words = _both_are_merged(outcome.after[cell], outcome.after[other])
    elif cell in outcome.merges:
        words = _one_is_merged(outcome, merge_cell=cell, beside=other)
    elif other in outcome.merges:
        words = _one_is_merged(outcome, merge_cell=other, beside=cell)
    else:
        words = _neither_is_merged(outcome.before, outcome.sources(cell, other))
    smaller_tile = min(outcome.after[cell], outcome.after[other])
    return Deed(words, outcome.sources(cell, other), smaller_tile)


def _both_are_merged(tile: int, other: int) -> str:
    """Word the making of two tiles, side by side, by two merges."""
    if tile == other:
        return f"merges four {tile // 2}s into a pair of {tile}s"
    small, large = sorted((tile, other))
    return f"makes {with_article(small)} and {with_article(large)} that touch"


def _one_is_merged(outcome: Outcome, merge_cell: int, beside: int) -> str:
    """Word a merge that ends next to a tile which is on the board already."""
    made = outcome.after[merge_cell]
    if outcome.after[beside] == made:
        neighbour = f"another {made}"
    else:
        [start] = outcome.sources(beside)
        neighbour = tile_name(outcome.before, start)
    return f"merges two {made // 2}s into {with_article(made)}, next to {neighbour}"


def _neither_is_merged(tiles: Tiles, cells: tuple[int, ...]) -> str:
    """Word how the tiles now on two cells come to be, or stay, side by side."""
    smaller, larger = sorted(cells, key=lambda cell: tiles[cell])
    touch_already = smaller in neighbours(tiles, larger)
    if tiles[smaller] != tiles[larger]:
        verb = "keeps" if touch_already else "puts"
        return f"{verb} {tile_name(tiles, smaller)} next to {tile_name(tiles, larger)}"
    if touch_already:
        return f"keeps two {tiles[smaller]}s lined up"
    return f"lines up two {tiles[smaller]}s"


def steps_of(outcome: Outcome) -> list[Deed]:
    """Return the merges that a move makes and those that it sets up, the largest first."""
    merges = [merge_on(outcome, cell) for cell in outcome.merges]
    pairs = [meeting_on(outcome, cell, other) for cell, other in outcome.pairs]
    return sorted(merges + pairs, key=lambda step: step.tile, reverse=True)


def steps_missed(better: Outcome, worse: Outcome) -> list[Deed]:
    """Return the merges that the better move makes or sets up, and the worse one does neither."""
    tiles_not_missed = worse.merged | worse.ready
    missed = []
    for step in steps_of(better):
        if step.tile not in tiles_not_missed and not can_wait(step, better, worse):
            missed.append(step)
    return missed


def can_wait(deed: Deed, better: Outcome, worse: Outcome) -> bool:
    """True if a deed merges tiles beside another, and could still do so after the worse move."""
    ends = {better.landings[cell] for cell in deed.cells}
    merges_beside_a_tile = len(ends) == 2 and len(deed.cells) > 2
    if not merges_beside_a_tile:
        return False
    if any(worse.landings[cell] in worse.merges for cell in deed.cells):
        return False  # The worse move uses those tiles up.
    tile, other = [better.after[end] for end in ends]
    for move in DIRECTIONS:
        next_outcome = Outcome(worse.after, move, worse.home)
        if side_by_side(next_outcome.after, tile, other):
            return True
    return False
