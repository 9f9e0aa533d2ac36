"""Guided games of 2048: their levels, their scores, and what they lead to.

In a guided game the coach refuses a bad move and explains why, which is called a stop. It stops
fewer moves at each level. Almost anyone wins the first level, so a guided game is scored by its
number of stops. `stops.py` says which moves are stopped.

A whole game is a 4×4 game that counts for the high scores and was played at one level throughout.
Only the results of whole games are kept.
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
    """A level of the coach, as the player is told of it."""

    number: int | None
    """None for a game without the coach."""
    meaning: str

    @property
    def name(self) -> str:
        if self.number is None:
            return "Normal game"
        return f"Guided game, level {self.number}"

    @property
    def short_name(self) -> str:
        if self.number is None:
            return self.name
        return f"Guided, level {self.number}"


OFF = "off"
FIRST_LEVEL = "slips"
LEVELS = MappingProxyType(
    {
        FIRST_LEVEL: Level(1, "The coach stops mistakes, even small ones that it can show."),
        "mistakes": Level(2, "The coach stops mistakes, but not small ones."),
        "blunders": Level(3, "The coach stops only big mistakes."),
        OFF: Level(None, "The coach does not stop any move."),
    }
)
"""Each level by its name, which is a value of `--coach`, in order from the most help to none."""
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
    """Return a game with its coach set to a level.

    Stops at different levels cannot be compared, so a change of level resets the counts of moves
    and of kinds of mistake. The boards that had stops, and the coach's corner, are kept.
    """
    before = game.meta.coaching
    if before.level == level:
        return game
    after = Coaching(level, boards=before.boards, corner=before.corner)
    return game.with_meta(coaching=after)


def is_guided(game: Summary) -> bool:
    """True if a saved game has a coach that stops moves."""
    if game.meta.coaching.level in ("", OFF):  # It is empty if no level was ever set.
        return False
    # The coach cannot judge moves on a large board. A summary tells its size only by its table.
    large_boards = [leaderboard_for(size).key for size in SIZES if size not in JUDGED_SIZES]
    return game.leaderboard.key not in large_boards


def deal(level: str) -> Twenty48Game:
    """Start a 4×4 game on a fresh seed, with the coach at a level."""
    game = Game.begin(new_rules(DEFAULT_SIZE, seed=None))
    return with_coach(game, level)


def next_game(store: Store) -> Twenty48Game:
    """Deal a game at the level that the player has reached."""
    return deal(level_reached(store))


def level_after(level: str) -> str:
    """Return the next level up. After the last guided level, that is `OFF`."""
    levels = list(LEVELS)
    return levels[levels.index(level) + 1]


def level_reached(store: Store) -> str:
    """Return the level after the highest that the player has won, or else the first level."""
    results = store.guided.all().values()
    levels_won = {result.level for result in results if result.passed}
    for level in reversed(list(LEVELS)):
        if level in levels_won:
            return level_after(level)
    return FIRST_LEVEL


def has_ever_won(store: Store) -> bool:
    """True if any 4×4 game in the high scores made the winning tile."""
    table = store.scores[NAME].table(leaderboard_for(DEFAULT_SIZE).key)
    largest_tiles = [entry.record.result.badge for entry in table]  # In 2048, that is the badge.
    return any(tile >= WINNING_TILE for tile in largest_tiles)


def is_whole(game: Twenty48Game) -> bool:
    """True for a 4×4 game that counts for the high scores, and was played at one level."""
    if game.meta.unranked or game.rules.size != DEFAULT_SIZE:
        return False
    moves_at_this_level = game.meta.coaching.moves
    moves_in_game = game.history.cursor
    # The coach's count restarts when the level changes. It can also exceed the game's count,
    # because it includes moves that were undone.
    return moves_at_this_level >= moves_in_game


def keep_result(store: Store, game: Twenty48Game) -> None:
    """Store the result of a game that has just been won or lost, if it is a whole game."""
    earlier = store.guided.all().get(game.meta.id)
    was_already_won = earlier is not None and earlier.passed
    if was_already_won:  # Playing on after the win does not change the score.
        return
    if is_whole(game):
        coaching = game.meta.coaching
        result = GuidedResult(
            coaching.level, coaching.moves, stops=stops.count(game), passed=game.meta.has_won
        )
        store.guided.set(game.meta.id, result)


def last_result(store: Store, level: str, apart_from: str = "") -> GuidedResult | None:
    """Return the result of the latest whole game at a level, or None if there is none.

    The game whose id is `apart_from` is passed over.
    """
    for game_id, result in reversed(store.guided.all().items()):
        if result.level == level and result.whole and game_id != apart_from:
            return result
    return None


def main_mistake(game: Twenty48Game) -> Mistake | None:
    """Return the kind of mistake that was stopped most often. Kinds with no lesson are ignored."""
    stops_by_kind = Counter(dict(game.meta.coaching.kinds))
    for kind, _count in stops_by_kind.most_common():
        if kind in LESSON_FOR:
            return Mistake(kind)
    return None


def report(store: Store, game: Twenty48Game) -> list[str]:
    """Say how a guided game went, in sentences. The first is its score."""
    lines = [_score_in_words(store, game)]
    previous = last_result(store, game.meta.coaching.level, apart_from=game.meta.id)
    if previous and is_whole(game):
        lines.append(f"Last game: {previous.stops:,} ({previous.outcome}).")
    if mistake := main_mistake(game):
        lines.append(f"Main mistake: {mistake.in_words}.")
        lines.append(f"Lesson: “{LESSON_FOR[mistake]}”.")
    return lines


def _score_in_words(store: Store, game: Twenty48Game) -> str:
    """Return a sentence with the number of stops. Stops after the win are left out of it."""
    all_stops = stops.count(game)
    result = store.guided.all().get(game.meta.id)
    if result and result.passed and result.stops != all_stops:  # Some stops came after the win.
        return f"Stops up to {WINNING_TILE}: {result.stops:,}."
    return f"Stops: {all_stops:,}."
