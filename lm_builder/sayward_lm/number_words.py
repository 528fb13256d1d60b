"""Numbers in words, each way that people say them. The commonest way comes first."""

from functools import cache

from num2words import num2words

_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"))
# Longer numbers are codes, and are only read digit by digit.
_MOST_DIGITS = 10
_FRACTIONS = {2: "half", 4: "quarter"}


@cache
def _below_thousand(number: int) -> str:
    return str(num2words(number)).replace("-", " ")


def cardinal(number: int) -> str:
    """Joins remembered groups of three digits, since num2words is too slow for long lists."""
    for size, name in _SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            tail = f"{' and' if rest < 100 else ''} {cardinal(rest)}" if rest else ""
            return f"{cardinal(count)} {name}{tail}"
    return _below_thousand(number)


def ordinal(number: int) -> str:
    return str(num2words(number, to="ordinal"))


def digit_by_digit(digits: str) -> str:
    return " ".join(_below_thousand(int(digit)) for digit in digits)


def in_pairs(number: int) -> str:
    """As years, times and house numbers are read: "nineteen oh five"."""
    high, low = divmod(number, 100)
    return f"{cardinal(high)} {'hundred' if low == 0 else f'oh {cardinal(low)}' if low < 10 else cardinal(low)}"


def number_readings(written: str) -> list[str]:
    """`written` is digits, perhaps with thousands commas and a decimal point."""
    whole, _, decimals = written.replace(",", "").partition(".")
    if len(whole) > _MOST_DIGITS:
        return [digit_by_digit(whole) + (f" point {digit_by_digit(decimals)}" if decimals else "")]
    number = int(whole)
    said = cardinal(number)
    if decimals:
        readings = [f"{said} point {digit_by_digit(decimals)}"]
        if not decimals.strip("0"):
            readings += [said, whole]
        elif decimals == "5":
            readings.append(f"{said} and a half" if number else "half")
        return readings
    if len(whole) > 1 and whole[0] == "0":
        spelled = [digit_by_digit(whole), digit_by_digit(whole).replace("zero", "oh")]
        return [said, str(number), *spelled] if len(whole) == 2 else spelled
    readings = [said, said.replace(" and ", " ")]
    if "," not in written and number > 100 and number % 1000:
        if number < 10_000:
            readings.insert(0 if 1100 <= number < 2100 else 2, in_pairs(number))
        readings.append(digit_by_digit(whole))
    return list(dict.fromkeys(readings))


def fraction_readings(top: int, bottom: int) -> list[str]:
    part = _FRACTIONS.get(bottom) or ordinal(bottom)
    return [f"one {part}", f"a {part}", part] if top == 1 else [f"{cardinal(top)} {part}s"]
