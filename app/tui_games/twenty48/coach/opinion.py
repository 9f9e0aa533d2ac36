"""The coach's one opinion of a board. Hints, reviews and exercises all come from it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import JUDGED_SIZES
from tui_games.twenty48.coach.batch import Boards, batch_of
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.network import ENGINES
from tui_games.twenty48.coach.outcome import Outcome, goal_of
from tui_games.twenty48.coach.plan import NO_CORNER, CornerPlan, homes_of
from tui_games.twenty48.coach.sure import keeps_corner, sure_lines
from tui_games.twenty48.coach.worth import (
    DEPTHS,
    LEAST_HEALTH,
    chances_of,
    full_worths,
    move_worths,
)
from tui_games.twenty48.rules import WINNING_TILE

EQUAL_LOSS = 0.01
"""A move that loses less than this is as good as the best."""
LEAD_OVER_LINES, LEAD_OVER_OTHERS = 1.002, 1.02
"""The shortest sure line is worth at least this many times a longer one, and any other move."""
DIGITS, NEARLY_SURE = 4, 0.9999


class Opinion(NamedTuple):
    tiles: Tiles
    home: Home
    healths: dict[Move, float]
    """Each legal move's worth, as a share of that of the same tiles in perfect order."""
    lines: dict[Move, str]
    """The sure line that starts with each move, for those that have one."""
    chances: dict[Move, float]
    """The chance of the next tile after each. Empty on a size that is not judged."""

    @property
    def ranking(self) -> list[Move]:
        """The legal moves, best first."""
        return sorted(self.healths, key=self.healths.__getitem__, reverse=True)

    @property
    def best(self) -> Move:
        return max(self.healths, key=self.healths.__getitem__)

    @property
    def health(self) -> float:
        """The health of the best move, or 0 on a lost board."""
        return max(self.healths.values(), default=0.0)

    def loss(self, move: Move) -> float:
        """The share of the best move's worth that `move` gives up."""
        return round(1 - self.healths[move] / self.health, DIGITS) if self.health else 0.0

    def is_as_good_as_best(self, move: Move) -> bool:
        return self.loss(move) < EQUAL_LOSS

    def outcome(self, move: Move) -> Outcome:
        return Outcome(self.tiles, move, self.home, self.lines.get(move, ""))


@lru_cache(maxsize=8)
def opinion_of(tiles: Tiles, corner: int | None = None) -> Opinion:
    """`corner` is the cell in which the player usually keeps the largest tile, if that is known.

    The cache lets a hint and the grades of all four moves share one search.
    """
    return opinions_of([tiles], [corner])[0]


def opinions_of(boards: Sequence[Tiles], corners: Sequence[int | None] = ()) -> list[Opinion]:
    """Weigh up several boards of one size, which is faster than one by one and no different."""
    size, batch = size_of(boards[0]), coach_batch(boards)
    usual = np.array([NO_CORNER if corner is None else corner for corner in corners or [None]])
    homes = homes_of(batch, usual)
    healths = move_worths(batch, homes, DEPTHS[size]) / full_worths(batch)
    estimates = chances_of(batch, healths).T.tolist() if size in JUDGED_SIZES else None
    opinions = []
    for index, (tiles, row) in enumerate(zip(boards, healths.T.tolist(), strict=True)):
        home = HOMES[homes[index]]
        legal = {move: health for move, health in zip(DIRECTIONS, row, strict=True) if health >= 0}
        opinion = Opinion(tiles, home, legal, sure_lines(tiles, home.corner(len(tiles))), {})
        opinion = _taking_the_sure_line(opinion)
        opinions.append(_with_chances(opinion, estimates[index]) if estimates else opinion)
    return opinions


def coach_batch(boards: Sequence[Tiles]) -> Boards:
    size = size_of(boards[0])
    return batch_of(boards, ENGINES[size].top if size in ENGINES else CornerPlan.top)


def _taking_the_sure_line(opinion: Opinion) -> Opinion:
    """Put the shortest sure line first, since a network is in no hurry to merge.

    Any other that keeps the corner comes just behind it. So a player who follows a hint's arrows
    is never marked down, even if a new tile has since opened a shorter line. Nor is a player who
    wins the game, in the corner or out of it.
    """
    lines, healths = opinion.lines, opinion.healths
    if not lines:
        return opinion
    first = min(lines, key=lambda move: (len(lines[move]), -healths[move]))
    to_beat = [
        health * (LEAD_OVER_LINES if move in lines else LEAD_OVER_OTHERS)
        for move, health in healths.items()
        if move is not first
    ]
    best = max(healths[first], LEAST_HEALTH, *to_beat)
    wins = goal_of(opinion.tiles) == WINNING_TILE
    as_good = (move for move, line in lines.items() if wins or keeps_corner(opinion.tiles, line))
    raised = dict.fromkeys(as_good, best / LEAD_OVER_LINES) | {first: best}
    return opinion._replace(healths=healths | raised)


def _with_chances(opinion: Opinion, estimates: list[float]) -> Opinion:
    """Put what is known for certain in place of the estimates. No move gets more than the best."""
    chances = {
        move: min(estimate, 1 - opinion.outcome(move).risk, NEARLY_SURE)
        for move, estimate in zip(DIRECTIONS, estimates, strict=True)
        if move in opinion.healths
    }
    chances |= dict.fromkeys(opinion.lines, 1.0)
    ceiling = chances[opinion.best] if chances else 0
    rounded = {move: round(min(chance, ceiling), DIGITS) for move, chance in chances.items()}
    return opinion._replace(chances=rounded)
