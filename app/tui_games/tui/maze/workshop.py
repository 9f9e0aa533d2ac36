"""The editor's slow jobs: judging a draft, and listing what a new one can start from."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from textual.content import Content

from tui_games.core.chance import fresh_seed
from tui_games.core.errors import InputError
from tui_games.maze import setup
from tui_games.maze.level import Level
from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.own import own_levels
from tui_games.maze.solver import search
from tui_games.store.drafts import OpenLevel, blank_draft, new_level
from tui_games.store.runs import note_map_shown
from tui_games.store.store import Store
from tui_games.tui.maze.scene import Place, route_of

TEST_SEED = 1
GENERATED_SIZE = (13, 19)


def seed_to_test(draft: Draft) -> int:
    """Always the same, so that par changes only when the drawing does."""
    return TEST_SEED if draft.seed is None else draft.seed


def playable(draft: Draft) -> Level:
    try:
        return draft.level()
    except InputError as error:
        raise InputError(f"Not playable yet: {error}.") from None


def verdict_on(draft: Draft) -> tuple[Content, frozenset[Place]]:
    """Return what is missing or else the par, and the cells of a shortest win."""
    try:
        level = playable(draft)
    except InputError as error:
        return Content(str(error)), frozenset()
    moves, gave_up = search(level, seed_to_test(draft))
    on_seed = f" on seed {seed_to_test(draft)}" if level.has_wanderers else ""
    if moves is None:
        text = "The search gave up" if gave_up else "It cannot be won"
        return Content.styled(f"{text}{on_seed}.", "$text-error"), frozenset()
    par = Content.styled(f"Par {len(moves):,}{on_seed}.", "$text-success")
    return par, frozenset(map(level.place, route_of(level, moves)))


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

    def name(level: OpenLevel) -> str:
        grid = level.draft.grid
        return level.name or f"{len(grid)}×{len(grid[0])}"

    return [
        ("A blank map", lambda: new_level(blank_draft())),
        ("A generated maze", copy_of(partial(generated, False))),
        ("A generated maze, mixed", copy_of(partial(generated, True))),
        *((f"Draft: {name(each)}", partial(each._replace)) for each in store.drafts.unsaved()),
        *(
            (f"My level: {own.name}", partial(store.drafts.open, own.path))
            for own in own_levels(store.levels)
        ),
        *(
            (f"Copy of {bundled_level(each).title}", copy_of(partial(bundled_level, each)))
            for each in CAMPAIGN
        ),
    ]
