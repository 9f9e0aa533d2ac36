"""Guided games of 2048: a ladder on which the coach holds back fewer moves at each rung.

Almost anyone wins on the first rung, so a guided game is scored by how seldom it was held.
"""

from collections import Counter
from types import MappingProxyType

from tui_games.core.game import Coaching, Game
from tui_games.store.store import Store
from tui_games.store.training import GuidedResult
from tui_games.twenty48 import Mistake, Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.rules import NAME, WINNING_TILE, leaderboard_for, new_rules

OFF = "off"
RUNGS = MappingProxyType(
    {
        "slips": ("Guided game 1 of 3", "The coach stops every mistake, even a small one."),
        "mistakes": ("Guided game 2 of 3", "The coach stops mistakes, but not small ones."),
        "blunders": ("Guided game 3 of 3", "The coach stops only big mistakes."),
        OFF: ("Normal game", "The coach does not stop any move."),
    }
)
"""By level of the coach, from the first rung up: its name, and what it means."""
READY = MappingProxyType({"slips": 20, "mistakes": 2, "blunders": 1})
"""A win with at most this many holds and hints in 100 moves opens the next rung."""


def in_100(count: int, moves: int) -> float:
    return round(100 * count / max(moves, 1), 1)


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
        lines.append(f"Last time: {score(earlier[-1])}.")
    if this and this.level == coaching.level and not game.over:
        hints = ", counting hints" if game.meta.hints > coaching.times_held else ""
        goal = f"To move up, win with {READY[coaching.level]} or fewer{hints}."
        lines.append("You are ready for less help." if this.passed else goal)
    counts = dict(coaching.holds)
    causes = Counter({kind: counts[kind] for kind in Mistake if kind in counts})
    if len(causes) > 1:
        del causes[Mistake.GENERAL]  # It names no habit to change.
    for cause, _ in causes.most_common(1):
        from tui_games.twenty48.training.blunders import lesson_about

        lines += [f"Main mistake: {cause.in_words}.", f"Lesson: “{lesson_about(cause).title}”."]
    return lines
