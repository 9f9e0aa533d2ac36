"""What the editor works out about a drawing: its shortest way to win, or why it has none.

Wanderers are snakes that step at random, as a seed decides. A level with wanderers may therefore
have a win on one seed and none on another.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual.content import Content

from tui_games.core.errors import InputError
from tui_games.core.game import PRACTICE, TEST, Game
from tui_games.core.moves import BY_LETTER, Move
from tui_games.core.text import counted
from tui_games.maze.causes import find_cause
from tui_games.maze.check import MAX_SEEDS, SOLVER_EFFORT, appraise
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import Cell, Level
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.maze.setup import level_rules
from tui_games.maze.solver import GAVE_UP, Effort, Search, search
from tui_games.tui.maze.plan_scene import NO_SIGNS, Signs
from tui_games.tui.maze.scene import Place
from tui_games.tui.maze.tiles import QUERY

FIRST_SEED = 1
"""Seeds are tried in order from this number, so the same drawing always gets the same verdict."""


class Verdict(NamedTuple):
    """What the status line says of a drawing, and what the board can show with it."""

    text: Content
    win: MazeGame | None = None
    """A shortest win, played to its end."""
    marked: Signs = NO_SIGNS
    """The pieces that the text speaks of."""


class Attempt(NamedTuple):
    """A search for the shortest win, and the seed that it was made on."""

    seed: int
    search: Search


def playable(draft: Draft) -> Level:
    """Return a drawing as a level, or raise an `InputError` that says what is missing."""
    try:
        return draft.level()
    except InputError as error:
        raise InputError(f"You cannot play it yet: {error}.") from None


def trial_run(draft: Draft) -> MazeGame:
    """Start a test game on a drawing. The game is not saved.

    It uses the same seed as the editor's search, so any wanderers behave as they did there.
    """
    level = playable(draft)
    seed = level.seed
    if _needs_random_seed(level):
        seed = _search_for_win(level).seed
    return Game.begin(level_rules(level, seed=seed), unranked=TEST)


def verdict_on(draft: Draft) -> Verdict:
    """Search a drawing for its shortest way, and return a verdict that gives the way's length.

    If the drawing cannot be played or won, the verdict says what is missing or in the way.
    """
    try:
        level = playable(draft)
    except InputError as error:
        return Verdict(Content(str(error)))
    attempt = _search_for_win(level)
    moves = attempt.search.moves
    if moves is None:
        return _no_win_verdict(level, attempt)
    length = counted(len(moves), "move")
    if _needs_random_seed(level):
        text = f"Shortest way: {length}, but wanderers can change that."
    else:
        text = f"Shortest way: {length}{_seed_phrase(level)}."
    rules = MazeRules(level, attempt.seed, par=len(moves)).with_fog(False)
    win = Game.begin(rules, moves, unranked=PRACTICE)
    return Verdict(Content.styled(text, "$text-success"), win)


def appraised(verdict: Verdict) -> Verdict:
    """Return the verdict with the level's difficulty added, and any needless pieces marked.

    A piece is needless, or "idle", if the shortest way is just as long without it. Finding that out
    takes several more searches.
    """
    if verdict.win is None:
        return verdict
    rules = verdict.win.rules
    if _needs_random_seed(rules.level):  # A piece that is idle on one seed may matter on another.
        return verdict
    grade, idle_cells = appraise(rules.level, rules.seed, rules.par)
    text = verdict.text
    if grade:
        text += f" Difficulty: {grade}."
    if not idle_cells:
        return Verdict(text, verdict.win)
    text += Content.styled(f" Pieces marked {QUERY} do nothing.", "$text-warning")
    return Verdict(text, verdict.win, _question_marks_on(rules.level, idle_cells))


def _needs_random_seed(level: Level) -> bool:
    """True if the level plays differently each time: it has wanderers, and no seed of its own."""
    return level.has_wanderers and level.seed is None


def _seed_phrase(level: Level) -> str:
    """Return a phrase such as " on seed 7", or an empty string if the seed is not worth naming.

    It is worth naming only if the level's author chose it, and the level has wanderers.
    """
    if level.has_wanderers and level.seed is not None:
        return f" on seed {level.seed}"
    return ""


def _search_for_win(level: Level) -> Attempt:
    """Search for a level's shortest win, and return the result with the seed that was used.

    If the level needs a random seed, try one seed after another until there is a win, or until the
    limit on seeds or effort is reached.
    """
    if not _needs_random_seed(level):
        seed = 0 if level.seed is None else level.seed
        return Attempt(seed, search(level, seed))
    effort_spent = 0
    for seed in range(FIRST_SEED, FIRST_SEED + MAX_SEEDS):
        effort = Effort()
        result = search(level, seed, effort=effort)
        if result.moves:
            return Attempt(seed, result)
        effort_spent += effort.spent
        if effort_spent >= SOLVER_EFFORT:
            break
    return Attempt(FIRST_SEED, GAVE_UP)  # Some other seed may yet have a win.


def _no_win_verdict(level: Level, attempt: Attempt) -> Verdict:
    """Say that there is no win, and mark the pieces that are in the way, if they can be found.

    Those pieces are the `cause`. A search that `gave_up` has not proved that there is no win, so
    the words are more careful then.
    """
    cause = find_cause(level, attempt.seed)
    on_seed = _seed_phrase(level)
    if attempt.search.gave_up:
        text = f"No way to win was found{on_seed}."
        if cause:  # Taking these pieces away gives a level that can be won.
            text += f" There is one without the {cause.name} marked “{QUERY}”."
    elif cause:
        verb = "is" if len(cause.cells) == 1 else "are"
        text = f"It cannot be won{on_seed}: the {cause.name} marked “{QUERY}” {verb} in the way."
    else:
        text = f"It cannot be won{on_seed}."
    marked = _question_marks_on(level, cause.cells) if cause else NO_SIGNS
    return Verdict(Content.styled(text, "$text-error"), marked=marked)


def _question_marks_on(level: Level, cells: Iterable[Cell]) -> Signs:
    """Return signs that put a question mark on each of these cells."""
    return {level.place(cell): QUERY for cell in cells}


def arrows_of(win: MazeGame) -> dict[Place, str]:
    """Return the arrows that show which way a winning game leaves each place.

    A place that is left more than once gets two arrows: for the first time and for the last time.
    """
    level = win.rules.level
    arrows: dict[Place, str] = {}
    cell = level.start
    for letter in win.moves:
        move = BY_LETTER[letter]
        if move is not Move.WAIT:
            place = level.place(cell)
            if place in arrows:
                first_arrow = arrows[place][0]
                arrows[place] = first_arrow + move.arrow
            else:
                arrows[place] = move.arrow
        cell += level.steps[move]
    return arrows


def line_between(start: Place, end: Place) -> Iterator[Place]:
    """Yield the cells on a straight line from `start` to `end`, leaving out `start`.

    A quick drag of the mouse skips cells, and this fills them in. If the two places are the same,
    yield that place once.
    """
    start_row, start_column = start
    end_row, end_column = end
    down = end_row - start_row
    right = end_column - start_column
    steps = max(abs(down), abs(right), 1)  # Take one step even if the two places are the same.
    for step in range(1, steps + 1):
        row = start_row + round(down * step / steps)
        column = start_column + round(right * step / steps)
        yield row, column
