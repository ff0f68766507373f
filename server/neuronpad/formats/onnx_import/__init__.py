"""Reads an ONNX model as neurons. Import it only when needed: onnx is slow to load."""

import numpy as np
import onnx
from google.protobuf.message import DecodeError

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network
from neuronpad.formats.export.onnx_model import original_of, output_labels_of
from neuronpad.formats.onnx_import.builder import Builder
from neuronpad.formats.onnx_import.call import Value
from neuronpad.formats.onnx_import.errors import BatchError, MalformedError, naming_failures
from neuronpad.formats.onnx_import.graph import (
    class_names,
    nodes_behind,
    only_input,
    score_outputs,
    sides_of,
)
from neuronpad.formats.onnx_import.interpreter import Interpreter
from neuronpad.formats.onnx_import.support import (
    opsets_of,
    refuse_integer_arithmetic,
    refuse_unsupported,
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
    refuse_unsupported(model, nodes, outputs)
    read = {name for node in nodes for name in node.input} | set(outputs)
    input_ = only_input(graph, read)
    sides = sides_of(input_)
    refuse_integer_arithmetic(nodes, input_)

    with naming_failures("The model"):
        tensors = Tensors(graph, beside, limits)
        constants: dict[str, Value] = {
            t.name: tensors.array(t) for t in graph.initializer if t.name in read
        }

    def interpret(batch_axis: int | None) -> Network:
        shape = tuple(1 if axis == batch_axis else side for axis, side in enumerate(sides))
        batch = 1 if batch_axis is None else sides[batch_axis] or 1
        builder = Builder(shape, batch_axis, limits)
        values = {**constants, input_.name: builder.input}
        interpreter = Interpreter(builder, values, tensors.array, opsets_of(model)[""], batch)
        results = interpreter.run(nodes, outputs)
        with naming_failures("The model's output"), np.errstate(all="ignore"):
            labels = output_labels_of(model) or class_names(graph, tensors)
            return builder.network(results, labels)

    try:
        network = interpret(sides.index(0) if 0 in sides else 0 if len(sides) > 1 else None)
    except (BatchError, MalformedError):
        if 0 in sides or len(sides) == 1:
            raise
        # Its first side was no batch after all, which can also show as shapes that do not fit.
        network = interpret(None)
    check_network(network, limits)
    return network
