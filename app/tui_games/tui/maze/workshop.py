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
from tui_games.tui.maze.scene import NO_SIGNS, Place, Signs
from tui_games.tui.maze.sprites import IDLE

FIRST_SEED = 1
"""Seeds are tried in order from this one, so only drawing changes the verdict."""


class Verdict(NamedTuple):
    """What the status line says of a drawing, and what the board can show with it."""

    text: Content
    win: MazeGame | None = None
    """A shortest win, played to its end."""
    marked: Signs = NO_SIGNS
    """The pieces that the text speaks of."""


def playable(draft: Draft) -> Level:
    try:
        return draft.level()
    except InputError as error:
        raise InputError(f"You cannot play it yet: {error}.") from None


def trial_run(draft: Draft) -> MazeGame:
    """Start a game on a drawing, in which any wanderers walk as in its verdict. It is not saved."""
    level = playable(draft)
    seed = level.seed
    if _is_dealt_by_chance(level):
        seed, _ = _first_win(level)
    return Game.begin(level_rules(level, seed=seed), unranked=TEST)


def verdict_on(draft: Draft) -> Verdict:
    """Say what is missing, or what is in the way, or else how long the shortest way is."""
    try:
        level = playable(draft)
    except InputError as error:
        return Verdict(Content(str(error)))
    seed, found = _first_win(level)
    if found.moves is None:
        return _no_win(level, seed, found)
    length = counted(len(found.moves), "move")
    if _is_dealt_by_chance(level):
        text = f"Shortest way: {length}, but wanderers can change that."
    else:
        text = f"Shortest way: {length}{_on_its_seed(level)}."
    rules = MazeRules(level, seed, len(found.moves)).with_fog(False)
    win = Game.begin(rules, found.moves, unranked=PRACTICE)
    return Verdict(Content.styled(text, "$text-success"), win)


def appraised(verdict: Verdict) -> Verdict:
    """Add the grade, and the pieces that do nothing. This takes several more searches."""
    if verdict.win is None:
        return verdict
    rules = verdict.win.rules
    if _is_dealt_by_chance(rules.level):  # What is idle on one seed may matter on the next.
        return verdict
    grade, idle = appraise(rules.level, rules.seed, rules.par)
    text = verdict.text
    if grade:
        text += f" Difficulty: {grade}."
    if idle:
        text += Content.styled(f" Pieces marked {IDLE} do nothing.", "$text-warning")
    return Verdict(text, verdict.win, _marks_on(rules.level, idle or ()))


def _is_dealt_by_chance(level: Level) -> bool:
    return level.has_wanderers and level.seed is None


def _on_its_seed(level: Level) -> str:
    """Name the seed only if the level's author chose it, and it makes a difference."""
    if level.has_wanderers and level.seed is not None:
        return f" on seed {level.seed}"
    return ""


def _first_win(level: Level) -> tuple[int, Search]:
    """Solve a level on its own seed or, as a game does, on the first seed that has a win."""
    if not _is_dealt_by_chance(level):
        seed = level.seed or 0
        return seed, search(level, seed)
    spent = 0
    for seed in range(FIRST_SEED, FIRST_SEED + MAX_SEEDS):
        effort = Effort()
        found = search(level, seed, effort=effort)
        if found.moves:
            return seed, found
        spent += effort.spent
        if spent >= SOLVER_EFFORT:
            break
    return FIRST_SEED, GAVE_UP  # Some other seed may yet have a win.


def _no_win(level: Level, seed: int, found: Search) -> Verdict:
    cause = find_cause(level, seed)
    where = _on_its_seed(level)
    if found.gave_up:
        text = f"No way to win was found{where}."
        if cause:
            text += f" There is one without the {cause.name} marked “{IDLE}”."
    elif cause:
        verb = "is" if len(cause.cells) == 1 else "are"
        text = f"It cannot be won{where}: the {cause.name} marked “{IDLE}” {verb} in the way."
    else:
        text = f"It cannot be won{where}."
    marked = _marks_on(level, cause.cells if cause else ())
    return Verdict(Content.styled(text, "$text-error"), marked=marked)


def _marks_on(level: Level, cells: Iterable[Cell]) -> Signs:
    return {level.place(cell): IDLE for cell in cells}


def arrows_of(win: MazeGame) -> dict[Place, str]:
    """Return the ways that a win leaves each cell on its route. A cell has room for two."""
    level = win.rules.level
    arrows: dict[Place, str] = {}
    cell = level.start
    for letter in win.moves:
        move = BY_LETTER[letter]
        if move is not Move.WAIT:
            place = level.place(cell)
            arrows[place] = arrows.get(place, "")[:1] + move.arrow
        cell += level.steps[move]
    return arrows


def line_between(start: Place, end: Place) -> Iterator[Place]:
    """Yield the cells after `start` on the way to `end`, which a quick drag skips."""
    down = end[0] - start[0]
    right = end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    for step in range(1, steps + 1):
        yield start[0] + round(down * step / steps), start[1] + round(right * step / steps)
