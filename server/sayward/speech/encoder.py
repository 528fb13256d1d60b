"""Runs Whisper's encoder on the speech alone, with the rest of its 30-second window cached.

Whisper babbles if its padding is cut off, yet the padding is most of the cost. So every layer also
attends to the keys and values that padding has at the remaining positions. For each head these are
clustered, and a cluster's attention score is raised by the logarithm of the positions it stands for.
"""

from pathlib import Path

import numpy as np

from sayward.models.session import open_session
from sayward.speech.audio import RATE, Floats
from sayward.speech.spectrum import HEAD_WIDTH, power_spectrum

POSITIONS = 1500
CLUSTERS = 48
# Padding that is really computed: some after any speech, and enough that a short word is not
# mistaken for silence.
_TAIL_POSITIONS, _FEWEST_POSITIONS = 10, 60

# Named tensors, as the ONNX graphs take them.
Tensors = dict[str, Floats]


class Encoder:
    def __init__(self, path: Path, threads: int) -> None:
        self._session = open_session(path, threads)
        self._inputs = [graph_input.name for graph_input in self._session.get_inputs()]
        # The graph returns keys and values in the order in which it takes them.
        self._outputs = [name for name in self._inputs if name.startswith(("keys_", "values_"))]
        self._layers = [name.removeprefix("keys_") for name in self._outputs[::2]]

    def encode(self, samples: Floats, padding: Tensors) -> Tensors:
        """What the decoder attends to."""
        power = power_spectrum(samples)
        positions = max(len(power) // 2 + _TAIL_POSITIONS, _FEWEST_POSITIONS)
        pooled = padding["bias"][positions]
        biases = np.concatenate([pooled, np.zeros((*pooled.shape[:-1], positions), np.float32)], axis=-1)
        tensors = padding | {f"bias_{layer}": bias for layer, bias in zip(self._layers, biases, strict=True)}
        tensors |= self._run(power, positions, tensors)
        return {name: tensor for name, tensor in tensors.items() if "decoder" in name}

    def measure_padding(self, heads: int) -> Tensors:
        """Encodes a whole window once. `bias[n]` holds the clusters' weights after n positions of speech."""
        tensors: Tensors = dict.fromkeys(self._outputs, np.zeros((1, heads, 0, HEAD_WIDTH), np.float32))
        tensors |= {f"bias_{layer}": np.zeros((1, 1, 1, POSITIONS), np.float32) for layer in self._layers}
        whole = self._run(power_spectrum(_vowel()), POSITIONS, tensors)
        padding: Tensors = {}
        biases = []
        for layer in self._layers:
            keys, values = (whole[f"{kind}_{layer}"] for kind in ("keys", "values"))
            members = np.stack([_cluster(head[_FEWEST_POSITIONS:]) for head in keys[0]])
            members = np.pad(members, ((0, 0), (0, 0), (_FEWEST_POSITIONS, 0)))
            averaging = members / np.maximum(members.sum(axis=2, keepdims=True), 1)
            padding |= {f"keys_{layer}": averaging @ keys, f"values_{layer}": averaging @ values}
            beyond = members[:, :, ::-1].cumsum(axis=2)[:, :, ::-1]
            biases.append(np.log(np.maximum(beyond, 1e-20)).transpose(2, 0, 1)[:, None, :, None])
        return padding | {"bias": np.stack(biases, axis=1).astype(np.float16)}

    def _run(self, power: Floats, positions: int, tensors: Tensors) -> Tensors:
        given = tensors | {
            "power": power,
            "filler": np.array([0, 0, 2 * positions - len(power), 0], np.int64),
        }
        outputs = self._session.run(None, {name: given[name] for name in self._inputs})
        return dict(zip(self._outputs, outputs, strict=True))


def _vowel() -> Floats:
    """A voice-like buzz. Padding that follows a sound is closer to the real thing than padding alone."""
    time = np.arange(int(0.8 * RATE)) / RATE
    buzz = sum(np.sin(2 * np.pi * n * (140 - 20 * time) * time) / n**1.5 for n in range(1, 30))
    sound: Floats = (buzz * np.hanning(len(time)) ** 2).astype(np.float32)
    return sound


def _cluster(keys: Floats) -> Floats:
    """K-means. The result is cluster × position, and 1 where the position belongs to the cluster."""
    centres = keys[np.linspace(0, len(keys) - 1, CLUSTERS).astype(int)]
    for _ in range(10):
        nearest = ((centres**2).sum(axis=1) - 2 * keys @ centres.T).argmin(axis=1)
        members: Floats = (nearest == np.arange(CLUSTERS)[:, None]).astype(np.float32)
        centres = members @ keys / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return members
