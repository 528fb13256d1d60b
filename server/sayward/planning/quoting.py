"""Keeps quoted words whole while a sentence is cut up.

They are shifted into one of Unicode's private planes, where no pattern for words or punctuation matches them.
"""

import re

_SHIFT, _PLANE = 0xF0000, 0xFFFE
_QUOTATION = re.compile(
    r"""["“„](.*?)["”“]|(?<!\w)['‘](.+?)['’](?!\w)|\bquote,? (.+?),? (?:unquote|end quote)\b""", re.I
)
QUOTED = r"“[^“”]*”"


def sealed(text: str) -> str:
    return "".join(chr(_SHIFT + ord(c)) if ord(c) < _PLANE else c for c in text)


def as_quotation(text: str) -> str:
    return f"“{sealed(unsealed(text))}”"


def with_quotations_sealed(text: str) -> str:
    return _QUOTATION.sub(lambda found: as_quotation(found[1] or found[2] or found[3] or ""), text)


def unsealed(text: str) -> str:
    """Without the quotation marks."""
    bare = re.sub("[“”]", "", text)
    return "".join(chr(ord(c) - _SHIFT) if 0 <= ord(c) - _SHIFT < _PLANE else c for c in bare)


def quotation_in(text: str) -> str | None:
    found = re.search(QUOTED, text)
    return unsealed(found[0]) if found else None


def is_quotation(text: str) -> bool:
    return re.fullmatch(QUOTED, text) is not None
