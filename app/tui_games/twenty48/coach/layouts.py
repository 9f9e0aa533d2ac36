"""The networks that ship with the game: two for each size from 3×3 to 5×5.

The engine's count the points that the best play can still score. The teacher's count the moves
left to a player who sometimes slips, so they like boards that forgive a wrong key.
"""

from functools import cache
from threading import Lock

from tui_games.twenty48.coach.network import Layout, Network
from tui_games.twenty48.coach.search import Objective
from tui_games.twenty48.coach.weights_file import load_weights, shipped_path

SLIP = 0.10
SURVIVAL = Objective(per_move=1, slip=SLIP)

ENGINES = {
    3: Layout(
        size=3,
        top=10,
        blank_value=3_000,
        cushion=6_000,
        exact_tuples=((0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6), (0, 1, 2), (3, 4, 5), (0, 1, 3, 4)),
    ),
    4: Layout(
        size=4,
        top=14,
        blank_value=100_000,
        cushion=50_000,
        exact_tuples=((0, 1, 2, 3), (0, 1, 4, 5)),
        ranked_tuples=(
            (0, 1, 2, 3, 4, 5),
            (4, 5, 6, 7, 8, 9),
            (0, 1, 2, 4, 5, 6),
            (4, 5, 6, 8, 9, 10),
        ),
        weight_step=1 / 1024,
    ),
    5: Layout(
        size=5,
        top=15,
        blank_value=100_000,
        cushion=1_000_000,
        exact_tuples=((0, 1, 2, 3), (5, 6, 7, 8), (0, 1, 5, 6), (1, 2, 6, 7), (6, 7, 11, 12)),
    ),
}

TEACHERS = {
    3: Layout(
        size=3,
        top=9,
        blank_value=80,
        cushion=80,
        exact_tuples=((0, 1, 2, 3, 4), (0, 1, 2, 3, 6), (0, 1, 2, 3, 5), (0, 1, 3, 4, 5)),
        objective=SURVIVAL,
    ),
    4: Layout(
        size=4,
        top=12,
        blank_value=500,
        cushion=300,
        exact_tuples=(
            (0, 1, 2, 3, 4),
            (4, 5, 6, 7, 8),
            (0, 1, 2, 4, 5),
            (4, 5, 6, 8, 9),
            (1, 2, 5, 6, 9),
        ),
        objective=SURVIVAL,
    ),
    5: Layout(
        size=5,
        top=15,
        blank_value=800,
        cushion=800,
        exact_tuples=ENGINES[5].exact_tuples,
        weight_step=1 / 16384,
        objective=SURVIVAL,
    ),
}

HANDOVER_TILES = {3: 256, 4: 2048, 5: 16384}
"""From this tile up the engine advises: the teacher's player seldom gets further."""


def name_of(layout: Layout) -> str:
    """The name of a network's files, such as `teacher-4x4`."""
    role = "teacher" if layout.objective == SURVIVAL else "engine"
    return f"{role}-{layout.size}x{layout.size}"


_LOADING = {layout: Lock() for layout in (*ENGINES.values(), *TEACHERS.values())}
"""Each fast key asks from a thread of its own, and would start to load the same weights again."""


def shipped_network(layout: Layout) -> Network:
    with _LOADING[layout]:
        return _loaded_network(layout)


@cache
def _loaded_network(layout: Layout) -> Network:
    return Network(layout, load_weights(shipped_path(name_of(layout))))
