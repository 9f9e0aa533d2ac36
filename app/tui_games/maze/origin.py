"""What a level came from."""

from dataclasses import dataclass
from enum import StrEnum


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


@dataclass(frozen=True, eq=False)
class Origin(str):
    """It also reads as a command line, until the screens use its fields."""

    kind: Kind = Kind.UNNAMED
    name: str = ""
    """Which one of its kind: a bundled level's name, a file's without its folder, or a size."""
    seed: int | None = None
    """The seed that generated the map, which need not be the one that it is played on."""
    number: int | None = None
    """Its place in a series of levels, from 1."""

    def __new__(
        cls,
        kind: Kind = Kind.UNNAMED,
        name: str = "",
        seed: int | None = None,
        number: int | None = None,
    ) -> "Origin":
        if kind in (Kind.CLASSIC, Kind.MIXED):
            name = f"--random {name}{' --mixed' if kind is Kind.MIXED else ''} --map-seed {seed}"
        return super().__new__(cls, name)

    @property
    def generated(self) -> bool:
        """True for the mazes of `--random`, which share a table for each size."""
        return self.kind in (Kind.CLASSIC, Kind.MIXED)


NO_ORIGIN = Origin()
