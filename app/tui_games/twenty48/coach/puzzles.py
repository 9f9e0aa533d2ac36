"""Puzzles: boards with one clearly best move. Importing this imports numpy."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.chance import FRESH_SEEDS
from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import Move, as_move
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles
from tui_games.twenty48.coach.advice import Hint, Review, worst_first
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.opinion import Opinion, opinion_of, opinions_of
from tui_games.twenty48.coach.reasons import contrast_with, hint_from
from tui_games.twenty48.rules import Position, Twenty48Game, new_rules

CLEAR_LEAD = 0.08
"""How much every move but the best must lose."""

CORNERS = tuple(product((Move.UP, Move.DOWN), (Move.LEFT, Move.RIGHT)))
LEAST_TOP_TILES = (128, 256)
MOST_EMPTY_CELLS = 2
FEWEST_MOVES = 3
"""With only two, half of all guesses would be right."""


class Verdict(NamedTuple):
    move: Move
    right: bool
    hint: Hint
    reason: str
    """Why the answer is right or wrong."""


def has_clear_best(opinion: Opinion) -> bool:
    _, *others = opinion.ranking
    return bool(others) and opinion.loss(others[0]) >= CLEAR_LEAD


def from_review(game: Twenty48Game, review: Review) -> list[Tiles]:
    """Return the boards on which the player missed a clearly best move, worst first."""
    boards = []
    for done, flag in enumerate(worst_first(review.flagged)):
        progress.report(done / len(review.flagged))
        opinion = opinion_of(game.at(flag.index).state.tiles)
        if opinion.best is flag.best and has_clear_best(opinion):
            boards.append(opinion.tiles)
    return boards


def generate(seed: int) -> Tiles:
    """Return a 4×4 puzzle from a simulated game. A seed always gives the same one."""
    boards = _tight_boards(Random(seed))
    while True:
        for opinion in opinions_of(list(islice(boards, BOARDS_AT_ONCE))):
            if has_clear_best(opinion):
                return opinion.tiles


def judge(tiles: Tiles, move: Move | str) -> Verdict:
    """Mark an answer. Raise `IllegalMoveError` if it changes nothing."""
    move, opinion = as_move(move), opinion_of(tiles)
    if move not in opinion.healths:
        raise IllegalMoveError(f"{move.word} is not legal here: it changes nothing")
    hint = hint_from(opinion)
    if opinion.is_as_good_as_best(move):
        return Verdict(move, True, hint, hint.reason)
    return Verdict(move, False, hint, contrast_with(opinion, move).blame)


def _tight_boards(chance: Random) -> Iterator[Tiles]:
    """Yield boards from the games of a beginner who presses toward one corner whenever it can."""
    least_top = chance.choice(LEAST_TOP_TILES)
    while True:
        rules = new_rules(DEFAULT_SIZE, chance.randrange(FRESH_SEEDS))
        corner = chance.choice(CORNERS)
        state: Position | None = rules.start()
        while state and (moves := rules.legal_moves(state)):
            is_tight = state.cells.count(0) <= MOST_EMPTY_CELLS
            if is_tight and len(moves) >= FEWEST_MOVES and max(state.tiles) >= least_top:
                yield state.tiles
            liked = [move for move in moves if move in corner]
            state = rules.play(state, chance.choice(liked or moves))
