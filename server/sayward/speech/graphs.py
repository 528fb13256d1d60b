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
        self.heads = self.width // HEAD_WIDTH

    def linear(self, x: str, *names: str) -> str:
        """The named layers side by side, as one product."""
        matrices, biases = [], []
        for name in names:
            matrix = self.weights.get(f"{name}.weight")
            has_bias = f"{name}.bias" in self.weights.names
            matrices.append(matrix)
            biases.append(self.weights.get(f"{name}.bias") if has_bias else np.zeros_like(matrix[:, 0]))
        return self._multiply(x, np.concatenate(matrices), np.concatenate(biases))

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weights.get(f"{name}.weight"), self.weights.get(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias)

    def attend(self, x: str, attention: str, query: str, keys: str, values: str, bias: str, *past: str) -> str:
        """Given `past` keys and values, it outputs them with the new ones appended."""
        mixed, *present = self.ops(
            "MultiHeadAttention",
            1 + len(past),
            *(query, keys, values, "", "", bias, *past),
            domain="com.microsoft",
            num_heads=self.heads,
        )
        self.output(*present)
        return self.op("Add", x, self.linear(mixed, f"{attention}.out_proj"))

    def attend_to_self(self, x: str, layer: str, bias: str) -> str:
        attention = f"{layer}.self_attn"
        joined = self.linear(self.norm(x, f"{attention}_layer_norm"), *(f"{attention}.{part}_proj" for part in "qkv"))
        query, keys, values = self.ops("Split", 3, joined, axis=2, num_outputs=3)
        return self.attend(x, attention, query, keys, values, bias, *self.given(attention))

    def given(self, attention: str) -> tuple[str, str]:
        """Keys and values that are passed in, each as 1 × head × row × width."""
        return self.input(f"keys_{attention}"), self.input(f"values_{attention}")

    def bias_for(self, x: str, attention: str) -> str:
        """What is passed in to be added to each key's score, repeated for each row of x."""
        shape = self.op("Concat", self.op("Shape", x, end=2), [1], axis=0)
        return self.op("Expand", self.input(f"bias_{attention}"), shape)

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
    x = g.op("Transpose", x, perm=[0, 2, 1])
    positions = weights.get("encoder.embed_positions.weight")
    x = start = g.op("Add", x, g.op("Slice", positions, [0], g.op("Shape", x, start=1, end=2)))
    for layer in weights.layers("encoder"):
        x = g.attend_to_self(x, layer, g.bias_for(start, f"{layer}.self_attn"))
        x = g.feed_forward(x, layer)
    x = g.norm(x, "encoder.layer_norm")
    for layer in weights.layers("decoder"):
        attention = f"{layer}.encoder_attn"
        joined = g.op("Reshape", g.linear(x, f"{attention}.k_proj", f"{attention}.v_proj"), [0, 0, -1, HEAD_WIDTH])
        new = g.ops("Split", 2, g.op("Transpose", joined, perm=[0, 2, 1, 3]), axis=1, num_outputs=2)
        g.output(*(g.op("Concat", *both, axis=2) for both in zip(g.given(attention), new, strict=True)))
    return g


def build_decoder(weights: Weights, suppressed: list[int]) -> Graph:
    """Tokens and their depths in; the likeliest next tokens for the `wanted` rows out.

    `mask` says which earlier rows each row follows, so one call can extend many hypotheses.
    """
    g = WhisperGraph(weights, has_many_rows=False)
    vocabulary = weights.get("decoder.embed_tokens.weight")
    embed = g.table(vocabulary)
    places = g.op("Gather", weights.get("decoder.embed_positions.weight"), g.input("depths", TensorProto.INT64))
    x = start = g.op("Unsqueeze", g.op("Add", embed(g.input("tokens", TensorProto.INT64)), places), [0])
    mask = g.op("Unsqueeze", g.input("mask"), [0, 1])
    for layer in weights.layers("decoder"):
        x = g.attend_to_self(x, layer, mask)
        attention = f"{layer}.encoder_attn"
        query = g.linear(g.norm(x, f"{attention}_layer_norm"), f"{attention}.q_proj")
        x = g.feed_forward(g.attend(x, attention, query, *g.given(attention), g.bias_for(start, attention)), layer)
    x = g.op("Gather", g.op("Squeeze", g.norm(x, "decoder.layer_norm"), [0]), g.input("wanted", TensorProto.INT64))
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
