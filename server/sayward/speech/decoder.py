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

Tokens = tuple[int, ...]
# The likeliest next tokens with their log probabilities, best first.
Candidates = list[tuple[int, float]]


class Decoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self.session = open_session(folder / "decoder.onnx", threads)
        self.slots = [i.name for i in self.session.get_inputs() if i.name.endswith(".self_attn")]


class Decoding:
    """The decoder at work on one utterance."""

    def __init__(self, decoder: Decoder, heard: Tensors) -> None:
        self._decoder, self._heard = decoder, heard
        heads = next(iter(heard.values())).shape[1]
        self._cache = dict.fromkeys(decoder.slots, np.zeros((1, heads, 0, HEAD_WIDTH), np.float32))
        # For each text so far, the rows of the cache that hold its tokens.
        self._rows: dict[Tokens, tuple[int, ...]] = {(): ()}

    def predict(self, texts: Sequence[Tokens]) -> list[Candidates]:
        """What may follow each text. None may have been seen before, though most of its beginning usually has."""
        size, added = len(self._rows) - 1, list[Tokens]()
        for text in texts:
            seen = next(length for length in range(len(text) - 1, -1, -1) if text[:length] in self._rows)
            for length in range(seen + 1, len(text) + 1):
                self._rows[text[:length]] = (*self._rows[text[: length - 1]], size + len(added))
                added.append(text[:length])
        mask = np.full((len(added), size + len(added)), -1e9, np.float32)
        for row, text in zip(mask, added, strict=True):
            row[list(self._rows[text])] = 0
        inputs = {
            "tokens": np.array([text[-1] for text in added], np.int64),
            "depths": np.array([len(text) - 1 for text in added], np.int64),
            "mask": mask,
            "wanted": np.array([self._rows[text][-1] - size for text in texts], np.int64),
        }
        *cache, scores, best = self._decoder.session.run(None, inputs | self._heard | self._cache)
        self._cache = dict(zip(self._decoder.slots, cache, strict=True))
        return [list(zip(*row, strict=True)) for row in zip(best.tolist(), scores.tolist(), strict=True)]
