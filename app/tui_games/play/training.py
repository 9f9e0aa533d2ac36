"""Training at 2048: what the Train screen stores of games and exercises, and what it shows.

A review is the coach's grading of every move in a game, and a report is the stored accuracy from
it. A try is one attempt at an exercise, and is identified by its seed. A tally (`Tries`) holds the
results of all tries at one exercise.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tui_games import twenty48
from tui_games.core import clock
from tui_games.core.game import AUTOPLAY, SHARED
from tui_games.play import guided
from tui_games.play.help import shows_skill
from tui_games.play.own_mistakes import MOST_MISTAKES_FROM_A_GAME, add_mistakes
from tui_games.store.game_file import Summary, file_of
from tui_games.store.store import Store
from tui_games.store.training import Report, Tries, Try, is_own
from tui_games.twenty48 import Review, Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.opinion import coach_batch
from tui_games.twenty48.coach.plan import homes_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import NAME, leaderboard_for
from tui_games.twenty48.training.exercise import Exercise
from tui_games.twenty48.training.lessons import Lesson
from tui_games.twenty48.training.own_boards import clear_mistakes

SHORTEST_GAME = 50
"""A game of fewer moves is too short to show a player's accuracy or corner."""
SAVES_READ = 100
"""Train looks for the latest games among this many of the newest saves, so it opens at once."""
MOST_GAMES_TO_REVIEW = 20
"""Train reviews this many of the latest games, if they were not reviewed as they ended."""
HOME_GAMES = 3
"""The player's usual corner is read from this many of their latest games."""
HOME_MOVES = 1000
"""Only this many moves of each of those games are looked at."""
HOME_STRIDE = 10
"""Of those moves, one in this many is looked at."""


def review_and_remember(store: Store, game: Twenty48Game) -> Review:
    """Review a game, store its worst mistakes and its accuracy, and return the review.

    Nothing is stored for a game that does not count for the high scores, except that a shared game
    still gives mistakes to practise.
    """
    review = twenty48.review(game)
    if review.accuracy is None:  # No move was a real choice, so there is nothing to store.
        return review
    if game.meta.unranked and game.meta.unranked != SHARED:
        return review
    worst_boards = islice(clear_mistakes(game, review), MOST_MISTAKES_FROM_A_GAME)
    add_mistakes(store, worst_boards)
    _keep_accuracy(store, game, review.accuracy)  # This stores nothing for a shared game.
    return review


def _keep_accuracy(store: Store, game: Twenty48Game, accuracy: float) -> None:
    """Store a report of a game's accuracy, if it is a 4×4 game that shows the player's skill."""
    moves = game.history.cursor
    if game.rules.size != DEFAULT_SIZE or moves < SHORTEST_GAME:
        return
    if not shows_skill(game.meta, moves):
        return
    saved = store.games[NAME].summary(file_of(game))
    played = saved.played if saved else clock.now()
    store.reports.set(game.meta.id, Report(played, moves, round(accuracy)))


def keep_try(store: Store, exercise: Exercise, attempt: Try, *, won: bool | None) -> None:
    """Store a try at an exercise: as won or lost or, if `won` is None, as still under way."""

    def changed_entry(stored: Mapping[str, Tries]) -> dict[str, Tries]:
        before = stored.get(exercise.name, Tries())
        # `counted` is the seed of the last try that was counted as won or lost.
        is_already_counted = before.counted == attempt.seed
        if is_already_counted:
            return {}  # No entry changes.
        after = _with_try(before, attempt, won=won)
        return {exercise.name: after._replace(corner=exercise.corner)}

    store.exercises.change(changed_entry)


def _with_try(tally: Tries, attempt: Try, *, won: bool | None) -> Tries:
    """Return an exercise's tally with a try counted or, if `won` is None, noted as under way."""
    saved = tally.under_way
    if saved and saved.seed == attempt.seed and saved.helped:
        attempt = attempt._replace(helped=True)  # Another window took help on the same try.
    if won is None:
        return tally._replace(under_way=attempt)
    wins = tally.wins
    if won and not attempt.helped:
        wins += 1
    return Tries(tries=tally.tries + 1, wins=wins, counted=attempt.seed)


def reports(store: Store) -> list[Report]:
    """Return the reports of reviewed games, oldest first."""
    return sorted(store.reports.all().values(), key=lambda report: report.played)


def top_tiles(store: Store) -> list[int]:
    """Return the largest tile of each finished 4×4 game, oldest first.

    A game is finished once it is won or lost. Games that had much help are left out.
    """
    newest_first = _ranked_4x4_games(store.games[NAME].summaries())
    tiles = []
    for game in reversed(newest_first):
        is_finished = game.over or game.meta.has_won
        if is_finished and game.result and shows_skill(game.meta, game.moves):
            tiles.append(game.result.badge)  # In 2048 a result's badge is its largest tile.
    return tiles


def _ranked_4x4_games(saves: Iterable[Summary]) -> list[Summary]:
    """Return the 4×4 games that have been begun and that count for the high scores.

    Copies of a game share its id, and only the first of them in `saves` is returned.
    """
    table_key = leaderboard_for(DEFAULT_SIZE).key
    games_by_id: dict[str, Summary] = {}
    for game in saves:
        if game.leaderboard.key == table_key and game.moves > 0 and not game.meta.unranked:
            games_by_id.setdefault(game.meta.id, game)
    return list(games_by_id.values())


def _newest_saves(store: Store) -> Iterator[Summary]:
    """Yield the newest saved games of 2048, the latest first. Each is read when it is wanted."""
    saves = store.games[NAME]
    for name in saves.newest_first()[:SAVES_READ]:
        if summary := saves.summary(name):
            yield summary


def _latest_games(store: Store) -> list[Summary]:
    """Return the newest 4×4 games that count and are long enough to judge, the latest first."""
    games = _ranked_4x4_games(_newest_saves(store))
    return [game for game in games if game.moves >= SHORTEST_GAME]


def guided_game_under_way(store: Store) -> Twenty48Game | None:
    """Return the latest guided game, or None if there is none or it has been won or lost.

    Daily games, practice games and games that the computer played are passed over.
    """
    for game in _newest_saves(store):
        if not guided.is_guided(game):
            continue
        if game.meta.daily or game.meta.is_practice or game.meta.unranked == AUTOPLAY:
            continue
        if game.over or game.meta.has_won:
            return None
        return store.games[NAME].load(game.name)
    return None


def unreviewed(store: Store) -> list[Summary]:
    """Return those of the latest lost games that Train should review when it opens.

    A game needs a review if it has no report, or if its number of moves has changed since the
    report was made. Games that had much help, and very long games, are left out.
    """
    stored_reports = store.reports.all()
    lost = [game for game in _latest_games(store) if game.over]
    with_little_help = [game for game in lost if shows_skill(game.meta, game.moves)]
    to_review = []
    for game in with_little_help[:MOST_GAMES_TO_REVIEW]:
        report = stored_reports.get(game.meta.id)
        is_reviewed = report is not None and report.moves == game.moves
        if not is_reviewed and game.moves <= LONGEST_REVIEWED_UNASKED:
            to_review.append(game)
    return to_review


def review_saved(store: Store, summary: Summary) -> None:
    if game := store.games[NAME].load(summary.name):
        review_and_remember(store, game)


def usual_home(store: Store) -> Home:
    """Return the corner and the row in which the player usually keeps the largest tiles.

    With no games to judge by, return the default, which is the bottom left corner.
    """
    boards = _sample_boards(store)
    if not boards:
        return HOMES[0]
    # Each board votes for the home that suits it best, given as an index into `HOMES`.
    home_indexes: list[int] = homes_of(coach_batch(boards)).tolist()
    votes = Counter(home_indexes)
    commonest = max(votes, key=lambda index: votes[index])
    return HOMES[commonest]


def _sample_boards(store: Store) -> list[Tiles]:
    """Return some boards, evenly spaced, from the early moves of the player's latest games."""
    boards = []
    for summary in _latest_games(store)[:HOME_GAMES]:
        game = store.games[NAME].load(summary.name)
        if game is None:
            continue
        for state in islice(game.positions(), 0, HOME_MOVES, HOME_STRIDE):
            boards.append(state.tiles)
    return boards


def own_boards(tallies: Mapping[str, Tries]) -> dict[str, Tiles]:
    """Return the positions that the player has made exercises of, by name and newest first.

    Such an exercise's name is its board, written as text.
    """
    names = [name for name in tallies if is_own(name)]
    return {name: parse_board(name) for name in reversed(names)}


def exercises_left(lesson: Lesson, tallies: Mapping[str, Tries]) -> list[Exercise]:
    """Return the exercises of a lesson that have never been won without help."""
    unwon = []
    for exercise in lesson.exercises:
        tally = tallies.get(exercise.name, Tries())
        if tally.wins == 0:
            unwon.append(exercise)
    return unwon
