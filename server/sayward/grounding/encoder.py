"""Sentence embeddings, remembered by text."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sayward.models.session import DEFAULT_THREADS, open_session

Vectors = NDArray[np.float32]

WIDTH = 384
MOST_TOKENS = 28
_TOKENS_A_CALL = 512
_MOST_REMEMBERED, _MOST_IN_A_COMMAND = 4000, 20


def load_tokenizer(path: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


class TextEncoder:
    def __init__(self, folder: Path, threads: int = DEFAULT_THREADS) -> None:
        self._session = open_session(folder / "encoder.onnx", threads)
        self._tokenizer = load_tokenizer(folder / "tokenizer.json")
        self._remembered: dict[str, NDArray[np.float16]] = {}

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, and zeros for an empty one."""
        known = self._remembered
        known[""] = np.zeros(WIDTH, np.float16)
        by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
        for text in dict.fromkeys(text for text in texts if text not in known):
            tokens = self._tokenizer.encode(text).ids
            by_length[len(tokens)].append((text, tokens))
        for length, alike in by_length.items():
            size = _TOKENS_A_CALL // length
            for start in range(0, len(alike), size):
                batch, rows = zip(*alike[start : start + size], strict=True)
                known.update(zip(batch, unit(self._run(rows).mean(axis=1)).astype(np.float16), strict=True))
        vectors = np.array([known[text] for text in texts], np.float32).reshape(-1, WIDTH)
        if len(known) > _MOST_REMEMBERED + len(texts) and len(texts) > _MOST_IN_A_COMMAND:
            # The page in hand keeps all its texts, however many.
            self._remembered = {text: known[text] for text in texts}
        return vectors

    def embed_words(self, words: list[str]) -> tuple[Vectors, Vectors]:
        """A vector for the whole, and one for each word in its context. Words past the limit get zeros."""
        encoding = self._tokenizer.encode(words, is_pretokenized=True)
        [states] = self._run([encoding.ids])
        each = np.zeros((len(words), WIDTH), np.float32)
        np.add.at(each, np.array(encoding.word_ids[1:-1], int), states[1:-1])
        return unit(states.mean(axis=0)), unit(each)

    def _run(self, rows: Sequence[list[int]]) -> Vectors:
        states: Vectors = self._session.run(None, {"tokens": np.array(rows, np.int64)})[0]
        return states
