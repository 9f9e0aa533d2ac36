"""Seeded chance, in integer arithmetic only, so that it is the same on every Python.

Saved games are replayed from their seed: a change to `roll` is a change to the save format.
"""

import random

from tui_games.core.errors import InputError

MAX_SEED = 2**53 - 1  # The largest integer that every JSON reader keeps exact.
FRESH_SEEDS = 1_000_000  # A new game's seed is below this, so it is easy to read out.

_LOW_64_BITS = 2**64 - 1


def roll(seed: int, turn: int, stream: int = 0) -> int:
    """Return a random-looking number of 64 bits, always the same for the same arguments.

    A turn that needs several rolls gives each of them a different `stream` number.
    """
    # Large odd multipliers spread each argument over all of the bits.
    bits = (seed + 1) * 0xD1342543DE82EF95
    bits += turn * 0x9E3779B97F4A7C15
    bits += stream * 0xA0761D6478BD642F
    bits &= _LOW_64_BITS
    # Scramble the bits with the last step of the SplitMix64 generator. Each shift folds high bits
    # into low ones, and each multiplication carries low bits up again.
    bits ^= bits >> 30
    bits = (bits * 0xBF58476D1CE4E5B9) & _LOW_64_BITS
    bits ^= bits >> 27
    bits = (bits * 0x94D049BB133111EB) & _LOW_64_BITS
    return bits ^ (bits >> 31)


def fresh_seed() -> int:
    return random.randrange(FRESH_SEEDS)


def seed_or_fresh(seed: int | None) -> int:
    """Return `seed` if it is a valid one, or a random seed if it is None."""
    if seed is None:
        return fresh_seed()
    if not (isinstance(seed, int) and 0 <= seed <= MAX_SEED):
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return seed


def daily_seed(date: str) -> int:
    """Return the seed of a day's games, which is the date's digits: 2031-05-17 gives 20310517."""
    return int(date.replace("-", ""))
