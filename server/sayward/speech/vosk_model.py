"""The Vosk library, as a model that decodes sound freely or with a list of phrases."""

import json
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from sayward.errors import UserError
from sayward.speech.audio import RATE, Floats
from sayward_lm.phrases import UNKNOWN, Phrase, vosk_phrase_list

_ALTERNATIVES = 4
# Models differ in what they call speech that is not among their words.
_UNKNOWN_WORDS = (UNKNOWN, "<unk>", "<UNK>")
_CONTRACTIONS = ("t", "s", "d", "m", "ll", "re", "ve")


class Reading(NamedTuple):
    words: Phrase
    # Sound and language together, as a natural logarithm with an arbitrary zero.
    likelihood: float

    @property
    def known_words(self) -> Phrase:
        return tuple(word for word in self.words if word not in _UNKNOWN_WORDS)


class VoskDecoder:
    """Kept between utterances, because Vosk builds its search graph as it goes."""

    def __init__(self, recogniser: Any) -> None:
        self._recogniser, self._lock = recogniser, Lock()
        recogniser.SetMaxAlternatives(_ALTERNATIVES)

    def decode(self, samples: Floats) -> list[Reading]:
        """Best first."""
        sound = (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
        with self._lock:
            self._recogniser.AcceptWaveform(sound)
            # This also makes Vosk forget the speaker, so connections learn nothing from each other.
            result = json.loads(self._recogniser.FinalResult())
        return [Reading(tuple(found["text"].split()), found["confidence"]) for found in result.get("alternatives", ())]


class VoskModel:
    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except ImportError as error:
            raise UserError("Vosk is not installed: run pip install vosk.") from error
        not_a_model = UserError(f"{folder} is not a Vosk model: name the unpacked folder that holds am and graph.")
        if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
            raise not_a_model
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower.
            raise not_a_model from error
        self._new_recogniser = vosk.KaldiRecognizer
        # The big models have one fixed graph instead of this part of one.
        self.takes_phrases = any(any((folder / place).glob("HCLr.fst")) for place in ("graph", ".")) and not any(
            (folder / name).exists() for name in ("graph/HCLG.fst", "HCLG.fst")
        )
        self._unknown = next(filter(self.knows, _UNKNOWN_WORDS), UNKNOWN)

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def spelling(self, word: str) -> str | None:
        """How the model writes one of a grammar's words, which have no apostrophes."""
        if not word.isalpha():
            return None
        contracted = (f"{word.removesuffix(ending)}'{ending}" for ending in _CONTRACTIONS if word.endswith(ending))
        return next(filter(self.knows, (word, *contracted)), None)

    def free_decoder(self) -> VoskDecoder:
        return VoskDecoder(self._new_recogniser(self._model, RATE))

    def phrase_decoder(self, phrases: Iterable[Phrase]) -> VoskDecoder:
        return VoskDecoder(self._new_recogniser(self._model, RATE, vosk_phrase_list(phrases, self._unknown)))
