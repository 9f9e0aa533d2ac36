"""The editions of the descent's rules.

Saves are replayed, so an edition never changes once it is released. A new descent uses the `LATEST`
edition. A saved or shared descent keeps the edition with which it began.
"""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.core.errors import InputError
from tui_games.core.records import Record
from tui_games.core.rules import Leaderboard
from tui_games.maze.rules import MazeRules


class Edition(NamedTuple):
    number: int
    """The number by which saved and shared games name this edition."""
    leaderboard: Leaderboard
    deal_floor: Callable[[int, int], MazeRules]
    """Generates a floor, given the descent's seed and the floor's number."""
    starting_oil: int
    first_treasure_oil: int
    less_oil_per_floor: int
    most_oil: int | None
    """The most oil that the player can carry, if there is a limit."""
    lantern_oil: int
    lantern_lights_floor: bool

    def treasure_oil(self, floor_number: int) -> int:
        """Return the oil in a floor's treasure, before the limit on what the player can carry."""
        floors_above = floor_number - 1
        return max(0, self.first_treasure_oil - self.less_oil_per_floor * floors_above)

    def refilled(self, oil: int, floor_number: int) -> int:
        """Return the oil after the treasure of a floor has been added."""
        oil += self.treasure_oil(floor_number)
        if self.most_oil is None:
            return oil
        return min(oil, self.most_oil)

    @property
    def oil_in_words(self) -> str:
        """Say where oil comes from and what the lantern does, for the help."""
        if not self.lantern_lights_floor:
            return "Treasures and lanterns give you more oil."
        return (
            f"A treasure gives you more oil, but you can carry at most {self.most_oil}."
            " The lantern lights up the whole floor, so fetch it before you wake a hunter."
        )


def _deal_first_edition(seed: int, number: int) -> MazeRules:
    from tui_games.maze.generate.floors import deal_floor  # Imported late, for a quick launch.

    return deal_floor(seed, number)


def _deal_hunt(seed: int, number: int) -> MazeRules:
    from tui_games.maze.generate.hunts import deal_hunt  # Imported late, for a quick launch.

    return deal_hunt(seed, number)


FIRST = Edition(
    number=1,
    leaderboard=Leaderboard("descent", "Descent"),
    deal_floor=_deal_first_edition,
    starting_oil=90,
    first_treasure_oil=52,
    less_oil_per_floor=2,
    most_oil=None,
    lantern_oil=12,
    lantern_lights_floor=False,
)
LATEST = Edition(
    number=2,
    leaderboard=Leaderboard("descent-2", "Descent with hunters"),
    deal_floor=_deal_hunt,
    starting_oil=80,
    first_treasure_oil=50,
    less_oil_per_floor=1,
    most_oil=80,
    lantern_oil=0,
    lantern_lights_floor=True,
)
EDITIONS = (FIRST, LATEST)


def edition_numbered(number: int | None) -> Edition:
    """Return the edition with this number. A file that gives no number uses the first edition."""
    if number is None:
        return FIRST
    for edition in EDITIONS:
        if edition.number == number:
            return edition
    raise InputError(f"there is no edition {number} of the descent")


def is_descent_table(leaderboard: Leaderboard) -> bool:
    """True for the leaderboard of any edition of the descent."""
    return any(leaderboard.key == edition.leaderboard.key for edition in EDITIONS)


def moves_made(record: Record) -> int:
    """Return how many moves the player made for a record, not counting undos and hints.

    A descent's record counts each undo and hint as one of its `moves`, so they are taken off.
    """
    if is_descent_table(record.leaderboard):
        return record.moves - record.undos - record.hints
    return record.moves
