"""Generating a puzzle of a grade.

The seed picks a recipe. A room is drawn from it, and changed one piece or wall at a time, keeping
each change that scores no worse. Of the rooms that suit the grade, and in which every piece
matters, the most elegant is kept. Walls and corners that play no part are then taken out.

What a seed deals must never change. So the work is limited by counts and not by time, and only the
solver's par is used, never its choice among equal wins.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generate import Dice, difficulty, rooms
from tui_games.maze.generate.difficulty import POINTS, Difficulty, Win, measure
from tui_games.maze.grades import Grade
from tui_games.maze.level import FLOOR, WALL, Cell, Level
from tui_games.maze.snakes import bite_zone
from tui_games.maze.solver import solve
from tui_games.maze.turn import opening, step


class Recipe(NamedTuple):
    pieces: str
    """The glyphs of the snakes, crates and key. A key brings a door."""
    plates: int
    """How many plates there are. With any, the treasure is behind a gate."""
    rows: int
    """The room's height. With its vault a puzzle has at most 8 rows, to be drawn large in 80×24."""
    columns: int


class Brief(NamedTuple):
    """What the puzzles of one grade must be like."""

    par: range
    retreats: int
    """The fewest times that a win may turn away from the treasure."""
    recipes: tuple[Recipe, ...]
    """Seeds take these in turn. The first is quick to find, and stands in for any that fails."""


BRIEFS = MappingProxyType({
    Grade.EASY: Brief(range(13, 25), 1, (
        Recipe("H", 0, 5, 7),
        Recipe("HB", 1, 5, 5),
        Recipe("Hk", 0, 5, 6),
        Recipe("H", 1, 6, 6),
        Recipe("HH", 0, 5, 6),
        Recipe("H^", 1, 5, 5),
        Recipe("HB", 0, 5, 5),
        Recipe("H", 1, 5, 7),
    )),
    Grade.MEDIUM: Brief(range(19, 33), 2, (
        Recipe("H", 1, 6, 7),
        Recipe("HB", 0, 5, 6),
        Recipe("Hk", 0, 6, 7),
        Recipe("H^", 0, 5, 7),
        Recipe("HH", 0, 5, 7),
        Recipe("^B", 2, 5, 5),
        Recipe("H", 0, 6, 7),
        Recipe("HB", 1, 5, 5),
    )),
    Grade.HARD: Brief(range(25, 43), 2, (
        Recipe("HB", 1, 5, 6),
        Recipe("HH", 0, 7, 7),
        Recipe("HBk", 0, 5, 6),
        Recipe("H", 1, 6, 9),
        Recipe("HHk", 0, 5, 7),
        Recipe("HB", 2, 5, 5),
        Recipe("HB", 0, 6, 6),
        Recipe("HH", 1, 6, 7),
    )),
    Grade.EXPERT: Brief(range(32, 53), 3, (
        Recipe("HB", 2, 5, 7),
        Recipe("HH", 1, 6, 9),
        Recipe("HBk", 0, 6, 7),
        Recipe("HB", 1, 6, 7),
        Recipe("HH", 2, 6, 7),
        Recipe("HBB", 2, 5, 6),
        Recipe("HHH", 0, 7, 7),
        Recipe("HHB", 1, 5, 6),
    )),
})  # fmt: skip


# Work is counted in positions searched, or what takes as long.
ENOUGH_WORK = 45_000
"""Once one puzzle is found, the search for a more elegant one stops after this much work."""
RECIPE_WORK = 130_000
"""After this much work with no puzzle found, the grade's first recipe is used instead."""
TIDYING_WORK = 40_000
WORK_PER_ROOM = 90
WORK_PER_SOLVE = 400
SURVEY_POSITIONS = 2_000
MEASURE_POSITIONS = 6_000

GOALS_PER_ROOM = 6
"""How many places for the treasure are scored: those that take the most moves to reach."""
PATIENCE = 40
"""A room is given up after so many changes in a row that are no better."""
LEAST_EFFECT = 3
"""Taking any snake or crate away must change par by at least this."""
LEAST_TRIES_PER_MOVE = 4
"""A puzzle is rejected if the model player tries fewer positions for each move of par."""
ALLY_BONUS = 4
"""Added to the elegance for each snake or crate without which the player would be worse off."""


class Puzzle(NamedTuple):
    level: Level
    par: int


class _Candidate(NamedTuple):
    level: Level
    win: Win
    symmetry: rooms.Symmetry
    shortfall: int
    elegance: int

    @property
    def par(self) -> int:
        return len(self.win) - 1

    @property
    def rank(self) -> tuple[int, int]:
        return -self.shortfall, self.elegance


@lru_cache(maxsize=4)  # The next puzzle is dealt early, while the last is played.
def deal(grade: Grade, seed: int) -> Puzzle:
    dealer, recipes = _Dealer(grade, seed), BRIEFS[grade].recipes
    best = dealer.best_of(recipes[seed % len(recipes)])
    while best is None:
        best = dealer.best_of(recipes[0])
    title = f"{grade.leaderboard.title} {seed}"
    return Puzzle(Level(rooms.cropped(dealer.tidied(best)), title, lit=True), best.par)


class _Dealer:
    def __init__(self, grade: Grade, seed: int) -> None:
        self._grade, self._brief = grade, BRIEFS[grade]
        self._dice = Dice(seed * len(Grade) + list(Grade).index(grade))
        self._work = self._limit = 0

    def best_of(self, recipe: Recipe) -> _Candidate | None:
        found = []
        self._limit = self._work + RECIPE_WORK
        while self._work < self._limit:
            for candidate in self._climb(recipe):
                allies = self._count_allies(candidate.level, candidate.par)
                if allies is None:
                    break  # A piece does nothing. Small changes seldom mend that, so start again.
                if self._suits_grade(candidate.level, candidate.par):
                    elegance = candidate.elegance + ALLY_BONUS * allies
                    found.append(candidate._replace(elegance=elegance))
                    self._limit = ENOUGH_WORK
        return max(found, key=lambda candidate: candidate.elegance, default=None)

    def tidied(self, best: _Candidate) -> Level:
        """Take out the walls that play no part, then fill in the floor that plays none."""
        level, limit = best.level, self._work + TIDYING_WORK
        for edits in (rooms.openings, rooms.fillings):
            tried: list[dict[Cell, int]] = []
            while self._work < limit:
                edit = next((new for new in edits(level, best.symmetry) if new not in tried), None)
                if edit is None:
                    break
                tried.append(edit)
                changed = level.altered(edit)
                if (
                    _still_wins(changed, best.win)
                    and rooms.is_neat(changed)
                    and self._count_allies(changed, best.par) is not None
                    and self._suits_grade(changed, best.par)
                ):
                    level = changed
        return level

    def _climb(self, recipe: Recipe) -> Iterator[_Candidate]:
        """Change a new room a little at a time. Yield each improvement that meets the brief."""
        dice = self._dice
        symmetry = dice.pick(rooms.SYMMETRIES)
        room = rooms.new_room(recipe.rows, recipe.columns, recipe.pieces, symmetry, dice)
        best, failures = self._best_goal(room, recipe, symmetry), 0
        while best and failures < PATIENCE and self._work < self._limit:
            if not failures and not best.shortfall:
                yield best
            changed = rooms.varied(room, symmetry, dice)
            rival = self._best_goal(changed, recipe, symmetry)
            failures = 0 if rival and rival.rank > best.rank else failures + 1
            if rival and rival.rank >= best.rank:
                room, best = changed, rival

    def _best_goal(
        self, room: Level, recipe: Recipe, symmetry: rooms.Symmetry
    ) -> _Candidate | None:
        self._spend(WORK_PER_ROOM)
        if room.start in bite_zone(room, room.snakes):
            return None
        survey = rooms.Survey(room, recipe.plates, self._brief.par[-1], SURVEY_POSITIONS)
        self._spend(len(survey.parents))
        candidates = []
        for goal in islice(reversed(survey.goals), GOALS_PER_ROOM):
            win = survey.win(goal)
            level = None if difficulty.is_dull(win) else survey.level(goal)
            if level and difficulty.has_idea(level, win):
                tried = survey.arrangements[len(win) - 1 - len(goal.vault)]
                estimate = Difficulty(difficulty.count_retreats(level, win), tried)
                scores = self._shortfall(estimate, len(win) - 1), difficulty.elegance(level, win)
                candidates.append(_Candidate(level, win, symmetry, *scores))
        return max(candidates, key=lambda candidate: candidate.rank, default=None)

    def _shortfall(self, estimate: Difficulty, par: int) -> int:
        """Say how far a puzzle seems to be from the brief. 0 if it meets it."""
        brief, points = self._brief, POINTS[self._grade]
        points_out = max(0, points.start - estimate.points, estimate.points - points[-1])
        retreats_short = max(0, brief.retreats - estimate.retreats)
        return 2 * (points_out + retreats_short) + max(0, brief.par.start - par)

    def _count_allies(self, level: Level, par: int) -> int | None:
        """Count the pieces that help the player. None if one hardly matters, or par has changed."""
        if self._par(level) != par:
            return None
        for crate in level.crates:  # Reject a crate that would serve as well if it were a wall.
            fixed = self._par(level.altered({crate: WALL}))
            if fixed and fixed < par + LEAST_EFFECT:
                return None
        allies = 0
        for cell in (*level.snakes, *level.crates):
            without = self._par(level.altered({cell: FLOOR}))
            if without is None or without >= par + LEAST_EFFECT:
                allies += 1
            elif without > par - LEAST_EFFECT:
                return None
        return allies

    def _par(self, level: Level) -> int | None:
        self._spend(WORK_PER_SOLVE)
        moves = solve(level, seed=0)
        return len(moves) if moves else None

    def _suits_grade(self, level: Level, par: int) -> bool:
        cost = measure(level, MEASURE_POSITIONS)
        self._spend(2 * cost.positions)  # `measure` is half as quick as a survey.
        return (
            LEAST_TRIES_PER_MOVE * par <= cost.positions < MEASURE_POSITIONS
            and cost.grade is self._grade
            and cost.retreats >= self._brief.retreats
        )

    def _spend(self, work: int) -> None:
        self._work += work
        progress.report(min(1, self._work / (RECIPE_WORK + TIDYING_WORK)))


def _still_wins(level: Level, win: Win) -> bool:
    now = opening(level)
    for before, after in pairwise(win):
        following = step(level, now, after.player - before.player)
        if following is None or following.biter is not None:
            return False
        now = following
    return True
