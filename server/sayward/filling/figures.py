"""Values made of digits: numbers, money, phone numbers, postcodes, cards and codes."""

import re
from decimal import Decimal

from sayward.filling.dates import full_year
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel
from sayward_lm.srgs.semantics import Value

# Possible, but less likely than a mishearing of something of the usual length.
_UNUSUAL = -2.5
_BRITISH_OR_CANADIAN = re.compile(r"([A-Z]{1,2}\d[A-Z\d]?)(\d[A-Z]{2})|([A-Z]\d[A-Z])(\d[A-Z]\d)")


def _wrong_length(digits: str, what: str, shortest: int, lengths: str) -> list[Meaning]:
    refusal = f"{what} has {lengths} digits, and that was {len(digits)}."
    return [Meaning(digits, refusal=refusal, unfinished=len(digits) < shortest)]


def _in_full(found: Value) -> str:
    return f"{Decimal(str(found)):f}" if re.fullmatch(r"-?\d+(\.\d+)?e\d", str(found)) else str(found)


def number_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    number = _in_full(found)
    if model.type.endswith("-year") and number.isdigit():
        if len(number) not in (2, 4):
            return _wrong_length(number, "A year", 0, "2 or 4")
        year = full_year(int(number), model.type == "bday-year", context.today)
        return [Meaning(str(year % 100 if model.field.controls[0].node.attr("maxlength") == "2" else year).zfill(2))]
    if model.type.endswith("-day") and not (number.isdigit() and 1 <= int(number) <= 31):
        return [Meaning(number, refusal=f"A month has no day {number}.")]
    return [Meaning(number)]


def money_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    return [Meaning(re.sub(r"(\.\d)$", r"\g<1>0", _in_full(found)))]


def phone_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    number = str(found)
    digits = number.lstrip("+").partition(" ")[0]
    if model.type != "tel":
        return [Meaning(number)]
    # An office's internal numbers have as few as four.
    if not 4 <= len(digits) <= 15:
        return _wrong_length(digits, "A phone number", 4, "4 to 15")
    is_usual = (
        (len(digits) in (7, 10) and digits[0] != "1") or (len(digits) == 11 and digits[0] in "01") or number[0] == "+"
    )
    return [Meaning(number, 0.0 if is_usual else _UNUSUAL, unfinished=len(digits) < 10 and not is_usual)]


def postcode_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    code = str(found).upper()
    if model.type == "house-number":
        return [Meaning(code)] if re.fullmatch(r"[A-Z]{0,3}\d{1,6}[A-Z]?", code) else []
    label = model.field.label.lower()
    if halves := _BRITISH_OR_CANADIAN.fullmatch(code):
        # More telling than its grammar's weight allows, so the digits-only reading does not win.
        return [Meaning(" ".join(filter(None, halves.groups())), 1.0)]
    if code.isdigit() and len(code) in (5, 9):
        return [Meaning(code if len(code) == 5 else f"{code[:5]}-{code[5:]}")]
    if "zip" in label and "post" not in label:
        return _wrong_length(code, "A ZIP code", 5, "5 or 9") if code.isdigit() else []
    return [Meaning(code, _UNUSUAL)] if 3 <= len(code) <= 10 else _wrong_length(code, "A postcode", 3, "3 to 10")


def card_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    digits = str(found)
    if model.type == "cc-csc":
        return [Meaning(digits)] if len(digits) in (3, 4) else _wrong_length(digits, "A security code", 3, "3 or 4")
    if not 13 <= len(digits) <= 19:
        return _wrong_length(digits, "A card number", 13, "13 to 19")
    # Luhn's check, which catches any one misheard digit.
    total = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    refusal = "That is not a valid card number: a digit may have been misheard." if total % 10 else ""
    return [Meaning(digits, refusal=refusal, unfinished=bool(refusal) and len(digits) < 16)]


def code_meanings(found: Value, model: FieldModel, context: Context) -> list[Meaning]:
    """Codes are printed in capitals, unless the person says which letters are."""
    code = str(found)
    return [Meaning(code.upper() if code == code.lower() else code)]
