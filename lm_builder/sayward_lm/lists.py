"""Reads a list of values that a person supplies: plain text, or a table from a spreadsheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayward_lm.tables import TOP_ROWS, ListError, Row, find_separator, read_lines, read_rows, tidy, without_debris
from sayward_lm.values import Entry

MAX_BYTES = 5_000_000
MAX_VALUES = 50_000
MAX_VALUE_LENGTH = 200

_NOT_TEXT = "the list is not UTF-8 text: save it as UTF-8 text or as “CSV UTF-8”."
_TOO_LONG = f"the list has over {MAX_VALUES:,} rows: give a shorter one."
_ALIAS_HEADING = re.compile(r"(alias(es)?|synonyms?|aka|also known as|also called|other names?)( ?\d+)?")
_COUNT_HEADING = re.compile(r"counts?|frequency|popularity")
_VALUE_HEADING = re.compile(r"values?")
_NAME_HEADING = re.compile(r"(name|label|option|item|choice|text|term)s?")
_TOPIC_HEADING = re.compile(
    r"((city|town|country|state|airport|station|product|department)( name|s)?|cities|countries)"
)
_COUNT = re.compile(r"(\d{1,12}|\d{1,3}(?:[,.'’ ]\d{3}){1,3})(?:[.,]00?)?")
# As a narrow column shows it.
_LARGE_COUNT = re.compile(r"\d([.,]\d{1,15})?E\+(0?\d|1[01])", re.I)


@dataclass(frozen=True)
class Columns:
    """Columns that a person has named, each by its heading or by its number from 1."""

    value: str | None = None
    aliases: tuple[str, ...] = ()
    count: str | None = None
    # The label of the field that the list is for, which may well head the values.
    label: str = ""

    @property
    def named(self) -> list[str]:
        return [name for name in (self.value, *self.aliases, self.count) if name]


@dataclass(frozen=True)
class ValueList:
    entries: tuple[Entry, ...]
    # Sentences on how the file was read, where it could have been read another way.
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Layout:
    value: int
    aliases: tuple[int, ...] = ()
    count: int | None = None


def read_list(path: Path, columns: Columns | None = None) -> ValueList:
    try:
        is_table = path.suffix.lower() in (".csv", ".tsv")
        return _parse(without_debris(_read_text(path)), columns or Columns(), is_table)
    except ListError as error:
        raise ListError(f"{path.name or path}: {error}") from error


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ListError(f"the list is over {MAX_BYTES // 10**6} MB: give a shorter one.")
        if not path.is_file():
            raise ListError("that is not a file: give the path of a text or CSV file.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ListError(f"cannot open the list ({error.strerror}): check the path.") from error
    except UnicodeDecodeError as error:
        raise ListError(_NOT_TEXT) from error
    if "\0" in text:
        raise ListError(_NOT_TEXT)
    if text.count("\n") > 4 * MAX_VALUES:
        raise ListError(_TOO_LONG)
    return text


def _parse(text: str, columns: Columns, is_table: bool) -> ValueList:
    separator, table = find_separator(text, lambda row: _headings_in(row, columns))
    top = read_rows(table, separator, TOP_ROWS)
    has_tabs = separator == "\t" and all(len(row.cells) > 1 for row in top[-1:])
    has_header = any(_headings_in(row, columns) > 1 for row in top[:1])
    is_table = is_table or has_tabs or has_header or bool(columns.named)
    rows = read_rows(table, separator) if is_table else read_lines(text)
    if len(rows) > MAX_VALUES + TOP_ROWS:
        raise ListError(_TOO_LONG)
    header = _find_header(rows, columns) if is_table else None
    start = rows.index(header) + 1 if header else _title_rows(rows)
    body = [row for row in rows[start:] if not header or row.cells != header.cells]
    if not body:
        raise ListError("the list holds no values: put one on each line.")
    layout = _layout(header, body, columns)
    return ValueList(_entries(body, layout), _notes(rows, start, header, layout, is_table))


def _key(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", tidy(heading).casefold()))


def _headings_in(row: Row, columns: Columns) -> int:
    named = {_key(name) for name in (*columns.named, columns.label) if not name.isdecimal()}
    patterns = (_VALUE_HEADING, _NAME_HEADING, _TOPIC_HEADING, _ALIAS_HEADING, _COUNT_HEADING)
    keys = filter(None, map(_key, row.cells))
    return sum(key in named or any(pattern.fullmatch(key) for pattern in patterns) for key in keys)


def _find_header(rows: Sequence[Row], columns: Columns) -> Row | None:
    top = rows[:TOP_ROWS]
    headers = [row for index, row in enumerate(top) if _is_header(row, top[:index], columns)]
    return max(headers, key=lambda row: (_headings_in(row, columns), row.filled), default=None)


def _is_header(row: Row, above: Sequence[Row], columns: Columns) -> bool:
    headings = _headings_in(row, columns)
    if headings != 1:
        return headings > 1
    if columns.value and _key(columns.value) in map(_key, row.cells):
        return True
    # One value can look like a heading, so the row must also be set apart from those above it.
    if all(other.filled < row.filled or other.cells[0].startswith("#") for other in above):
        return True
    return row.filled == 1 and (len(above) == 1 or row.line > above[-1].line + 1)


def _title_rows(rows: Sequence[Row]) -> int:
    """How many lone cells stand above a table that has no header and no other lone cells."""
    lone = next((index for index, row in enumerate(rows[:TOP_ROWS]) if row.filled > 1), 0)
    return lone if len(rows) > 2 * lone and all(row.filled > 1 for row in rows[lone:]) else 0


def _layout(header: Row | None, body: Sequence[Row], columns: Columns) -> _Layout:
    headings = [_key(cell) for cell in header.cells] if header else []
    widest = max(body, key=lambda row: len(row.cells))
    if header and len(widest.cells) > len(headings):
        raise ListError(
            f"line {widest.line} has more cells than the header: head every column, "
            "and put quotation marks around a value that holds the separator."
        )
    used = sorted({index for row in (*body, *filter(None, [header])) for index, cell in enumerate(row.cells) if cell})
    shown = ", ".join(f"{index + 1} “{(header or body[0]).cell(index)[:40]}”" for index in used[:12])

    def place(name: str) -> int:
        found = [index for index, heading in enumerate(headings) if heading == _key(name)]
        if not found and name.isdecimal() and len(name) < 5 and int(name) - 1 in used:
            return int(name) - 1
        if len(found) != 1:
            problem = "two columns are" if found else "no column is"
            raise ListError(f"{problem} headed “{name}”: choose one of the columns {shown}.")
        return found[0]

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [index for index, heading in enumerate(headings) if heading and pattern.fullmatch(heading)]

    aliases = tuple(dict.fromkeys([*map(place, columns.aliases), *headed(_ALIAS_HEADING)]))
    count = place(columns.count) if columns.count else next(iter(headed(_COUNT_HEADING)), None)
    if columns.value:
        value = place(columns.value)
        return _Layout(value, tuple(a for a in aliases if a != value), None if count == value else count)
    free = [index for index in used if index not in (*aliases, count)]
    patterns = (_VALUE_HEADING, re.compile(re.escape(_key(columns.label))), _NAME_HEADING, _TOPIC_HEADING)
    likeliest = next(filter(None, ([i for i in headed(pattern) if i in free] for pattern in patterns)), free)
    if len(likeliest) != 1:
        lines = "" if header else ", or save it as .txt if each whole line is a value"
        raise ListError(
            f"the values could be in any of the columns {shown}: add “column” and its heading "
            f"(or its number, if there is no header){lines}."
        )
    return _Layout(likeliest[0], aliases, count)


def _entries(body: Sequence[Row], layout: _Layout) -> tuple[Entry, ...]:
    """Rows with the same value become one entry."""
    aliases: dict[str, dict[str, None]] = {}
    counts: dict[str, int] = {}
    for row in body:
        value = row.cell(layout.value)
        if not value:
            raise ListError(f"line {row.line} has nothing in column {layout.value + 1}: fill it in or remove the line.")
        names = [name.strip() for column in layout.aliases for name in re.split("[;|]", row.cell(column))]
        if max(map(len, (value, *names))) > MAX_VALUE_LENGTH:
            raise ListError(f"line {row.line} has a value of over {MAX_VALUE_LENGTH} characters: put one on each line.")
        count = 0 if layout.count is None else _count(row, layout.count)
        if row is body[-1] and count and _key(value) in ("total", "grand total", "sum") and len(body) > 1:
            continue
        aliases.setdefault(value, {}).update(dict.fromkeys(name for name in names if name and name != value))
        counts[value] = counts.get(value, 0) + count
    if len(aliases) > MAX_VALUES:
        raise ListError(_TOO_LONG)
    return tuple(Entry(value, tuple(names), max(counts[value], 1)) for value, names in aliases.items())


def _count(row: Row, column: int) -> int:
    text = row.cell(column)
    if _LARGE_COUNT.fullmatch(text):
        return round(float(text.replace(",", ".")))
    found = _COUNT.fullmatch(text or "0")
    if not found:
        raise ListError(f"line {row.line} has the count “{text[:40]}”: write a whole number, or nothing.")
    return int(re.sub(r"\D", "", found[1]))


def _notes(rows: Sequence[Row], start: int, header: Row | None, layout: _Layout, is_table: bool) -> tuple[str, ...]:
    notes = [
        f"Line {row.line}, “{row.cells[0][:40]}”, was left out as a title." for row in rows[:start] if row != header
    ]
    if header:
        taken = (layout.value, *layout.aliases, layout.count)
        unused = ", ".join(f"“{cell}”" for index, cell in enumerate(header.cells) if cell and index not in taken)
        notes.append(f"The values are those under the heading “{header.cell(layout.value)}”.")
        notes += [f"Not used: {unused}. To take other names from one, add “alias” and its heading."] * bool(unused)
    elif is_table or (len(rows) > 2 and rows[1].line > rows[0].line + 1 and rows[2].line == rows[1].line + 1):
        first = rows[start].cell(layout.value)
        notes.append(f"“{first}” was taken as a value. If it is a heading, add: column {first}")
    return tuple(notes)
