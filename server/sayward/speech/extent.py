"""How much text a stretch of speech should come to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sayward_lm.words import words_of

# Faster than anyone speaks; past it the decoder is repeating itself.
_TOKENS_PER_SECOND = 9
# In log probability. Whisper is apt to stop at a pause, and "delete… no, wait" must not come out as "delete".
_UNWRITTEN_WORD = 4.0
# Every word costs some probability, so stopping after a first sentence would often score better than going on.
_LETTERS_PER_SECOND, _ONE_SENTENCE_SECONDS = 12, 4.0
# Slow speakers also say few letters, but then Whisper has no doubt that they have finished.
_UNWRITTEN_LETTER, _DOUBTED_LETTER = 0.05, 0.5


def spoken_length(words: Iterable[str]) -> int:
    """Roughly how many letters it takes to say."""
    return sum(4 if word.isdigit() else max(len(word), 2) for word in words)


def _without_repeats(words: Sequence[str]) -> list[str]:
    """Or Whisper could make up a slow speaker's length by writing a sentence twice."""
    pairs = zip(("", *words), words, strict=False)
    return [word for _, word in dict.fromkeys(pairs)]


@dataclass(frozen=True)
class Extent:
    seconds: float
    # How many times the voice starts afresh.
    bursts: int = 0

    @property
    def most_tokens(self) -> int:
        return 8 + int(_TOKENS_PER_SECOND * self.seconds)

    @property
    def is_short(self) -> bool:
        """Any word may be the last."""
        return self.seconds < 1.5

    def shortfall(self, text: str, doubt: float) -> float:
        """What a reading loses for saying less than the sound holds. `doubt` is the chance that more follows."""
        letters = _LETTERS_PER_SECOND * self.seconds if self.seconds > _ONE_SENTENCE_SECONDS else 0
        words = words_of(text)
        unwritten_words, unwritten_letters = self.bursts - len(words), letters - spoken_length(_without_repeats(words))
        each_letter = _UNWRITTEN_LETTER + _DOUBTED_LETTER * doubt
        return _UNWRITTEN_WORD * max(unwritten_words, 0) + each_letter * max(unwritten_letters, 0)
