"""Writes int8 ONNX graphs by hand, so that converting a model needs no torch."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# Weights and activations each get a scale per block. One scale per tensor loses accuracy to
# a transformer's few outlying channels.
BLOCK = 128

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

    def multiply(self, x: str, matrix: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-8) / np.float32(127)
        codes = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        return self.op(
            "MatMulNBits",
            *(x, codes, scales, "", "", bias),
            domain="com.microsoft",
            K=columns,
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,
        )

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, self.outputs, self.constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        # Weights in a file of their own are mapped, not copied, which halves memory at start-up.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")
