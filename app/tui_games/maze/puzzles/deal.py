"""Generating a puzzle: vary rooms until some suit the grade, keep the best, and tidy it.

What a seed deals is fixed for good. So the work is limited by counts and not by time, and only the
solver's par is used, never its choice among equal wins.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generator.dice import Dice
from tui_games.maze.level import FLOOR, Level
from tui_games.maze.puzzles import rooms, style
from tui_games.maze.puzzles.difficulty import measure
from tui_games.maze.puzzles.goals import Survey
from tui_games.maze.puzzles.grades import Grade
from tui_games.maze.puzzles.recipes import BRIEFS, Recipe
from tui_games.maze.snakes import strike_zone
from tui_games.maze.solver import solve
from tui_games.maze.turn import opening, step

# Work is counted in positions searched.
ENOUGH_WORK = 50_000
RECIPE_WORK = 110_000
"""A recipe that has yielded nothing by then gives way to the grade's first."""
TIDYING_WORK = 40_000
WORK_PER_ROOM = 250
"""What it costs to make a room and score its goals."""
SURVEY_POSITIONS = 2_000
MEASURE_POSITIONS = 5_000
GOALS_PER_ROOM = 6
PATIENCE = 12
"""A room is given up after so many changes in a row that are no better."""
LEAST_EFFECT = 3
"""Taking any snake or crate away must change par by at least this."""
ALLY_BONUS = 4


class Puzzle(NamedTuple):
    level: Level
    par: int


class _Candidate(NamedTuple):
    level: Level
    win: style.Win
    symmetry: rooms.Symmetry
    shortfall: int
    elegance: int

    @property
    def rank(self) -> tuple[int, int]:
        return -self.shortfall, self.elegance


def deal(grade: Grade, seed: int) -> Puzzle:
    dealer = _Dealer(grade, seed)
    recipes = BRIEFS[grade].recipes
    best = dealer.best_of(recipes[seed % len(recipes)])
    while best is None:
        best = dealer.best_of(recipes[0])
    title = f"{grade.title()} puzzle {seed}"
    return Puzzle(Level(rooms.cropped(dealer.tidied(best)), title, lit=True), len(best.win) - 1)


class _Dealer:
    def __init__(self, grade: Grade, seed: int) -> None:
        self._grade, self._brief = grade, BRIEFS[grade]
        self._dice = Dice(seed * len(Grade) + list(Grade).index(grade))
        self._work = 0

    def best_of(self, recipe: Recipe) -> _Candidate | None:
        found: list[_Candidate] = []
        give_up = self._work + RECIPE_WORK
        while self._work < (ENOUGH_WORK if found else give_up):
            for candidate in self._climb(recipe):
                allies = self._count_allies(candidate.level, len(candidate.win) - 1)
                if allies is None:
                    break
                if self._suits_grade(candidate.level):
                    elegance = candidate.elegance + ALLY_BONUS * allies
                    found.append(candidate._replace(elegance=elegance))
                if found and self._work >= ENOUGH_WORK:
                    break
        return max(found, key=lambda candidate: candidate.elegance, default=None)

    def tidied(self, best: _Candidate) -> Level:
        """Take out the walls that play no part, then fill in the floor that plays none."""
        level, par, give_up = best.level, len(best.win) - 1, self._work + TIDYING_WORK
        for edits in (rooms.openings, rooms.fillings):
            tried: list[dict[int, int]] = []
            while self._work < give_up:
                edit = next((e for e in edits(level, best.symmetry) if e not in tried), None)
                if edit is None:
                    break
                tried.append(edit)
                changed = level.altered(edit)
                if (
                    _still_wins(changed, best.win)
                    and rooms.is_neat(changed)
                    and self._count_allies(changed, par) is not None
                    and self._suits_grade(changed)
                ):
                    level = changed
        return level

    def _climb(self, recipe: Recipe) -> Iterator[_Candidate]:
        """Change a new room a little at a time. Yield each better puzzle that may be kept."""
        dice = self._dice
        symmetry = dice.pick(rooms.SYMMETRIES)
        room = rooms.new_room(recipe.rows, recipe.columns, recipe.pieces, symmetry, dice)
        best, failures = self._best_goal(room, recipe, symmetry), 0
        while best and failures < PATIENCE:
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
        if room.start in strike_zone(room, room.snakes):
            return None
        survey = Survey(room, recipe.plates, self._brief.par.stop - 2, SURVEY_POSITIONS)
        self._spend(WORK_PER_ROOM + len(survey.parents))
        candidates = []
        for goal in islice(reversed(survey.goals), GOALS_PER_ROOM):
            win = survey.win(goal)
            if not style.is_dull(win) and (level := survey.level(goal)):
                scores = style.shortfall(level, win, self._brief), style.elegance(level, win)
                candidates.append(_Candidate(level, win, symmetry, *scores))
        return max(candidates, key=lambda candidate: candidate.rank, default=None)

    def _count_allies(self, level: Level, par: int) -> int | None:
        """Count the snakes and crates that help the player. None if any piece hardly matters."""
        self._spend(1000)
        if len(solve(level, 0) or "") != par:
            return None
        allies = 0
        for cell in (*level.snakes, *level.crates):
            without = solve(level.altered({cell: FLOOR}), 0)
            if without is None or len(without) >= par + LEAST_EFFECT:
                allies += 1
            elif len(without) > par - LEAST_EFFECT:
                return None
        return allies

    def _suits_grade(self, level: Level) -> bool:
        difficulty = measure(level, MEASURE_POSITIONS)
        self._spend(2 * difficulty.positions)
        return (
            difficulty.positions < MEASURE_POSITIONS
            and difficulty.grade is self._grade
            and difficulty.retreats >= self._brief.retreats
        )

    def _spend(self, work: int) -> None:
        self._work += work
        progress.report(min(1, self._work / (ENOUGH_WORK + TIDYING_WORK)))


def _still_wins(level: Level, win: style.Win) -> bool:
    now = opening(level)
    for before, after in pairwise(win):
        following = step(level, now, after.player - before.player)
        if following is None or following.striker is not None:
            return False
        now = following
    return True
