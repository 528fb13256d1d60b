"""The words that belong to one form: its cues, and the parts of its choices."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sayward.filling.cues import FILLERS, LINKS, NEGATIONS, cue_words
from sayward.filling.interpret import rule_of
from sayward.filling.models import FieldModel
from sayward_lm.words import singular, words_of

_NEVER_UNASKED = ("password", "current-password", "new-password", "captcha")


def _is_yes_or_no(model: FieldModel) -> bool:
    choices = model.field.choices
    return model.field.shape == "one" and len(choices) < 5 and {"yes", "no"} <= {c.text.lower() for c in choices}


def is_plain_date(model: FieldModel) -> bool:
    return model.type != "bday" and rule_of(model) == "date.gram"


class FormWords:
    def __init__(self, models: Sequence[FieldModel], page_words: frozenset[str]) -> None:
        self.models = [m for m in models if m.type not in _NEVER_UNASKED and not m.field.controls[0].disabled]
        self.cues = {model: cue_words(model) for model in self.models}
        self.sharing = Counter(word for words in self.cues.values() for word in words)
        self.known = FILLERS | NEGATIONS | page_words | set(self.sharing)
        numbers = [model for model in self.models if rule_of(model) == "number.gram"]
        self.counted = {word for model in numbers for word in self.cues[model]} - LINKS
        self.takes_date = any(rule_of(model) == "date.gram" for model in self.models)
        self.takes_range = sum(map(is_plain_date, self.models)) > 1
        # These are answered by stating their label: "with breakfast", "I am willing to relocate".
        self.stated = {model for model in self.models if model.field.shape == "switch" or _is_yes_or_no(model)}
        # For each field, the choices that each word is part of.
        self.parts: dict[FieldModel, dict[str, set[str]]] = {model: defaultdict(set) for model in self.models}
        for model in self.models:
            field = model.field
            for text in [field.label] if model in self.stated else [choice.text for choice in field.choices]:
                for word in words_of(text):
                    self.parts[model][singular(word)].add(text)
