"""The moves that the coach holds back, when it is at the player's side."""

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BLUNDER, Grade
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.coach.opinion import opinion_of
from tui_games.twenty48.coach.reasons import grade_from
from tui_games.twenty48.rules import Twenty48Game


def blunders_in(game: Twenty48Game) -> dict[Move, Grade]:
    opinion = opinion_of(game.state.tiles, usual_corner(game))
    bad = (move for move in opinion.healths if opinion.loss(move) >= BLUNDER)
    return {move: grade_from(opinion, move) for move in bad}
