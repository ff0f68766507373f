"""Reads an ONNX model as neurons. Import it only when needed: onnx is slow to load."""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from numpy.typing import NDArray

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network
from neuronpad.formats.export.onnx_model import original_of
from neuronpad.formats.onnx_import.builder import Builder
from neuronpad.formats.onnx_import.call import Value
from neuronpad.formats.onnx_import.graph import class_names, nodes_behind, only_input, score_outputs
from neuronpad.formats.onnx_import.interpreter import (
    BatchError,
    Interpreter,
    naming_failures,
    refuse_unknown,
)
from neuronpad.formats.onnx_import.tensors import Tensors
from neuronpad.formats.side_files import Beside


def read_onnx(data: bytes, beside: Beside, limits: Limits) -> Network:
    """Files that the model names come only from `beside`. Nothing here opens one."""
    try:
        model = onnx.ModelProto.FromString(data)
    except DecodeError:
        raise NeuronpadError("This is not an ONNX model, or it is cut short.") from None
    if not model.graph.output:
        raise NeuronpadError("This is not an ONNX model: it has no graph with an output.")
    if original := original_of(model, limits):
        return original

    graph = model.graph
    outputs = score_outputs(graph)
    nodes = nodes_behind(graph, outputs)
    refuse_unknown(nodes)

    read = {name for node in nodes for name in node.input}
    with naming_failures("The model"):
        array_of = Tensors(graph, beside, limits).array
        constants: dict[str, Value] = {
            t.name: array_of(t) for t in graph.initializer if t.name in read
        }
        opset = max(
            (o.version for o in model.opset_import if o.domain in ("", "ai.onnx")), default=1
        )
    name, sides = only_input(graph, read | set(outputs))

    def interpret(batch_axis: int | None) -> Network:
        shape = tuple(1 if axis == batch_axis else side for axis, side in enumerate(sides))
        batch = 1 if batch_axis is None else sides[batch_axis] or 1
        builder = Builder(shape, batch_axis, limits)
        interpreter = Interpreter(
            builder, {**constants, name: builder.input}, array_of, opset, batch
        )
        results = interpreter.run(nodes, outputs)
        with naming_failures("The model's output"), np.errstate(all="ignore"):
            return builder.network(results, class_names(graph, array_of))

    try:
        network = interpret(sides.index(0) if 0 in sides else 0 if len(sides) > 1 else None)
    except BatchError:
        if 0 in sides:
            raise
        network = interpret(None)  # its first side was no batch after all
    check_network(network, limits)
    return network
