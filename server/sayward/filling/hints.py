"""Listed names that a first hearing may have got wrong, for the recogniser to listen for again."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sayward.filling.models import FieldModel
from sayward.filling.sentence import SentenceReader
from sayward_lm.sounds import SoundIndex
from sayward_lm.values import ValueSet
from sayward_lm.words import words_of

_MOST_HINTS = 5
_LEAST_LIKENESS = 0.62
_LONGEST_NAME = 3


@lru_cache(maxsize=64)
def _index(values: ValueSet) -> tuple[SoundIndex, np.ndarray]:
    """The names, and a little extra likeness for those that are asked for more often."""
    counts: dict[str, int] = {}
    for entry in values.entries:
        for name in entry.names:
            if name not in entry.codes and "," not in name:
                counts[name] = max(entry.count, counts.get(name, 1))
    most = max(counts.values(), default=1)
    return SoundIndex(list(counts)), np.array([0.02 * max(math.log(count / most), -8) for count in counts.values()])


class Hints:
    def __init__(self, model: FieldModel, reader: SentenceReader) -> None:
        assert model.values
        self._values = model.values
        self._sounds, self._favour = _index(model.values)
        self._cues = {cue for other, cues in reader.cues.items() if other.values is model.values for cue in cues}

    def __call__(self, texts: Sequence[str]) -> list[str]:
        words = words_of(texts[0])
        starts = [index + 1 for index, word in enumerate(words[:-1]) if word in self._cues]
        if len(words) <= 4 or not starts:
            return [] if self._values.exact(texts[0]) else self._nearest(texts, _MOST_HINTS)
        hints = []
        for start in starts:
            stretches = [" ".join(words[start : start + length]) for length in range(1, _LONGEST_NAME + 1)]
            if words[start] not in ("fly", "go", "book", "travel") and not any(map(self._values.exact, stretches)):
                hints += self._nearest(stretches, 2)
        return hints

    def _nearest(self, texts: Sequence[str], most: int) -> list[str]:
        likeness = self._sounds.likeness(texts)
        ranked = np.argsort(-(likeness + self._favour))[:most]
        return [self._sounds.names[index] for index in ranked if likeness[index] >= _LEAST_LIKENESS]
