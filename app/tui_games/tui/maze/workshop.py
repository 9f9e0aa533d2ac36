"""What the editor works out about a drawing: its shortest way, or what is in the way of one."""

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
"""Seeds are tried in order from this one, so only drawing changes the verdict."""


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
    """Start a game on a drawing, in which any wanderers walk as in its verdict. It is not saved."""
    level = playable(draft)
    seed = level.seed
    if _is_dealt_by_chance(level):
        seed = _first_win(level).seed
    return Game.begin(level_rules(level, seed=seed), unranked=TEST)


def verdict_on(draft: Draft) -> Verdict:
    """Say what is missing, or what is in the way, or else how long the shortest way is."""
    try:
        level = playable(draft)
    except InputError as error:
        return Verdict(Content(str(error)))
    attempt = _first_win(level)
    moves = attempt.search.moves
    if moves is None:
        return _no_win(level, attempt)
    length = counted(len(moves), "move")
    if _is_dealt_by_chance(level):
        text = f"Shortest way: {length}, but wanderers can change that."
    else:
        text = f"Shortest way: {length}{_on_its_seed(level)}."
    rules = MazeRules(level, attempt.seed, par=len(moves)).with_fog(False)
    win = Game.begin(rules, moves, unranked=PRACTICE)
    return Verdict(Content.styled(text, "$text-success"), win)


def appraised(verdict: Verdict) -> Verdict:
    """Add the grade, and the pieces that do nothing. This takes several more searches."""
    if verdict.win is None:
        return verdict
    rules = verdict.win.rules
    if _is_dealt_by_chance(rules.level):  # What is idle on one seed may matter on the next.
        return verdict
    grade, idle_cells = appraise(rules.level, rules.seed, rules.par)
    text = verdict.text
    if grade:
        text += f" Difficulty: {grade}."
    if not idle_cells:
        return Verdict(text, verdict.win)
    text += Content.styled(f" Pieces marked {QUERY} do nothing.", "$text-warning")
    return Verdict(text, verdict.win, _queries_on(rules.level, idle_cells))


def _is_dealt_by_chance(level: Level) -> bool:
    """True if the level plays differently each time: it has wanderers, and no seed of its own."""
    return level.has_wanderers and level.seed is None


def _on_its_seed(level: Level) -> str:
    """Name the seed only if the level's author chose it, and it makes a difference."""
    if level.has_wanderers and level.seed is not None:
        return f" on seed {level.seed}"
    return ""


def _first_win(level: Level) -> Attempt:
    """Solve a level on its own seed or, as a game does, on the first seed that has a win."""
    if not _is_dealt_by_chance(level):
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


def _no_win(level: Level, attempt: Attempt) -> Verdict:
    """Say that there is no win, and mark the pieces that are in the way, if they can be found."""
    cause = find_cause(level, attempt.seed)
    on_seed = _on_its_seed(level)
    if attempt.search.gave_up:
        text = f"No way to win was found{on_seed}."
        if cause:
            text += f" There is one without the {cause.name} marked “{QUERY}”."
    elif cause:
        verb = "is" if len(cause.cells) == 1 else "are"
        text = f"It cannot be won{on_seed}: the {cause.name} marked “{QUERY}” {verb} in the way."
    else:
        text = f"It cannot be won{on_seed}."
    marked = _queries_on(level, cause.cells) if cause else NO_SIGNS
    return Verdict(Content.styled(text, "$text-error"), marked=marked)


def _queries_on(level: Level, cells: Iterable[Cell]) -> Signs:
    """Return signs that put a question mark on each of these cells."""
    return {level.place(cell): QUERY for cell in cells}


def arrows_of(win: MazeGame) -> dict[Place, str]:
    """Return arrows for how a win leaves each cell: the first time and, if it comes back, last."""
    level = win.rules.level
    arrows: dict[Place, str] = {}
    cell = level.start
    for letter in win.moves:
        move = BY_LETTER[letter]
        if move is not Move.WAIT:
            place = level.place(cell)
            first_arrow = arrows.get(place, "")[:1]
            arrows[place] = first_arrow + move.arrow
        cell += level.steps[move]
    return arrows


def line_between(start: Place, end: Place) -> Iterator[Place]:
    """Yield the cells after `start` on the way to `end`, which a quick drag skips."""
    start_row, start_column = start
    end_row, end_column = end
    down = end_row - start_row
    right = end_column - start_column
    steps = max(abs(down), abs(right), 1)
    for step in range(1, steps + 1):
        row = start_row + round(down * step / steps)
        column = start_column + round(right * step / steps)
        yield row, column
