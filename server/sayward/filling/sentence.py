"""Reads the values for several fields out of one natural sentence.

The best set of candidates that do not overlap, and that use no field twice, wins.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

from sayward.filling.candidates import Answer, CandidateFinder, Span
from sayward.filling.form_words import FormWords, is_plain_date
from sayward.filling.interpret import interpret, rule_of
from sayward.filling.meaning import Context
from sayward.filling.models import FieldModel
from sayward.filling.named_days import with_plain_days
from sayward.filling.ranges import with_whole_dates

MAX_WORDS = 120
_BEAM = 24


@dataclass(frozen=True)
class Sentence:
    answers: tuple[Answer, ...] = ()
    # How many of the answers had a cue.
    cued: int = 0
    # Words that nothing in the form accounts for.
    unused: tuple[str, ...] = ()


class SentenceReader(FormWords):
    """For one form."""

    def read(self, text: str, focused: FieldModel | None, context: Context) -> Sentence:
        is_short = len(text.split()) <= MAX_WORDS
        dated = with_plain_days(text, context.today) if self.takes_date and is_short else text
        # "Christmas" is no date where the form can use the word itself, as in "subject Christmas party".
        readings = (self._read(words, focused, context) for words in dict.fromkeys((text, dated)))
        return min(readings, key=lambda sentence: len(sentence.unused))

    def _read(self, text: str, focused: FieldModel | None, context: Context) -> Sentence:
        finder = CandidateFinder(self, with_whole_dates(text) if self.takes_range else text, context)
        if len(finder.words) > MAX_WORDS:
            return Sentence()
        spans = finder.find(focused)
        chosen = _choose([span for span in spans if span.worth > 0], len(finder.words), self.models, focused)
        chosen = [span for span in chosen if not _is_a_guess(span, spans, chosen, focused)]
        return Sentence(
            _with_dates_in_order(chosen, context), sum(span.cued for span in chosen), _unused(finder, chosen)
        )


def _unused(finder: CandidateFinder, chosen: list[Span]) -> tuple[str, ...]:
    covered = finder.ruled_out | {index for span in chosen for index in range(span.start, span.end)}
    left = [
        index
        for index, word in enumerate(finder.words)
        if index not in covered and word.isalnum() and not {word, finder.stems[index]} & finder.form.known
    ]
    return () if finder.halves.keys() >= set(left) else tuple(finder.parser.text(index, index + 1) for index in left)


def _choose(spans: list[Span], length: int, models: list[FieldModel], focused: FieldModel | None) -> list[Span]:
    position = {model: index for index, model in enumerate(models)}
    starting = defaultdict(list)
    for span in spans:
        starting[span.start].append(span)
    paths: dict[int, list[tuple[float, tuple[Span, ...]]]] = defaultdict(list, {0: [(0.0, ())]})
    for index in range(length):
        for worth, path in sorted(paths.pop(index), key=lambda entry: -entry[0])[:_BEAM]:
            paths[index + 1].append((worth, path))
            used = {model for span in path for model, _ in span.answers if model.field.shape != "many"}
            for span in starting[index]:
                model = span.answers[0][0]
                if not used.intersection(model for model, _ in span.answers):
                    # Other things being equal, people answer in the form's order, from the focus.
                    in_order = not path or position[path[-1].answers[0][0]] < position[model]
                    nudge = 0.05 * (model is focused) + 0.01 * in_order - 0.0005 * position[model]
                    # A time straight after a date belongs with it.
                    if path and model.type == "time" and position[path[-1].answers[0][0]] == position[model] - 1:
                        nudge += 0.1
                    paths[span.end].append((worth + span.worth + nudge - 0.15, (*path, span)))
    return list(max(paths[length], key=lambda entry: entry[0])[1])


def _is_a_guess(span: Span, spans: list[Span], chosen: list[Span], focused: FieldModel | None) -> bool:
    """A bare number or choice that another empty field could take just as well."""
    model = span.answers[0][0]
    if span.cued or model is focused or not (model.closed or rule_of(model) == "number.gram"):
        return False
    used = {other.answers[0][0] for other in chosen}
    rivals = (s for s in spans if (s.start, s.end) == (span.start, span.end) and s.worth > span.worth - 0.1)
    return any(rival.answers[0][0] not in used for rival in rivals)


def _with_dates_in_order(chosen: list[Span], context: Context) -> tuple[Answer, ...]:
    answers = []
    for span in chosen:
        for model, meaning in span.answers:
            if is_plain_date(model):
                meaning = next(iter(interpret(model, span.text, context)), meaning)
                context = context if meaning.refusal else replace(context, earlier=date.fromisoformat(meaning.value))
            answers.append((model, meaning))
    return tuple(answers)
