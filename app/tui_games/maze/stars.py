"""How many stars a win earns. docs/inside-maze.md measures how the bands share them out."""

from typing import NamedTuple

from tui_games.maze.level import Level

MAX_STARS = 3


class Bands(NamedTuple):
    """The most moves that earn two and three stars, as a percentage of par."""

    two: int
    three: int

    def moves_for(self, stars: int, par: int) -> int:
        """Return the most moves that earn two stars, or three. Any win at all earns one."""
        return par * (self.three if stars == MAX_STARS else self.two) // 100

    def stars(self, moves: int, par: int | None) -> int:
        if par is None:
            return MAX_STARS
        return 1 + sum(moves <= self.moves_for(stars, par) for stars in range(2, MAX_STARS + 1))


IN_FOG = Bands(two=300, three=170)
WITHOUT_FOG = Bands(two=150, three=110)
PUZZLE = Bands(two=150, three=105)


def bands_for(level: Level, fog: bool) -> Bands:
    if level.is_puzzle:
        return PUZZLE
    return IN_FOG if fog and not level.lit else WITHOUT_FOG
