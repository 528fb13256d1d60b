"""The trained network that scores each type for each field of a form, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save_file

from sayward_lm.field_clues import Clues, features

# Raise it whenever the features or the layers change.
FORMAT_VERSION = "1"
SHIPPED_WEIGHTS = Path(__file__).with_name("field_types.safetensors")
# Each field sees these neighbours one by one, and those within REACH as an average.
NEIGHBOURS = (-2, -1, 1, 2)
REACH = 6

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class FieldNetwork:
    types: tuple[str, ...]
    # The sorted hashes of the known features, and a row of `embeddings` for each.
    vocabulary: NDArray[np.uint32]
    embeddings: NDArray[np.int8]
    layers: Mapping[str, Floats]

    def logits(self, form: Sequence[Clues]) -> Floats:
        own = np.maximum(np.stack([self._embed(clues) for clues in form]), 0)
        count = len(own)
        padded = np.pad(own, ((REACH, REACH), (0, 0)))
        shifted = {offset: padded[REACH + offset :][:count] for offset in range(-REACH, REACH + 1) if offset}
        around = np.sum(list(shifted.values()), axis=0) / REACH
        context = np.concatenate([own, *(shifted[offset] for offset in NEIGHBOURS), around], axis=1)
        return self._layer("alone", own) + self._layer("output", np.maximum(self._layer("hidden", context), 0))

    def _embed(self, clues: Clues) -> Floats:
        rows = known_rows(self.vocabulary, features(clues))
        total: Floats = self.embeddings[rows].sum(axis=0, dtype=np.float32) * self.layers["scale"]
        return total / np.float32(max(len(rows), 1) ** 0.5)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.layers[f"{name}.weight"].T + self.layers[f"{name}.bias"]

    def save(self, path: Path) -> None:
        tensors: dict[str, NDArray[Any]] = {"vocabulary": self.vocabulary, "embeddings": self.embeddings, **self.layers}
        save_file(tensors, path, {"version": FORMAT_VERSION, "types": " ".join(self.types)})


def known_rows(vocabulary: NDArray[np.uint32], hashes: Sequence[int]) -> NDArray[np.intp]:
    wanted = np.array(hashes, np.uint32)
    rows = np.minimum(vocabulary.searchsorted(wanted), len(vocabulary) - 1)
    known: NDArray[np.intp] = rows[vocabulary[rows] == wanted]
    return known


def load_network(path: Path, types: tuple[str, ...]) -> FieldNetwork:
    with safe_open(path, "numpy") as file:
        if file.metadata() != {"version": FORMAT_VERSION, "types": " ".join(types)}:
            raise ValueError(f"{path} is for another version: rebuild it with python -m training.field_types.")
        names = file.keys()
        tensors = {name: file.get_tensor(name) for name in names}
    return FieldNetwork(types, tensors.pop("vocabulary"), tensors.pop("embeddings"), tensors)


@cache
def shipped_network(types: tuple[str, ...]) -> FieldNetwork:
    return load_network(SHIPPED_WEIGHTS, types)
