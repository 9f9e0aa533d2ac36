"""What a level came from."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """Saved games hold these values."""

    UNNAMED = "unnamed"
    """A code, a paste, a shared game or the editor's drawing."""
    BUNDLED = "bundled"
    FILE = "file"
    PACK = "pack"
    PUZZLE = "puzzle"
    """A generated puzzle, whose `name` is its grade."""
    CLASSIC = "classic"
    MIXED = "mixed"


class Origin(NamedTuple):
    kind: Kind = Kind.UNNAMED
    name: str = ""
    """Which one of its kind: a bundled level's name, a file's without its folder, or a size."""
    seed: int | None = None
    """The seed that generated the map, which need not be the one that it is played on."""
    number: int | None = None
    """Its place in a series of levels, from 1."""

    @property
    def generated(self) -> bool:
        """True for the mazes of `--random`, which share a table for each size."""
        return self.kind in (Kind.CLASSIC, Kind.MIXED)


NO_ORIGIN = Origin()
