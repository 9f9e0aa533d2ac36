"""An exercise: a board, a goal, and advice that serves the goal."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.game import PRACTICE, Game
from tui_games.core.moves import Move
from tui_games.core.text import counted, listing
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import (
    EPISODE,
    INACCURACY,
    Hint,
    MoveGrade,
    Review,
    label_for,
)
from tui_games.twenty48.coach.opinion import LEAD_OVER_OTHERS, Opinion, opinion_of, opinions_of
from tui_games.twenty48.coach.outcome import goal_of
from tui_games.twenty48.coach.phrases import moving
from tui_games.twenty48.coach.reasons import grade_from, hint_from
from tui_games.twenty48.coach.worth import LEAST_HEALTH
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game, new_rules
from tui_games.twenty48.training.goal import Goal

STEP, LEAST_GAIN = 32, 8
"""The goal of a player's own position is the next multiple of `STEP` that its tiles can add up to,
at least `LEAST_GAIN` away."""
SPARE_MOVES = 25
"""The moves allowed for merging the tiles, once enough of them have appeared."""
MOST_ROOM, LEAST_ROOM = 6, 3
"""On a crowded board the goal is to have some number of empty cells between these."""
TRIAL_SEEDS, USUALLY = range(16), 0.85
"""A goal is set only if the hints reach it in this share of these tries."""
CLEAR_LEAD = 0.05
"""A move is clearly best if every other move loses this much."""
OUT_OF_REACH = "You cannot reach the goal from here."


class Ending(NamedTuple):
    won: bool
    reason: str


class _Advice(NamedTuple):
    """The coach's opinion of a board, bent to an exercise's goal."""

    opinion: Opinion
    winning: Sequence[Move] = ()
    """The moves that meet the goal at once."""
    harmful: Sequence[Move] = ()
    """The moves that make the goal less likely than the best one does."""
    hopeless: Sequence[Move] = ()
    """The moves after which it cannot be met."""


class Exercise(NamedTuple):
    name: str
    """What its tries are stored under."""
    tiles: Tiles
    goal: Goal
    corner: int | None = None
    """The cell in which the coach is told that the player keeps the largest tile."""

    def start(self, seed: int | None = None, moves: str = "") -> Twenty48Game:
        """Begin a try. With no seed, its tiles are new."""
        return Game.begin(new_rules(None, seed, self.tiles), moves, unranked=PRACTICE)

    def hint(self, game: Twenty48Game) -> Hint:
        advice = self._advice(game)
        hint = hint_from(advice.opinion)
        if hint.move in advice.hopeless:
            return hint._replace(reason=OUT_OF_REACH, cells=())
        if advice.winning:
            return hint._replace(reason="It reaches the goal.", cells=())
        return hint

    def grade(self, game: Twenty48Game, letter: str) -> MoveGrade | None:
        """Judge a move by the goal. Return None if the try is lost, but not by its fault."""
        move, tiles = Move(letter), game.state.tiles
        advice = self._advice(game)
        grade, after = grade_from(advice.opinion, move), game.play(move)
        ending = self.ending(after)
        if ending and ending.won:
            return grade._replace(label=None, kind=None, reason="It reaches the goal.", cells=())
        if move not in advice.harmful:
            is_lost = ending or move in advice.hopeless
            return None if is_lost and not grade.label else grade
        largest = tuple(cell for cell, tile in enumerate(tiles) if tile == max(tiles))
        cells: tuple[int, ...] = ()
        if self.goal.is_out_of_corner(after.state.tiles):
            fault = f"takes the {max(after.state.tiles)} out of its corner"
            cells = largest
        elif move in self.goal.risky_moves(tiles):
            fault = f"may force you to take the {max(after.state.tiles)} out of its corner next"
            cells = largest
        elif move in advice.hopeless:
            fault = "leaves no way to reach the goal"
        else:
            fault = "makes the goal harder to reach"
        return grade._replace(reason=f"{moving(move)} {fault}.", cells=cells)

    @property
    def task(self) -> str:
        """The goal, as a sentence."""
        goal, corner = self.goal, self.goal.home.corner_name
        if goal.answers:
            return "Find the best move."
        if goal.make:
            pairs = zip(goal.make, sorted(self.tiles, reverse=True), strict=False)
            there = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            task = f"Make {listing(map(str, goal.make[there:]))}"
        elif len(goal.chain) > 1:
            task = f"Get {listing(map(str, goal.chain))} in order, starting from the corner"
        elif goal.chain and goal.chain[0] not in self.tiles:
            task = f"Make {goal.chain[0]} in the {corner}"
        elif goal.chain:
            task = f"Get the {goal.chain[0]} into the {corner}"
        elif goal.lock:
            task = f"Fill the {goal.home.row_name}, with no equal tiles side by side"
        elif goal.room:
            task = f"Merge tiles until {goal.room} cells are empty"
        elif goal.avoid_forced:
            return f"Make {goal.moves} moves with no risk of being forced out of the corner."
        else:
            return f"Keep the {max(self.tiles)} in its corner for {goal.moves} moves."
        return f"{task}. You have {counted(goal.moves, 'move')}."

    def ending(self, game: Twenty48Game) -> Ending | None:
        """Return how a try has ended, or None while it goes on."""
        goal, tiles, made = self.goal, game.state.tiles, game.history.cursor
        if goal.answers and made:
            if game.moves[0] in goal.answers:
                return Ending(True, "You found a good move.")
            return Ending(False, f"It was best to move {Move(goal.answers[0]).word}.")
        if goal.is_out_of_corner(tiles):
            return Ending(False, f"The {max(tiles)} is out of its corner.")
        before = game.history.previous
        if before and game.history.last_move in goal.risky_moves(before.tiles):
            return Ending(False, "One new tile could have forced you out of the corner.")
        if goal.is_met(tiles, goal.moves - made):
            return Ending(True, f"You did it in {counted(made, 'move')}.")
        if game.over:
            return Ending(False, "No tile can move.")
        return Ending(False, "You have used all your moves.") if made >= goal.moves else None

    def _advice(self, game: Twenty48Game) -> _Advice:
        """Put first a move that meets the goal, and mark down those that make it less likely."""
        goal, tiles, left = self.goal, game.state.tiles, self.goal.moves - game.history.cursor
        opinion = opinion_of(tiles, self.corner)
        if goal.answers:
            return _Advice(opinion)
        chances, healths = goal.chances(tiles, left), dict(opinion.healths)
        surest = max(chances.values())
        harmful = [move for move in chances if chances[move] < (1 - INACCURACY) * surest]
        winning = [move for move in goal.winning_moves(tiles, left) if move not in harmful]
        best = max(LEAST_HEALTH, *(healths[move] for move in healths if move not in harmful))
        for move in harmful:
            healths[move] = min(healths[move], best * chances[move] / surest)
        healths |= dict.fromkeys(winning, best * LEAD_OVER_OTHERS)
        # A sure line's arrows are advice only if they lead to the goal, and in time.
        is_wanted = (goal.make or goal.chain) == (goal_of(tiles),)
        lines = {m: line for m, line in opinion.lines.items() if is_wanted and len(line) <= left}
        hopeless = [move for move in chances if not chances[move]]
        return _Advice(opinion._replace(healths=healths, lines=lines), winning, harmful, hopeless)


def exercise_of(tiles: Tiles, corner: int | None = None) -> Exercise:
    """Give a position the hardest goal that its hints usually reach. It takes a moment."""
    name = format_board(tiles)
    for goal in _goals(tiles):
        exercise = Exercise(name, tiles, goal, corner)
        if not exercise.ending(exercise.start()) and _coach_rate(exercise) >= USUALLY:
            return exercise
    return Exercise(name, tiles, _best_move_goal(opinion_of(tiles, corner)), corner)


def mistake_exercise(tiles: Tiles) -> Exercise:
    """Ask for the whole of a sure line if the board has one, and otherwise for the best move."""
    opinion = opinion_of(tiles)
    line = opinion.lines.get(opinion.best, "")
    if len(line) > 1:
        # A sure line leaves the corner only to win the game.
        keeps_corner = opinion.outcome(opinion.best).is_home and goal_of(tiles) != WINNING_TILE
        goal = Goal(len(line), make=(goal_of(tiles),), keep_corner=keeps_corner, home=opinion.home)
    else:
        goal = _best_move_goal(opinion)
    return Exercise(format_board(tiles), tiles, goal)


def clear_mistakes(game: Twenty48Game, review: Review) -> Iterator[Tiles]:
    """Yield the boards on which the player missed a clearly best move, worst first.

    Only one is taken from each part of the game, as the boards of one part look alike.
    """
    taken: list[int] = []
    for flag in sorted(review.flagged, key=lambda flag: flag.loss, reverse=True):
        if any(abs(flag.index - index) <= EPISODE for index in taken):
            continue
        progress.report(1)
        opinion = opinion_of(game.at(flag.index).state.tiles)
        if opinion.best is flag.best and has_one_answer(opinion):
            taken.append(flag.index)
            yield opinion.tiles


def has_one_answer(opinion: Opinion) -> bool:
    """True if one move is clearly best, or is the only start of the shortest sure line."""
    best, *others = opinion.ranking
    lengths = [len(line) for line in opinion.lines.values()]
    if len(opinion.lines.get(best, "")) > 1:
        return lengths.count(min(lengths)) == 1
    return bool(others) and opinion.loss(others[0]) >= CLEAR_LEAD


def _best_move_goal(opinion: Opinion) -> Goal:
    """The goal of finding any move that the coach does not mark down."""
    return Goal(1, answers="".join(m for m in opinion.ranking if not label_for(opinion.loss(m))))


def _coach_rate(exercise: Exercise) -> float:
    """Return the share of trial runs that the coach wins, without even aiming for the goal."""
    games, wins = [exercise.start(seed) for seed in TRIAL_SEEDS], 0
    while games:
        progress.report(games[0].history.cursor / exercise.goal.moves)
        opinions = opinions_of([game.state.tiles for game in games], [exercise.corner] * len(games))
        played = [game.play(each.best) for game, each in zip(games, opinions, strict=True)]
        endings = list(map(exercise.ending, played))
        wins += sum(ending.won for ending in endings if ending)
        games = [game for game, ending in zip(played, endings, strict=True) if not ending]
    return wins / len(TRIAL_SEEDS)


def _goals(tiles: Tiles) -> Iterator[Goal]:
    """Yield goals, the hardest first: to merge into the fewest tiles, and then to make room."""
    target = -(-(sum(tiles) + LEAST_GAIN) // STEP) * STEP
    make = tuple(2**bit for bit in reversed(range(target.bit_length())) if target >> bit & 1)
    for spare in (SPARE_MOVES, 2 * SPARE_MOVES):
        yield Goal((target - sum(tiles)) // 2 + spare, make)
    for room in range(MOST_ROOM, LEAST_ROOM - 1, -1):
        yield Goal(SPARE_MOVES, room=room)
