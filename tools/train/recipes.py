"""How each network is trained. Everything is counted in moves, so that a run can be repeated."""

from typing import NamedTuple

from tui_games.twenty48.coach.network import ENGINES, TEACHERS


class Phase(NamedTuple):
    """Rounds with the same settings."""

    rounds: int
    rate: float = 1.0
    """Scales every step. Above 1, learning diverges."""
    untidy_share: float = 0.05
    """The share of moves spent on the boards of a weak player, which good play never visits."""
    weak_slips: tuple[float, float] = (0.03, 0.6)
    """How often that player moves at random, from its best day to its worst."""
    borrowed_share: float = 0.0
    """The share of moves spent on the boards of players with other habits than the network's."""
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
    discount: float = 1.0
    """Scales a value for each move that it lies ahead. Where a loss is thousands of moves off,
    short runs seldom meet one, and without a discount their values drift upward."""


def _teaching(rounds: int, rate: float, *, borrows: bool = False) -> Phase:
    """Return a phase for a teacher, which spends most of its time on weak players' boards.

    One that `borrows` takes some of them from the model players of `tools/players.py`.
    """
    phase = Phase(rounds, rate, weak_slips=(0.1, 1.0))
    if borrows:
        return phase._replace(untidy_share=0.25, borrowed_share=0.35)
    return phase._replace(untidy_share=0.6)


RECIPES = {
    TEACHERS[3]: Recipe(3_000_000, (_teaching(rounds=8, rate=1.0), _teaching(rounds=4, rate=0.3))),
    TEACHERS[4]: Recipe(
        15_000_000,
        (
            _teaching(rounds=8, rate=1.0),
            _teaching(rounds=4, rate=0.3),
            _teaching(rounds=2, rate=0.5, borrows=True),
            _teaching(rounds=1, rate=0.1, borrows=True),
        ),
    ),
    TEACHERS[5]: Recipe(
        8_000_000,
        tuple(_teaching(rounds=3, rate=rate, borrows=True) for rate in (0.5, 0.15, 0.03)),
        discount=0.999,
    ),
    ENGINES[3]: Recipe(
        10_000_000,
        (Phase(rounds=16), Phase(rounds=6, rate=0.3), Phase(rounds=20, rate=0.5, detour_share=0.4)),
    ),
    ENGINES[4]: Recipe(
        50_000_000,
        (
            Phase(rounds=8),
            Phase(rounds=44, late_share=0.25),
            Phase(rounds=8, late_share=0.15, detour_share=0.3),
            Phase(rounds=12, rate=0.5, late_share=0.15, detour_share=0.3, keep=5_200_000),
            Phase(rounds=12, rate=0.2, late_share=0.1, detour_share=0.3),
        ),
    ),
    ENGINES[5]: Recipe(10_000_000, (Phase(rounds=24),)),
}
