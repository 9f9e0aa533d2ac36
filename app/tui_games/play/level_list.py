"""All that can be played or edited: the campaign, the player's own levels, and endless ones."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.chance import fresh_seed
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN_PACK, bundled_level
from tui_games.maze.descent import is_descent
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import Pack, PackLevel, own_levels, own_packs
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
from tui_games.maze.rules import NAME, Kind, MazeGame, MazeRules
from tui_games.play.deleting import Deletion, loose_deletions, pack_deletions
from tui_games.play.mazes import Stars, new_maze, own_level_run, pack_run, stars_on
from tui_games.play.my_levels import next_level, open_entry, pack_of
from tui_games.play.puzzles import puzzle_run
from tui_games.store.drafts import OpenLevel, new_level
from tui_games.store.store import Store

RANDOM_MAZES = (
    *((Kind.MIXED, size) for size in ((9, 13), (13, 19), (19, 25))),
    *((Kind.CLASSIC, size) for size in ((13, 19), (19, 25))),
)
"""Their kinds and sizes. Luck decides a smaller maze, and a larger one takes too long to search."""
EXAMPLE = "This map is only an example."
Opener = Callable[[], OpenLevel]


class Row(NamedTuple):
    title: str
    key: tuple[str, ...]
    """Identifies the row, so that the cursor can return to it."""
    deal: Callable[[], MazeGame]
    edit: Opener
    sample: Callable[[], Level | None]
    """Gives the map to show beside it."""
    about: str = ""
    badge: str = ""
    """Its number in its pack, or `!` if it cannot be played."""
    stars: Stars | None = None
    won: int = 0
    """How many of a grade's puzzles have been won."""
    secret: bool = False
    """True if what the fog hides must not be shown, since the level has yet to be won."""
    deletions: Callable[[], list[Deletion]] | None = None
    """Lists what can be deleted from this row. None if it is not the player's own."""


class Chapter(NamedTuple):
    title: str
    rows: list[Row]
    pack: Pack | None = None


def list_chapters(store: Store, *, quick: bool = False) -> list[Chapter]:
    """A `quick` list leaves the levels of the player's packs unread, so they have no stars."""
    chapters = [*_chapters_of(store, CAMPAIGN_PACK, quick)]
    for pack in own_packs(store.levels).values():
        chapters += _chapters_of(store, pack, quick)
    chapters += [
        Chapter("My levels", [*_own_rows(store)]),
        Chapter("Maze puzzles", [_puzzle_row(store, grade) for grade in Grade]),
        Chapter("Random mazes", [_random_row(store, kind, *size) for kind, size in RANDOM_MAZES]),
    ]
    return [chapter for chapter in chapters if chapter.rows]


def last_played(store: Store) -> tuple[str, ...]:
    """Return the key of the row that the latest run was started from."""
    game = store.resume(NAME)
    if game is None or is_descent(game):
        return ()
    if game.meta.source:
        return (game.meta.source,)
    return (game.rules.origin.kind, game.rules.origin.name)


def starting_points(store: Store, present: OpenLevel) -> list[tuple[str, Opener]]:
    """List, by name, all that the editor can open in place of the present level."""
    points: list[tuple[str, Opener]] = [("A blank map", new_level)]
    if home := pack_of(store, present):
        points.insert(0, (f"The next level of {home.name}", partial(next_level, home)))
    for work in store.drafts.unsaved():
        points.append((f"Not saved: {work.name or work.size}", work._replace))
    for chapter in sorted(list_chapters(store), key=lambda each: each.pack is CAMPAIGN_PACK):
        group = chapter.pack.name if chapter.pack else chapter.title
        points += [(f"{group}: {row.title}", row.edit) for row in chapter.rows]
    return points


def _chapters_of(store: Store, pack: Pack, quick: bool) -> Iterator[Chapter]:
    for title, entries in groupby(enumerate(pack.entries, 1), lambda each: each[1].chapter):
        yield Chapter(
            title or pack.name, [_row(store, pack, *each, quick) for each in entries], pack
        )


def _row(store: Store, pack: Pack, number: int, entry: PackLevel, quick: bool) -> Row:
    progress.report(number / len(pack.entries))
    key = (Kind.BUNDLED, entry.name) if pack is CAMPAIGN_PACK else (pack.source(entry),)
    deal = partial(pack_run, store, pack, entry)
    edit = partial(open_entry, store, pack, entry)
    row = Row(entry.title, key, deal, edit, lambda: None, badge=str(number), secret=True)
    if pack is CAMPAIGN_PACK:
        return _filled_in(store, row, bundled_level(entry.name), "")
    row = row._replace(deletions=partial(pack_deletions, store, pack, entry))
    return row if quick else _filled_in(store, row, *entry.outcome())


def _own_rows(store: Store) -> Iterator[Row]:
    for name, path, level, error in own_levels(store.levels):
        deal = partial(own_level_run, store, path)
        edit = partial(store.drafts.open, path)
        row = Row(name, (str(path.absolute()),), deal, edit, lambda: None)
        row = row._replace(deletions=partial(loose_deletions, store, path))
        yield _filled_in(store, row, level, error)._replace(title=name)


def _filled_in(store: Store, row: Row, level: Level | None, error: str) -> Row:
    """Add to a row what reading its level has found."""
    if level is None:
        return row._replace(badge="!", about=f"It cannot be played: {error}")
    stars = stars_on(store, level)
    row = row._replace(title=level.title, about=level.tip, sample=lambda: level, stars=stars)
    return row._replace(secret=row.secret and not (stars.best or level.known))


def _puzzle_row(store: Store, grade: Grade) -> Row:
    won, shortest = store.scores[NAME].read_or_rebuild(grade.leaderboard.key).counts
    about = "A new maze puzzle each time, with no fog and no luck."
    if won:
        about = f"You have won {won:,}, and {shortest:,} by the shortest way without help."
    rules = partial(setup.puzzle_rules, grade)
    deal = partial(puzzle_run, store, grade)
    return _endless_row(grade.title(), (Kind.PUZZLE, grade), about, rules, deal)._replace(won=won)


def _random_row(store: Store, kind: Kind, rows: int, columns: int) -> Row:
    rules = partial(setup.random_rules, rows, columns, mixed=kind is Kind.MIXED)
    pieces = "patrollers, hunters, keys and doors" if kind is Kind.MIXED else "wanderers"
    title = f"{kind.capitalize()} {rows}×{columns}"
    key = (kind, f"{rows}x{columns}")
    about = f"A new maze each time, with {pieces}."
    return _endless_row(title, key, about, rules, lambda: new_maze(store, rules(fresh_seed())))


def _endless_row(
    title: str,
    key: tuple[str, ...],
    about: str,
    rules: Callable[[int], MazeRules],
    deal: Callable[[], MazeGame],
) -> Row:
    def edit() -> OpenLevel:
        return new_level(Draft.of(rules(fresh_seed()).level))

    return Row(title, key, deal, edit, lambda: rules(0).level, f"{about} {EXAMPLE}")
