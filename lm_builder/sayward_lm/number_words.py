"""Numbers in words, each way that people say them. The commonest way comes first."""

from functools import cache

# Not num2words: it depends on a package that has no wheel.
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ODD_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_ODD_ORDINALS |= {"nine": "ninth", "twelve": "twelfth", **{tens: f"{tens[:-1]}ieth" for tens in _TENS}}
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"))
# Longer numbers are codes, and are only read digit by digit.
_MOST_DIGITS = 10
_FRACTIONS = {2: "half", 4: "quarter"}


@cache
def _below_thousand(number: int) -> str:
    if number >= 100:
        return f"{_SMALL[number // 100]} hundred" + (f" and {_below_thousand(number % 100)}" if number % 100 else "")
    if number >= 20:
        return _TENS[number // 10 - 2] + (f" {_SMALL[number % 10]}" if number % 10 else "")
    return _SMALL[number]


def cardinal(number: int) -> str:
    for size, name in _SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            tail = f"{' and' if rest < 100 else ''} {cardinal(rest)}" if rest else ""
            return f"{cardinal(count)} {name}{tail}"
    return _below_thousand(number)


def ordinal(number: int) -> str:
    *before, last = cardinal(number).split()
    return " ".join([*before, _ODD_ORDINALS.get(last, f"{last}th")])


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
