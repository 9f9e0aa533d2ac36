"""Training at 2048: what reviews keep, which mistake comes next, and how the lessons stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tui_games import twenty48
from tui_games.core import clock
from tui_games.core.errors import InputError
from tui_games.core.game import AUTOPLAY, SHARED
from tui_games.play import guided
from tui_games.play.help import shows_skill
from tui_games.store.game_file import Summary, file_of
from tui_games.store.store import Store
from tui_games.store.training import Progress, Report, Tries, Try, is_own
from tui_games.twenty48 import Review, Twenty48Game
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles, cells_of, legal_moves
from tui_games.twenty48.coach.advice import LONGEST_REVIEWED_UNASKED
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.opinion import coach_batch, opinion_of
from tui_games.twenty48.coach.plan import homes_of
from tui_games.twenty48.notation import format_board, parse_board
from tui_games.twenty48.rules import NAME, leaderboard_for
from tui_games.twenty48.training.exercise import Exercise, clear_mistakes, has_one_answer
from tui_games.twenty48.training.lessons import Lesson

MOST_MISTAKES_FROM_A_GAME = 5
ALIKE_TOTALS = 24
"""Boards of one game whose tiles add up to within this are about ten moves apart, or fewer."""
SHORTEST_GAME = 50
"""A game of fewer moves is too short to show a player's accuracy or corner."""
NEEDED_AFTER_A_MISS = 2
"""A missed board must be answered rightly this many times in a row."""
LEAST_GAP = 3
"""While there are new boards, a missed one waits for at least this many other answers."""
SAVES_READ = 100
"""Train looks for the latest games among this many of the newest saves, so it opens at once."""
GAMES_CAUGHT_UP = 20
"""Train reviews this many of the latest games, if they were not reviewed as they ended."""
HOME_GAMES, HOME_MOVES, HOME_STRIDE = 3, 1000, 10
"""The player's corner is read from every tenth of the first moves of their latest games."""


def review_and_remember(store: Store, game: Twenty48Game) -> Review:
    """Review a game. Keep its worst mistakes and, if it shows the player's skill, its accuracy."""
    review, moves = twenty48.review(game), game.history.cursor
    if review.accuracy is None or game.meta.unranked not in ("", SHARED):
        return review
    add_mistakes(store, islice(clear_mistakes(game, review), MOST_MISTAKES_FROM_A_GAME))
    if game.rules.size == DEFAULT_SIZE and moves >= SHORTEST_GAME and shows_skill(game.meta, moves):
        saved = store.games[NAME].summary(file_of(game))
        played = saved.played if saved else clock.now()
        store.reports.set(game.meta.id, Report(played, moves, round(review.accuracy)))
    return review


# The player's own mistakes. Each comes back until it is put right.


def add_mistakes(store: Store, mistakes: Iterable[Tiles]) -> None:
    boards = [*map(format_board, mistakes)]
    store.mistakes.change(lambda known: {each: Progress() for each in boards if each not in known})


def keep_worst_stops(store: Store, game: Twenty48Game) -> None:
    """Add the boards of a guided game's worst stops to the player's mistakes."""
    add_mistakes(store, islice(_clear_stops(game), MOST_MISTAKES_FROM_A_GAME))


def _clear_stops(game: Twenty48Game) -> Iterator[Tiles]:
    """Yield the stopped boards that have one clearly best move, worst first, and no two alike."""
    coaching = game.meta.coaching
    losses = dict(coaching.boards)
    totals: list[int] = []
    for board in sorted(losses, key=losses.__getitem__, reverse=True):
        tiles = _playable(board)
        if tiles is None or any(abs(sum(tiles) - total) <= ALIKE_TOTALS for total in totals):
            continue
        opinion = opinion_of(tiles)  # An exercise knows nothing of the game's corner.
        if has_one_answer(opinion) and opinion.best is opinion_of(tiles, coaching.corner).best:
            totals.append(sum(tiles))
            yield tiles


def _playable(board: str) -> Tiles | None:
    """Read a board from a saved game, which anyone may have edited."""
    try:
        tiles = parse_board(board)
    except InputError:
        return None
    return tiles if legal_moves(cells_of(tiles)) else None


def mistakes_left(store: Store) -> int:
    return sum(each.needed > 0 for each in store.mistakes.all().values())


def next_mistake(store: Store) -> Tiles | None:
    """New and missed boards take turns. Of each sort, the one that has waited longest is first."""
    known = store.mistakes.all()
    waiting = [board for board in known if known[board].needed]
    new = [board for board in waiting if not known[board].turn]
    missed = [board for board in waiting if known[board].turn]
    if missed:
        oldest, now = min(missed, key=lambda board: known[board].turn), _last_turn(known)
        is_due = now % 2 == 0 and now - known[oldest].turn >= LEAST_GAP
        if is_due or not new:
            return parse_board(oldest)
    return parse_board(new[0]) if new else None


def answer_mistake(store: Store, tiles: Tiles, *, right: bool, wrong: bool = False) -> None:
    """A board that was skipped, or answered with help, is neither `right` nor `wrong`."""
    board = format_board(tiles)

    def answered(known: Mapping[str, Progress]) -> dict[str, Progress]:
        old = known.get(board, Progress())
        needed = max(old.needed - 1, 0) if right else NEEDED_AFTER_A_MISS
        return {board: Progress(needed, _last_turn(known) + 1, old.got_wrong or wrong)}

    store.mistakes.change(answered)


def _last_turn(known: Mapping[str, Progress]) -> int:
    return max((each.turn for each in known.values()), default=0)


# The player's exercises, games and lessons.


def keep_try(store: Store, exercise: Exercise, attempt: Try, *, won: bool | None) -> None:
    """Count a try that has ended or, if `won` is None, save one that goes on."""

    def with_try(known: Mapping[str, Tries]) -> dict[str, Tries]:
        old = known.get(exercise.name, Tries())
        if old.counted == attempt.seed:
            return {}
        stored = old.under_way  # Another window may have taken help on the same try.
        helped = attempt.helped or bool(stored and stored.seed == attempt.seed and stored.helped)
        if won is None:
            new = old._replace(corner=exercise.corner, under_way=attempt._replace(helped=helped))
        else:
            wins = old.wins + 1 if won and not helped else old.wins
            new = Tries(old.tries + 1, wins, exercise.corner, None, attempt.seed)
        return {exercise.name: new}

    store.exercises.change(with_try)


def reports(store: Store) -> list[Report]:
    """Return the reports of reviewed games, oldest first."""
    return sorted(store.reports.all().values(), key=lambda report: report.played)


def top_tiles(store: Store) -> list[int]:
    """Return the largest tile of each game that was lost or won, oldest first."""
    games = reversed(_own_games(store.games[NAME].summaries()))
    finished = (game for game in games if game.over or game.meta.has_won)
    unaided = (game for game in finished if shows_skill(game.meta, game.moves))
    return [game.result.badge for game in unaided if game.result]


def _own_games(saves: Iterable[Summary | None]) -> list[Summary]:
    """Pick out the 4×4 games that count, each one once, however many copies it has."""
    table, games = leaderboard_for(DEFAULT_SIZE).key, dict[str, Summary]()
    for game in filter(None, saves):
        if game.leaderboard.key == table and game.moves and not game.meta.unranked:
            games.setdefault(game.meta.id, game)
    return list(games.values())


def _latest_games(store: Store) -> list[Summary]:
    saves = store.games[NAME]
    games = _own_games(map(saves.summary, saves.newest_first()[:SAVES_READ]))
    return [game for game in games if game.moves >= SHORTEST_GAME]


def guided_game_under_way(store: Store) -> Twenty48Game | None:
    """Return the latest guided game, unless it has been won or lost."""
    saves = store.games[NAME]
    for name in saves.newest_first()[:SAVES_READ]:
        game = saves.summary(name)
        if game is None or not guided.is_guided(game):
            continue
        if game.meta.daily or game.meta.is_practice or game.meta.unranked == AUTOPLAY:
            continue
        if game.over or game.meta.has_won:
            return None
        return saves.load(name)
    return None


def unreviewed(store: Store) -> list[Summary]:
    """Return those of the latest lost games that have no report of their whole length."""
    known = {name: report.moves for name, report in store.reports.all().items()}
    lost = [game for game in _latest_games(store) if game.over]
    unaided = [game for game in lost if shows_skill(game.meta, game.moves)]
    new = [game for game in unaided[:GAMES_CAUGHT_UP] if known.get(game.meta.id) != game.moves]
    return [game for game in new if game.moves <= LONGEST_REVIEWED_UNASKED]


def review_saved(store: Store, summary: Summary) -> None:
    if game := store.games[NAME].load(summary.name):
        review_and_remember(store, game)


def usual_home(store: Store) -> Home:
    """Return the corner and the home row that the latest games were played toward."""
    latest = _latest_games(store)[:HOME_GAMES]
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
    """Return the positions that the player has chosen to exercise, by name and newest first."""
    return {name: parse_board(name) for name in reversed(list(tallies)) if is_own(name)}


def exercises_left(lesson: Lesson, tallies: Mapping[str, Tries]) -> list[Exercise]:
    """Return the exercises that have never been won."""
    return [
        exercise for exercise in lesson.exercises if not tallies.get(exercise.name, Tries()).wins
    ]
