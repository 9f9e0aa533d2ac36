"""The parts of which the coach's sentences are made."""

from textwrap import wrap
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import Mistake, Reason
from tui_games.twenty48.coach.outcome import Outcome, neighbours, side_by_side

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
        return Reason(f"It {self.words}.", self.cells)


def moving(move: Move) -> str:
    """The start of a sentence about a move."""
    return f"Moving {move.word}"


def name_of(move: Move) -> str:
    """The same in one word, such as "Left"."""
    return move.word.capitalize()


def miss(better: Outcome, worse: Outcome, deed: str) -> str:
    """A sentence about what only the better move does. It starts with the player's own move."""
    return f"{worse.move.word.capitalize()} misses a chance: moving {better.move.word} {deed}."


def harm(worse: Outcome, words: str, cells: tuple[int, ...]) -> Reason:
    """Say what a move does to some tiles. If a merge is what lets one slide, show that too."""
    for cell in cells:
        end = worse.merge_ahead_of(cell)
        if end is None:
            continue
        merge = merge_on(worse, end)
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
    """Such as "a 4" or "an 8"."""
    if str(number).startswith("8") or number in (11, 18):
        return f"an {number}"
    return f"a {number}"


def tile_name(tiles: Tiles, cell: int) -> str:
    """Such as "the 64", or "a 64" if there are several."""
    if tiles.count(tiles[cell]) == 1:
        return f"the {tiles[cell]}"
    return with_article(tiles[cell])


def merge_on(outcome: Outcome, cell: int) -> Deed:
    """Describe the merge that ends on a cell."""
    tile = outcome.after[cell] // 2
    return Deed(f"merges two {tile}s", outcome.sources(cell), tile)


def meeting_on(outcome: Outcome, cell: int, other: int) -> Deed:
    """Describe how two tiles come to be side by side, by the numbers that they have beforehand."""
    before = outcome.before
    cells = outcome.sources(cell, other)
    small, large = sorted((outcome.after[cell], outcome.after[other]))
    new = [each for each in (cell, other) if each in outcome.merges]
    if len(new) == 2 and small == large:
        return Deed(f"merges four {small // 2}s into a pair of {small}s", cells, small)
    if len(new) == 2:
        both = f"{with_article(small)} and {with_article(large)}"
        return Deed(f"makes {both} that touch", cells, small)
    if new:
        [old] = outcome.sources(other if cell in new else cell)
        made = outcome.after[new[0]]
        merge = f"merges two {made // 2}s into {with_article(made)}"
        beside = f"another {made}" if small == large else tile_name(before, old)
        return Deed(f"{merge}, next to {beside}", cells, small)
    smaller, larger = sorted(cells, key=before.__getitem__)
    verb = "keeps" if smaller in neighbours(before, larger) else "puts"
    if small == large and verb == "keeps":
        return Deed(f"keeps two {small}s lined up", cells, small)
    if small == large:
        return Deed(f"lines up two {small}s", cells, small)
    words = f"{verb} {tile_name(before, smaller)} next to {tile_name(before, larger)}"
    return Deed(words, cells, small)


def steps_of(outcome: Outcome) -> list[Deed]:
    """Return the merges that a move makes and those that it sets up, the largest first."""
    steps = [merge_on(outcome, cell) for cell in outcome.merges]
    steps += [meeting_on(outcome, *pair) for pair in outcome.pairs]
    return sorted(steps, key=lambda step: step.tile, reverse=True)


def steps_missed(better: Outcome, worse: Outcome) -> list[Deed]:
    """Return the better move's steps that the worse one neither takes nor leaves for later."""
    taken = worse.merged | worse.ready
    steps = [step for step in steps_of(better) if step.tile not in taken]
    return [step for step in steps if not can_wait(step, better, worse)]


def can_wait(deed: Deed, better: Outcome, worse: Outcome) -> bool:
    """True if a deed merges tiles beside another, and could still do so after the worse move."""
    ends = {better.landings[cell] for cell in deed.cells}
    if len(ends) != 2 or len(deed.cells) == 2:
        return False
    if any(worse.landings[cell] in worse.merges for cell in deed.cells):
        return False
    tile, other = (better.after[end] for end in ends)
    next_moves = (Outcome(worse.after, move, worse.home) for move in DIRECTIONS)
    return any(side_by_side(then.after, tile, other) for then in next_moves)
