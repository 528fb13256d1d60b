"""Splits a list's text into rows and cells, whichever separator its spreadsheet chose."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

# Titles and a header come within this many rows.
TOP_ROWS = 10
ONE_COLUMN = "\x1f"

_SEPARATORS = ("\t", ",", ";", "|")
_SAMPLE_ROWS = 200
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# What copying from a terminal or a chat leaves behind: colour codes and code fences.
_DEBRIS = re.compile(r"\x1b\[[\d;]*m|^```\w*$", re.M)
# How spreadsheets are made to keep leading zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


class ListError(ValueError):
    """One sentence with the cause and the cure."""


class Row(NamedTuple):
    line: int
    # Up to the last one that holds something.
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def without_debris(text: str) -> str:
    return _DEBRIS.sub("", text)


def read_lines(text: str) -> list[Row]:
    return [Row(number, (value,)) for number, line in enumerate(text.split("\n"), 1) if (value := tidy(line))]


def read_rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """Without the blank ones."""
    # If this last line is not read as a row of its own, an open quotation mark has swallowed it.
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for raw in islice(reader, most):
            if raw and raw[-1].endswith("\n\0") and most is None:
                raise csv.Error
            cells = [tidy(found[1] if (found := _TEXT_FORMULA.fullmatch(cell)) else cell) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, tuple(cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        if most is None:
            raise ListError(f"line {line} has an unclosed quotation mark or a huge cell: mend that line.") from error
    return rows


def find_separator(text: str, headings_in: Callable[[Row], int]) -> tuple[str, str]:
    """The separator, or ONE_COLUMN, and the text without any line that declares it."""
    if declared := _DECLARED.match(text):
        return declared[1], "\n" + text[declared.end() :]

    def merit(separator: str) -> tuple[int, float]:
        rows = read_rows(text, separator, _SAMPLE_ROWS)
        headings = max((headings_in(row) for row in rows[:TOP_ROWS] if len(row.cells) > 1), default=0)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        # Spreadsheets put no space after a separator, but "Portland, OR" has one.
        is_bare = bool(re.search(rf"{re.escape(separator)}(?! )", text))
        return headings, max(widths.values(), default=0) / max(len(rows), 1) + is_bare

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    headings, regularity = merits[best]
    has_lone_heading = any(map(headings_in, read_rows(text, ONE_COLUMN, TOP_ROWS)[:2]))
    is_one_column = not headings and regularity < (1 if has_lone_heading else 0.5)
    return ONE_COLUMN if is_one_column else best, text
