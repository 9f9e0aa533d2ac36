"""The list of all levels: the campaign, the player's own levels, and generated ones.

The Levels screen shows the list as rows, grouped in chapters. The editor offers the same levels as
starting points. An endless row is one that generates a new puzzle or maze each time.
"""

from collections.abc import Callable
from functools import partial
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
from tui_games.play.my_levels import next_level, open_entry
from tui_games.play.my_packs import pack_of
from tui_games.play.puzzles import puzzle_run
from tui_games.store.drafts import OpenLevel, new_level
from tui_games.store.store import Store

RANDOM_MAZES = (
    (Kind.MIXED, (9, 13)),
    (Kind.MIXED, (13, 19)),
    (Kind.MIXED, (19, 25)),
    (Kind.CLASSIC, (13, 19)),
    (Kind.CLASSIC, (19, 25)),
)
"""The random mazes that are listed: the kind of each, and its rows and columns.

A smaller maze would be decided by luck, and a larger one would take too long to search."""
EXAMPLE_SEED = 0
EXAMPLE = "This map is only an example."
Opener = Callable[[], OpenLevel]
"""A function that opens a level for the editor."""


class Row(NamedTuple):
    """A line in the list of levels. Slow work is held as functions, to be called when needed."""

    title: str
    key: tuple[str, ...]
    """Identifies the row, so that the cursor can return to it."""
    deal: Callable[[], MazeGame]
    """Resumes or starts a run on the level."""
    edit: Opener
    sample: Callable[[], Level | None]
    """Returns the map to show beside the row."""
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


class StartingPoint(NamedTuple):
    """Something that the editor can open."""

    name: str
    open: Opener


def list_chapters(store: Store, *, quick: bool = False) -> list[Chapter]:
    """Return every chapter of the list that has any rows.

    If `quick` is true, the levels in the player's packs are not read, so their rows have no stars.
    """
    chapters = _chapters_of(store, CAMPAIGN_PACK, quick)
    for pack in own_packs(store.levels).values():
        chapters += _chapters_of(store, pack, quick)
    chapters.append(Chapter("My levels", _own_rows(store)))
    puzzle_rows = [_puzzle_row(store, grade) for grade in Grade]
    chapters.append(Chapter("Maze puzzles", puzzle_rows))
    random_rows = [
        _random_row(store, kind, rows, columns) for kind, (rows, columns) in RANDOM_MAZES
    ]
    chapters.append(Chapter("Random mazes", random_rows))
    return [chapter for chapter in chapters if chapter.rows]


def last_played(store: Store) -> tuple[str, ...]:
    """Return the key of the row that the latest run was started from, or else an empty key."""
    game = store.resume(NAME)
    if game is None or is_descent(game):  # The descent has no row.
        return ()
    if game.meta.source:  # The level came from a file, and such a row's key is the path.
        return (game.meta.source,)
    return (game.rules.origin.kind, game.rules.origin.name)


def starting_points(store: Store, present: OpenLevel) -> list[StartingPoint]:
    """List all that the editor can open in place of the `present` level, the campaign last."""
    points = []
    if pack := pack_of(store, present):
        points.append(StartingPoint(f"The next level of {pack.name}", partial(next_level, pack)))
    points.append(StartingPoint("A blank map", new_level))
    for work in store.drafts.unsaved():
        points.append(_unsaved_point(work))
    chapters = list_chapters(store)
    campaign = [chapter for chapter in chapters if chapter.pack is CAMPAIGN_PACK]
    others = [chapter for chapter in chapters if chapter.pack is not CAMPAIGN_PACK]
    for chapter in others + campaign:
        group = chapter.pack.name if chapter.pack else chapter.title
        for row in chapter.rows:
            points.append(StartingPoint(f"{group}: {row.title}", row.edit))
    return points


def _unsaved_point(work: OpenLevel) -> StartingPoint:
    """Return the starting point for an unsaved drawing, labelled by its name or else its size."""
    name = work.name if work.name else work.size
    return StartingPoint(f"Not saved: {name}", lambda: work)


def _chapters_of(store: Store, pack: Pack, quick: bool) -> list[Chapter]:
    """Return a pack's levels as rows, grouped in chapters.

    Levels that have no chapter are listed under the pack's name. `quick` skips reading the levels
    of the player's own packs.
    """
    chapters: list[Chapter] = []
    previous_chapter = None
    for number, entry in enumerate(pack.entries, 1):
        progress.report(number / len(pack.entries))
        if entry.chapter != previous_chapter:
            title = entry.chapter if entry.chapter else pack.name
            chapters.append(Chapter(title, [], pack))
            previous_chapter = entry.chapter
        row = _pack_row(store, pack, number, entry, quick)
        chapters[-1].rows.append(row)
    return chapters


def _pack_row(store: Store, pack: Pack, number: int, entry: PackLevel, quick: bool) -> Row:
    """Return the row for level `number` of a pack.

    If `quick` is true, a level of the player's own pack is not read, so its row has no map or
    stars. A level of the campaign is always read.
    """
    is_bundled = pack is CAMPAIGN_PACK
    row = Row(
        title=entry.title,
        key=(Kind.BUNDLED, entry.name) if is_bundled else (pack.source(entry),),
        deal=partial(pack_run, store, pack, entry),
        edit=partial(open_entry, store, pack, entry),
        sample=_no_map,
        badge=str(number),
        secret=True,
    )
    if is_bundled:
        return _with_level(store, row, bundled_level(entry.name))
    row = row._replace(deletions=partial(pack_deletions, store, pack, entry))
    if quick:
        return row
    level, error = entry.outcome()
    if level is None:
        return _with_error(row, error)
    return _with_level(store, row, level)


def _own_rows(store: Store) -> list[Row]:
    """Return a row for each file in My levels that is not a pack."""
    rows = []
    for own in own_levels(store.levels):
        row = Row(
            title=own.name,
            key=(str(own.path.absolute()),),
            deal=partial(own_level_run, store, own.path),
            edit=partial(store.drafts.open, own.path),
            sample=_no_map,
            deletions=partial(loose_deletions, store, own.path),
        )
        if own.level is None:
            rows.append(_with_error(row, own.error))
        else:
            row = _with_level(store, row, own.level)
            rows.append(row._replace(title=own.name))  # Show the file's name, not the title.
    return rows


def _no_map() -> None:
    """Return None. This is the `sample` of a row whose level is unread or unreadable."""


def _with_error(row: Row, error: str) -> Row:
    """Mark a row as one that cannot be played, and say why."""
    return row._replace(badge="!", about=f"It cannot be played: {error}")


def _with_level(store: Store, row: Row, level: Level) -> Row:
    """Return the row with its level's title, tip, map and stars filled in.

    The map is no longer secret if the level has been won, or if it starts with its walls known.
    """
    stars = stars_on(store, level)
    has_been_won = stars.best > 0
    player_knows_map = has_been_won or level.known
    return row._replace(
        title=level.title,
        about=level.tip,
        sample=lambda: level,
        stars=stars,
        secret=row.secret and not player_knows_map,
    )


def _puzzle_row(store: Store, grade: Grade) -> Row:
    """Return the row that starts the maze puzzles of one grade of difficulty."""
    table = store.scores[NAME].read_or_rebuild(grade.leaderboard.key)
    won, shortest = table.counts
    about = "A new maze puzzle each time, with no fog and no luck."
    if won:
        about = f"You have won {won:,}, and {shortest:,} by the shortest way without help."
    row = _endless_row(
        title=grade.title(),
        key=(Kind.PUZZLE, grade),
        about=about,
        rules_on_seed=partial(setup.puzzle_rules, grade),
        deal=partial(puzzle_run, store, grade),
    )
    return row._replace(won=won)


def _random_row(store: Store, kind: Kind, rows: int, columns: int) -> Row:
    """Return the row that deals random mazes of one kind and size."""
    mixed = kind is Kind.MIXED

    def rules_on_seed(seed: int) -> MazeRules:
        return setup.random_rules(rows, columns, seed, mixed=mixed)

    def deal() -> MazeGame:
        return new_maze(store, rules_on_seed(fresh_seed()))

    title = f"{kind.capitalize()} {rows}×{columns}"
    key = (kind, f"{rows}x{columns}")
    pieces = "patrollers, hunters, keys and doors" if mixed else "wanderers"
    about = f"A new maze each time, with {pieces}."
    return _endless_row(title, key, about, rules_on_seed, deal)


def _endless_row(
    title: str,
    key: tuple[str, ...],
    about: str,
    rules_on_seed: Callable[[int], MazeRules],
    deal: Callable[[], MazeGame],
) -> Row:
    """Return a row that generates a new level each time that it is played or edited.

    `rules_on_seed` generates a level from a seed. The map shown beside the row is only an example,
    and always comes from the same seed.
    """

    def edit() -> OpenLevel:
        level = rules_on_seed(fresh_seed()).level
        return new_level(Draft.of(level))

    def sample() -> Level:
        return rules_on_seed(EXAMPLE_SEED).level

    return Row(title, key, deal, edit, sample, about=f"{about} {EXAMPLE}")
