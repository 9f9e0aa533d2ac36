"""Why one move is better than another, in a sentence that is true of the boards.

The search only says which move is better. Each function in `CONTRASTS` looks for one difference
that a player can see, and the first that favours the better move is given as the reason.
"""

from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.twenty48.board import size_of
from tui_games.twenty48.coach.advice import GENERAL_MISTAKE, Hint
from tui_games.twenty48.coach.layouts import adviser_for
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.outcome import (
    SMALLEST_FOR_A_CORNER,
    Outcome,
    goal_of,
    is_cornered,
    pairs_in,
)

SMALLEST_WORTH_NAMING = 8
LARGE_SHARE = 8
"""A tile counts as large from this fraction of the largest: an eighth."""
LIKELY = 0.1
"""A forced move is worth naming from this chance up."""


class Contrast(NamedTuple):
    kind: str
    """The kind of mistake that the worse move is."""
    praise: str
    """A sentence about the better move."""
    blame: str
    """A sentence about the worse one."""


def hint_from(opinion: Opinion) -> Hint:
    tiles = opinion.tiles
    risks = {move: Outcome(tiles, move).risk for move in opinion.values}
    chances = dict(opinion.chances)
    flawless = bool(chances) and not adviser_for(size_of(tiles), max(tiles)).objective.slip
    return Hint(opinion.best, _why_best(opinion), goal_of(tiles), chances, risks, flawless)


def contrast_with(opinion: Opinion, worse: Move) -> Contrast:
    """Compare the best move with one that is worse."""
    outcomes = Outcome(opinion.tiles, opinion.best), Outcome(opinion.tiles, worse)
    found = (contrast(*outcomes) for contrast in CONTRASTS)
    return next(filter(None, found), None) or _by_judgement(opinion, worse)


def _why_best(opinion: Opinion) -> str:
    ranking = opinion.ranking
    if len(ranking) == 1:
        return "It is the only move."
    *others, last = (_name(move) for move in opinion.values if opinion.is_as_good_as_best(move))
    if others:
        return f"{', '.join(others)} and {last} are as good as equal."
    return contrast_with(opinion, ranking[1]).praise


def _risk(better: Outcome, worse: Outcome) -> Contrast | None:
    if worse.risk <= better.risk:
        return None
    other = _name(worse.move)
    if worse.risk == 1:
        return Contrast("risking the game", f"{other} would end the game.", "It ends the game.")
    danger = f"a {worse.risk:.0%} risk of ending the game at once."
    return Contrast("risking the game", f"{other} runs {danger}", f"It runs {danger}")


def _goal(better: Outcome, worse: Outcome) -> Contrast | None:
    if worse.makes_goal or not better.makes_goal:
        return None
    goal = goal_of(better.before)
    return Contrast("missing a merge", f"It makes the {goal}.", f"It passes up making the {goal}.")


def _corner(better: Outcome, worse: Outcome) -> Contrast | None:
    top = max(better.before)
    is_one_tile = top >= SMALLEST_FOR_A_CORNER and better.before.count(top) == 1
    if not (is_one_tile and is_cornered(better.after)) or is_cornered(worse.after):
        return None
    if not worse.uncorners:
        praise, blame = f"It puts the {top} in a corner.", f"It leaves the {top} out of the corner."
        return Contrast("staying out of the corner", praise, blame)
    stays = better.after.index(top) == better.before.index(top)
    praise = f"It keeps the {top} in {'its' if stays else 'a'} corner."
    return Contrast("leaving the corner", praise, f"It moves the {top} out of its corner.")


def _forced_move(better: Outcome, worse: Outcome) -> Contrast | None:
    forced = {moves[0]: chance for moves, chance in worse.replies.items() if len(moves) == 1}
    if not forced or any(len(moves) <= 1 for moves in better.replies):
        return None
    move = max(forced, key=forced.__getitem__)
    if forced[move] < LIKELY:
        return None
    praise = "It leaves a choice of moves, wherever the new tile lands."
    return Contrast("running out of moves", praise, f"It can leave {_name(move)} as the only move.")


def _parted_pair(better: Outcome, worse: Outcome) -> Contrast | None:
    kept = {*pairs_in(better.before)} & {*better.pairs, *better.merged}
    tile = _largest(kept - {*worse.pairs, *worse.merged})
    if not tile:
        return None
    does = f"merges two {tile}s" if tile in better.merged else f"keeps two {tile}s side by side"
    return Contrast("parting a pair", f"It {does}.", f"It parts two {tile}s.")


def _missed_merge(better: Outcome, worse: Outcome) -> Contrast | None:
    tile = _largest(better.merged)
    if not tile or tile <= _largest(worse.merged):
        return None
    praise, blame = f"It merges two {tile}s.", f"It leaves two {tile}s unmerged."
    return Contrast("missing a merge", praise, blame)


def _missed_pair(better: Outcome, worse: Outcome) -> Contrast | None:
    tile = _largest({*better.pairs} - {*pairs_in(better.before)})
    if not tile or tile <= _largest({*worse.pairs, *worse.merged}):
        return None
    praise, blame = f"It puts two {tile}s side by side.", f"It misses lining up two {tile}s."
    return Contrast("not lining up a pair", praise, blame)


def _shifted_tile(better: Outcome, worse: Outcome) -> Contrast | None:
    changed = {old for old, new in zip(worse.before, worse.after, strict=True) if old != new}
    tile = _largest(changed - worse.merged - better.merged)
    if tile <= max(better.moved) or tile * LARGE_SHARE < max(better.before):
        return None
    named = f"the {tile}" if better.before.count(tile) == 1 else f"one {tile}"
    blame = f"It shifts {named}, which {_name(better.move)} leaves in place."
    return Contrast("shifting large tiles", f"It leaves every tile from {tile} up in place.", blame)


def _split_tiles(better: Outcome, worse: Outcome) -> Contrast | None:
    apart = {tile for tile in better.chained - worse.chained if {tile, tile // 2} <= {*worse.after}}
    tile = _largest(apart)
    if tile * LARGE_SHARE < max(better.before) or tile // 2 < SMALLEST_WORTH_NAMING:
        return None
    praise, blame = (
        f"It leaves {tile // 2} {where} {tile}." for where in ("next to", "apart from")
    )
    return Contrast("splitting large tiles", praise, blame)


def _room(better: Outcome, worse: Outcome) -> Contrast | None:
    more = better.empty_cells - worse.empty_cells
    if more <= 0:
        return None
    return Contrast(
        "crowding the board",
        f"It frees {counted(more, 'more cell')} than {_name(worse.move)}.",
        f"It frees {counted(more, 'cell')} fewer than {_name(better.move)}.",
    )


def _next_merges(better: Outcome, worse: Outcome) -> Contrast | None:
    if not better.pairs or worse.pairs:
        return None
    praise = f"It leaves two {max(better.pairs)}s ready to merge."
    return Contrast("leaving nothing to merge", praise, "It leaves no equal tiles side by side.")


CONTRASTS = (
    _risk,
    _goal,
    _corner,
    _forced_move,
    _parted_pair,
    _missed_merge,
    _missed_pair,
    _shifted_tile,
    _split_tiles,
    _room,
    _next_merges,
)


def _by_judgement(opinion: Opinion, worse: Move) -> Contrast:
    """With no difference to point at, give the coach's own figures."""
    kind, goal = GENERAL_MISTAKE, goal_of(opinion.tiles)
    high, low = (f"{opinion.chances.get(move, 0):.0%}" for move in (opinion.best, worse))
    if high == low:
        blame = f"It leaves a board that the coach rates below {_name(opinion.best)}'s."
        return Contrast(kind, "It leaves the board that the coach rates highest.", blame)
    return Contrast(
        kind,
        f"Its chance of {goal} is {high}, against {low} for {_name(worse)}.",
        f"It cuts the chance of {goal} from {high} to {low}.",
    )


def _largest(tiles: set[int]) -> int:
    """The largest tile if it is worth naming, and otherwise 0."""
    tile = max(tiles, default=0)
    return tile if tile >= SMALLEST_WORTH_NAMING else 0


def _name(move: Move) -> str:
    return move.word.capitalize()
