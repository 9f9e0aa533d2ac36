"""The editor's slow jobs: judging a draft, and listing what a new one can start from."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual.content import Content

from tui_games.core.chance import fresh_seed
from tui_games.core.errors import InputError
from tui_games.core.game import PRACTICE, Game
from tui_games.core.moves import BY_LETTER, Move
from tui_games.maze import setup
from tui_games.maze.level import Level
from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.own import own_levels, own_packs
from tui_games.maze.puzzles.appraisal import appraise
from tui_games.maze.puzzles.grades import Grade
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.maze.solver import search
from tui_games.store.drafts import OpenLevel, blank_draft, new_level
from tui_games.store.packs import open_entry
from tui_games.store.runs import note_map_shown
from tui_games.store.store import Store
from tui_games.tui.maze.scene import Place
from tui_games.tui.maze.sprites import IDLE

TEST_SEED = 1
GENERATED_SIZE = (13, 19)


class Verdict(NamedTuple):
    text: Content
    win: MazeGame | None = None
    """A shortest win, played to its end."""
    idle: frozenset[Place] = frozenset()


def seed_to_test(draft: Draft) -> int:
    """Always the same, so that par changes only when the drawing does."""
    return TEST_SEED if draft.seed is None else draft.seed


def playable(draft: Draft) -> Level:
    try:
        return draft.level()
    except InputError as error:
        raise InputError(f"Not playable yet: {error}.") from None


def verdict_on(draft: Draft) -> Verdict:
    """Say what is missing, or else the par."""
    try:
        level = playable(draft)
    except InputError as error:
        return Verdict(Content(str(error)))
    seed = seed_to_test(draft)
    moves, gave_up = search(level, seed)
    on_seed = f" on seed {seed}" if level.has_wanderers else ""
    if moves is None:
        text = "The search gave up" if gave_up else "It cannot be won"
        return Verdict(Content.styled(f"{text}{on_seed}.", "$text-error"))
    win = Game.begin(MazeRules(level, seed, len(moves)).with_fog(False), moves, unranked=PRACTICE)
    return Verdict(Content.styled(f"Par {len(moves):,}{on_seed}.", "$text-success"), win)


def appraised(verdict: Verdict) -> Verdict:
    """Add the grade, and the pieces that do nothing. This takes several more searches."""
    if verdict.win is None:
        return verdict
    level, seed, par = verdict.win.rules.level, verdict.win.rules.seed, verdict.win.rules.par
    grade, idle = appraise(level, seed, par)
    text = Content.assemble(
        verdict.text, " ", f"Grade: {grade}." if grade else _why_ungraded(level)
    )
    if idle:
        text = Content.assemble(text, (f" Pieces marked {IDLE} do nothing.", "$text-warning"))
    return Verdict(text, verdict.win, frozenset(map(level.place, idle or ())))


def _why_ungraded(level: Level) -> str:
    return "Wanderers: no grade." if level.has_wanderers else "No grade until lit (i)."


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


def spoil_runs(store: Store, drafts: Iterable[Draft], *, with_win: bool) -> bool:
    """Count what the editor shows in any run on these drawings. Return whether any changed."""
    spoiled = False
    for draft in drafts:
        with suppress(InputError):  # A drawing that cannot be played has no runs.
            spoiled |= note_map_shown(store, draft.level(), with_win=with_win)
    return spoiled


def starting_points(store: Store) -> list[tuple[str, Callable[[], OpenLevel]]]:
    def copy_of(find: Callable[[], Level]) -> Callable[[], OpenLevel]:
        return lambda: new_level(Draft.of(find()))

    def generated(mixed: bool) -> Level:
        return setup.random_rules(*GENERATED_SIZE, fresh_seed(), mixed=mixed).level

    def puzzle(grade: Grade) -> Level:
        return setup.puzzle_rules(grade, fresh_seed()).level

    def name(level: OpenLevel) -> str:
        grid = level.draft.grid
        return level.name or f"{len(grid)}×{len(grid[0])}"

    return [
        ("A blank map", lambda: new_level(blank_draft())),
        ("A generated maze", copy_of(partial(generated, False))),
        ("A generated maze, mixed", copy_of(partial(generated, True))),
        *((f"A generated puzzle, {each}", copy_of(partial(puzzle, each))) for each in Grade),
        *((f"Draft: {name(each)}", partial(each._replace)) for each in store.drafts.unsaved()),
        *(
            (f"My level: {own.name}", partial(store.drafts.open, own.path))
            for own in own_levels(store.levels)
        ),
        *(
            (f"{pack.name}: {entry.title}", partial(open_entry, store, pack, entry))
            for pack in own_packs(store.levels).values()
            for entry in pack.entries
        ),
        *(
            (f"Copy of {bundled_level(each).title}", copy_of(partial(bundled_level, each)))
            for each in CAMPAIGN
        ),
    ]
