"""The speeds of autoplay and of replays."""

PACES = (1, 2, 4, 8, 15, 30, 60, 250)
"""Moves a second."""
DEFAULT_PACE = 4


def change_pace(pace: int, step: int) -> int:
    return PACES[min(max(PACES.index(pace) + step, 0), len(PACES) - 1)]
