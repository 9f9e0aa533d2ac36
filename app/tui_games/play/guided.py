"""Guided games of 2048: a ladder on which the coach holds back fewer moves at each rung.

Almost anyone wins on the first rung, so a guided game is scored by how seldom it was held.
"""

from functools import lru_cache
from types import MappingProxyType

from tui_games.core.game import Coaching, Game
from tui_games.core.moves import Move
from tui_games.store.store import Store
from tui_games.store.training import GuidedResult
from tui_games.twenty48 import Mistake, MoveGrade, Twenty48Game, grade
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.coach.advice import BLUNDER, INACCURACY, MISTAKE
from tui_games.twenty48.rules import NAME, WINNING_TILE, leaderboard_for, new_rules

OFF = "off"
RUNGS = MappingProxyType(
    {
        "slips": ("Guided game 1 of 3", "The coach stops every mistake, big or small."),
        "mistakes": ("Guided game 2 of 3", "The coach stops mistakes, but not small ones."),
        "blunders": ("Guided game 3 of 3", "The coach stops only big mistakes."),
        OFF: ("Normal game", "The coach does not stop any move."),
    }
)
"""By level of the coach, from the first rung up: its name, and what it means."""
LEAST_LOSS_HELD = MappingProxyType({"slips": INACCURACY, "mistakes": MISTAKE, "blunders": BLUNDER})
READY = MappingProxyType({"slips": 20, "mistakes": 2, "blunders": 1})
"""A win with at most this many holds and hints in 100 moves opens the next rung. At these rates,
the model players of `tools/measure_guided.py` win most of their games on the next one."""
LESSONS = MappingProxyType(
    {
        "Keep the corner": (Mistake.LOST_CORNER,),
        "Fill the home row": (Mistake.OPEN_ROW,),
        "Build the chain": (Mistake.BROKE_CHAIN, Mistake.SHIFTED_TILE),
        "Grow the chain's end": (Mistake.UNFED_CHAIN, Mistake.MISSED_MERGE),
        "Merge the whole chain": (Mistake.MISSED_COLLAPSE, Mistake.MISSED_RUN),
        "Avoid the forced move": (Mistake.FORCED_MOVE,),
        "Get the corner back": (Mistake.STAYED_OUT,),
        "Free a trapped tile": (Mistake.TRAPPED_TILE,),
        "Survive a full board": (Mistake.RISK, Mistake.CROWDING),
    }
)
"""The kinds of mistake that each lesson helps with."""


def is_held(move: MoveGrade, level: str) -> bool:
    """True if a move loses enough to be held back, or is marked for leaving the corner.

    Below 1024, leaving the corner seldom loses much, but it is what a learner most needs to hear.
    """
    leaves_corner = move.label is not None and move.kind is Mistake.LOST_CORNER
    return leaves_corner or move.loss >= LEAST_LOSS_HELD[level]


@lru_cache(maxsize=1)
def holds_in(game: Twenty48Game, level: str) -> dict[Move, MoveGrade]:
    """Return the moves to hold back. The cache lets them be found while the player thinks."""
    grades = (grade(game, move) for move in game.legal_moves)
    return {each.played: each for each in grades if is_held(each, level)}


def in_100(count: int, moves: int) -> float:
    """Until there are 100 moves, it is simply the count so far."""
    return round(100 * count / max(moves, 100), 1)


def score(played: Coaching | GuidedResult) -> str:
    """The holds in 100 moves."""
    return f"{in_100(played.times_held, played.moves):g}"


def with_coach(game: Twenty48Game, level: str) -> Twenty48Game:
    """Choose a game's level. Holds at different levels do not compare, so a change starts at 0."""
    coaching = game.meta.coaching
    return game if coaching.level == level else game.with_meta(coaching=Coaching(level))


def next_game(store: Store) -> Twenty48Game:
    """Deal a game on the player's rung."""
    return with_coach(Game.begin(new_rules(DEFAULT_SIZE, None)), rung(store))


def rung(store: Store) -> str:
    """Return the level above the highest one that the player has passed."""
    levels = list(RUNGS)
    passed = [levels.index(each.level) for each in store.guided.all().values() if each.passed]
    return levels[max(passed, default=-1) + 1]


def has_ever_won(store: Store) -> bool:
    table = store.scores[NAME].table(leaderboard_for(DEFAULT_SIZE).key)
    return any(entry.record.result.badge >= WINNING_TILE for entry in table)


def keep_result(store: Store, game: Twenty48Game) -> None:
    """Keep the score of a game that has just been won or lost, if it counts for the ladder."""
    meta, coaching = game.meta, game.meta.coaching
    if meta.unranked or game.rules.size != DEFAULT_SIZE:
        return
    passed = meta.has_won and in_100(meta.hints, coaching.moves) <= READY[coaching.level]
    earlier = store.guided.all().get(meta.id)
    if not (earlier and earlier.passed):  # Playing on after the win cannot undo a pass.
        result = GuidedResult(coaching.level, coaching.moves, coaching.times_held, passed)
        store.guided.set(meta.id, result)


def report(store: Store, game: Twenty48Game) -> list[str]:
    """Say how a guided game went, in sentences. The first is its score."""
    coaching, results = game.meta.coaching, store.guided.all()
    this = results.pop(game.meta.id, None)
    lines = [f"Stops in 100 moves: {score(coaching)}."]
    if earlier := [each for each in results.values() if each.level == coaching.level]:
        lines.append(f"Last game: {score(earlier[-1])}.")
    if this and this.level == coaching.level and not game.over:
        hints = ", counting hints" if game.meta.hints > coaching.times_held else ""
        goal = f"For less help, win with {READY[coaching.level]} or fewer{hints}."
        lines.append("You are ready for less help." if this.passed else goal)
    holds = dict(coaching.holds)
    lessons = {kind: title for title, kinds in LESSONS.items() for kind in kinds if kind in holds}
    if cause := max(lessons, key=holds.__getitem__, default=None):
        lines += [f"Main mistake: {cause.in_words}.", f"Lesson: “{lessons[cause]}”."]
    return lines
