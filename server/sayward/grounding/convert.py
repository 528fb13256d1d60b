"""Builds the sentence encoder: MiniLM with Sayward's low-rank changes, as an int8 ONNX graph."""

import shutil
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors.numpy import load_file

from sayward.models.graph import Graph
from sayward.models.store import run_converter
from sayward.resources import TUNING

_HEADS = 12


def convert(source: Path, target: Path, tuning: Path | None = TUNING) -> None:
    weights = load_file(source / "model.safetensors")
    changes = {name: change.astype(np.float32) for name, change in load_file(tuning).items()} if tuning else {}
    for name in {name.rpartition(".")[0] for name in changes}:
        weights[f"{name}.weight"] = weights[f"{name}.weight"] + changes[f"{name}.up"] @ changes[f"{name}.down"]
    g = Graph()

    def linear(x: str, name: str, scale: float = 1) -> str:
        return g.multiply(x, weights[f"{name}.weight"] * np.float32(scale), weights[f"{name}.bias"] * np.float32(scale))

    def norm(x: str, residual: str, name: str) -> str:
        scale, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return g.op("LayerNormalization", g.op("Add", x, residual), scale, bias, epsilon=1e-12)

    # Texts of one length go in together, so nothing is padded or masked.
    tokens = g.input("tokens", TensorProto.INT64)
    words = g.op("Gather", weights["embeddings.word_embeddings.weight"].astype(np.float16), tokens)
    places = weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
    x = norm(
        g.op("Cast", words, to=TensorProto.FLOAT),
        g.op("Slice", places, [0], g.op("Shape", tokens, start=1)),
        "embeddings",
    )
    width = places.shape[1]
    for layer in sorted({".".join(name.split(".")[:3]) for name in weights if name.startswith("encoder.layer.")}):
        query, keys, values = (
            g.op(
                "Transpose",
                g.op("Reshape", linear(x, f"{layer}.attention.self.{part}", scale), [0, 0, _HEADS, -1]),
                perm=[0, 2, 1, 3],
            )
            for part, scale in (("query", (width / _HEADS) ** -0.5), ("key", 1), ("value", 1))
        )
        attention = g.op("Softmax", g.op("FusedMatMul", query, keys, domain="com.microsoft", transB=1))
        mixed = g.op("Reshape", g.op("Transpose", g.op("MatMul", attention, values), perm=[0, 2, 1, 3]), [0, 0, -1])
        x = norm(linear(mixed, f"{layer}.attention.output.dense"), x, f"{layer}.attention.output")
        hidden = g.op("Gelu", linear(x, f"{layer}.intermediate.dense"))
        x = norm(linear(hidden, f"{layer}.output.dense"), x, f"{layer}.output")
    g.output(x)
    g.save(target / "encoder.onnx")
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


if __name__ == "__main__":
    run_converter(convert)
