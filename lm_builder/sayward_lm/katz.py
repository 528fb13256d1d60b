"""Katz back-off bigrams, and the automaton that guides a recogniser with them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sayward_lm.automaton import END, START, Arc, Automaton

BEGIN, FINISH, UNKNOWN = "<s>", "</s>", "<unk>"

# Counts above this are trusted as they are.
_MOST_DISCOUNTED = 5
# Taken from each count when there is too little data for Good-Turing.
_PLAIN_DISCOUNT = 0.5

# The recogniser's own belief matters more than the model's.
_SCALE = 0.3
# No phrase of the model costs more than the first, and leaving the phrases costs at least the second.
_DEAREST_PHRASE, _BACKING_OFF = 2.5, 3.5


@dataclass(frozen=True, eq=False)
class Bigrams:
    """All numbers are natural logarithms."""

    unigrams: dict[str, float]
    # For each context, the words that were seen after it.
    seen: dict[str, dict[str, float]]
    backoffs: dict[str, float]

    def log_probability(self, context: str, word: str) -> float:
        if (direct := self.seen.get(context, {}).get(word)) is not None:
            return direct
        return self.backoffs.get(context, 0.0) + self.unigrams.get(word, self.unigrams[UNKNOWN])

    def score(self, words: Sequence[str]) -> float:
        """The log probability of a whole phrase, with its ending."""
        return sum(self.log_probability(*pair) for pair in pairwise((BEGIN, *words, FINISH)))


def train(phrases: Iterable[tuple[Sequence[str], int]]) -> Bigrams:
    """Each phrase comes with the number of times that it was seen."""
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    totals = {FINISH: 0}
    for words, count in phrases:
        if words and count > 0:
            context = BEGIN
            for word in (*words, FINISH):
                following = counts[context]
                following[word] = following.get(word, 0) + count
                context = word
    for following in counts.values():
        for word, count in following.items():
            totals[word] = totals.get(word, 0) + count
    totals[FINISH] = max(totals[FINISH], 1)
    # A new word is about as likely as all the words that were seen once.
    totals[UNKNOWN] = max(1, sum(count == 1 for count in totals.values()))
    size = sum(totals.values())

    lost = discounts(Counter(count for following in counts.values() for count in following.values()))
    seen, backoffs = {}, {}
    for context, following in counts.items():
        total, spare, unseen = 0, 0.0, size
        for word, count in following.items():
            total, spare, unseen = total + count, spare + lost.get(count, 0.0), unseen - totals[word]
        if not spare:
            # Every count here is trusted, which would make all other words impossible.
            total, spare = total + 1, 1.0
        seen[context] = {word: math.log((count - lost.get(count, 0.0)) / total) for word, count in following.items()}
        backoffs[context] = math.log(spare / total * size / unseen)
    return Bigrams({word: math.log(count / size) for word, count in totals.items()}, seen, backoffs)


def discounts(how_many: Counter[int]) -> dict[int, float]:
    """What each small count gives up, from how many bigrams have each count."""
    for most in range(_MOST_DISCOUNTED, 1, -1):
        if not all(how_many[count] for count in range(1, most + 2)):
            continue
        trusted = (most + 1) * how_many[most + 1] / how_many[1]
        turing = {count: (count + 1) * how_many[count + 1] / (count * how_many[count]) for count in range(1, most + 1)}
        if all(trusted < ratio < 1 for ratio in turing.values()):
            return {count: count * (1 - ratio) / (1 - trusted) for count, ratio in turing.items()}
    return dict.fromkeys(range(1, _MOST_DISCOUNTED + 1), _PLAIN_DISCOUNT)


def compile_bigrams(model: Bigrams, phrases: Iterable[Sequence[str]]) -> Automaton:
    """A state for each word, weighted so that the likeliest of the model's own `phrases` costs about nothing."""
    automaton = Automaton()
    if not model.seen:
        return automaton
    ahead = _best_endings(model)
    worst = _worst_score(model, phrases)
    scale = min(_SCALE, _DEAREST_PHRASE / max(ahead[BEGIN] - worst, 1.0))
    states = {word: START if word == BEGIN else automaton.add_state() for word in model.seen}

    # The ending is not among these, or backing off from the start would accept silence.
    anywhere = automaton.add_state()
    likeliest = max(model.unigrams.values())
    automaton.states[anywhere].words = {
        word: [Arc(state, scale * (model.unigrams[word] - likeliest))] for word, state in states.items() if state
    }
    # Most states leave by equal arcs, and sharing them saves megabytes.
    shared: dict[Arc, Arc] = {}
    for context, following in model.seen.items():
        state, here = automaton.states[states[context]], ahead[context]
        backing_off = scale * min(model.backoffs[context], 0.0) - _BACKING_OFF
        state.silent.append(shared.setdefault(leaving := Arc(anywhere, backing_off), leaving))
        for word, weight in following.items():
            # Moving each word's best future onto the arc into it shifts all phrases by the same amount.
            pushed = min(scale * (weight + ahead[word] - here), 0.0)
            if word == FINISH:
                state.silent.append(shared.setdefault(ending := Arc(END, pushed), ending))
            else:
                state.words[word] = [Arc(states[word], pushed)]
        if context != BEGIN and FINISH not in following:
            state.silent.append(shared.setdefault(ending := Arc(END, backing_off), ending))
    return automaton


def _worst_score(model: Bigrams, phrases: Iterable[Sequence[str]]) -> float:
    """Several times faster than `Bigrams.score`, since the model's own phrases never back off."""
    worst, seen = 0.0, model.seen
    for phrase in phrases:
        following, weight = seen[BEGIN], 0.0
        for word in phrase:
            following, weight = seen[word], weight + following[word]
        worst = min(worst, weight + following[FINISH])
    return worst


def _best_endings(model: Bigrams) -> dict[str, float]:
    """For each word, the log probability of the likeliest way from it to the end without backing off."""
    before: defaultdict[str, list[str]] = defaultdict(list)
    for context, following in model.seen.items():
        for word in following:
            before[word].append(context)
    best = {FINISH: 0.0}
    improved = {FINISH: None}
    while improved:
        words, improved = improved, {}
        for word in words:
            for context in before.get(word, ()):
                if (weight := model.seen[context][word] + best[word]) > best.get(context, -math.inf):
                    best[context], improved[context] = weight, None
    return best
