"""Text said letter by letter."""

import unicodedata

_LONGEST = 60
_SIGNS = {" ": "space", ".": "dot", "@": "at", "-": "dash", "_": "underscore", "/": "slash"}


def spelled(text: str) -> str:
    return ", ".join(map(_letter, text[:_LONGEST])) + ", and more" * (len(text) > _LONGEST)


def _letter(character: str) -> str:
    if character.isalnum():
        return f"cap {character}" if character.isupper() else character.upper()
    return _SIGNS.get(character) or unicodedata.name(character, "blank").lower()
