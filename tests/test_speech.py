import shutil

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from benchmarks.voices import VOICES, silence, speak, with_noise
from sayward.errors import UserError
from sayward.models import store as models
from sayward.speech.audio import RATE
from sayward.speech.endpoint import Endpointer
from sayward.speech.expectation import Expectation
from sayward.speech.whisper_engine import WhisperRecogniser
from sayward_lm.words import match_key
from tests.support.talk import Talk


@pytest.mark.parametrize("voice", VOICES[:2])
@pytest.mark.parametrize("gain", [1, 0.02])
def test_commands_are_recognised_loud_or_quiet(recogniser, voice, gain):
    for words in ("scroll down", "what can I say", "set town to Maple Falls"):
        samples = with_noise(speak(words, voice), 20, np.random.default_rng(0)) * np.float32(gain)
        assert match_key(recogniser.recognise(samples, Expectation()).text) == match_key(words)


def test_silence_and_noise_give_no_words(recogniser):
    random, time = np.random.default_rng(0), np.arange(3 * RATE) / RATE
    clicks = (random.random(len(time)) < 0.0005) * 0.9
    for sound in (
        [],
        [0.1],
        silence(3),
        random.normal(0, 0.2, len(time)),
        np.sin(2 * np.pi * 120 * time),
        clicks,
    ):
        assert recogniser.recognise(np.float32(sound), Expectation()).text == ""


def test_speech_longer_than_whispers_window_is_kept(recogniser):
    sentences = [f"The {animal} walked slowly along the river." for animal in ("horse", "tiger", "rabbit")] * 4
    samples = np.concatenate([part for sentence in sentences for part in (speak(sentence), silence(0.7))])
    assert len(samples) > 32 * RATE
    assert recogniser.recognise(samples, Expectation()).text.lower().count("river") == len(sentences)


@pytest.mark.parametrize("voice", VOICES[:2])
def test_a_hard_second_sentence_is_not_dropped(recogniser, voice):
    first, second = "I will see you on Monday.", "Bring the quinces, the marzipan and a dozen kippers for Bartholomew."
    sound = np.concatenate([speak(first, voice), silence(0.3), speak(second, voice)])
    heard = recogniser.recognise(with_noise(sound, 12, np.random.default_rng(0)), Expectation()).text
    assert heard.startswith(first) and "dozen" in heard


def test_a_pages_names_are_not_forced_on_other_words(recogniser):
    talk = Talk("<button>Teeth</button><button>Nose</button><button>Hair</button>", recogniser=recogniser)
    for voice in VOICES[:2]:
        for words in ("Click cheek", "We could go there tomorrow", "Who knows"):
            assert talk.steps(speak(words, voice)) == []
    assert talk.steps(speak("Click teeth"))


def events(samples, chunk=512, wait=None):
    endpointer, found = Endpointer(), []
    for start in range(0, len(samples), chunk):
        for event in endpointer.feed(samples[start : start + chunk]):
            found += [event.kind] * (event.kind != "speaking")
            if wait and event.kind == "paused":
                endpointer.wait = wait
    return found


def test_a_short_pause_ends_only_a_complete_command():
    samples = np.concatenate([silence(1), speak("Go back"), silence(0.6), speak("Go forward"), silence(1.5)])
    assert events(samples) == events(samples, chunk=777) == ["began", "paused", "resumed", "paused", "ended"]
    assert events(samples, wait="short") == ["began", "paused", "ended"] * 2


def test_a_model_folder_converts_offline_and_a_cut_short_conversion_is_redone(tmp_path, monkeypatch):
    source = tmp_path / "whisper"
    source.mkdir()
    for name in models.SPEECH.files:
        shutil.copyfile(hf_hub_download(models.SPEECH.default, name), source / name)
    monkeypatch.setenv("SAYWARD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(models, "download", None)
    (models.prepared_model(str(source)) / "decoder.weights").write_bytes(b"cut short")
    recogniser = WhisperRecogniser(models.prepared_model(str(source)))
    assert match_key(recogniser.recognise(speak("Go back"), Expectation()).text) == "goback"

    (source / "model.safetensors").write_bytes(b"not a model")
    with pytest.raises(UserError, match="whole model"):
        models.prepared_model(str(source))


@pytest.mark.parametrize("path", ["C:/whisper", "C:\\models/whisper", "./whisper"])
def test_a_missing_folder_is_not_looked_for_on_the_hub(path):
    with pytest.raises(UserError, match="no model folder"):
        models.prepared_model(path)
