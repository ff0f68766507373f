"""What goes into a model's graph, and what comes out."""

from collections.abc import Callable
from typing import Any

import onnx
from numpy.typing import NDArray

from neuronpad.engine.errors import NeuronpadError

FLOATS = (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE, onnx.TensorProto.FLOAT16)


def score_outputs(graph: onnx.GraphProto) -> list[str]:
    """Leaves out a classifier's predicted label, which is only its largest score by name."""
    scores = [
        output.name
        for output in graph.output
        if output.type.HasField("sequence_type") or output.type.tensor_type.elem_type in FLOATS
    ]
    return scores or [output.name for output in graph.output]


def nodes_behind(graph: onnx.GraphProto, outputs: list[str]) -> list[onnx.NodeProto]:
    needed, nodes = set(outputs), []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            nodes.append(node)
            needed.update(name for name in node.input if name)
    return nodes[::-1]


def only_input(graph: onnx.GraphProto, read: set[str]) -> tuple[str, list[int]]:
    """Its name and sides, with 0 for a side of any length."""
    fixed = {tensor.name for tensor in graph.initializer}
    inputs = [each for each in graph.input if each.name in read and each.name not in fixed]
    if len(inputs) != 1:
        raise NeuronpadError(f"The model has {len(inputs)} input tensors, and Neuronpad takes one.")
    sides = [max(side.dim_value, 0) for side in inputs[0].type.tensor_type.shape.dim]
    if not 0 < len(sides) <= 8 or sides.count(0) > 1:
        raise NeuronpadError("The model's input must have a fixed size, apart from its batch.")
    return inputs[0].name, sides


def class_names(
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
