"""How each network is trained. Lengths are in moves, not time, so that a run can be repeated.

An engine network learns the points that the best play can still score. A teacher network learns
how many moves are left to a player who sometimes slips, which means making a random move.
"""

from typing import NamedTuple

from tui_games.twenty48.coach.network import ENGINES, TEACHERS


class Phase(NamedTuple):
    """Rounds with the same settings."""

    rounds: int
    learning_rate: float = 1.0
    """Scales every change to a weight. Above 1, learning diverges."""
    untidy_share: float = 0.05
    """The share of moves spent on the boards of a weak player, which good play never visits."""
    slip_chance_range: tuple[float, float] = (0.03, 0.6)
    """The lowest and highest chance of a random move by the weak player. It varies by game."""
    borrowed_share: float = 0.0
    """The share of moves spent on boards from the model players of `tools/players.py`."""
    late_share: float = 0.0
    """The share of moves spent on boards that have the network's largest tile, which games played
    from the start seldom reach."""
    detour_share: float = 0.0
    """The share of moves spent on boards that are a random move or two away from a good game.
    A search looks at such boards, and is misled if the network overrates them."""
    weights_to_keep: int | None = None
    """If set, the network is pruned to this many weights at the start of the phase."""


class Recipe(NamedTuple):
    moves_per_round: int
    phases: tuple[Phase, ...]
    discount: float = 1.0
    """Scales a value for each move that it lies ahead. Where a loss is thousands of moves off,
    short runs seldom meet one, and without a discount their values drift upward."""


def _teacher_phase(rounds: int, learning_rate: float, *, uses_model_players: bool = False) -> Phase:
    """Return a phase for a teacher, which spends 60% of its moves on weak players' boards.

    Normally those boards all come from the network's own play, with many random moves mixed in.
    With `uses_model_players`, over half of them come from the players in `tools/players.py`
    instead.
    """
    phase = Phase(rounds, learning_rate, slip_chance_range=(0.1, 1.0))
    if uses_model_players:
        return phase._replace(untidy_share=0.25, borrowed_share=0.35)
    return phase._replace(untidy_share=0.6)


RECIPES = {
    TEACHERS[3]: Recipe(
        3_000_000,
        (_teacher_phase(rounds=8, learning_rate=1.0), _teacher_phase(rounds=4, learning_rate=0.3)),
    ),
    TEACHERS[4]: Recipe(
        15_000_000,
        (
            _teacher_phase(rounds=8, learning_rate=1.0),
            _teacher_phase(rounds=4, learning_rate=0.3),
            _teacher_phase(rounds=2, learning_rate=0.5, uses_model_players=True),
            _teacher_phase(rounds=1, learning_rate=0.1, uses_model_players=True),
        ),
    ),
    TEACHERS[5]: Recipe(
        8_000_000,
        tuple(
            _teacher_phase(rounds=3, learning_rate=learning_rate, uses_model_players=True)
            for learning_rate in (0.5, 0.15, 0.03)
        ),
        discount=0.999,
    ),
    ENGINES[3]: Recipe(
        10_000_000,
        (
            Phase(rounds=16),
            Phase(rounds=6, learning_rate=0.3),
            Phase(rounds=20, learning_rate=0.5, detour_share=0.4),
        ),
    ),
    ENGINES[4]: Recipe(
        50_000_000,
        (
            Phase(rounds=8),
            Phase(rounds=44, late_share=0.25),
            Phase(rounds=8, late_share=0.15, detour_share=0.3),
            Phase(
                rounds=12,
                learning_rate=0.5,
                late_share=0.15,
                detour_share=0.3,
                weights_to_keep=5_200_000,
            ),
            Phase(rounds=12, learning_rate=0.2, late_share=0.1, detour_share=0.3),
        ),
    ),
    ENGINES[5]: Recipe(10_000_000, (Phase(rounds=24),)),
}
