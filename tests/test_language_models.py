"""Katz bigrams, their ARPA files, and dictation guided by a corpus."""

import math
import random
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.voices import VOICES, silence, speak
from sayward.speech.expectation import Expectation
from sayward_lm.arpa import write_arpa
from sayward_lm.corpus import CorpusError, CorpusGuide, build_corpus_model
from sayward_lm.katz import BEGIN, FINISH, UNKNOWN, discounts, train
from sayward_lm.values import Entry, ValueSet
from sayward_lm.words import words_of

NOTES = """The patient takes metoprolol and lisinopril. Ultrasound confirmed cholecystitis.
There is dysphagia. She was given furosemide and one tablet of omeprazole. His gait is steady.
The humerus is fractured. Pleural effusion is present."""


@pytest.fixture(scope="module")
def kenlm():
    return pytest.importorskip("kenlm")


@pytest.fixture(scope="module")
def notes_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "notes.txt").write_text(NOTES)
    (folder / "notes.arpa").write_text(build_corpus_model([folder / "notes.txt"]))
    return folder / "notes.arpa"


@pytest.fixture(scope="module")
def guide(kenlm, notes_model):
    return CorpusGuide(notes_model)


def zipf_sentences(count, seed):
    chance, words = random.Random(seed), [f"w{rank}" for rank in range(300)]
    return [chance.choices(words, [1 / rank for rank in range(1, 301)], k=chance.randint(1, 9)) for _ in range(count)]


def assert_sums_to_one(model):
    for context in (BEGIN, *model.unigrams):
        assert sum(math.exp(model.log_probability(context, word)) for word in model.unigrams) == pytest.approx(1)


def total(guide, *tokens):
    place, weight = guide.start, 0.0
    for token in tokens:
        place, more = guide.advance(place, token)
        weight += more
    return weight + guide.ending(place)


@given(st.lists(st.tuples(st.lists(st.sampled_from("abcdef"), max_size=5), st.integers(0, 7) | st.integers(0, 10**7))))
def test_every_context_of_a_tiny_model_sums_to_one(phrases):
    assert_sums_to_one(train(phrases))


def test_every_context_sums_to_one_under_good_turing():
    model = train((words, 1) for words in zipf_sentences(2000, seed=1))
    assert_sums_to_one(model)


def test_discounts_follow_katzs_formula():
    lost = discounts(Counter({1: 1000, 2: 300, 3: 150, 4: 90, 5: 60, 6: 40}))
    # Together they free the mass that Good-Turing gives to unseen bigrams.
    assert sum(lost[count] * n for count, n in enumerate((1000, 300, 150, 90, 60), 1)) == pytest.approx(1000)
    assert 1 - lost[1] == pytest.approx((0.6 - 0.24) / (1 - 0.24))


def test_a_model_of_one_phrase_prefers_it_and_rules_nothing_out():
    model = train([(("thin", "crust"), 1)])
    assert model.score(["thin", "crust"]) > model.score(["crust", "thin"]) > -math.inf
    assert model.log_probability("thin", "pizza") == model.log_probability("thin", UNKNOWN) > -math.inf


@pytest.mark.parametrize(
    "model",
    [
        ValueSet([Entry("Yes")]).bigrams,
        ValueSet([Entry("St. Louis", count=900), Entry("St. Paul"), Entry("64GB")]).bigrams,
        train((words, 1) for words in zipf_sentences(2000, seed=1)),
    ],
)
def test_kenlm_gives_the_exported_file_the_same_scores(kenlm, model, tmp_path):
    (tmp_path / "model.arpa").write_text(write_arpa(model))
    theirs, chance = kenlm.Model(str(tmp_path / "model.arpa")), random.Random(2)
    vocabulary = [*(word for word in model.unigrams if word not in (FINISH, UNKNOWN)), "stranger"]
    for words in [*(chance.choices(vocabulary, k=n % 5) for n in range(200)), *zipf_sentences(200, seed=1)]:
        assert theirs.score(" ".join(words)) * math.log(10) == pytest.approx(model.score(words), abs=1e-3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_corpus_is_read_as_editors_save_it(encoding, tmp_path):
    (tmp_path / "a.txt").write_text("Ménière’s disease. Vertigo\n", encoding=encoding)
    arpa = build_corpus_model([tmp_path / "a.txt"])
    assert all(f"\t{pair}\n" in arpa for pair in ("<s> menieres", "menieres disease", "disease </s>", "<s> vertigo"))


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot be read"), (b" ..", "no words"), (b"PK\0", "plain")])
def test_a_bad_corpus_is_refused(content, cause, tmp_path):
    if content:
        (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(CorpusError, match=cause):
        build_corpus_model([tmp_path / "a.txt"])


def test_a_missing_kenlm_is_explained(monkeypatch, notes_model):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    with pytest.raises(CorpusError, match="pip install"):
        CorpusGuide(notes_model)


@pytest.mark.parametrize("kept", [None, 0, 20, 900])
def test_a_missing_or_cut_model_is_refused(kenlm, notes_model, kept, tmp_path):
    if kept is not None:
        (tmp_path / "cut.arpa").write_bytes(notes_model.read_bytes()[:kept])
    with pytest.raises(CorpusError, match=r"cut\.arpa"):
        CorpusGuide(tmp_path / "cut.arpa")


def test_a_word_is_lent_its_bonus_and_pays_it_back_if_it_strays(guide):
    begun, _ = guide.advance(guide.start, " met")
    assert guide.advance(begun, "op")[1] > 0
    assert total(guide, " met", "op", "rol", "ol") > 5
    assert total(guide, " met", "op", "ic") == pytest.approx(0)
    assert total(guide, " met", "op") == pytest.approx(0)


def test_ordinary_words_gain_only_from_their_phrase(guide):
    assert total(guide, " so", " patient") == 0
    assert 0 < total(guide, " so", " patient", " takes") <= 1.5


def test_a_model_in_capitals_guides_alike(guide, notes_model, tmp_path):
    (tmp_path / "capitals.arpa").write_text(notes_model.read_text().replace("dysphagia", "DYSPHAGIA"))
    tokens = (" is", " dysph", "ag", "ia")
    assert total(CorpusGuide(tmp_path / "capitals.arpa"), *tokens) == pytest.approx(total(guide, *tokens))


def test_a_corpus_mends_specialist_words_and_leaves_ordinary_ones(guide, recogniser):
    def heard(sentence, voice, guide):
        samples = np.concatenate([silence(0.25), speak(sentence, voice), silence(0.25)])
        return words_of(recogniser.recognise(samples, Expectation(guide=guide, prompt="")).text)

    terms = {"Start metoprolol in the morning": "metoprolol", "Increase the furosemide today": "furosemide"}
    terms |= {"She reports dysphagia": "dysphagia", "Refill the omeprazole": "omeprazole"}
    free, guided = (
        sum(term in heard(sentence, voice, used) for sentence, term in terms.items() for voice in VOICES[:2])
        for used in (None, guide)
    )
    assert guided >= free + 2
    for sentence in ("Please shut the garden gate", "Thank you for your patience", "I bought two tablets yesterday"):
        assert heard(sentence, VOICES[0], guide) == heard(sentence, VOICES[0], None)
