"""Exercises made from a player's own boards: a position that they give, or a mistake.

An opinion is the coach's rating of each legal move on a board. A sure line is a run of moves that
doubles the largest tile, whatever new tiles appear.
"""

from collections.abc import Iterator

from tui_games.core import progress
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import EPISODE, Review, label_for
from tui_games.twenty48.coach.opinion import Opinion, opinion_of, opinions_of
from tui_games.twenty48.coach.outcome import goal_of
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game
from tui_games.twenty48.training.exercise import Exercise
from tui_games.twenty48.training.goal import Goal

TOTAL_STEP = 32
"""The tiles that a goal asks for add up to a multiple of this."""
LEAST_GAIN = 8
"""They add up to at least this much more than the tiles on the board."""
SPARE_MOVES = 25
"""The moves allowed for merging the tiles, once enough of them have appeared."""
ROOM_GOALS = (6, 5, 4, 3)
"""On a crowded board, the goal is to have one of these numbers of empty cells."""
TRIAL_SEEDS = range(16)
LEAST_WIN_RATE = 0.85
"""A goal is set only if the coach reaches it on this share of the trial seeds."""
CLEAR_LEAD = 0.05
"""A move is clearly best if every other move loses this much."""


def exercise_of(tiles: Tiles, corner: int | None = None) -> Exercise:
    """Make an exercise of a position, with the hardest goal that the coach usually reaches.

    If the coach reaches none, the goal is to find the best move. This is slow, because the coach
    plays trial games for each goal.
    """
    name = format_board(tiles)
    for goal in _goals_hardest_first(tiles):
        exercise = Exercise(name, tiles, goal, corner)
        is_over_at_once = exercise.ending(exercise.start()) is not None
        if not is_over_at_once and _coach_win_rate(exercise) >= LEAST_WIN_RATE:
            return exercise
    goal = _best_move_goal(opinion_of(tiles, corner))
    return Exercise(name, tiles, goal, corner)


def mistake_exercise(tiles: Tiles) -> Exercise:
    """Make an exercise of a board on which the player went wrong.

    The goal is to play a whole sure line if the board has one, and otherwise to find the best move.
    """
    opinion = opinion_of(tiles)
    sure_line = opinion.lines.get(opinion.best, "")
    if len(sure_line) > 1:
        next_tile = goal_of(tiles)
        starts_in_corner = opinion.outcome(opinion.best).is_home
        # A sure line leaves the corner only to win the game.
        keeps_corner = starts_in_corner and next_tile != WINNING_TILE
        goal = Goal(
            moves=len(sure_line), make=(next_tile,), keep_corner=keeps_corner, home=opinion.home
        )
    else:
        goal = _best_move_goal(opinion)
    return Exercise(format_board(tiles), tiles, goal)


def clear_mistakes(game: Twenty48Game, review: Review) -> Iterator[Tiles]:
    """Yield the boards on which the player missed a clearly best move, worst first.

    Only one is taken from each part of the game, as the boards of one part look alike.
    """
    turns_taken: list[int] = []
    worst_first = sorted(review.flagged, key=lambda flag: flag.loss, reverse=True)
    for flag in worst_first:
        if any(abs(flag.index - turn) <= EPISODE for turn in turns_taken):
            continue
        progress.report(1)  # This gives the player a chance to cancel.
        tiles = game.at(flag.index).state.tiles
        opinion = opinion_of(tiles)
        # The review knew the player's usual corner, but an exercise will not, so it may disagree.
        agrees_with_review = opinion.best is flag.best
        if agrees_with_review and has_one_answer(opinion):
            turns_taken.append(flag.index)
            yield tiles


def has_one_answer(opinion: Opinion) -> bool:
    """True if one move is clearly best.

    If the best move starts a sure line of several moves, no other move may start one as short.
    Otherwise the best move must be well ahead of the second best.
    """
    best, *others = opinion.ranking
    sure_line = opinion.lines.get(best, "")
    if len(sure_line) > 1:
        lengths = [len(line) for line in opinion.lines.values()]
        return lengths.count(min(lengths)) == 1
    if not others:
        return False
    second_best = others[0]
    return opinion.loss(second_best) >= CLEAR_LEAD


def _best_move_goal(opinion: Opinion) -> Goal:
    """Return the goal of finding any move that the coach does not count as a mistake."""
    good_moves = [move for move in opinion.ranking if label_for(opinion.loss(move)) is None]
    return Goal(moves=1, answers="".join(good_moves))


def _coach_win_rate(exercise: Exercise) -> float:
    """Return the share of trial games in which the coach's usual moves reach the goal.

    The coach is not told the goal. The games are played side by side, because the coach is faster
    on many boards at once.
    """
    games = [exercise.start(seed) for seed in TRIAL_SEEDS]
    wins = 0
    while games:
        moves_made = games[0].history.cursor  # It is the same in every game that is still going.
        progress.report(moves_made / exercise.goal.moves)
        boards = [game.state.tiles for game in games]
        opinions = opinions_of(boards, [exercise.corner] * len(games))
        still_going = []
        for game, opinion in zip(games, opinions, strict=True):
            played = game.play(opinion.best)
            ending = exercise.ending(played)
            if ending is None:
                still_going.append(played)
            elif ending.won:
                wins += 1
        games = still_going
    return wins / len(TRIAL_SEEDS)


def _goals_hardest_first(tiles: Tiles) -> Iterator[Goal]:
    """Yield goals for a board: to merge it into the fewest tiles, and then just to make room."""
    total = sum(tiles)
    # The tiles to make add up to a round number, a little above the board's present total.
    target = total + LEAST_GAIN
    while target % TOTAL_STEP:
        target += 1
    wanted = _fewest_tiles_for(target)
    # Each move adds a tile of at least 2.
    moves_to_reach_target = (target - total) // 2
    yield Goal(moves=moves_to_reach_target + SPARE_MOVES, make=wanted)
    yield Goal(moves=moves_to_reach_target + 2 * SPARE_MOVES, make=wanted)
    for room in ROOM_GOALS:
        yield Goal(moves=SPARE_MOVES, room=room)


def _fewest_tiles_for(total: int) -> Tiles:
    """Return the fewest tiles that add up to `total`, largest first: 96 gives (64, 32)."""
    tiles = []
    while total:
        largest_that_fits = 2 ** (total.bit_length() - 1)
        tiles.append(largest_that_fits)
        total -= largest_that_fits
    return tuple(tiles)
