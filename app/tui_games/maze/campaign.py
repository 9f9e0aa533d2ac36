"""The bundled pack of levels. Each chapter teaches one idea, and then varies it."""

from functools import cache
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from tui_games.assets import LEVELS
from tui_games.maze.formats.packs import CONTENTS, Pack, parse_contents
from tui_games.maze.formats.text import parse_draft
from tui_games.maze.level import Level


class Chapter(NamedTuple):
    title: str
    levels: tuple[str, ...]


def _chapters_of(pack: Pack) -> tuple[Chapter, ...]:
    chapters = []
    for title, entries in groupby(pack.entries, key=lambda entry: entry.chapter):
        level_names = tuple(entry.name for entry in entries)
        chapters.append(Chapter(title, level_names))
    return tuple(chapters)


# The order and the tips are in levels/contents, so that listing the levels reads no other file.
_CONTENTS_TEXT = (LEVELS / CONTENTS).read_text(encoding="utf-8")
CAMPAIGN_PACK = parse_contents(_CONTENTS_TEXT, LEVELS, {})
CHAPTERS = _chapters_of(CAMPAIGN_PACK)
CAMPAIGN = MappingProxyType({entry.name: entry.tip for entry in CAMPAIGN_PACK.entries})
"""Each level's name, in the order of play, and its tip."""
FIRST_LEVEL = CHAPTERS[0].levels[0]
LAST_LEVEL = CHAPTERS[-2].levels[-1]
"""The level that ends the campaign. The chapter after it is an extra."""


@cache
def bundled_level(name: str) -> Level:
    """Read a level of the campaign, and give it its title and its tip."""
    text = (LEVELS / f"{name}.txt").read_text(encoding="utf-8")
    title = name.replace("-", " ").capitalize()
    draft = parse_draft(text)._replace(title=title, tip=CAMPAIGN[name])
    return draft.level()
