"""Splits text into the words that grammars and language models are written in.

A word is a run of letters, one digit, or one symbol. Digits stand alone because recognisers group
them at whim, and a space between two digits counts as a comma.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii
from text_to_num import alpha2digit

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*|\d|(?<=\d)\s+(?=\d)|\S")
_TERM = re.compile(r"[a-z]+|\d+")
_IDENTIFIER_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_DIGIT_GROUP = re.compile(r"(?<=\d),(?=\d{3}\b)")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    return [Word(_plain(found[0]), *found.span()) for found in _WORD.finditer(text)]


def _plain(word: str) -> str:
    if word.isspace():
        return ","
    if not word[0].isalnum():
        return word
    return re.sub(r"[^a-z0-9]", "", (word if word.isascii() else anyascii(word)).lower()) or word


def words_of(text: str) -> tuple[str, ...]:
    """The letters and digits alone."""
    return tuple(word for found in _WORD.findall(text) if (word := _plain(found)).isalnum())


def terms(text: str) -> list[str]:
    """Words for searching: numbers are whole and in digits, however they were written."""
    plain = anyascii(text.replace("&", " and ")).lower().replace("'", "")
    return _TERM.findall(alpha2digit(_DIGIT_GROUP.sub("", plain), "en", 0))


def identifier_words(text: str) -> list[str]:
    """Splits "billingZIPCode_2" as well as plain text."""
    return [word.lower() for word in _IDENTIFIER_WORD.findall(text if text.isascii() else anyascii(text))]


def singular(word: str) -> str:
    """Only the final "s" goes, so the result is for comparing, and may be no word."""
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


@lru_cache(maxsize=4096)
def match_key(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing, punctuation or number style."""
    return "".join(terms(text))
