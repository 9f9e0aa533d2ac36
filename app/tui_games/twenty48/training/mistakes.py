"""Drills made from the mistakes in a game. Importing this imports numpy."""

from collections.abc import Iterator

from tui_games.core import progress
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import EPISODE, Review
from tui_games.twenty48.coach.opinion import Opinion, opinion_of
from tui_games.twenty48.coach.outcome import goal_of
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game
from tui_games.twenty48.training.drill import Drill, best_move_goal
from tui_games.twenty48.training.goal import Goal

CLEAR_LEAD = 0.05
"""A move is clearly best if every other move loses this much."""


def clear_mistakes(game: Twenty48Game, review: Review) -> Iterator[Tiles]:
    """Yield the boards on which the player missed a clearly best move, worst first.

    Only one is taken from each part of the game, as the boards of one part look alike.
    """
    taken: list[int] = []
    for flag in sorted(review.flagged, key=lambda flag: flag.loss, reverse=True):
        if any(abs(flag.index - index) <= EPISODE for index in taken):
            continue
        progress.report(1)
        opinion = opinion_of(game.at(flag.index).state.tiles)
        if opinion.best is flag.best and _has_one_answer(opinion):
            taken.append(flag.index)
            yield opinion.tiles


def mistake_drill(tiles: Tiles) -> Drill:
    """Ask for the whole of a sure line if the board has one, and otherwise for the best move."""
    opinion = opinion_of(tiles)
    line = opinion.lines.get(opinion.best, "")
    if len(line) > 1:
        # A sure line leaves the corner only to win the game.
        keeps_corner = opinion.outcome(opinion.best).is_home and goal_of(tiles) != WINNING_TILE
        goal = Goal(len(line), make=(goal_of(tiles),), keep_corner=keeps_corner, home=opinion.home)
    else:
        goal = best_move_goal(opinion)
    return Drill(format_board(tiles), tiles, goal)


def _has_one_answer(opinion: Opinion) -> bool:
    """True if one move is clearly best, or is the only start of the shortest sure line."""
    best, *others = opinion.ranking
    lengths = [len(line) for line in opinion.lines.values()]
    if len(opinion.lines.get(best, "")) > 1:
        return lengths.count(min(lengths)) == 1
    return bool(others) and opinion.loss(others[0]) >= CLEAR_LEAD
