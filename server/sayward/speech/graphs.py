"""Builds Whisper's encoder and decoder as int8 ONNX graphs, straight from its weights.

Every attention layer takes earlier keys and values as inputs. The encoder gets cached padding
that way, and the decoder gets the tokens that it has already seen.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from onnx import TensorProto

from sayward.models.graph import Graph
from sayward.speech.audio import Floats
from sayward.speech.spectrum import DYNAMIC_RANGE, HEAD_WIDTH, PEAK_LEVEL, mel_filters

CANDIDATES = 64


@dataclass(frozen=True)
class Weights:
    get: Callable[[str], Floats]
    names: frozenset[str]

    def layers(self, part: str) -> list[str]:
        count = sum(n.startswith(part) and n.endswith(".fc1.weight") for n in self.names)
        return [f"{part}.layers.{index}" for index in range(count)]


class WhisperGraph(Graph):
    def __init__(self, weights: Weights, has_many_rows: bool) -> None:
        super().__init__()
        self._multiply: Callable[[str, Floats, Floats], str] = self.multiply_many if has_many_rows else self.multiply
        self.weights = weights
        self.width = len(weights.get("encoder.layer_norm.weight"))

    def linear(self, x: str, *names: str) -> str:
        """The named layers side by side, as one product."""
        matrices, biases = [], []
        for name in names:
            scale = np.float32(HEAD_WIDTH**-0.5 if name.endswith("q_proj") else 1)
            matrix = self.weights.get(f"{name}.weight")
            has_bias = f"{name}.bias" in self.weights.names
            bias = self.weights.get(f"{name}.bias") if has_bias else np.zeros_like(matrix[:, 0])
            matrices.append(matrix * scale)
            biases.append(bias * scale)
        return self._multiply(x, np.concatenate(matrices), np.concatenate(biases))

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weights.get(f"{name}.weight"), self.weights.get(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias)

    def heads(self, x: str, attention: str, parts: str) -> list[str]:
        """The queries, keys or values (`parts` from "qkv") of x, each as head × row × width."""
        joined = self.linear(x, *(f"{attention}.{part}_proj" for part in parts))
        shape = [0, -1, HEAD_WIDTH]
        by_head = self.op("Transpose", self.op("Reshape", joined, shape), perm=[1, 0, 2])
        return self.ops("Split", len(parts), by_head, axis=0, num_outputs=len(parts))

    def remember(self, keys: str, values: str, slot: str) -> tuple[str, str]:
        """Appends to the keys and values passed in as `slot`, and makes both outputs."""
        keys = self.op("Concat", self.input(f"keys_{slot}"), keys, axis=1)
        values = self.op("Concat", self.input(f"values_{slot}"), values, axis=1)
        self.output(keys, values)
        return keys, values

    def attend(self, x: str, attention: str, query: str, keys: str, values: str, bias: str) -> str:
        scores = self.op("FusedMatMul", query, keys, domain="com.microsoft", transB=1)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias)), values)
        rows = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), [-1, self.width])
        return self.op("Add", x, self.linear(rows, f"{attention}.out_proj"))

    def attend_to_self(self, x: str, layer: str, bias: str) -> str:
        attention = f"{layer}.self_attn"
        query, keys, values = self.heads(self.norm(x, f"{attention}_layer_norm"), attention, "qkv")
        return self.attend(x, attention, query, *self.remember(keys, values, attention), bias)

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.op("Add", x, self.linear(self.op("Gelu", hidden), f"{layer}.fc2"))


def build_encoder(weights: Weights) -> Graph:
    """Power spectrum in; every encoder layer's keys and values, then the decoder's, out."""
    g = WhisperGraph(weights, has_many_rows=True)
    bands = weights.get("encoder.conv1.weight").shape[1]
    mel = g.op("Max", g.op("MatMul", g.input("power"), mel_filters(bands)), np.float32(1e-20))
    level = g.op("Mul", g.op("Log", mel), np.float32(1 / np.log(10)))
    # The loudest point is moved to a fixed level, so that a quiet microphone does as well as any.
    below_peak = g.op("Sub", level, g.op("ReduceMax", level))
    floored = g.op("Max", below_peak, np.float32(-DYNAMIC_RANGE))
    x = g.op("Div", g.op("Add", floored, np.float32(PEAK_LEVEL + 4)), np.float32(4))
    x = g.op("Pad", x, g.input("filler", TensorProto.INT64))
    x = g.op("Unsqueeze", g.op("Transpose", x, perm=[1, 0]), [0])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, offset = weights.get(f"{name}.weight"), weights.get(f"{name}.bias")
        x = g.op("Gelu", g.op("Conv", x, kernel, offset, pads=[1, 1], strides=[stride]))
    x = g.op("Transpose", g.op("Squeeze", x, [0]), perm=[1, 0])
    positions = weights.get("encoder.embed_positions.weight")
    x = g.op("Add", x, g.op("Slice", positions, [0], g.op("Shape", x, end=1)))
    for layer in weights.layers("encoder"):
        x = g.attend_to_self(x, layer, g.input(f"bias_{layer}.self_attn"))
        x = g.feed_forward(x, layer)
    x = g.norm(x, "encoder.layer_norm")
    for layer in weights.layers("decoder"):
        attention = f"{layer}.encoder_attn"
        keys, values = g.heads(x, attention, "kv")
        g.remember(keys, values, attention)
    return g


def build_decoder(weights: Weights, suppressed: list[int]) -> Graph:
    """Tokens and their depths in; the likeliest next tokens for the `wanted` rows out.

    `mask` says which earlier rows each row follows, so one call can extend many hypotheses.
    """
    g = WhisperGraph(weights, has_many_rows=False)
    vocabulary = weights.get("decoder.embed_tokens.weight")
    embed = g.table(vocabulary)
    places = g.op("Gather", weights.get("decoder.embed_positions.weight"), g.input("depths", TensorProto.INT64))
    x, mask = g.op("Add", embed(g.input("tokens", TensorProto.INT64)), places), g.input("mask")
    for layer in weights.layers("decoder"):
        x = g.attend_to_self(x, layer, mask)
        attention = f"{layer}.encoder_attn"
        [query] = g.heads(g.norm(x, f"{attention}_layer_norm"), attention, "q")
        keys, values, bias = (g.input(f"{n}_{attention}") for n in ("keys", "values", "bias"))
        x = g.feed_forward(g.attend(x, attention, query, keys, values, bias), layer)
    x = g.op("Gather", g.norm(x, "decoder.layer_norm"), g.input("wanted", TensorProto.INT64))
    penalty = np.zeros(len(vocabulary), np.float32)
    penalty[suppressed] = -1e4
    # Reading the vocabulary's weights would take as long as all the layers. So a rough product with half
    # as many bits picks the candidates, and only these are scored in full.
    centre = vocabulary.mean(axis=0)
    rough = g.multiply(x, vocabulary - centre, penalty, bits=4)
    _, candidates = g.ops("TopK", 2, rough, [CANDIDATES], sorted=0)
    embedded = g.op("Reshape", g.op("Sub", embed(candidates), centre), [-1, CANDIDATES, g.width])
    exact = g.op("Squeeze", g.op("MatMul", embedded, g.op("Unsqueeze", x, [2])), [2])
    scores = g.op("LogSoftmax", g.op("ScatterElements", rough, candidates, exact, axis=1))
    best_scores, order = g.ops("TopK", 2, g.op("GatherElements", scores, candidates, axis=1), [CANDIDATES])
    g.output(best_scores)
    g.output(g.op("GatherElements", candidates, order, axis=1), kind=TensorProto.INT64)
    return g
