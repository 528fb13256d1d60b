"""Keys under which a value and the text heard for it meet."""

import re
from functools import lru_cache

from anyascii import anyascii
from text_to_num import alpha2digit

from sayward_lm.normalise import readings
from sayward_lm.number_words import cardinal, ordinal

# Marks that change the meaning stay: 1.5, 1-5 and 15 differ, as do C, C# and C++, and A and A-.
_KEPT = re.compile(r"[a-z0-9+#<>]+|(?<=\d)[-./](?=\d)|(?<!\S)-(?=\d)|(?<=\b[a-z])-$|(?<=\bab)-$")
_BETWEEN_DIGITS = re.compile(r"[-/]|\.(?=\d+\.)|(?<=\.\d)\.|(?<=\.\d\d)\.")
_LETTERS = re.compile(r"[a-z]+")
_NUMBER_WORDS = frozenset(
    word for n in (*range(20), *range(20, 101, 10), 1000, 10**6) for word in f"{cardinal(n)} {ordinal(n)}".split()
)


def fold(text: str) -> str:
    return (text if text.isascii() else anyascii(text)).lower()


def key_of(text: str) -> str:
    """Ignores case, accents, spacing and most punctuation."""
    folded = fold(text)
    if (letters := folded.replace(" ", "")).isalnum():
        return letters
    return "".join(_KEPT.findall(folded.replace("&", "and")))


def in_digits(text: str) -> str:
    folded = fold(text)
    return folded if _NUMBER_WORDS.isdisjoint(_LETTERS.findall(folded)) else alpha2digit(folded, "en", 0)


@lru_cache(maxsize=4096)
def heard_keys(text: str) -> tuple[str, ...]:
    """Most literal first. Remembered, since each span of a sentence is tried against every field."""
    digits = in_digits(text)
    keys = [key_of(text), key_of(digits), *map(key_of, readings(text)[1:])]
    # Recognisers put dashes and dots between digits that were said one by one.
    keys.append(_BETWEEN_DIGITS.sub("", keys[1]) if not keys[1].startswith("-") else "")
    return tuple(key for key in dict.fromkeys(keys) if key)
