"""Starting word vectors. The paper used GloVe; these come from MiniLM's table of word pieces."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
# As wide as the paper's vectors.
WIDTH = 100


@cache
def _pieces() -> tuple[Tokenizer, NDArray[np.float32]]:
    tokenizer = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
    tokenizer.no_padding()
    with safe_open(hf_hub_download(SOURCE, "model.safetensors"), "np") as weights:
        table = weights.get_tensor("embeddings.word_embeddings.weight")
    table = table - table.mean(0)
    _, components = np.linalg.eigh(table.T @ table)
    return tokenizer, table @ components[:, -WIDTH:]


def word_vectors(words: Sequence[str]) -> NDArray[np.float32]:
    """Each word's pieces, summed and scaled to length one. The empty word, which is padding, gets zeros."""
    tokenizer, table = _pieces()
    sums = np.stack([table[tokenizer.encode(word, add_special_tokens=False).ids].sum(0) for word in words])
    vectors: NDArray[np.float32] = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)
    return vectors
