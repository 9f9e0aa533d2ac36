"""How many stars a win earns."""

MAX_STARS = 3


def stars(moves: int, par: int | None, fog: bool) -> int:
    if par is None:
        return MAX_STARS
    bands = (1.5, 2.5) if fog else (1.1, 1.5)
    return 1 + sum(moves <= par * band for band in bands)
