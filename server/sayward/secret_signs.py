"""What marks a password, card number or code. The patterns that the extension needs too are in its dom-rules.json."""

import re

from sayward.resources import DOM_RULES

# As a programmer names such a field, and as a person does.
SECRET_IDENTIFIER = re.compile(DOM_RULES.secret_pattern, re.I)
SECRET_NAME = re.compile(DOM_RULES.secret_label, re.I)
SPOKEN_DIGIT = r"(?:\d|\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b)"
# What the extension leaves of a card number within other text.
MASKED_CARD = re.compile(r"(•[\s-]?){13}")
_PLAIN_LABEL = re.compile(DOM_RULES.plain_label, re.I)


def labels_a_secret(label: str) -> bool:
    """A "Password hint" is none."""
    return len(label) <= DOM_RULES.longest_label and bool(SECRET_NAME.search(label)) and not _PLAIN_LABEL.search(label)


def names_a_secret(words: str) -> bool:
    return bool(SECRET_IDENTIFIER.search(words) or SECRET_NAME.search(words))
