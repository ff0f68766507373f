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
from neuronpad.formats.onnx_import.interpreter import (
    BatchError,
    Interpreter,
    naming_failures,
    refuse_unknown,
)
from neuronpad.formats.onnx_import.tensors import Tensors
from neuronpad.formats.side_files import Beside

FLOATS = (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE, onnx.TensorProto.FLOAT16)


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
    outputs = _score_outputs(graph)
    nodes = _behind(graph, outputs)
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
    name, sides = _input(graph, read | set(outputs))

    def interpret(batch_axis: int | None) -> Network:
        shape = tuple(1 if axis == batch_axis else side for axis, side in enumerate(sides))
        batch = 1 if batch_axis is None else sides[batch_axis] or 1
        builder = Builder(shape, batch_axis, limits)
        interpreter = Interpreter(
            builder, {**constants, name: builder.input}, array_of, opset, batch
        )
        results = interpreter.run(nodes, outputs)
        with naming_failures("The model's output"), np.errstate(all="ignore"):
            return builder.network(results, _class_names(graph, array_of))

    try:
        network = interpret(sides.index(0) if 0 in sides else 0 if len(sides) > 1 else None)
    except BatchError:
        if 0 in sides:
            raise
        network = interpret(None)  # its first side was no batch after all
    check_network(network, limits)
    return network


def _score_outputs(graph: onnx.GraphProto) -> list[str]:
    """Leaves out a classifier's predicted label, which is only its largest score by name."""
    scores = [
        output.name
        for output in graph.output
        if output.type.HasField("sequence_type") or output.type.tensor_type.elem_type in FLOATS
    ]
    return scores or [output.name for output in graph.output]


def _behind(graph: onnx.GraphProto, outputs: list[str]) -> list[onnx.NodeProto]:
    needed, nodes = set(outputs), []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            nodes.append(node)
            needed.update(name for name in node.input if name)
    return nodes[::-1]


def _input(graph: onnx.GraphProto, read: set[str]) -> tuple[str, list[int]]:
    """Its name and sides, with 0 for a side of any length."""
    fixed = {tensor.name for tensor in graph.initializer}
    inputs = [each for each in graph.input if each.name in read and each.name not in fixed]
    if len(inputs) != 1:
        raise NeuronpadError(f"The model has {len(inputs)} input tensors, and Neuronpad takes one.")
    sides = [max(side.dim_value, 0) for side in inputs[0].type.tensor_type.shape.dim]
    if not 0 < len(sides) <= 8 or sides.count(0) > 1:
        raise NeuronpadError("The model's input must have a fixed size, apart from its batch.")
    return inputs[0].name, sides


def _class_names(
    graph: onnx.GraphProto, array_of: Callable[[onnx.TensorProto], NDArray[Any]]
) -> list[str]:
    names: list[Any] = []
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.name.startswith("classlabels_"):
                names = onnx.helper.get_attribute_value(attribute)
        if node.op_type == "ArrayFeatureExtractor" and not names:
            tables = [tensor for tensor in graph.initializer if tensor.name == node.input[0]]
            names = array_of(tables[0]).ravel().tolist() if tables else []
    return [
        name.decode(errors="replace") if isinstance(name, bytes) else str(name) for name in names
    ]
