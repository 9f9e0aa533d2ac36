"""`tui-games level list` and `level new`."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from tui_games.cli.output import print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.maze.campaign import CAMPAIGN_PACK
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import Pack, own_levels, own_packs
from tui_games.maze.formats.text import format_draft, format_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.generate.puzzles import deal
from tui_games.maze.level import Level
from tui_games.store.fields import Document
from tui_games.store.store import Store


class _Section(NamedTuple):
    """A part of the list of levels."""

    heading: str
    listings: list[Document]
    """What `--json` prints about each level."""


def run(options: Namespace) -> int:
    if options.action == "list":
        _list_levels(options)
    else:
        _print_new_level(options)
    return 0


def _list_levels(options: Namespace) -> None:
    """Print the game's levels, then the player's own, and then their packs."""
    my_levels = Store(read_only=True).levels
    sections = [_campaign_section(), _own_section(my_levels)]
    for name, pack in own_packs(my_levels).items():
        sections.append(_pack_section(name, pack))
    every_listing = []
    for section in sections:
        every_listing.extend(section.listings)
    if options.json:
        print_json(every_listing)
        return
    name_width = max(len(listing["name"]) for listing in every_listing)
    for section in sections:
        _print_section(section, name_width)


def _campaign_section() -> _Section:
    listings = [
        {"name": entry.name, "path": str(entry.path), "tip": entry.tip, "pack": CAMPAIGN_PACK.name}
        for entry in CAMPAIGN_PACK.entries
    ]
    return _Section(heading="", listings=listings)


def _own_section(my_levels: Path) -> _Section:
    listings = []
    for own in own_levels(my_levels):
        listings.append(_listing(own.name, own.path, pack=None, level=own.level, error=own.error))
    return _Section("My levels", listings)


def _pack_section(name: str, pack: Pack) -> _Section:
    """Return the section that lists a pack. `name` is what the player types to open the pack."""
    heading = pack.name
    if pack.author:
        heading += f", by {pack.author}"
    listings = []
    for entry in pack.entries:
        level, error = entry.outcome()  # The level if it loads, or else the reason why not.
        full_name = f"{name}:{entry.name}"
        listings.append(_listing(full_name, entry.path, pack=pack.name, level=level, error=error))
    return _Section(heading, listings)


def _listing(name: str, path: Path, pack: str | None, level: Level | None, error: str) -> Document:
    """Return what `--json` prints about a level: its tip or, if it did not load, the error."""
    listing: Document = {"name": name, "path": str(path)}
    if level:
        listing["tip"] = level.tip
    else:
        listing["error"] = error
    listing["pack"] = pack
    return listing


def _print_section(section: _Section, name_width: int) -> None:
    if section.heading and section.listings:
        print(f"\n{section.heading}")
    for listing in section.listings:
        about = listing.get("tip")
        if "error" in listing:
            about = f"cannot be played: {listing['error']}"
        line = f"{listing['name']:{name_width}}  {about}"
        print(printable(line).rstrip())


def _print_new_level(options: Namespace) -> None:
    seed = seed_or_fresh(options.seed)
    if options.puzzle and (options.mixed or options.snakes is not None):
        raise InputError("--puzzle chooses its own pieces, so only --seed goes with it")
    with progress_bar("making the level"):
        if options.puzzle:
            puzzle = deal(options.puzzle, seed)
            text = format_draft(Draft.of(puzzle.level))
        else:
            rows, columns = options.size
            maze = generate(rows, columns, seed, options.snakes, mixed=options.mixed)
            text = format_level(maze.level)
    print(text, end="")
