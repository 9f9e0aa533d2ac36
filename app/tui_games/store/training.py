"""What Train makes of the store: what a review leaves in it, and what is most worth doing next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tui_games import twenty48
from tui_games.core import clock
from tui_games.core.chance import fresh_seed
from tui_games.core.game import SHARED, Metadata
from tui_games.core.text import counted
from tui_games.store.drills import Tries, is_own
from tui_games.store.game_file import Summary
from tui_games.store.store import Store
from tui_games.twenty48 import Review, Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.opinion import coach_batch, opinion_of
from tui_games.twenty48.coach.plan import homes_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import NAME, leaderboard_for
from tui_games.twenty48.training import puzzles
from tui_games.twenty48.training.drill import Drill
from tui_games.twenty48.training.lessons import Lesson
from tui_games.twenty48.training.progress import (
    LONGEST_REVIEWED_UNASKED,
    Report,
    habits_in,
    is_beginner,
)

MOST_PUZZLES_FROM_A_GAME = 5
SHORTEST_GAME = 50
"""A game of fewer moves says nothing about its player."""
MOVES_A_HINT = 20
"""Nor does one with more than a hint for this many moves."""
GAMES_CAUGHT_UP = 20
"""Train reviews this many of the latest games, if they were not reviewed as they ended."""
HOME_GAMES, HOME_MOVES, HOME_STRIDE = 3, 1000, 10
"""The player's corner is read from every tenth of the first moves of their latest games."""
MASTERY = 0.5
"""A habit's lesson comes back while its drills are won less often than this."""


class Advice(NamedTuple):
    lesson: Lesson | None
    """None for puzzles."""
    why: str


def remember_review(store: Store, game: Twenty48Game, review: Review) -> None:
    """Make puzzles of a game's mistakes and, if it shows the player's skill, keep its report."""
    if review.accuracy is None or game.meta.unranked not in ("", SHARED):
        return
    store.puzzles.add(islice(puzzles.from_review(game, review), MOST_PUZZLES_FROM_A_GAME))
    moves = game.history.cursor
    if (
        game.rules.size == DEFAULT_SIZE
        and moves >= SHORTEST_GAME
        and _shows_skill(game.meta, moves)
    ):
        mistakes = Counter(flag.kind.name for flag in review.flagged)
        moments = Counter(flag.kind.name for flag in review.moments)
        summary = store.games[NAME].summary(store.games[NAME].name_of(game))
        played = summary.played if summary else clock.now().isoformat()
        report = Report(played, moves, round(review.accuracy), mistakes, moments)
        store.reports.set(game.meta.id, report)


def _shows_skill(meta: Metadata, moves: int) -> bool:
    return not meta.unranked and meta.hints * MOVES_A_HINT <= moves


def reports(store: Store) -> list[Report]:
    """Return them oldest first."""
    return sorted(store.reports.all().values(), key=lambda report: report.played)


def own_games(store: Store) -> list[Summary]:
    """Return the 4×4 games that the player has played, latest first, and each one once."""
    table, games = leaderboard_for(DEFAULT_SIZE).key, dict[str, Summary]()
    for game in store.games[NAME].summaries():
        if game.leaderboard.key == table and game.moves and not game.meta.unranked:
            games.setdefault(game.meta.id, game)
    return list(games.values())


def top_tiles(store: Store) -> list[int]:
    """Return the largest tile of each game that was lost or won, oldest first."""
    finished = (game for game in reversed(own_games(store)) if game.over or game.meta.has_won)
    unaided = (game for game in finished if _shows_skill(game.meta, game.moves))
    return [game.result.badge for game in unaided if game.result]


def unreviewed(store: Store) -> list[Summary]:
    """Return those of the latest lost games that have no report of their whole length."""
    known = {name: report.moves for name, report in store.reports.all().items()}
    lengths = range(SHORTEST_GAME, LONGEST_REVIEWED_UNASKED + 1)
    lost = [game for game in own_games(store) if game.over and game.moves in lengths]
    unaided = [game for game in lost if _shows_skill(game.meta, game.moves)]
    return [game for game in unaided[:GAMES_CAUGHT_UP] if known.get(game.meta.id) != game.moves]


def review_saved(store: Store, summary: Summary) -> None:
    if game := store.games[NAME].load(summary.name):
        remember_review(store, game, twenty48.review(game))


def usual_home(store: Store) -> Home:
    """Return the corner and the home row that the latest games were played toward."""
    latest = [game for game in own_games(store) if game.moves >= SHORTEST_GAME][:HOME_GAMES]
    boards = [
        state.tiles
        for game in filter(None, (store.games[NAME].load(summary.name) for summary in latest))
        for state in islice(game.positions(), 0, HOME_MOVES, HOME_STRIDE)
    ]
    if not boards:
        return HOMES[0]
    [(usual, _)] = Counter(homes_of(coach_batch(boards)).tolist()).most_common(1)
    return HOMES[int(usual)]


def own_boards(tallies: Mapping[str, Tries]) -> dict[str, Tiles]:
    """Return the positions that the player has chosen to drill, by name and newest first."""
    return {name: parse_board(name) for name in reversed(list(tallies)) if is_own(name)}


def next_puzzle(store: Store, home: Home, *, generated: bool = False) -> puzzles.Puzzle:
    if not generated and (tiles := store.puzzles.next()):
        opinion = opinion_of(tiles)
        if opinion.healths:
            return puzzles.puzzle_of(opinion)
    themes = [habit.kind for habit in habits_in(reports(store))]
    return puzzles.generate(fresh_seed(), store.puzzles.rating(), home, themes)


def drills_left(lesson: Lesson, tallies: Mapping[str, Tries]) -> list[Drill]:
    """Return the drills that have never been won."""
    return [drill for drill in lesson.drills if not tallies.get(drill.name, Tries()).wins]


def tally_of(lesson: Lesson, tallies: Mapping[str, Tries]) -> Tries:
    parts = [tallies.get(drill.name, Tries()) for drill in lesson.drills]
    return Tries(sum(part.tries for part in parts), sum(part.wins for part in parts))


def what_next(store: Store, lessons: Sequence[Lesson]) -> Advice:
    tallies, games = store.drills.all(), reports(store)
    habits = habits_in(games)
    cures = [(each, habit) for each in lessons for habit in habits if habit.kind in each.mistakes]
    cures.sort(key=lambda cure: -cure[1].games)  # Among equals, the earlier lesson stays first.
    unpassed = [lesson for lesson in lessons if drills_left(lesson, tallies)]
    within_reach = unpassed[:1] if is_beginner(games) else unpassed
    for lesson, habit in cures:
        if lesson in within_reach:
            return Advice(lesson, str(habit))
    if lessons[0] in unpassed:
        return Advice(lessons[0], "All the lessons build on the first.")
    if unpassed:
        return Advice(unpassed[0], "It is the next lesson.")
    if due := store.puzzles.own_due():
        return Advice(None, f"You have {counted(due, 'mistake')} from your games to put right.")
    for lesson, habit in cures:
        tally = tally_of(lesson, tallies)
        if tally.wins < MASTERY * tally.tries:
            return Advice(lesson, str(habit))
    return Advice(None, str(habits[0]) if habits else "You have passed every lesson.")
