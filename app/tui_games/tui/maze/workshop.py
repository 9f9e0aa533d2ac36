"""What the editor works out about a drawing: its shortest way, and how hard it is."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from tui_games.core.errors import InputError
from tui_games.core.game import PRACTICE, TEST, Game
from tui_games.core.moves import BY_LETTER, Move
from tui_games.core.text import counted
from tui_games.maze.check import appraise
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import Level
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.maze.setup import level_rules
from tui_games.maze.solver import search
from tui_games.tui.maze.scene import NO_SIGNS, Place, Signs
from tui_games.tui.maze.sprites import IDLE

TEST_SEED = 1
"""The seed for a drawing that names none. It is fixed, so only drawing changes the verdict."""


class Verdict(NamedTuple):
    """What the status line says of a drawing, and what the board can show with it."""

    text: Content
    win: MazeGame | None = None
    """A shortest win, played to its end."""
    idle: Signs = NO_SIGNS


def playable(draft: Draft) -> Level:
    try:
        return draft.level()
    except InputError as error:
        raise InputError(f"You cannot play it yet: {error}.") from None


def _seed_of(draft: Draft) -> int:
    return TEST_SEED if draft.seed is None else draft.seed


def trial_run(draft: Draft) -> MazeGame:
    """Start a game on a drawing. It is never saved."""
    return Game.begin(level_rules(playable(draft), seed=_seed_of(draft)), unranked=TEST)


def verdict_on(draft: Draft) -> Verdict:
    """Say what is missing, or else how long the shortest way is."""
    try:
        level = playable(draft)
    except InputError as error:
        return Verdict(Content(str(error)))
    seed = _seed_of(draft)
    moves, gave_up = search(level, seed)
    on_seed = f" on seed {seed}" if level.has_wanderers else ""
    if moves is None:
        text = "No way to win was found" if gave_up else "It cannot be won"
        return Verdict(Content.styled(f"{text}{on_seed}.", "$text-error"))
    length = counted(len(moves), "move")
    win = Game.begin(MazeRules(level, seed, len(moves)).with_fog(False), moves, unranked=PRACTICE)
    return Verdict(Content.styled(f"Shortest way: {length}{on_seed}.", "$text-success"), win)


def appraised(verdict: Verdict) -> Verdict:
    """Add the grade, and the pieces that do nothing. This takes several more searches."""
    if verdict.win is None:
        return verdict
    level, seed, par = verdict.win.rules.level, verdict.win.rules.seed, verdict.win.rules.par
    grade, idle = appraise(level, seed, par)
    text = verdict.text + (f" Difficulty: {grade}." if grade else "")
    if idle:
        text = text + Content.styled(f" Pieces marked {IDLE} do nothing.", "$text-warning")
    return Verdict(text, verdict.win, {level.place(cell): IDLE for cell in idle or ()})


def arrows_of(win: MazeGame) -> dict[Place, str]:
    """Return the ways that a win leaves each cell on its route. A cell has room for two."""
    level, arrows = win.rules.level, dict[Place, str]()
    cell = level.start
    for move in map(BY_LETTER.__getitem__, win.moves):
        if move is not Move.WAIT:
            place = level.place(cell)
            arrows[place] = arrows.get(place, "")[:1] + move.arrow
        cell += level.steps[move]
    return arrows


def line_between(start: Place, end: Place) -> Iterator[Place]:
    """Yield the cells after `start` on the way to `end`, which a quick drag skips."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(1, steps + 1):
        row, column = (
            one + round((other - one) * step / steps) for one, other in zip(start, end, strict=True)
        )
        yield row, column
