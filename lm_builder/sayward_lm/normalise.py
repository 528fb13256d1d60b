"""The ways in which a written value may be spoken, or written by a recogniser."""

import re
from functools import lru_cache

from num2words import num2words

from sayward_lm.words import words_of


@lru_cache(maxsize=50_000)
def spoken_forms(text: str) -> tuple[tuple[str, ...], ...]:
    text = text.replace("&", " and ")
    in_words = re.sub(r"\b\d{1,6}\b", lambda found: f" {num2words(int(found[0]))} ", text)
    return tuple(dict.fromkeys(words_of(form) for form in (text, in_words)))
