"""The quantised products, against plain ones."""

import numpy as np
import pytest
from onnx import TensorProto, numpy_helper

from sayward.models.graph import Graph
from sayward.models.session import open_session

RANDOM = np.random.default_rng(0)
MATRIX, BIAS = RANDOM.standard_t(5, (96, 256)).astype(np.float32), RANDOM.normal(size=96).astype(np.float32)
# As in a transformer, rows differ in size and one channel is far larger than the rest.
ROWS = (RANDOM.normal(size=(40, 256)) * np.geomspace(0.1, 100, 40)[:, None] * [10, *[1] * 255]).astype(np.float32)


def run(graph, result, given, folder):
    graph.output(result)
    graph.save(folder / "graph.onnx")
    return open_session(folder / "graph.onnx", 1).run(None, {"x": given})[0]


def worst_error(found, wanted):
    return (np.linalg.norm(found - wanted, axis=1) / np.linalg.norm(wanted, axis=1)).max()


@pytest.mark.parametrize(
    ("method", "options", "tolerance"),
    [("multiply", {}, 0.04), ("multiply", {"bits": 4}, 0.25), ("multiply_many", {}, 0.025)],
)
def test_a_product_is_near_the_plain_one(method, options, tolerance, tmp_path):
    graph = Graph()
    product = getattr(graph, method)(graph.input("x"), MATRIX, BIAS, **options)
    assert worst_error(run(graph, product, ROWS[None], tmp_path)[0], ROWS @ MATRIX.T + BIAS) < tolerance


def test_neighbouring_products_fit_in_sixteen_bits():
    graph = Graph()
    graph.multiply_many(graph.input("x"), MATRIX, BIAS)
    [codes] = [c for c in map(numpy_helper.to_array, graph.constants) if c.dtype == np.int8 and c.ndim == 2]
    assert 255 * np.abs(codes[::2].astype(int) + codes[1::2]).max() < 2**15


def test_a_table_gives_its_rows(tmp_path):
    graph, numbers = Graph(), np.array([95, 0, 7, 7], np.int64)
    rows = graph.table(MATRIX)(graph.input("x", TensorProto.INT64))
    assert worst_error(run(graph, rows, numbers, tmp_path), MATRIX[numbers]) < 0.02
