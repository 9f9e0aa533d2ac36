"""Changing one level of a pack leaves the rest of its text alone."""

from pathlib import Path

from tui_games.maze.formats.pack_writing import with_level_replaced
from tui_games.maze.formats.packs import parse_pack


def test_replacing_a_level_keeps_the_notes_above_among_and_below_its_lines():
    text = "P$\n---\n// above\ntitle: Old\n// among\nP.$\n// below\n---\nP..$\n"
    _, middle, _ = parse_pack(text, Path("pack.txt")).entries
    assert with_level_replaced(text, middle, "title: New\n$P\n") == (
        "P$\n---\n// above\n// among\ntitle: New\n$P\n// below\n---\nP..$\n"
    )
