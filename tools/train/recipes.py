"""How each network is trained. Everything is counted in moves, so that a run can be repeated."""

from typing import NamedTuple


class Phase(NamedTuple):
    """Rounds with the same settings. Each phase starts with learning rates back at their full."""

    rounds: int
    late_share: float = 0.0
    """The share of moves played on from late positions, which greedy play seldom reaches."""
    keep: int | None = None
    """Prune the network to this many weights first."""


class Recipe(NamedTuple):
    moves_per_round: int
    phases: tuple[Phase, ...]


RECIPES = {
    3: Recipe(10_000_000, (Phase(rounds=6),)),
    4: Recipe(50_000_000, (Phase(rounds=10), Phase(rounds=40, late_share=0.3))),
    5: Recipe(10_000_000, (Phase(rounds=10),)),
}
