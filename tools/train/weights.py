"""A network's weights: how many it has, and their file, which `load_weights` reads."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from tui_games.twenty48.coach.network import STORED_TYPE, Layout, Weights


def weight_count(layout: Layout) -> int:
    """Return how many weights a network has.

    Each tuple of cells has a table, with a weight for every way of filling those cells.
    """
    tuples = layout.exact_tuples + layout.ranked_tuples
    return sum(layout.symbols ** len(cells) for cells in tuples)


def save_weights(path: Path, weights: Weights) -> None:
    """Write a compressed .npz: a bitmap of the weights that are not 0, and their values."""
    is_present = weights != 0
    values = weights[is_present].astype(STORED_TYPE)
    byte_pairs = values.view(np.uint8).reshape(-1, 2)  # [weight, low or high byte]
    # The high bytes are nearly all 0 or 255, so they compress far better apart from the low ones.
    low_then_high = byte_pairs.T.copy()
    arrays = {"count": len(weights), "present": np.packbits(is_present), "bytes": low_then_high}
    # np.savez_compressed cannot be told to compress harder, and the weights are most of the wheel.
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, np.asarray(array))
