"""Reads a large JSON file a record at a time, since a process seldom gives back memory that it once took."""

import json
from collections.abc import Iterator
from typing import IO, Any

_CHUNK = 1 << 16


def flat_records(file: IO[str]) -> Iterator[dict[str, Any]]:
    """The objects in a JSON array, or the values of a JSON object whose keys hold no braces."""
    decoder = json.JSONDecoder()
    text, position = file.read(_CHUNK).lstrip(), 1
    while True:
        try:
            record, position = decoder.raw_decode(text, text.index("{", position))
        except ValueError:
            if more := file.read(_CHUNK):
                text, position = text[position:] + more, 0
            elif "{" in text[position:]:
                raise
            else:
                return
        else:
            yield record
