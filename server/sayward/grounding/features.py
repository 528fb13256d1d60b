"""How a command relates to the controls that it might mean: the ranker's input, in training and in use."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sayward.grounding.encoder import TextEncoder, Vectors
from sayward.grounding.groups import WAYS
from sayward.grounding.survey import Survey, search_term
from sayward.grounding.wording import plain_words, stem

MOST_WORDS = 24
# Controls that go on to the ranker: the best by a quick score, and the best of those in the place named.
_SHORTLIST, _PLACED_SHORTLIST = 32, 16
_QUICK_WORDS = np.array([0.45, 0.2, 0.2, 0.08, 0.2, 0.12, 0.08, 0.1, 0.08], np.float32)
_QUICK_MEANINGS = np.array([1.0, 0.2, 0.2], np.float32)
_FROM_THE_END = re.compile(
    r"\b(?:(second|third|next) (?:to |from )?(?:the )?(?:last|bottom|end)|penultimate|last but one)\b"
)
_ENDS = {"last": -1, "final": -1, "bottom": -1, "oldest": -1, "top": 1, "latest": 1, "newest": 1, "topmost": 1}
_RELATING = frozenset("under below above beside next after before near by in on from for about of".split())
_SMALL_WORDS = frozenset("the a an to i me my of in on for and is it this that please click open go".split())


@dataclass(frozen=True)
class Evidence:
    # Positions in the page's list of controls.
    candidates: NDArray[np.intp]
    # Word × width, and word × feature.
    word_vectors: Vectors
    word_facts: Vectors
    # Candidate × word × feature, and candidate × feature.
    matches: Vectors
    traits: Vectors

    def inputs(self) -> dict[str, Vectors]:
        return {name: getattr(self, name) for name in ("word_vectors", "word_facts", "matches", "traits")}


def place_named(words: list[str]) -> int | None:
    """1 for "first", -1 for "last", and so on."""
    text = " ".join(words)
    if found := _FROM_THE_END.search(text):
        return -3 if found[1] == "third" else -2
    terms = " ".join(search_term(word) if word != "second" else "2nd" for word in words)
    if found := re.search(r"\b(?:(\d)0 )?(\d+) ?(?:st|nd|rd|th)\b", terms) or re.search(r"\bnumber ()(\d+)\b", terms):
        return int((found[1] or "") + found[2]) or None
    # "At the top" is a region, but "the top story" is a place in a list.
    ends = (
        _ENDS[a]
        for a, b in pairwise([*words, "one"])
        if a in _ENDS and (a == "last" or b not in ("of", "right", "left"))
    )
    return None if text.endswith(("the top", "the bottom")) and "last" not in words else next(ends, None)


def gather(text: str, survey: Survey, encoder: TextEncoder, allowed: NDArray[np.bool_] | None = None) -> Evidence:
    words = plain_words(text)[:MOST_WORDS] or ["um"]
    whole, word_vectors = encoder.embed_words(words)
    found = _found_words(words, survey)
    in_shown, in_markup = found.take(survey.bags[:, 0], axis=1), found.take(survey.bags[:, 1], axis=1)
    holders = np.count_nonzero(np.maximum(in_shown, in_markup) > 0.9, axis=1)
    rarity = np.log1p(len(survey.controls) / (holders + 1)) / math.log1p(len(survey.controls))
    weights = (rarity * [0.1 if word in _SMALL_WORDS else 1 for word in words]).astype(np.float32)
    covered = np.einsum("w,wb->b", weights / weights.sum(), found).take(survey.bags)
    meanings = np.einsum("td,d->t", survey.vectors, whole).take(survey.texts)
    place = place_named(words)
    placed = _placed(place, survey, whole)

    quick = np.einsum("cp,p->c", covered, _QUICK_WORDS) + np.einsum("ct,t->c", meanings, _QUICK_MEANINGS)
    quick -= 1e-5 * np.arange(len(quick))
    usable = np.arange(len(quick)) if allowed is None else np.flatnonzero(allowed)
    in_place = usable[placed[usable, -1] > 0]
    by_group = (
        quick[in_place] + placed[in_place, -2] + covered[in_place, 2:].sum(axis=1) * 0.3 + placed[in_place, -1] * 0.2
    )
    chosen = np.union1d(
        usable[np.argsort(-quick[usable])[:_SHORTLIST]], in_place[np.argsort(-by_group)[:_PLACED_SHORTLIST]]
    )

    word_meanings = np.einsum("ctd,wd->cwt", survey.vectors[survey.texts[chosen]], word_vectors)
    here = found[:, survey.bags[chosen]].transpose(1, 0, 2)
    behind_best = word_meanings[:, :, :1] - word_meanings[:, :, :1].max(axis=0)
    related = np.maximum.accumulate([word in _RELATING for word in words])
    word_facts = [rarity, in_shown.max(axis=1), found.max(axis=1), related, np.linspace(0, 1, len(words))]
    own = meanings[:, 0]
    best_of_answer = np.full(len(own), -1, np.float32)
    np.maximum.at(best_of_answer, survey.answers, own)
    columns = [
        meanings[chosen] * 2,
        (meanings[chosen] - [column[usable].max() for column in meanings.T]) * 2,
        covered[chosen],
        placed[chosen],
        survey.traits[chosen],
        [_overlap(words, survey.names[index]) for index in chosen],
        np.transpose(
            [
                (own[chosen] - own.mean()) / (own.std() + 0.05) / 3,
                1 / (1 + np.argsort(np.argsort(-own[chosen]))),
                best_of_answer[survey.answers[chosen]] * 2,
                quick[chosen] - quick[chosen].max(),
                (weights / weights.sum() * here.max(axis=2)).sum(axis=1),
                np.full(len(chosen), place is not None),
                np.full(len(chosen), math.log(len(words)) / 2),
            ]
        ),
    ]
    return Evidence(
        chosen,
        word_vectors,
        np.array(word_facts, np.float32).T,
        np.concatenate([here, word_meanings * 2, behind_best * 2], axis=2, dtype=np.float32),
        np.concatenate([np.asarray(column, np.float32) for column in columns], axis=1),
    )


def _found_words(words: list[str], survey: Survey) -> Vectors:
    """Word × bag: how like the word is to the likest one there."""
    in_bags = np.zeros((len(words), survey.bag_count), np.float32)
    for index, word in enumerate(words):
        for term, likeness in sorted(survey.likenesses(word).items(), key=lambda pair: pair[1]):
            in_bags[index, survey.postings[term]] = likeness
    for index, pair in enumerate(pairwise(words)):
        in_bags[index : index + 2, survey.postings.get(stem("".join(pair)), [])] = 1
    return in_bags


def _placed(place: int | None, survey: Survey, command: Vectors) -> Vectors:
    """For each control, the groups in which it has the place named: their ways, size, likeness and number."""
    facts = np.zeros((len(survey.controls), len(WAYS) + 3), np.float32)
    if place is None:
        return facts
    likeness = np.einsum("gd,d->g", survey.group_vectors, command).tolist()
    for group, like in zip(survey.groups, likeness, strict=True):
        if abs(place) <= len(group.members):
            row = facts[group.members[place - (place > 0)]]
            row[list(group.ways)] = 1
            row[-3:] = max(row[-3], math.log(len(group.members)) / 3), max(row[-2], like), row[-1] + len(group.ways) / 8
    return facts


def _overlap(words: list[str], name: str) -> list[float]:
    """How much of a control's name the command holds, and whether in the same order."""
    parts = name.split()[:30]
    said, named = [search_term(word) for word in words], [search_term(part) for part in parts]
    telling = [term for part, term in zip(parts, named, strict=True) if part not in _SMALL_WORDS] or named
    return [
        sum(term in said for term in telling) / max(len(telling), 1),
        bool(named) and f" {' '.join(named)} " in f" {' '.join(said)} ",
        min(len(set(pairwise(said)) & set(pairwise(named))), 4) / 2,
        bool(named) and named[0] in said,
        bool(named) and named[-1] == said[-1],
    ]
