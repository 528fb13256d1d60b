"""Turns a Whisper model, as Hugging Face stores it, into the files that the recogniser loads."""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open
from tqdm import tqdm

from sayward.models.session import DEFAULT_THREADS
from sayward.models.store import run_converter
from sayward.speech.encoder import Encoder
from sayward.speech.graphs import Weights, build_decoder, build_encoder
from sayward.speech.spectrum import HEAD_WIDTH


def convert(source: Path, target: Path) -> None:
    stored = safe_open(source / "model.safetensors", "np")
    weights = Weights(
        lambda name: stored.get_tensor(f"model.{name}").astype(np.float32),
        frozenset(name.removeprefix("model.") for name in stored.keys()),  # noqa: SIM118
    )
    embeddings = weights.get("decoder.embed_tokens.weight")
    generation = json.loads((source / "generation_config.json").read_bytes())
    end = generation["eos_token_id"]
    no_speech = generation["no_timestamps_token_id"] - 1
    # Whisper's own list keeps out notes such as "[music]". Past `end` lie only control tokens.
    suppressed = {*generation["suppress_tokens"], *range(end + 1, len(embeddings))}
    suppressed -= {no_speech, no_speech + 1}

    with tqdm(total=3, desc="Tuning the speech model", bar_format="{l_bar}{bar}| {elapsed}") as progress:
        build_encoder(weights).save(target / "encoder.onnx")
        progress.update()
        build_decoder(weights, sorted(suppressed)).save(target / "decoder.onnx")
        progress.update()
        encoder = Encoder(target / "encoder.onnx", DEFAULT_THREADS)
        padding = encoder.measure_padding(embeddings.shape[1] // HEAD_WIDTH)
        np.savez(target / "padding.npz", allow_pickle=False, **padding)
        shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
        progress.update()


if __name__ == "__main__":
    run_converter(convert)
