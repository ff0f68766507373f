"""The JSON that the code of Michael Nielsen's "Neural Networks and Deep Learning" saves."""

import itertools
from typing import Annotated, Any

import msgspec

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network, Neuron, Number, Numbers
from neuronpad.formats.imported import inputs_for
from neuronpad.formats.strict_json import convert


class _Saved(msgspec.Struct, forbid_unknown_fields=True):
    sizes: Annotated[list[Annotated[int, msgspec.Meta(ge=1)]], msgspec.Meta(min_length=2)]
    weights: list[list[list[Number]]]  # [layer][to][from]
    biases: list[list[tuple[Number]]]
    cost: str = ""  # matters only to training


def is_nielsen(document: Any) -> bool:
    return isinstance(document, dict) and "format" not in document and "sizes" in document


def from_nielsen(document: Any, limits: Limits) -> Network:
    saved = convert(document, _Saved)
    pairs = list(itertools.pairwise(saved.sizes))
    limits.check_counts(
        wires=sum(a * b for a, b in pairs), neurons=sum(saved.sizes[1:]), inputs=saved.sizes[0]
    )
    if not len(saved.weights) == len(saved.biases) == len(pairs):
        raise NeuronpadError(
            f'By its "sizes" it needs {len(pairs)} layers of "weights" and "biases".'
        )

    inputs = inputs_for(saved.sizes[:1])
    sources = [input_.id for input_ in inputs]
    neurons = []
    for layer, (width, count) in enumerate(pairs, start=1):
        rows, biases = saved.weights[layer - 1], saved.biases[layer - 1]
        if not len(rows) == len(biases) == count or any(len(row) != width for row in rows):
            raise NeuronpadError(
                f'By its "sizes", layer {layer} needs {count} rows of {width} weights, '
                f"and {count} biases."
            )
        prefix = "y" if layer == len(pairs) else f"h{layer}."
        ids = [f"{prefix}{number}" for number in range(1, count + 1)]
        digits = layer == len(pairs) and (saved.sizes[0], count) == (784, 10)
        for place, (id_, row, (bias,)) in enumerate(zip(ids, rows, biases, strict=True)):
            from_block = layer == 1 and inputs[0].shape
            weights: dict[str, Numbers] = (
                {sources[0]: row} if from_block else dict(zip(sources, row, strict=True))
            )
            label = str(place) if digits else msgspec.UNSET
            neurons.append(
                Neuron(id=id_, label=label, activation="sigmoid", bias=bias, weights=weights)
            )
        sources = ids

    network = Network(
        format="neuronpad", version=1, inputs=inputs, neurons=neurons, outputs=sources
    )
    check_network(network, limits)
    return network
