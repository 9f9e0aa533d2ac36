"""How each network is trained. Everything is counted in moves, so that a run can be repeated."""

from typing import NamedTuple


class Phase(NamedTuple):
    """Rounds with the same settings."""

    rounds: int
    rate: float = 1.0
    """Scales every step. Above 1, learning diverges."""
    late_share: float = 0.0
    """The share of moves played on from late positions, which greedy play seldom reaches."""
    detour_share: float = 0.0
    """The share of moves played on from just off a good game. A search looks at such boards, and
    is drawn to any that the network overrates."""
    keep: int | None = None
    """Prune the network to this many weights first."""


class Recipe(NamedTuple):
    moves_per_round: int
    phases: tuple[Phase, ...]


RECIPES = {
    3: Recipe(
        10_000_000,
        (Phase(rounds=16), Phase(rounds=6, rate=0.3), Phase(rounds=20, rate=0.5, detour_share=0.4)),
    ),
    4: Recipe(
        50_000_000,
        (
            Phase(rounds=8),
            Phase(rounds=44, late_share=0.25),
            Phase(rounds=8, late_share=0.15, detour_share=0.3),
            Phase(rounds=12, rate=0.5, late_share=0.15, detour_share=0.3, keep=5_200_000),
            Phase(rounds=12, rate=0.2, late_share=0.1, detour_share=0.3),
        ),
    ),
    5: Recipe(10_000_000, (Phase(rounds=24),)),
}
