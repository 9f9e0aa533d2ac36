"""The moves that the coach holds back, when it is at the player's side."""

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BLUNDER, INACCURACY, Mistake, MoveGrade
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.coach.opinion import opinion_of
from tui_games.twenty48.coach.reasons import grade_from
from tui_games.twenty48.rules import Twenty48Game


def blunders_in(game: Twenty48Game) -> dict[Move, MoveGrade]:
    """Leaving the corner counts too. Below 1024 it seldom loses enough to be a blunder, and yet it
    is the slip that a learner most wants to be saved from."""
    opinion = opinion_of(game.state.tiles, usual_corner(game))
    marked = (move for move in opinion.healths if opinion.loss(move) >= INACCURACY)
    grades = (grade_from(opinion, move) for move in marked)
    return {
        grade.played: grade
        for grade in grades
        if grade.loss >= BLUNDER or grade.kind is Mistake.LOST_CORNER
    }
