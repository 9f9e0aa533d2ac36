"""The bundled pack, in chapters that each teach one thing and then twist it."""

from functools import cache
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from tui_games.assets import LEVELS
from tui_games.maze.formats.packs import CONTENTS, parse_contents
from tui_games.maze.formats.text import parse_draft
from tui_games.maze.level import Level


class Chapter(NamedTuple):
    title: str
    levels: tuple[str, ...]


# The order and the tips are in levels/contents, so that listing the levels reads no other file.
CAMPAIGN_PACK = parse_contents((LEVELS / CONTENTS).read_text(encoding="utf-8"), LEVELS, {})
CHAPTERS = tuple(
    Chapter(title, tuple(entry.name for entry in entries))
    for title, entries in groupby(CAMPAIGN_PACK.entries, lambda entry: entry.chapter)
)
CAMPAIGN = MappingProxyType({entry.name: entry.tip for entry in CAMPAIGN_PACK.entries})
"""Each level's name, in the order of play, and its tip."""
FIRST_LEVEL = next(iter(CAMPAIGN))
LAST_LEVEL = CHAPTERS[-2].levels[-1]
"""The level that ends the campaign. The chapter after it is an extra."""


@cache
def bundled_level(name: str) -> Level:
    draft = parse_draft((LEVELS / f"{name}.txt").read_text(encoding="utf-8"))
    title = name.replace("-", " ").capitalize()
    return draft._replace(title=title, tip=CAMPAIGN[name]).level()
