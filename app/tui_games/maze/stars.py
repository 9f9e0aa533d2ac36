"""How many stars a win earns. docs/campaign.md says how the bands were measured."""

from types import MappingProxyType

MAX_STARS = 3

# The most moves that earn two and three stars, as a percentage of par.
_FOG_BANDS = MappingProxyType({2: 300, 3: 170})
_CLEAR_BANDS = MappingProxyType({2: 150, 3: 110})


def moves_for(stars: int, par: int, fog: bool) -> int:
    """Return the most moves that earn two stars, or three. Any win at all earns one."""
    return par * (_FOG_BANDS if fog else _CLEAR_BANDS)[stars] // 100


def stars(moves: int, par: int | None, fog: bool) -> int:
    if par is None:
        return MAX_STARS
    return 1 + sum(moves <= moves_for(band, par, fog) for band in range(2, MAX_STARS + 1))
