"""Guided games of 2048: their levels, their scores, and what they lead to.

The coach stops fewer moves at each level. Almost anyone wins the first, so a guided game is scored
by its number of stops. `stops.py` says which moves are stopped.
"""

from collections import Counter
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core.game import Coaching, Game
from tui_games.play import stops
from tui_games.store.game_file import Summary
from tui_games.store.store import Store
from tui_games.store.training import GuidedResult
from tui_games.twenty48 import JUDGED_SIZES, Mistake, Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE, SIZES
from tui_games.twenty48.rules import NAME, WINNING_TILE, leaderboard_for, new_rules


class Level(NamedTuple):
    number: int | None
    """None for a game without the coach."""
    meaning: str

    @property
    def name(self) -> str:
        return f"Guided game, level {self.number}" if self.number else "Normal game"

    @property
    def short_name(self) -> str:
        return f"Guided, level {self.number}" if self.number else self.name


OFF = "off"
LEVELS = MappingProxyType(
    {
        "slips": Level(1, "The coach stops mistakes, even small ones that it can show."),
        "mistakes": Level(2, "The coach stops mistakes, but not small ones."),
        "blunders": Level(3, "The coach stops only big mistakes."),
        OFF: Level(None, "The coach does not stop any move."),
    }
)
"""By the value of `--coach`, from the most help to none."""
ONLY_HINTS = "On a board this large the coach stops no moves. It only gives hints."
LESSON_FOR = MappingProxyType(
    {
        Mistake.LOST_CORNER: "Keep the corner",
        Mistake.OPEN_ROW: "Fill the home row",
        Mistake.BROKE_CHAIN: "Build the chain",
        Mistake.SHIFTED_TILE: "Build the chain",
        Mistake.UNFED_CHAIN: "Grow the chain's end",
        Mistake.MISSED_MERGE: "Grow the chain's end",
        Mistake.MISSED_COLLAPSE: "Merge the whole chain",
        Mistake.MISSED_RUN: "Merge the whole chain",
        Mistake.FORCED_MOVE: "Avoid the forced move",
        Mistake.STAYED_OUT: "Get the corner back",
        Mistake.TRAPPED_TILE: "Free a trapped tile",
        Mistake.RISK: "Survive a full board",
        Mistake.CROWDING: "Survive a full board",
    }
)
"""The title of the lesson that helps with each kind of mistake."""


def with_coach(game: Twenty48Game, level: str) -> Twenty48Game:
    """Choose a game's level. Stops at different levels do not compare, so its counts start at 0."""
    old = game.meta.coaching
    if old.level == level:
        return game
    return game.with_meta(coaching=Coaching(level, boards=old.boards, corner=old.corner))


def is_guided(game: Summary) -> bool:
    """True if a saved game has a coach that stops moves."""
    if game.meta.coaching.level in ("", OFF):
        return False
    large_boards = [leaderboard_for(size).key for size in SIZES if size not in JUDGED_SIZES]
    return game.leaderboard.key not in large_boards


def deal(level: str) -> Twenty48Game:
    return with_coach(Game.begin(new_rules(DEFAULT_SIZE, None)), level)


def next_game(store: Store) -> Twenty48Game:
    """Deal a game at the level that the player has reached."""
    return deal(level_reached(store))


def level_after(level: str) -> str:
    levels = list(LEVELS)
    return levels[levels.index(level) + 1]


def level_reached(store: Store) -> str:
    """Return the level above the highest one at which the player has won a whole game."""
    won = {result.level for result in store.guided.all().values() if result.passed}
    for level in reversed(list(LEVELS)):
        if level in won:
            return level_after(level)
    return next(iter(LEVELS))


def has_ever_won(store: Store) -> bool:
    table = store.scores[NAME].table(leaderboard_for(DEFAULT_SIZE).key)
    return any(entry.record.result.badge >= WINNING_TILE for entry in table)


def is_whole(game: Twenty48Game) -> bool:
    """True for a 4×4 game that counts, and that has been at one level since its first move."""
    if game.meta.unranked or game.rules.size != DEFAULT_SIZE:
        return False
    return game.meta.coaching.moves >= game.history.cursor


def keep_result(store: Store, game: Twenty48Game) -> None:
    """Keep the score of a whole game that has just been won or lost."""
    earlier = store.guided.all().get(game.meta.id)
    if earlier and earlier.passed:  # Playing on after the win does not change the score.
        return
    if is_whole(game):
        coaching = game.meta.coaching
        result = GuidedResult(coaching.level, coaching.moves, stops.count(game), game.meta.has_won)
        store.guided.set(game.meta.id, result)


def last_result(store: Store, level: str, apart_from: str = "") -> GuidedResult | None:
    """Return the latest whole game at a level, other than the one whose id is `apart_from`."""
    for game_id, result in reversed(store.guided.all().items()):
        if result.level == level and result.whole and game_id != apart_from:
            return result
    return None


def main_mistake(game: Twenty48Game) -> Mistake | None:
    """Return the kind of mistake that was stopped most often, of those that have a lesson."""
    kinds = Counter(dict(game.meta.coaching.kinds))
    for kind, _ in kinds.most_common():
        if kind in LESSON_FOR:
            return Mistake(kind)
    return None


def report(store: Store, game: Twenty48Game) -> list[str]:
    """Say how a guided game went, in sentences. The first is its score."""
    this = store.guided.all().get(game.meta.id)
    if this and this.passed and this.stops != stops.count(game):
        lines = [f"Stops up to {WINNING_TILE}: {this.stops:,}."]
    else:
        lines = [f"Stops: {stops.count(game):,}."]
    last = last_result(store, game.meta.coaching.level, apart_from=game.meta.id)
    if last and is_whole(game):
        lines.append(f"Last game: {last.stops:,} ({last.outcome}).")
    if mistake := main_mistake(game):
        lines.append(f"Main mistake: {mistake.in_words}.")
        lines.append(f"Lesson: “{LESSON_FOR[mistake]}”.")
    return lines
