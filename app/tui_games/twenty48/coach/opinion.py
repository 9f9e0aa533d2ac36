"""The coach's one opinion of a board. Hints, reviews and exercises all come from it.

- A move's health is how good the coach thinks it is, from 0 for lost to about 1 for perfect order.
- The next tile is twice the largest tile on the board.
- A sure line is a series of moves, such as "DLL", that makes the next tile whatever tiles appear.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import JUDGED_SIZES
from tui_games.twenty48.coach.batch import Boards, batch_of
from tui_games.twenty48.coach.engine import best_move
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
LEAD_OVER_LINES = 1.002
"""The move that starts the shortest sure line gets at least this many times the health of a move
that starts another sure line."""
LEAD_OVER_OTHERS = 1.02
"""It gets at least this many times the health of a move that starts no sure line."""
DIGITS = 4
"""Losses, chances and healths are given out with this many decimal places."""
NEARLY_SURE = 0.9999
"""The highest chance of a move that has no sure line."""


class Opinion(NamedTuple):
    """How good the coach thinks each legal move on a board is."""

    tiles: Tiles
    home: Home
    """The corner and the wall that the coach has in mind for the large tiles."""
    healths: dict[Move, float]
    """Each legal move's worth, as a share of that of the same tiles in perfect order."""
    lines: dict[Move, str]
    """The sure line that starts with each move, for those that have one."""
    chances: dict[Move, float]
    """The chance of making the next tile after each move. Empty on a size that is not judged."""

    @property
    def ranking(self) -> list[Move]:
        """The legal moves, best first."""
        return sorted(self.healths, key=lambda move: self.healths[move], reverse=True)

    @property
    def best(self) -> Move:
        return best_move(self.healths)

    @property
    def health(self) -> float:
        """The health of the best move, or 0 on a lost board."""
        return max(self.healths.values(), default=0.0)

    def loss(self, move: Move) -> float:
        """The share of the best move's worth that `move` gives up."""
        best_health = self.health
        if best_health == 0:
            return 0.0
        return round(1 - self.healths[move] / best_health, DIGITS)

    def is_as_good_as_best(self, move: Move) -> bool:
        return self.loss(move) < EQUAL_LOSS

    def outcome(self, move: Move) -> Outcome:
        """Return the plain facts of what a move does to this board."""
        return Outcome(self.tiles, move, self.home, self.lines.get(move, ""))


@lru_cache(maxsize=8)
def opinion_of(tiles: Tiles, corner: int | None = None) -> Opinion:
    """Weigh up one board. `corner` is the cell of the player's usual corner, if they have one.

    The cache lets a hint and the grades of all four moves share one search.
    """
    [opinion] = opinions_of([tiles], [corner])
    return opinion


def opinions_of(boards: Sequence[Tiles], corners: Sequence[int | None] = ()) -> list[Opinion]:
    """Weigh up several boards of one size. This is faster than one by one, with the same results.

    `corners` may give the cell of the player's usual corner at the time of each board.
    """
    size = size_of(boards[0])
    batch = coach_batch(boards)
    if not corners:
        corners = [None] * len(boards)
    corner_cells = [NO_CORNER if corner is None else corner for corner in corners]
    homes = homes_of(batch, np.array(corner_cells))
    healths = move_worths(batch, homes, DEPTHS[size]) / full_worths(batch)  # [move, board]
    opinions = []
    for tiles, home, board_healths in zip(boards, homes, healths.T.tolist(), strict=True):
        opinions.append(_opinion_from(tiles, HOMES[home], board_healths))
    if size in JUDGED_SIZES:
        estimates_by_board = chances_of(batch, healths).T.tolist()
        for index, estimates in enumerate(estimates_by_board):
            opinions[index] = _with_chances(opinions[index], estimates)
    return opinions


def coach_batch(boards: Sequence[Tiles]) -> Boards:
    """Return boards of one size as a numpy batch, with no tile larger than the coach knows."""
    size = size_of(boards[0])
    if size in ENGINES:
        return batch_of(boards, ENGINES[size].top)
    return batch_of(boards, CornerPlan.top)


def _opinion_from(tiles: Tiles, home: Home, healths: list[float]) -> Opinion:
    """Make an opinion, without chances, from the four directions' healths.

    The health of a move that is not legal is negative.
    """
    legal = {move: health for move, health in zip(DIRECTIONS, healths, strict=True) if health >= 0}
    lines = sure_lines(tiles, home.corner(len(tiles)))
    if lines:
        legal = _favouring_sure_lines(tiles, legal, lines)
    return Opinion(tiles, home, legal, lines, chances={})


def _favouring_sure_lines(
    tiles: Tiles, healths: dict[Move, float], lines: dict[Move, str]
) -> dict[Move, float]:
    """Return new healths, in which the move that starts the shortest sure line is the best.

    This is needed because the network that rates boards is in no hurry to merge.

    A move that starts another sure line comes just behind the best, if its line keeps the corner or
    wins the game. So a player who follows a hint's arrows is never told of a mistake, even if a new
    tile has since opened a shorter line.
    """
    fewest_moves = min(len(line) for line in lines.values())
    quickest = {move: healths[move] for move, line in lines.items() if len(line) == fewest_moves}
    favourite = best_move(quickest)  # Of the moves with the shortest lines, the healthiest.
    # Raise the favourite's health until it leads every other move.
    top_health = max(healths[favourite], LEAST_HEALTH)
    for move, health in healths.items():
        if move is not favourite:
            lead = LEAD_OVER_LINES if move in lines else LEAD_OVER_OTHERS
            top_health = max(top_health, health * lead)

    favoured = dict(healths)
    wins = goal_of(tiles) == WINNING_TILE
    for move, line in lines.items():
        if move is favourite:
            favoured[move] = top_health
        elif wins or keeps_corner(tiles, line):
            favoured[move] = top_health / LEAD_OVER_LINES
    return favoured


def _with_chances(opinion: Opinion, estimates: list[float]) -> Opinion:
    """Add each move's chance of the next tile, given an estimate for each of the four directions.

    Known facts overrule an estimate: a sure line has a chance of 1, and no chance can be above that
    of surviving the move. No move is given a higher chance than the best move.
    """
    if not opinion.healths:
        return opinion
    chances = {}
    for move, estimate in zip(DIRECTIONS, estimates, strict=True):
        if move in opinion.lines:
            chances[move] = 1.0
        elif move in opinion.healths:
            chance_to_survive = 1 - opinion.outcome(move).risk
            chances[move] = min(estimate, chance_to_survive, NEARLY_SURE)
    ceiling = chances[opinion.best]
    capped = {move: round(min(chance, ceiling), DIGITS) for move, chance in chances.items()}
    return opinion._replace(chances=capped)
