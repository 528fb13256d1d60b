"""Writes a model in the ARPA format, which KenLM, Kaldi and most other toolkits read."""

import math

from sayward_lm.katz import BEGIN, Bigrams

# The format's way of saying that a word is never predicted.
_NEVER = -99 * math.log(10)


def write_arpa(model: Bigrams) -> str:
    unigrams = [
        f"{_log10(weight)}\t{word}\t{_log10(model.backoffs.get(word, 0.0))}"
        for word, weight in sorted({BEGIN: _NEVER, **model.unigrams}.items())
    ]
    bigrams = [
        f"{_log10(weight)}\t{context} {word}"
        for context in sorted(model.seen)
        for word, weight in sorted(model.seen[context].items())
    ]
    header = ["\\data\\", f"ngram 1={len(unigrams)}", f"ngram 2={len(bigrams)}"]
    return "\n".join([*header, "", "\\1-grams:", *unigrams, "", "\\2-grams:", *bigrams, "", "\\end\\", ""])


def _log10(natural: float) -> str:
    return f"{natural / math.log(10):.6f}"
