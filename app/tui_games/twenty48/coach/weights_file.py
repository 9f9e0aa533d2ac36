"""Weights on disk: a bitmap of those that are not 0, and their values, in a compressed .npz."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from tui_games.twenty48.coach.network import Weights

STORED_TYPE = np.dtype("<i2")


def shipped_path(name: str) -> Path:
    return Path(__file__).parent / "weights" / f"{name}.npz"


def save_weights(path: Path, weights: Weights) -> None:
    present = weights != 0
    # The high bytes are nearly all 0 or 255, so they compress far better apart from the low ones.
    byte_planes = weights[present].astype(STORED_TYPE).view(np.uint8).reshape(-1, 2).T.copy()
    arrays = {"count": len(weights), "present": np.packbits(present), "bytes": byte_planes}
    # np.savez_compressed has no level, and the weights are most of the wheel.
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, np.asarray(array))


def load_weights(path: Path) -> Weights:
    with np.load(path, allow_pickle=False) as stored:
        present = np.unpackbits(stored["present"], count=int(stored["count"])).view(np.bool_)
        values = np.stack(list(stored["bytes"]), axis=1).view(STORED_TYPE).ravel()
    weights = np.zeros(len(present), np.int16)
    weights[np.flatnonzero(present)] = values
    return weights
