"""A network's weights: how many it has, and their file, which `load_weights` reads."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from tui_games.twenty48.coach.network import STORED_TYPE, Layout, Weights


def weight_count(layout: Layout) -> int:
    return sum(layout.symbols ** len(cells) for cells in layout.exact_tuples + layout.ranked_tuples)


def save_weights(path: Path, weights: Weights) -> None:
    """Write a compressed .npz: a bitmap of the weights that are not 0, and their values."""
    present = weights != 0
    # The high bytes are nearly all 0 or 255, so they compress far better apart from the low ones.
    byte_planes = weights[present].astype(STORED_TYPE).view(np.uint8).reshape(-1, 2).T.copy()
    arrays = {"count": len(weights), "present": np.packbits(present), "bytes": byte_planes}
    # np.savez_compressed has no level, and the weights are most of the wheel.
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, np.asarray(array))
