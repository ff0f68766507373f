"""What goes into a model's graph, and what comes out."""

from typing import Any

import onnx
from onnx import TensorProto

from neuronpad.engine.errors import NeuronpadError
from neuronpad.formats.onnx_import.tensors import NOT_REAL, Tensors

FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.FLOAT16, TensorProto.BFLOAT16)
MAX_AXES = 8
# Operators that turn scores into a predicted label.
DECIDING = {
    "ArgMax",
    "ArgMin",
    "Binarizer",
    "Greater",
    "GreaterOrEqual",
    "Less",
    "LessOrEqual",
    "LinearClassifier",
    "Round",
    "Sign",
    "TopK",
}


def score_outputs(graph: onnx.GraphProto) -> list[str]:
    """Leaves out a classifier's predicted label, which is only its largest score by name."""
    decided: set[str] = set()
    for node in graph.node:
        if node.op_type in DECIDING or not decided.isdisjoint(node.input):
            decided.update(node.output)
    scores = [
        output.name
        for output in graph.output
        if output.name not in decided
        or output.type.tensor_type.elem_type in (*FLOATS, TensorProto.UNDEFINED)
    ]
    return scores or [output.name for output in graph.output]


def nodes_behind(graph: onnx.GraphProto, outputs: list[str]) -> list[onnx.NodeProto]:
    needed, nodes = set(outputs), []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            nodes.append(node)
            needed.update(name for name in node.input if name)
    return nodes[::-1]


def only_input(graph: onnx.GraphProto, read: set[str]) -> onnx.ValueInfoProto:
    fixed = {tensor.name for tensor in graph.initializer}
    inputs = [each for each in graph.input if each.name in read and each.name not in fixed]
    if len(inputs) != 1:
        raise NeuronpadError(f"The model has {len(inputs)} input tensors, and Neuronpad takes one.")
    if inputs[0].type.tensor_type.elem_type in (*NOT_REAL, TensorProto.UNDEFINED):
        raise NeuronpadError("The model's input must be a tensor of real numbers.")
    return inputs[0]


def sides_of(input_: onnx.ValueInfoProto) -> list[int]:
    """With 0 for a side of any length."""
    tensor = input_.type.tensor_type
    sides = [max(side.dim_value, 0) for side in tensor.shape.dim]
    if not tensor.HasField("shape") or sides.count(0) > 1:
        raise NeuronpadError("The model's input must have a fixed size, apart from its batch.")
    if any(side.HasField("dim_value") and not side.dim_value for side in tensor.shape.dim[1:]):
        raise NeuronpadError("The model's input has a side of length 0, and so no values.")
    if not 0 < len(sides) <= MAX_AXES:
        raise NeuronpadError(
            f"The model's input has {len(sides)} axes, and Neuronpad takes 1 to {MAX_AXES}."
        )
    return sides


def class_names(graph: onnx.GraphProto, tensors: Tensors) -> list[str]:
    names: list[Any] = []
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.name.startswith("classlabels_"):
                names = onnx.helper.get_attribute_value(attribute)
        if node.op_type == "ArrayFeatureExtractor" and not names:
            tables = [tensor for tensor in graph.initializer if tensor.name == node.input[0]]
            if tables:
                names = list(tables[0].string_data) or tensors.array(tables[0]).ravel().tolist()
    return [
        name.decode(errors="replace") if isinstance(name, bytes) else str(name) for name in names
    ]
