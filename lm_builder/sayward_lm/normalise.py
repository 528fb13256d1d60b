"""The ways in which a written value may be spoken, or written by a recogniser."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, islice, product

from sayward_lm.abbreviations import ABBREVIATIONS, CURRENCIES, MONTH_PATTERN, MONTHS, SYMBOLS, UNITS
from sayward_lm.number_words import cardinal, fraction_readings, in_pairs, number_readings, ordinal
from sayward_lm.words import words_of

MOST_FORMS, MOST_READINGS = 12, 8
# Nobody says a whole paragraph to pick it.
_LONGEST = 300

_ASCII_WORD = re.compile(r"[a-z]+|[0-9]")
_LETTERS = re.compile(r"[a-z]+")
_SPECIAL = re.compile(rf"[0-9{re.escape(''.join(SYMBOLS))}]|[A-Z](?:[A-Z]|-(?!\w))")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
_MONTH_NUMBER = {month[:3].lower(): number for number, month in enumerate(MONTHS, 1)}
_Found = re.Match[str]


def spoken_words(text: str) -> tuple[str, ...]:
    """The same as `words_of`, and several times faster on ordinary text."""
    return tuple(_ASCII_WORD.findall(text.lower())) if text.isascii() and "'" not in text else words_of(text)


@lru_cache(maxsize=10_000)
def spoken_forms(text: str) -> tuple[tuple[str, ...], ...]:
    """At most MOST_FORMS, the written one first."""
    texts = readings(text)
    if shorter := without_asides(text):
        texts = (*texts, *readings(shorter))
    return tuple(dict.fromkeys(map(spoken_words, texts)))[:MOST_FORMS]


def without_asides(text: str) -> str:
    """The text without what it has in brackets, or "" if it has no such part or nothing else."""
    if "(" not in text and "[" not in text:
        return ""
    shorter, count = _ASIDE.subn(" ", text)
    return shorter.strip() if count and spoken_words(shorter) else ""


def readings(text: str, most: int = MOST_READINGS) -> tuple[str, ...]:
    """The text, then other texts that say all of the same."""
    if len(text) > _LONGEST:
        return (text,)
    if not _SPECIAL.search(text) and ABBREVIATIONS.keys().isdisjoint(_LETTERS.findall(text.lower())):
        return (text,)
    pieces: list[Sequence[str]] = []
    position = 0
    for found in _PIECE.finditer(text):
        if said := _READERS[found.lastgroup or ""][1](found):
            pieces += [(text[position : found.start()],), said]
            position = found.end()
    pieces.append((text[position:],))
    # Every piece's first way, then every piece's second, so that no piece is starved by the bound.
    ranks = range(max(map(len, pieces)))
    in_step = ([piece[min(rank, len(piece) - 1)] for piece in pieces] for rank in ranks)
    texts = {text: None}
    for parts in chain(in_step, islice(product(*pieces), most)):
        if len(texts) >= most:
            break
        texts[" ".join(parts)] = None
    return tuple(texts)


def _date(month: int, day: int, year: str | None) -> list[str]:
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return []
    name, nth = MONTHS[month - 1], ordinal(day)
    in_words, year = (number_readings(year)[0], year) if year else ("", "")
    return [
        f"{name} {nth} {in_words}",
        f"{name} {day} {year}",
        f"{name} {day}{nth[-2:]} {year}",
        f"{nth} of {name} {in_words}",
        f"{day}{nth[-2:]} of {name} {year}",
        f"{day} {name} {year}",
        f"the {nth} of {name} {in_words}",
    ]


def _numeric_date(found: _Found) -> list[str]:
    first, second, third = re.split(r"[-/.]", found[0])
    if len(first) == 4:
        return _date(int(second), int(third), first)
    orders = [said for a, b in ((first, second), (second, first)) if (said := _date(int(a), int(b), third))]
    return [*chain.from_iterable(zip(*orders, strict=True))]


def _named_date(found: _Found) -> list[str]:
    day, *year = re.findall(r"\d+", found[0])
    month = re.findall(MONTH_PATTERN, found[0])[0][:3].lower()
    return _date(_MONTH_NUMBER[month], int(day), year[0] if year else None)


def _time(found: _Found) -> list[str]:
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    half = (found["half"] or "").lower()
    literal = [in_pairs(hour * 100 + minute)] if not half and hour > 12 else []
    if not half:
        half = "p" if hour >= 12 else "a"
    hour = hour % 12 or 12
    words, digits = (in_pairs(hour * 100 + minute), f"{hour}:{minute:02}") if minute else (cardinal(hour), str(hour))
    said = [f"{words} {half} m", f"{digits} {half} m", *literal]
    if minute:
        return [*said, words, digits]
    if hour == 12:
        said.append("noon" if half == "p" else "midnight")
    return [*said, f"{words} o'clock", f"{digits} o'clock", f"{hour}:00 {half} m"]


def _money(found: _Found) -> list[str]:
    unit, hundredth = CURRENCIES[found["currency"]]
    whole, _, cents = found["amount"].partition(".")
    if found["scale"] or len(cents) not in (0, 2):
        scale = {"k": "thousand", "m": "million"}.get(written := (found["scale"] or "").strip().lower(), written)
        words = number_readings(found["amount"])[0]
        return [f"{words} {scale} {unit}s", f"{found['amount']} {scale} {unit}s", f"{words} {scale}"]
    words, units = number_readings(whole)[0], unit if whole == "1" else f"{unit}s"
    if not cents.strip("0"):
        return [f"{words} {units}", f"{whole} {units}", words, whole]
    small = cardinal(int(cents))
    if whole == "0":
        return [f"{small} {hundredth}", f"{int(cents)} {hundredth}"]
    return [
        f"{words} {units} and {small} {hundredth}",
        f"{words} {'oh ' if cents[0] == '0' else ''}{small}",
        f"{words} {units} {small}",
        f"{whole} {units} and {int(cents)} {hundredth}",
    ]


def _quantity(found: _Found) -> list[str]:
    digits = found["number"]
    numbers = number_readings(digits)
    if not found["unit"]:
        return [numbers[0], digits, *numbers[1:]]
    names = UNITS[found["unit"].lower()]
    spelled = [f"{numbers[0]} {found['unit']}"] if found["unit"].isalpha() else []
    ordered = names[::-1] if digits == "1" else names
    return [f"{number} {name}" for name in ordered for number in (numbers[0], digits)][:6] + spelled


def _fraction(found: _Found) -> list[str]:
    top, bottom = map(int, found[0].split("/"))
    return fraction_readings(top, bottom) if 0 < top < bottom else [f"{cardinal(top)} {cardinal(bottom)}"]


def _capitals(found: _Found) -> list[str]:
    longer = ABBREVIATIONS.get(found[0].lower(), ())
    # In text that is all capitals, only short words are likely to be acronyms.
    is_shouted = len(found[0]) > 3 and found.string.isupper() and " " in found.string
    return [*longer] if is_shouted else [*longer, " ".join(found[0]), found[0]]


# The first pattern that matches wins. A reader gives the ways of saying its piece, or none to leave it alone.
_READERS: dict[str, tuple[str, Callable[[_Found], Sequence[str]]]] = {
    "numeric_date": (r"\b(?:\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4})\b", _numeric_date),
    "named_date": (
        rf"\b(?:(?:{MONTH_PATTERN})\.? \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? (?:of )?(?:{MONTH_PATTERN}))"
        r"\b(?:,? \d{4}\b)?",
        _named_date,
    ),
    "time": (
        r"\b(?P<hour>2[0-3]|[01]?\d)(?=:[0-5]\d\b|(?::[0-5]\d)? ?[apAP]\.?[mM]\b)(?::(?P<minute>\d\d))?"
        r"(?: ?(?P<half>[apAP])\.?[mM]\b)?",
        _time,
    ),
    "money": (rf"(?P<currency>[$£€]) ?(?P<amount>{_NUMBER})(?P<scale>[kKmM]\b| [mb]illion\b)?", _money),
    "ordinal": (r"\b\d{1,6}(?:st|nd|rd|th)\b", lambda found: [ordinal(int(found[0][:-2])), found[0]]),
    "fraction": (r"\b\d\d?/\d\d?\b", _fraction),
    "quantity": (rf"(?P<number>{_NUMBER})(?: ?(?P<unit>(?i:{_UNIT}))(?![A-Za-z0-9]))?", _quantity),
    "range": (r"(?:(?<=[\d%])|(?<=\d[kK])|(?<=[\d ][apAP][mM])) ?[-–—] ?(?=[$£€]?\d)", lambda _: ["to"]),
    "by": (r"(?<=\d) ?[x×] ?(?=\d)", lambda _: ["by"]),
    "or_more": (r"(?<=\d)\+", lambda _: ["plus", "plus", "or more", "and over"]),
    "minus": (r"(?<!\S)[-−](?=\d)|(?<=\b[A-Z])-(?!\S)|(?<=\bAB)-(?!\S)", lambda _: ["minus", "minus", "negative"]),
    "numero": (r"\bNo\.(?= ?\d)", lambda _: ["number"]),
    "capitals": (r"\b[A-Z]{2,5}(?![A-Za-z])", _capitals),
    "word": (r"\b[A-Za-z]{2,6}\b(?![^\x00-\x7f]|'\w)", lambda found: ABBREVIATIONS.get(found[0].lower(), ())),
    "symbol": (f"[{re.escape(''.join(SYMBOLS))}]", lambda found: SYMBOLS[found[0]]),
}
_PIECE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, (pattern, _) in _READERS.items()), re.ASCII)
