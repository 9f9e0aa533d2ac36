"""Generating a puzzle of a grade.

The seed picks a recipe, which gives a room's size and pieces. A random room is made from the
recipe, and is changed one piece or wall at a time, keeping each change that scores no worse. Of the
rooms that suit the grade, and in which every piece matters, the most elegant is kept. Walls and
corners that play no part are then taken out.

"Par" is the length of the shortest win. A room's "shortfall" is how far it is from the difficulty
that the grade asks for. Its "elegance" is a score for how interesting the win is. An "ally" is a
snake or a crate that helps the player. A "goal" is a choice of places for the treasure and plates.

What a seed deals must never change. So the work is limited by counts and not by time, and only the
solver's par is used, never its choice among equal wins.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generate import Dice, rooms, wins
from tui_games.maze.generate.difficulty import POINTS, Difficulty, measure
from tui_games.maze.generate.recipes import BRIEFS, Recipe
from tui_games.maze.generate.survey import Goal, Survey
from tui_games.maze.grades import Grade
from tui_games.maze.level import FLOOR, WALL, Level
from tui_games.maze.snakes import bite_zone
from tui_games.maze.solver import search
from tui_games.maze.turn import opening, step

# One unit of work is one position searched. Other tasks are charged by how long they take.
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
MOVES_PER_POINT = 2
"""In a room's shortfall, a point or a retreat counts as much as this many moves of par."""


class Puzzle(NamedTuple):
    level: Level
    par: int


class _Candidate(NamedTuple):
    """A room with a treasure, which may become the puzzle."""

    level: Level
    win: wins.Win
    symmetry: rooms.Symmetry
    shortfall: int
    """An estimate of how far the puzzle is from what the grade asks for. 0 means that it suits."""
    elegance: int

    @property
    def par(self) -> int:
        return len(self.win) - 1  # The win lists the starting position too.

    @property
    def rank(self) -> tuple[int, int]:
        """A key that is higher for a better candidate: less shortfall, and then more elegance."""
        return -self.shortfall, self.elegance


@lru_cache(maxsize=4)  # The next puzzle is dealt early, while the last is played.
def deal(grade: Grade, seed: int) -> Puzzle:
    """Return the puzzle of this grade and seed."""
    dealer = _Dealer(grade, seed)
    recipes = BRIEFS[grade].recipes
    best = dealer.best_of(recipes[seed % len(recipes)])
    while best is None:
        # A grade's first recipe is the quickest to find. Each call tries new random rooms.
        best = dealer.best_of(recipes[0])
    grid = rooms.cropped(dealer.tidied(best))
    title = f"{grade.leaderboard.title} {seed}"
    return Puzzle(Level(grid, title, lit=True), best.par)


class _Dealer:
    """The search for one puzzle, with its dice and its count of the work done."""

    def __init__(self, grade: Grade, seed: int) -> None:
        self._grade = grade
        self._brief = BRIEFS[grade]
        grade_number = list(Grade).index(grade)
        self._dice = Dice(seed * len(Grade) + grade_number)  # Each grade rolls differently.
        self._work = 0
        self._work_limit = 0

    def best_of(self, recipe: Recipe) -> _Candidate | None:
        """Return the most elegant puzzle found for a recipe, or None if the work runs out first."""
        suitable = []
        self._work_limit = self._work + RECIPE_WORK
        while self._work < self._work_limit:
            for candidate in self._improve_new_room(recipe):
                allies = self._count_allies(candidate.level, candidate.par)
                if allies is None:
                    break  # The room is rejected. Small changes seldom help, so start a new room.
                if self._suits_grade(candidate.level, candidate.par):
                    elegance = candidate.elegance + ALLY_BONUS * allies
                    suitable.append(candidate._replace(elegance=elegance))
                    self._work_limit = ENOUGH_WORK  # With a puzzle in hand, stop sooner.
        return max(suitable, key=lambda candidate: candidate.elegance, default=None)

    def tidied(self, best: _Candidate) -> Level:
        """Return the puzzle's level without its needless walls, and with needless floor filled in.

        Each edit is tried once, and is kept only if the puzzle stays as good.
        """
        level = best.level
        work_limit = self._work + TIDYING_WORK
        # First remove walls, and then fill in floor. A kept edit changes which edits are possible,
        # so the edits are listed afresh each time.
        for list_edits in (rooms.openings, rooms.fillings):
            tried: list[rooms.Edit] = []
            while self._work < work_limit:
                edit = _first_untried(list_edits(level, best.symmetry), tried)
                if edit is None:
                    break
                tried.append(edit)
                changed = level.altered(edit)
                if self._is_as_good(changed, best):
                    level = changed
        return level

    def _is_as_good(self, changed: Level, original: _Candidate) -> bool:
        """True if a changed room keeps its win, its par and its grade, and every piece matters."""
        if not _still_wins(changed, original.win) or not rooms.is_neat(changed):
            return False
        # `_count_allies` returns None if par has changed, or if some piece no longer matters.
        if self._count_allies(changed, original.par) is None:
            return False
        return self._suits_grade(changed, original.par)

    def _improve_new_room(self, recipe: Recipe) -> Iterator[_Candidate]:
        """Make a random room, and keep changing it a little, to improve its best candidate.

        Yield the first candidate and each strictly better one, but only if it has no shortfall.
        """
        symmetry = self._dice.pick(rooms.SYMMETRIES)
        room = rooms.new_room(recipe.rows, recipe.columns, recipe.pieces, symmetry, self._dice)
        best = self._best_candidate(room, recipe, symmetry)
        if best is None:
            return
        failures = 0  # Changes in a row that were no better.
        while failures < PATIENCE and self._work < self._work_limit:
            is_first_or_improved = failures == 0
            if is_first_or_improved and best.shortfall == 0:
                yield best
            changed = rooms.varied(room, symmetry, self._dice)
            rival = self._best_candidate(changed, recipe, symmetry)
            failures += 1
            if rival is None or rival.rank < best.rank:
                continue
            if rival.rank > best.rank:
                failures = 0
            room = changed  # A change that is only as good is kept too, as it may lead further.
            best = rival

    def _best_candidate(
        self, room: Level, recipe: Recipe, symmetry: rooms.Symmetry
    ) -> _Candidate | None:
        """Try a few goals for a room, those that take the most moves, and return the best puzzle.

        Return None if a snake starts next to the player, or if no goal makes an interesting puzzle.
        """
        self._spend(WORK_PER_ROOM)
        if room.start in bite_zone(room, room.snakes):
            return None
        longest_par = self._brief.par[-1]  # `par` is the range that the grade allows.
        survey = Survey(
            room, plates=recipe.plates, most_moves=longest_par, most_positions=SURVEY_POSITIONS
        )
        self._spend(survey.positions_searched)
        # The survey lists its goals from the fewest moves to the most.
        furthest_goals = islice(reversed(survey.goals), GOALS_PER_ROOM)
        candidates = []
        for goal in furthest_goals:
            candidate = self._candidate_for(survey, goal, symmetry)
            if candidate is not None:
                candidates.append(candidate)
        return max(candidates, key=lambda candidate: candidate.rank, default=None)

    def _candidate_for(
        self, survey: Survey, goal: Goal, symmetry: rooms.Symmetry
    ) -> _Candidate | None:
        """Score the puzzle that a room makes with this goal.

        `survey` is a finished search of the room, which holds the shortest win for each goal.
        Return None if that win is dull or uses no trick, or if a plate would start under a piece.
        """
        win = survey.win(goal)
        if wins.is_dull(win):
            return None
        level = survey.level(goal)
        if level is None or not wins.has_idea(level, win):
            return None
        par = len(win) - 1
        moves_to_vault = par - len(goal.vault)  # The vault is the last cell or two of the win.
        estimate = Difficulty(
            retreats=wins.count_retreats(level, win),
            arrangements=survey.arrangements_within(moves_to_vault),
        )
        shortfall = self._shortfall(estimate, par)
        return _Candidate(level, win, symmetry, shortfall, wins.elegance(level, win))

    def _shortfall(self, estimate: Difficulty, par: int) -> int:
        """Return how far a puzzle is from what its grade asks for, or 0 if it suits the grade.

        This adds up the difficulty points that are missing or in excess, the missing retreats
        (walks away from the treasure), and the moves by which `par` is too short.
        """
        wanted_points = POINTS[self._grade]
        points_short = max(0, min(wanted_points) - estimate.points)
        points_over = max(0, estimate.points - max(wanted_points))
        retreats_short = max(0, self._brief.retreats - estimate.retreats)
        moves_short = max(0, self._brief.par.start - par)
        return MOVES_PER_POINT * (points_short + points_over + retreats_short) + moves_short

    def _count_allies(self, level: Level, par: int) -> int | None:
        """Count the snakes and crates without which the win would be much longer, or impossible.

        Return None to reject the level. That happens if its shortest win is not `par` moves long,
        if a wall would do as well as one of its crates, or if removing a piece hardly changes par.
        """
        if self._par(level) != par:
            return None
        for crate in level.crates:  # Reject a crate that would serve as well if it were a wall.
            par_as_wall = self._par(level.altered({crate: WALL}))
            if par_as_wall is not None and par_as_wall < par + LEAST_EFFECT:
                return None
        allies = 0
        for cell in level.snakes + level.crates:
            par_without = self._par(level.altered({cell: FLOOR}))
            if par_without is None or par_without >= par + LEAST_EFFECT:
                allies += 1
            elif par_without > par - LEAST_EFFECT:
                return None  # The piece is neither much of a help nor much of an obstacle.
        return allies

    def _par(self, level: Level) -> int | None:
        """Return the length of the shortest win, or None if no win is found."""
        self._spend(WORK_PER_SOLVE)
        return search(level, seed=0).length

    def _suits_grade(self, level: Level, par: int) -> bool:
        """True if the level's measured difficulty fits the grade, and its win is not obvious."""
        difficulty = measure(level, MEASURE_POSITIONS)
        self._spend(2 * difficulty.positions)  # A position takes twice as long as in a survey.
        is_obvious = difficulty.positions < LEAST_TRIES_PER_MOVE * par
        gave_up = difficulty.positions >= MEASURE_POSITIONS
        if is_obvious or gave_up:
            return False
        return difficulty.grade is self._grade and difficulty.retreats >= self._brief.retreats

    def _spend(self, work: int) -> None:
        """Count some work as done, and move the progress bar."""
        self._work += work
        share_done = self._work / (RECIPE_WORK + TIDYING_WORK)
        progress.report(min(1, share_done))


def _first_untried(edits: Iterator[rooms.Edit], tried: list[rooms.Edit]) -> rooms.Edit | None:
    """Return the first edit that is not in `tried`, or None if all have been tried."""
    for edit in edits:
        if edit not in tried:
            return edit
    return None


def _still_wins(level: Level, win: wins.Win) -> bool:
    """True if the moves of a win can all be made on a changed level, without a bite."""
    situation = opening(level)
    for offset in wins.player_offsets(win):
        after = step(level, situation, offset)
        if after is None or after.biter is not None:
            return False
        situation = after
    return True
