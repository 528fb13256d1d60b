"""Writes int8 ONNX graphs by hand, so that converting a model needs no torch."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, Literal

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# Weights and activations each get a scale per block. One scale per tensor loses accuracy to
# a transformer's few outlying channels.
BLOCK = 128
_LEAST_PEAK = np.float32(1e-8)

Matrix = NDArray[np.float32]
Operand = str | np.ndarray[Any, Any] | np.generic | list[int]


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def ops(self, kind: str, count: int, *operands: Operand, **attributes: Any) -> list[str]:
        names = [o if isinstance(o, str) else self.constant(o) for o in operands]
        results = [f"n{len(self.nodes)}_{index}" for index in range(count)]
        self.nodes.append(helper.make_node(kind, names, results, **attributes))
        return results

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        return self.ops(kind, 1, *operands, **attributes)[0]

    def constant(self, value: Operand) -> str:
        name = f"c{len(self.constants)}"
        array = np.array(value, np.int64) if isinstance(value, list) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, *names: str, kind: int = TensorProto.FLOAT) -> None:
        self.outputs += [helper.make_tensor_value_info(name, kind, None) for name in names]

    def multiply(self, x: str, matrix: Matrix, bias: Matrix, bits: Literal[4, 8] = 8) -> str:
        """Fastest for a few rows of x."""
        rows, columns = matrix.shape
        signed, scales = _quantised(matrix.reshape(rows, -1, BLOCK), bits)
        codes = (signed.astype(np.int16) + 2 ** (bits - 1)).astype(np.uint8)
        if bits == 4:
            codes = codes[..., ::2] | codes[..., 1::2] << 4
        return self.op(
            "MatMulNBits",
            *(x, codes, scales[..., 0], "", "", bias),
            domain="com.microsoft",
            K=columns,
            N=rows,
            bits=bits,
            block_size=BLOCK,
            accuracy_level=4,
        )

    def multiply_many(self, x: str, matrix: Matrix, bias: Matrix) -> str:
        """Faster than `multiply` for one batch of many rows, since each row has one scale and no blocks.

        Both sides are first turned alike, which leaves their product as it was but spreads out outlying channels.
        """
        turn, (rows, columns) = _hadamard(), np.shape(matrix)
        x = self.op("Reshape", self.op("MatMul", self.op("Reshape", x, [-1, len(turn)]), turn), [1, -1, columns])
        turned = (matrix.reshape(-1, len(turn)) @ turn).reshape(rows, columns)
        # An x86 processor without VNNI adds neighbouring products in 16 bits, so each pair must fit as well.
        codes, scales = _quantised(np.concatenate([turned, turned[:, ::2] + turned[:, 1::2]], axis=1))
        peaks = self.op("Max", self.op("ReduceMax", self.op("Abs", x), [-1]), _LEAST_PEAK)
        levelled, zeros = self.op("Mul", x, self.op("Reciprocal", peaks)), np.zeros(rows, np.int8)
        product = self.op(
            "DynamicQuantizeMatMul", levelled, codes.T[:columns], scales[:, 0], zeros, domain="com.microsoft"
        )
        return self.op("Add", self.op("Mul", product, peaks), bias)

    def table(self, matrix: Matrix) -> Callable[[str], str]:
        """Gives a way to look up rows of `matrix` by their numbers."""
        whole_numbers, block_scales = _quantised(matrix.reshape(len(matrix), -1, BLOCK))
        codes, scales = self.constant(whole_numbers), self.constant(block_scales)

        def look_up(numbers: str) -> str:
            blocks = self.op("Cast", self.op("Gather", codes, numbers), to=TensorProto.FLOAT)
            return self.op("Reshape", self.op("Mul", blocks, self.op("Gather", scales, numbers)), [-1, matrix.shape[1]])

        return look_up

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, self.outputs, self.constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        # Weights in a file of their own are mapped, not copied, which halves memory at start-up.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


def _hadamard() -> Matrix:
    """An orthogonal matrix, 32 wide, whose entries are all of one size."""
    signs = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 5)
    return np.asarray(signs / np.sqrt(len(signs)), np.float32)


def _quantised(values: Matrix, bits: int = 8) -> tuple[NDArray[np.int8], Matrix]:
    """Whole numbers, and a scale for each run along the last axis."""
    scales = np.maximum(np.abs(values).max(axis=-1, keepdims=True), _LEAST_PEAK) / np.float32(2 ** (bits - 1) - 1)
    return np.rint(values / scales).astype(np.int8), scales
