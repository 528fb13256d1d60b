"""Finds the words of a page that answer a question."""

from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import accumulate
from operator import attrgetter
from weakref import WeakKeyDictionary

from sayward.context import kinds
from sayward.context.article import main_heading
from sayward.context.facts import Fact
from sayward.context.question import Question
from sayward.context.retrieval import FactIndex
from sayward.grounding.keywords import days_in, keywords
from sayward.reading.passages import Passage
from sayward.scene import Scene

# A passage that scores this much is given as the answer. Chosen on the training questions.
ANSWERS = 0.75
_BY_WORDS, _BY_MEANING = 0.8, 0.3
_EMBEDDED = 12
# The encoder reads about this many words.
_WINDOW = 20
_MOST_WORDS = 50
# A page is about one of each of these, which it gives soon after its main heading.
_NEAR_THE_TOP = (kinds.PRICE, kinds.AUTHOR, kinds.PUBLISHED)
_SCORE = attrgetter("score")
_INDEXES: WeakKeyDictionary[Scene, FactIndex] = WeakKeyDictionary()


@dataclass(frozen=True)
class Match:
    fact: Fact
    # The share of the question's keywords that it has, or less if it is not the kind of answer asked for.
    fit: float
    score: float


def relevant_passages(scene: Scene, question: str) -> list[tuple[Passage, float]]:
    """Best first, each with a score from about 0 to 1. Those under `ANSWERS` only touch on the question."""
    return [(match.fact.passage, match.score) for match in matches(scene, Question.of(question))]


def answer_to(scene: Scene, question: Question) -> list[Match]:
    """Nothing, the one answer, or the rows that answer equally, such as the hours of each day."""
    found = matches(scene, question)
    if not found or found[0].score < ANSWERS:
        return []
    best = found[0]
    if len((passage := best.fact.passage).text.split()) > 2 * _MOST_WORDS:
        part = replace(passage, text=f"…{_window(passage.text, question, _MOST_WORDS)}…")
        return [replace(best, fact=replace(best.fact, passage=part))]
    if not (best.fact.is_tabled or question.kind is kinds.TIME or question.days):
        return [best]
    equals = [match for match in found if match.fact.series == best.fact.series and match.fit >= best.fit]
    lengths = accumulate(len(match.fact.passage.text.split()) for match in equals)
    fitting = [match for match, length in zip(equals, lengths, strict=True) if length <= _MOST_WORDS]
    return sorted(fitting, key=lambda match: match.fact.passage.position) or [best]


def matches(scene: Scene, question: Question) -> list[Match]:
    """Best first. Words pick a few facts, and only those are embedded."""
    index = _INDEXES.get(scene) or _INDEXES.setdefault(scene, FactIndex(scene))
    fits = {index.facts[n]: _fit(index.facts[n], share, question) for n, share in index.coverage(question).items()}
    if question.kind in _NEAR_THE_TOP and not question.wanted:
        return _from_the_top(scene, [fact for fact in fits if fits[fact] == 1], question)
    likely = nlargest(10 * _EMBEDDED, filter(fits.__getitem__, fits), key=fits.__getitem__)
    rough = (Match(fact, fits[fact], _BY_WORDS * fits[fact] + _leaning(fact, question)) for fact in likely)
    best = _narrowest(nlargest(_EMBEDDED, rough, key=_SCORE), question)
    texts = [_window(match.fact.passage.text, question) for match in best]
    vectors = scene.grounder.embed([question.text, *texts])
    likeness = (vectors[1:] @ vectors[0]).tolist()
    scored = (replace(m, score=m.score + _BY_MEANING * like) for m, like in zip(best, likeness, strict=True))
    return sorted(scored, key=_SCORE, reverse=True)


def _fit(fact: Fact, coverage: float, question: Question) -> float:
    kind = question.kind
    if fact.column and not (question.words.intersection(keywords(fact.column)) or question.days & days_in(fact.column)):
        return 0
    is_echo = fact.value[-1] != "." and question.words.issuperset(keywords(fact.value))
    if kind and not kind.looks_like.search(fact.passage.text if kind is kinds.AUTHOR else fact.value):
        coverage *= 0.5
    elif (fact.is_name and not (kind and kind.is_distinct)) or is_echo:
        coverage *= 0.6
    if question.days and not question.days & days_in(fact.passage.text):
        coverage *= 0.5
    if kind is kinds.PHONE and "fax" not in question.words and fact.passage.text.lower().startswith("fax"):
        coverage *= 0.5
    return coverage


def _leaning(fact: Fact, question: Question) -> float:
    """Settles between facts that have the same words."""
    text, kind = fact.passage.text, question.kind
    leaning = 0.05 * bool(fact.column) - 0.001 * min(len(text.split()), _MOST_WORDS)
    if question.counted:
        leaning += 0.1 if kinds.counts(question.counted, text) else -0.1
    if kind is kinds.ADDRESS:
        # A street with its town is better than either.
        leaning += 0.08 * (len(kind.looks_like.findall(text)) > 1)
    return leaning


def _narrowest(found: list[Match], question: Question) -> list[Match]:
    """Without those that only add lines to another. An address needs its town, and a price what it is for."""
    if question.kind in (kinds.ADDRESS, kinds.PRICE):
        return found

    def adds_to(wide: Match, narrow: Match) -> bool:
        text, part = wide.fact.passage.text, narrow.fact.passage.text
        return narrow.fit >= wide.fit and part != text and part in text

    return [match for match in found if not any(adds_to(match, other) for other in found)]


def _window(text: str, question: Question, size: int = _WINDOW) -> str:
    """The stretch of a long sentence that has most of the question's words."""
    words = text.split()
    hits = [bool(question.words.intersection(keywords(word))) for word in words]
    start = max(range(0, max(len(words) - size + 4, 1), 4), key=lambda start: sum(hits[start : start + size]))
    return " ".join(words[start : start + size])


def _from_the_top(scene: Scene, facts: list[Fact], question: Question) -> list[Match]:
    """Short lines, the nearest to the main heading first. A date or a sum in a sentence is about something else."""
    heading = main_heading(scene.document)
    top = scene.document.index_at(scene.document.ranges[heading.id].start) if heading else 0

    def distance(fact: Fact) -> float:
        blocks = scene.document.index_at(fact.passage.position) - top
        return (blocks if blocks >= 0 else -4 * blocks) + len(fact.passage.text.split()) / 4

    is_byline = question.kind is kinds.AUTHOR
    lines = sorted((fact for fact in facts if is_byline or len(fact.value.split()) <= _WINDOW), key=distance)
    return _narrowest([Match(fact, 1, 0.95 - 0.01 * rank) for rank, fact in enumerate(lines[:_EMBEDDED])], question)
