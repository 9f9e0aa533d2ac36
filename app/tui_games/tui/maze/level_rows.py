"""What the list of levels holds: the campaign, the player's packs and levels, and endless ones."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tui_games.core.chance import fresh_seed
from tui_games.maze import MazeGame, setup
from tui_games.maze.campaign import CAMPAIGN_PACK, bundled_level
from tui_games.maze.descent import is_descent
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import Pack, own_levels, own_packs
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
from tui_games.maze.rules import NAME, Kind, MazeRules
from tui_games.play.mazes import Stars, new_maze, own_level_run, pack_run, stars_on
from tui_games.play.my_levels import open_entry
from tui_games.play.puzzles import puzzle_run
from tui_games.store.drafts import OpenLevel, new_level
from tui_games.store.store import Store

MIXED_SIZES = ((9, 13), (13, 19), (19, 25))
CLASSIC_SIZES = ((13, 19), (19, 25))
"""Luck decides a smaller maze, and a larger one takes too long to search."""


class Row(NamedTuple):
    label: str
    about: str
    deal: Callable[[], MazeGame]
    edit: Callable[[], OpenLevel]
    key: tuple[str, ...]
    """Identifies the row, so that the cursor can return to it."""
    sample: Callable[[], Level | None] = lambda: None
    """The map to show beside it."""
    stars: Stars | None = None
    spoils: bool = False
    """True if the whole map would give the level away."""
    remark: str = ""
    """Shown in place of the stars."""


class Section(NamedTuple):
    title: str
    rows: list[Row]
    pack: Pack | None = None


def list_chapters(store: Store) -> list[Section]:
    chapters = [*_pack(store, CAMPAIGN_PACK)]
    for pack in own_packs(store.levels).values():
        chapters += _pack(store, pack)
    chapters += [Section("My levels", [*_own(store)]), _puzzles(store), _endless(store)]
    return [chapter for chapter in chapters if chapter.rows]


def last_played(store: Store) -> tuple[str, ...]:
    """Return the key of the row that the latest run was started from."""
    game = store.resume(NAME)
    if game is None or is_descent(game):
        return ()
    source, origin = game.meta.source, game.rules.origin
    return (source,) if source else (origin.kind, origin.name)


def _pack(store: Store, pack: Pack) -> Iterator[Section]:
    bundled = pack is CAMPAIGN_PACK
    for title, entries in groupby(enumerate(pack.entries, 1), lambda each: each[1].chapter):
        rows = []
        for number, entry in entries:
            level, error = (bundled_level(entry.name), "") if bundled else entry.outcome()
            row = Row(
                f"{number:>3} {level.title if level else entry.title}",
                error,
                partial(pack_run, store, pack, entry),
                partial(open_entry, store, pack, entry),
                (Kind.BUNDLED, entry.name) if bundled else (pack.source(entry),),
            )
            rows.append(_showing(store, row, level, hide=True))
        yield Section(title or pack.name, rows, pack)


def _own(store: Store) -> Iterator[Row]:
    for name, path, level, error in own_levels(store.levels):
        deal, edit = partial(own_level_run, store, path), partial(store.drafts.open, path)
        row = Row(f"    {name}", error, deal, edit, (str(path.absolute()),))
        yield _showing(store, row, level, hide=False)


def _showing(store: Store, row: Row, level: Level | None, *, hide: bool) -> Row:
    """Fill in a row from its level. With `hide`, a map in the fog is kept back until it is won."""
    if level is None:
        return row._replace(label=f"  ! {row.label[4:]}", about=f"It cannot be played: {row.about}")
    stars = stars_on(store, level)
    spoils = hide and not (stars.best or level.known)
    return row._replace(about=level.tip, sample=lambda: level, stars=stars, spoils=spoils)


def _puzzles(store: Store) -> Section:
    def row(grade: Grade) -> Row:
        solved, at_par = store.scores[NAME].read(grade.leaderboard.key).counts
        about = f"You have won {solved:,}, and {at_par:,} by the shortest way without help."
        return _generated(
            store,
            grade.title(),
            about if solved else "A new puzzle each time, with no fog and no luck.",
            (Kind.PUZZLE, grade),
            partial(setup.puzzle_rules, grade),
        )._replace(
            deal=partial(puzzle_run, store, grade), remark=f"{solved:,} won" if solved else ""
        )

    return Section("Maze puzzles", [*map(row, Grade)])


def _endless(store: Store) -> Section:
    def row(rows: int, columns: int, kind: Kind) -> Row:
        mixed = kind is Kind.MIXED
        pieces = "patrollers, hunters, keys and doors" if mixed else "wanderers"
        return _generated(
            store,
            f"{kind.capitalize()} {rows}×{columns}",
            f"A new maze each time, with {pieces}.",
            (kind, f"{rows}x{columns}"),
            partial(setup.random_rules, rows, columns, mixed=mixed),
        )

    rows = [row(*size, Kind.MIXED) for size in MIXED_SIZES]
    return Section("Random mazes", rows + [row(*size, Kind.CLASSIC) for size in CLASSIC_SIZES])


def _generated(
    store: Store, label: str, about: str, key: tuple[str, ...], rules: Callable[[int], MazeRules]
) -> Row:
    return Row(
        f"    {label}",
        f"{about} This map is only an example.",
        lambda: new_maze(store, rules(fresh_seed())),
        lambda: new_level(Draft.of(rules(0).level)),
        key,
        lambda: rules(0).level,
    )
