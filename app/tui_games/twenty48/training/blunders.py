"""The moves that the coach holds back in a guided game, and the lesson that helps with each."""

from types import MappingProxyType

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BLUNDER, INACCURACY, MISTAKE, Mistake, MoveGrade
from tui_games.twenty48.coach.home import usual_corner
from tui_games.twenty48.coach.opinion import Opinion, opinion_of
from tui_games.twenty48.coach.reasons import grade_from
from tui_games.twenty48.rules import Twenty48Game
from tui_games.twenty48.training.lessons import Lesson, lessons_for

LEAST_LOSS_HELD = MappingProxyType({"slips": INACCURACY, "mistakes": MISTAKE, "blunders": BLUNDER})
_LESSONS = MappingProxyType(
    {
        "corner": (Mistake.LOST_CORNER,),
        "home-row": (Mistake.OPEN_ROW,),
        "chain": (Mistake.BROKE_CHAIN, Mistake.SHIFTED_TILE, Mistake.GENERAL),
        "tail": (Mistake.UNFED_CHAIN, Mistake.MISSED_MERGE),
        "collapse": (Mistake.MISSED_COLLAPSE, Mistake.MISSED_RUN),
        "forced-move": (Mistake.FORCED_MOVE,),
        "win-back": (Mistake.STAYED_OUT,),
        "trapped": (Mistake.TRAPPED_TILE,),
        "full-board": (Mistake.RISK, Mistake.CROWDING),
    }
)


def held_back(opinion: Opinion, move: Move, level: str) -> MoveGrade | None:
    """Grade a move if it loses enough to be held back, or is marked for leaving the corner.

    Below 1024, leaving the corner seldom loses much, but it is what a learner most needs to hear.
    """
    if move not in opinion.healths or opinion.loss(move) < INACCURACY:
        return None
    grade = grade_from(opinion, move)
    is_held = grade.loss >= LEAST_LOSS_HELD[level] or grade.kind is Mistake.LOST_CORNER
    return grade if is_held else None


def holds_in(game: Twenty48Game, level: str) -> dict[Move, MoveGrade]:
    opinion = opinion_of(game.state.tiles, usual_corner(game))
    return {move: grade for move in opinion.healths if (grade := held_back(opinion, move, level))}


def lesson_about(kind: Mistake) -> Lesson:
    return next(lesson for lesson in lessons_for() if kind in _LESSONS.get(lesson.name, ()))
