"""A rough measure of how alike two texts sound, across word boundaries."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process

from sayward_lm.words import words_of

_SPELLINGS = re.compile(r"ph|ck|[csz]h|th|gh|c(?=[eiy])|(?<=[aeiou])[rwy](?![aeiou])|e\b")
_RESPELLED = {"ph": "f", "ck": "k", "ch": "j", "sh": "j", "zh": "j", "th": "t", "c": "s"}
# Sounds that a microphone tells apart least well share a letter.
_CLASSES = str.maketrans("eiouywpvtkcqzxmh", "aaaaaabfdgggssn ")


def sound_key(text: str) -> str:
    respelled = _SPELLINGS.sub(lambda found: _RESPELLED.get(found[0], ""), " ".join(words_of(text)))
    return re.sub(r"(.)\1+", r"\1", respelled.translate(_CLASSES).replace(" ", ""))


class SoundIndex:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._keys = [sound_key(name) for name in names]
        self._letters = ["".join(words_of(name)) for name in names]

    def likeness(self, texts: Sequence[str]) -> np.ndarray:
        """For each name, from 0 to 1: how like it is to the nearest of the texts, in sound and in spelling."""
        keys, letters = [sound_key(text) for text in texts], ["".join(words_of(text)) for text in texts]
        by_sound = process.cdist(keys, self._keys, scorer=fuzz.ratio)
        by_letter = process.cdist(letters, self._letters, scorer=fuzz.ratio)
        return np.asarray(np.max(0.006 * by_sound + 0.004 * by_letter, axis=0, initial=0))
