"""Every stretch of a sentence that some field could take. Each is worth more with a cue beside it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from text_to_num import alpha2digit

from sayward.filling import texts
from sayward.filling.cues import FILLERS, LINKS, NEGATIONS, UNITS, WITHIN_NEGATION
from sayward.filling.form_words import FormWords
from sayward.filling.interpret import entry_value, interpret, meanings_of, ranked, rule_of
from sayward.filling.meaning import Context, Meaning
from sayward.filling.models import FieldModel
from sayward.filling.names import shared_name
from sayward.filling.ranges import is_range
from sayward_lm.grammar_files import grammar_rules
from sayward_lm.parsing import Parser
from sayward_lm.words import singular, words_of

_LONGEST_ENTRY = 7
# What a candidate is worth with no cue. Below zero, it needs one.
_CHOICE, _PART_OF_CHOICE, _SHAPED, _NAMED_PLACE, _BARE_NUMBER, _NEEDS_CUE = 1.2, 0.8, 1.2, 0.7, 0.3, -0.6
_CUE, _EACH_WORD = 1.0, 0.1
# The cost of ending a date or time where it could go on, and the gain for text after "… is".
_CUT_SHORT, _STATED = 1.1, 0.5
_HALF_OF_WORD = {"morning": "am", "afternoon": "pm", "evening": "pm", "tonight": "pm", "night": "pm"}
_STREET_ENDINGS = frozenset("street st road rd avenue ave lane drive way boulevard court place close terrace".split())
_UNIT_WORDS = frozenset("apartment apt suite unit flat floor".split())

Answer = tuple[FieldModel, Meaning]


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    worth: float
    answers: tuple[Answer, ...]
    # The value's own words, without its cues.
    text: str
    cued: bool = False


class CandidateFinder:
    def __init__(self, form: FormWords, text: str, context: Context) -> None:
        self.form, self.context = form, context
        self.parser = Parser(grammar_rules(), text)
        self.words = [word.text for word in self.parser.words]
        self.stems = [singular(word) for word in self.words]
        self.halves = {index: _HALF_OF_WORD[word] for index, word in enumerate(self.words) if word in _HALF_OF_WORD}
        # Every field with a list looks at the same stretches.
        self._stretch = cache(self._text_and_content)
        # Words that fill nothing but are understood: "not a double".
        self.ruled_out: set[int] = set()
        # A value neither starts nor ends within a written number, address or time.
        self.breaks = {0, len(self.words)} | {
            index
            for index in range(1, len(self.words))
            if not re.fullmatch(r"\w[.:/@_-]?\w|[.:/@_$-]\w", self._around(index)) or self._around(index)[0] == "-"
        }
        self.starts = sorted(i for i in self.breaks if i < len(self.words) and self.words[i] not in ",.;!?")

    def _around(self, index: int) -> str:
        before, word = self.parser.words[index - 1 : index + 1]
        if before.end < word.start:
            return " "
        left, right = self.parser.text(index - 1, index)[-1], self.parser.text(index, index + 1)[0]
        joins = not right.isalnum() and index + 1 < len(self.words) and self.parser.words[index + 1].start == word.end
        return left + right + (self.words[index + 1][0] if joins else "")

    def find(self, focused: FieldModel | None) -> list[Span]:
        modelled = [span for model in self.form.models for span in self._modelled(model)]
        spans = [cued for span in modelled for cued in self._with_cues(span)]
        stops = {span.start for span in spans if span.worth > 0}
        spans += self._cued_text(stops)
        spans += self._opening_name(focused) if focused and focused in self.form.cues else ()
        return spans

    def _stem(self, index: int) -> str:
        return self.stems[index] if 0 <= index < len(self.stems) else ""

    def _span(self, start: int, end: int, worth: float, model: FieldModel, meaning: Meaning) -> Span:
        worth += _EACH_WORD * (end - start)
        return Span(start, end, worth, ((model, meaning),), self.parser.text(start, end))

    def _modelled(self, model: FieldModel) -> Iterator[Span]:
        rule = rule_of(model)
        for start in self.starts:
            if rule == "number.gram" and self.words[start] == "no" and self._stem(start + 1) in self.form.cues[model]:
                yield from (self._span(start, start + 1, 0, model, m) for m in interpret(model, "0", self.context)[:1])
            if rule and rule not in ("email.gram", "url.gram", "spelling.gram"):
                yield from self._by_grammar(model, rule, start)
            elif rule == "email.gram" or model.type in texts.STREET_TYPES:
                yield from self._by_shape(model, start)
            elif model.vague:
                others = (*self._by_shape(model, start), *self._by_grammar(model, "date.gram", start))
                # These need a "from" or "to", which "to Leeds tomorrow" does not give its date.
                yield from (replace(span, worth=min(span.worth - _SHAPED + _NEEDS_CUE / 2, 0)) for span in others)
            for end in range(start + 1, min(start + _LONGEST_ENTRY, len(self.words)) + 1) if model.values else ():
                if end in self.breaks and self.words[end - 1] not in ",.;!?":
                    yield from self._by_list(model, start, end)

    def _by_grammar(self, model: FieldModel, rule: str, start: int) -> Iterator[Span]:
        by_end: dict[int, list[Meaning]] = defaultdict(list)
        context = self.context
        if rule == "time.gram" and self.halves:
            context = replace(context, half=self.halves[min(self.halves, key=lambda index: abs(index - start))])
        for match in self.parser.starting_at(rule, start):
            if match.end in self.breaks and self.words[match.end - 1].isalnum():
                by_end[match.end] += meanings_of(match, rule, model, context)
        # In "March 3rd 12 adults", 12 is no year, and in "June 10 to …", "to" is no digit.
        ends = [end for end in by_end if self._stem(end) not in self.form.counted and self.words[end - 1] not in LINKS]
        longest = max((end for end in ends if any(meaning.value for meaning in by_end[end])), default=0)
        for end, meanings in by_end.items():
            if rule == "number.gram" and self._stem(end) in UNITS - self.form.cues[model]:
                continue
            for meaning in ranked(meanings, model, self.context)[:1]:
                words = self.words[start:end]
                is_number = end in [match.end for match in self.parser.starting_at("number.gram#digits", start)]
                has_shape = not is_number or (rule != "number.gram" and len(re.sub(r"\D", "", meaning.value)) >= 5)
                has_shape = has_shape and not (is_number and rule.startswith(("date", "time", "money")))
                has_shape = has_shape and not (rule == "phone.gram" and meaning.unfinished)
                worth = _SHAPED if has_shape and rule != "number.gram" else _BARE_NUMBER
                if meaning.refusal or words[0] in ("to", "for", "too", "a", "o", "oh") or words[-1] in ("to", "for"):
                    worth = _NEEDS_CUE - _EACH_WORD * len(words)
                elif is_number and not has_shape and rule != "number.gram":
                    worth = _BARE_NUMBER if rule == "time.gram" and self._stem(start - 1) == "at" else _NEEDS_CUE
                elif not has_shape and self._is_among_figures(start, end):
                    worth = _NEEDS_CUE
                elif model.closed and is_range(meaning.value):
                    # "Under 18" would take any small number in the sentence.
                    worth = _NEEDS_CUE
                if end < longest and rule in ("date.gram", "time.gram"):
                    worth -= _CUT_SHORT
                # A day long past is more likely a birthday than a booking.
                if rule == "date.gram" and model.type != "bday" and meaning.value < str(self.context.today.year - 1):
                    worth -= 2 * _EACH_WORD
                yield self._span(start, end, worth + max(meaning.weight, -2) / 5, model, meaning)

    def _is_among_figures(self, start: int, end: int) -> bool:
        """A group of "415 555 0132" is no number of its own."""
        return any(self.parser.text(i, i + 1).isspace() for i in (start - 1, end) if 0 <= i < len(self.words))

    def _by_shape(self, model: FieldModel, start: int) -> Iterator[Span]:
        """An email address or a street address shows what it is."""
        for end in sorted(end for end in self.breaks if start < end <= start + 16):
            text = self.parser.text(start, end)
            if model.type == "email" or model.vague:
                fits = bool(re.fullmatch(r"[\w.+-]+(@| at )[\w-]+(\.| dot )[a-z]+(\.[a-z]+)?", text, re.I))
            else:
                fits = self.words[end - 1] in _STREET_ENDINGS and bool(
                    re.fullmatch(r"\d+\w?( [\w']+){2,4}", alpha2digit(text, "en", 0))
                )
            for meaning in interpret(model, text, self.context)[:1] if fits else ():
                yield self._span(start, end, _SHAPED, model, meaning)

    def _text_and_content(self, start: int, end: int) -> tuple[str, list[str]]:
        content = [stem for stem in self.stems[start:end] if stem.isalnum() and stem not in FILLERS]
        return self.parser.text(start, end), content

    def _by_list(self, model: FieldModel, start: int, end: int) -> Iterator[Span]:
        assert model.values
        (text, content), shape = self._stretch(start, end), model.field.shape
        if entries := model.values.exact(text):
            if model.closed:
                is_vague = shape == "switch" or not content or text.lower() in ("yes", "no") or len(text) < 3
                worth = _BARE_NUMBER if rule_of(model) == "number.gram" else _NEEDS_CUE if is_vague else _CHOICE
            elif not content or (len(text) <= 3 and not text.isupper()):
                return
            else:
                worth = _NAMED_PLACE if text[0].isupper() or content[0] not in self.form.known else _NEEDS_CUE
            meaning = Meaning(entry_value(entries[0], model, text))
            yield self._span(start, end, worth, model, ranked([meaning], model, self.context)[0])
        elif content and self.stems[start] in content and self.stems[end - 1] in content:
            parts = self.form.parts[model]
            holders = set.intersection(*(parts.get(stem, set()) for stem in content))
            if len(holders) == 1 and all(stem.isalpha() for stem in content) and not NEGATIONS.issuperset(content):
                [whole] = holders
                share = len(content) / max(sum(word not in FILLERS for word in words_of(whole)), 1)
                if model in self.form.stated and not self._states(model, start, end, share):
                    return
                meaning = Meaning(model.values.exact("yes")[0].value if model in self.form.stated else whole)
                yield self._span(start, end, _PART_OF_CHOICE * min(share + 0.3, 1.4), model, meaning)

    def _states(self, model: FieldModel, start: int, end: int, share: float) -> bool:
        """Whether some words of a label are said as a fact, and not to name this field or another."""
        if {"yes", "no"} & set(self.words[end : end + 1]) and self._stem(end + 1) in ("", ",", ".", "and"):
            return False
        if share <= 0.5 and all(self.form.sharing[stem] > 1 for stem in self.stems[start:end]):
            return False
        before = " ".join(self.words[max(start - 5, 0) : start])
        is_about_speaker = bool(re.search(r"(?<!\bdo )(?<!\bam )(?<!\bcan )(?<!\bwill )\b(i|im|id|we)\b", before))
        return model.field.shape == "switch" or (is_about_speaker and share >= 0.5)

    def _is_denied(self, model: FieldModel, start: int) -> bool:
        is_listing = False
        for index in range(start - 1, max(start - 9, -1), -1):
            word = self.words[index]
            if word in NEGATIONS or (word == "but" and self._stem(index - 1) in ("anything", "everything", "all")):
                return True
            # "No onions or olives" denies both.
            is_listing = is_listing or word == "or"
            is_label = model in self.form.stated and self.stems[index] in self.form.parts[model]
            if not (word in WITHIN_NEGATION or is_label or (is_listing and word not in ("and", "but", "with", "."))):
                break
        return False

    def _cue_starts(self, model: FieldModel, start: int) -> Iterator[tuple[int, float]]:
        """Where a cue for the value at `start` may begin, and what it is worth."""
        worth, seen = 0.0, set()
        for index in range(start - 1, max(start - 7, -1), -1):
            stem = self.stems[index]
            if stem in self.form.cues[model] and stem not in seen:
                seen.add(stem)
                worth += self._cue_worth(stem) * (0.5 if worth else 1)
                yield index, worth
            elif self.words[index] not in LINKS and stem not in ":,-":
                return

    def _cue_worth(self, stem: str) -> float:
        return _CUE * (0.5 + 0.5 / self.form.sharing[stem]) * (0.85 if stem in LINKS else 1)

    def _with_cues(self, span: Span) -> Iterator[Span]:
        [(model, meaning)] = span.answers
        shape = model.field.shape
        if self._stem(span.start - 1) == "not" and not model.values:
            return
        if model.values and self._is_denied(model, span.start):
            if model in self.form.stated:
                denied = replace(meaning, value=model.values.exact("no")[0].value)
            elif shape != "many":
                self.ruled_out.update(range(span.start, span.end))
                return
            else:
                denied = replace(meaning, negated=True)
            span = replace(span, answers=((model, denied),))
        lefts = [(span.start, 0.0), *self._cue_starts(model, span.start)]
        rights = [(span.end, 0.0)]
        for index in range(span.end, min(span.end + 2, len(self.words))):
            if self.stems[index] not in self.form.cues[model] or self.words[index] in (*LINKS, "from"):
                break
            # A noun after a number or a choice names it: "two adults", "thin crust".
            if model.closed or rule_of(model) == "number.gram":
                rights.append((index + 1, self._cue_worth(self.stems[index]) + 0.05 * len(rights)))
        for start, left in lefts:
            for end, right in rights:
                worth = span.worth + max(left, right) + 0.2 * min(left, right)
                yield replace(span, start=start, end=end, worth=worth, cued=bool(left or right))

    def _cued_text(self, stops: set[int]) -> Iterator[Span]:
        """After a cue, words up to the next pause or cue are a value even if no model lists them."""
        stops = stops | {len(self.words)}
        stops |= {i for i, stem in enumerate(self.stems) if stem in (*",.;!?", "as", "my") or stem in self.form.sharing}
        # "Sales and marketing" is one value, since nothing else begins after its "and".
        stops |= {
            i
            for i, word in enumerate(self.words)
            if word == "and" and (i + 1 in stops or self._stem(i + 1) in FILLERS or self._stem(i + 2) not in ".")
        }
        for model in (model for model, words in self.form.cues.items() if not words.isdisjoint(self.stems)):
            for start in self.starts:
                cues = [
                    (at, worth) for at, worth in self._cue_starts(model, start) if self._names_field(model, at, start)
                ]
                if not cues or (self.words[start] in LINKS and self.words[start] not in ("a", "the")):
                    continue
                if self.stems[start] in self.form.cues[model]:
                    continue
                base = -0.45 + _STATED * (self.words[start - 1] == "is" and not rule_of(model) and not model.closed)
                for count, end in enumerate(sorted(stop for stop in stops & self.breaks if stop > start)[:4]):
                    if self.words[end - 1].isalnum() and self.words[end - 1] not in ("and", "my"):
                        for span in self._as_text(model, start, end, base - 0.25 * count):
                            yield from (replace(span, start=at, worth=span.worth + w, cued=True) for at, w in cues)

    def _opening_name(self, model: FieldModel) -> Iterator[Span]:
        """The focused field needs no cue for a full name that opens the sentence: "Ada King, 555 0134"."""
        end = self.words.index(",") if "," in self.words else 0
        is_name = end > 1 and all(word[0].isupper() for word in self.parser.text(0, end).split())
        if is_name and model.type in texts.NAME_TYPES and self.form.known.isdisjoint(self.stems[:end]):
            yield from self._as_text(model, 0, end, _BARE_NUMBER)

    def _names_field(self, model: FieldModel, cue: int, start: int) -> bool:
        """A mere "in" or "to" is not enough to make any words that follow a value."""
        if self._stem(cue - 1) == "not":
            return False
        is_proper = model.type in (*texts.PLACE_TYPES, "name") and self.parser.text(start, start + 1)[0].isupper()
        return is_proper or self.stems[cue] not in (*LINKS, "from", "am", "im", "out")

    def _is_a_remark(self, model: FieldModel, start: int, text: str) -> bool:
        """As in "my name is not important" and "my address is wrong"."""
        if model.type in texts.NAME_TYPES:
            return text.islower() and bool({"not", "the"} & {self.words[start], self._stem(start - 1)})
        # A list whose label says little is often taken for an address finder.
        if model.field.controls[0].role == "combobox" and "address" not in self.stems[:start]:
            return False
        return model.type == "street-address" and text.islower() and text.isalpha()

    def _as_text(self, model: FieldModel, start: int, end: int, worth: float) -> Iterator[Span]:
        text = self.parser.text(start, end)
        if model.type == "address-line2" and self._stem(start - 1) in _UNIT_WORDS:
            text = self.parser.text(start - 1, end)
        elif self._is_a_remark(model, start, text):
            return
        elif (
            model.vague and text.istitle() and not (end < len(self.words) and self.parser.text(end, end + 1).istitle())
        ):
            # A station's whole name beats the listed town that it begins with.
            worth = _NAMED_PLACE + _EACH_WORD * (end - start)
        for meaning in interpret(model, text, self.context)[:1]:
            is_address = rule_of(model) in ("email.gram", "url.gram") and not meaning.refusal
            span = self._span(start, end, _SHAPED if is_address else worth, model, meaning)
            yield span if is_address else replace(span, worth=worth + 0.02 * (end - start))
        names_first = {"first", "given"} & set(self.words[max(start - 3, 0) : start])
        if not names_first and (answers := shared_name(model, self.form.models, text, self.context)):
            yield Span(start, end, worth + 0.2, answers, text)
