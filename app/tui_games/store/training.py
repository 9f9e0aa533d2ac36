"""What Train reads from the store about the player's games and lessons, and what reviews add."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice

from tui_games import twenty48
from tui_games.core import clock
from tui_games.core.game import SHARED, Metadata
from tui_games.store.drills import Tries, is_own
from tui_games.store.game_file import Summary
from tui_games.store.reviews import Report
from tui_games.store.store import Store
from tui_games.twenty48 import Review, Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.opinion import coach_batch
from tui_games.twenty48.coach.plan import homes_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import NAME, leaderboard_for
from tui_games.twenty48.training.drill import Drill
from tui_games.twenty48.training.lessons import Lesson
from tui_games.twenty48.training.mistakes import clear_mistakes

MOST_MISTAKES_FROM_A_GAME = 5
SHORTEST_GAME = 50
"""A game of fewer moves is too short to show a player's accuracy or corner."""
MOVES_A_HINT = 20
"""A game with more than one hint in this many moves is left out of the progress page."""
GAMES_CAUGHT_UP = 20
"""Train reviews this many of the latest games, if they were not reviewed as they ended."""
HOME_GAMES, HOME_MOVES, HOME_STRIDE = 3, 1000, 10
"""The player's corner is read from every tenth of the first moves of their latest games."""


def remember_review(store: Store, game: Twenty48Game, review: Review) -> None:
    """Keep a game's worst mistakes and, if it shows the player's skill, its accuracy."""
    if review.accuracy is None or game.meta.unranked not in ("", SHARED):
        return
    store.mistakes.add(islice(clear_mistakes(game, review), MOST_MISTAKES_FROM_A_GAME))
    moves = game.history.cursor
    if (
        game.rules.size == DEFAULT_SIZE
        and moves >= SHORTEST_GAME
        and _shows_skill(game.meta, moves)
    ):
        summary = store.games[NAME].summary(store.games[NAME].name_of(game))
        played = summary.played if summary else clock.now().isoformat()
        store.reports.set(game.meta.id, Report(played, moves, round(review.accuracy)))


def _shows_skill(meta: Metadata, moves: int) -> bool:
    return not meta.unranked and meta.hints * MOVES_A_HINT <= moves


def reports(store: Store) -> list[Report]:
    """Return the reports of reviewed games, oldest first."""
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


def drills_left(lesson: Lesson, tallies: Mapping[str, Tries]) -> list[Drill]:
    """Return the drills that have never been won."""
    return [drill for drill in lesson.drills if not tallies.get(drill.name, Tries()).wins]


def lessons_left(lessons: Iterable[Lesson], tallies: Mapping[str, Tries]) -> list[Lesson]:
    """Return the lessons that have not been passed."""
    return [lesson for lesson in lessons if drills_left(lesson, tallies)]
