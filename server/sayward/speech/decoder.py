"""Runs Whisper's decoder over a growing tree of tokens.

All hypotheses share one cache, and a mask lets each token see only its own ancestors. Several
hypotheses then cost little more than one, since the time goes into reading the weights.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sayward.models.session import open_session
from sayward.speech.encoder import Tensors
from sayward.speech.spectrum import HEAD_WIDTH

# The rows of the cache that hold a hypothesis's tokens.
Rows = tuple[int, ...]
# The likeliest next tokens with their log probabilities, best first.
Candidates = list[tuple[int, float]]


class Decoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self.session = open_session(folder / "decoder.onnx", threads)
        # Mapped, so that only the rows of tokens in use take memory.
        self.tokens = np.load(folder / "tokens.npy", mmap_mode="r").view(np.ndarray)
        self.positions = np.load(folder / "positions.npy")
        self.slots = [i.name for i in self.session.get_inputs() if i.name.endswith(".self_attn")]


class Decoding:
    """The decoder at work on one utterance."""

    def __init__(self, decoder: Decoder, heard: Tensors) -> None:
        self._decoder, self._heard = decoder, heard
        heads = decoder.positions.shape[1] // HEAD_WIDTH
        self._cache = dict.fromkeys(decoder.slots, np.zeros((heads, 0, HEAD_WIDTH), np.float32))
        self._size = 0

    def extend(self, branches: Sequence[tuple[Rows, Sequence[int]]]) -> list[tuple[Rows, Candidates]]:
        """Appends tokens to each hypothesis, and predicts what follows each."""
        tokens = [token for _, added in branches for token in added]
        mask = np.full((len(tokens), self._size + len(tokens)), -1e9, np.float32)
        depths: list[int] = []
        grown = []
        for rows, added in branches:
            for _ in added:
                rows = (*rows, self._size + len(depths))
                mask[len(depths), rows] = 0
                depths.append(len(rows) - 1)
            grown.append(rows)
        inputs = {
            "embedded": self._decoder.tokens[tokens] + self._decoder.positions[depths],
            "mask": mask,
            "wanted": np.array([rows[-1] - self._size for rows in grown], np.int64),
        }
        *cache, scores, best = self._decoder.session.run(None, inputs | self._heard | self._cache)
        self._cache = dict(zip(self._decoder.slots, cache, strict=True))
        self._size += len(tokens)
        return [
            (rows, list(zip(row_tokens, row_scores, strict=True)))
            for rows, row_tokens, row_scores in zip(grown, best.tolist(), scores.tolist(), strict=True)
        ]
