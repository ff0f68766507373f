"""A large network told as its differences from one that the server has already."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Network, Neuron
from neuronpad.formats.network_file import unchecked_network


def apply_changes(base: Network, document: Any, limits: Limits) -> Network:
    """Reads a network whose list of neurons may borrow from `base`.

    An item [start, stop] stands for that run of the base's neurons, and "weights": index
    for the weights, delayed ones too, of the base's neuron at that index.
    """
    items = document.get("neurons") if isinstance(document, dict) else None
    if not isinstance(items, list):
        raise NeuronpadError('The changes need a list of "neurons".')
    written = [_without_borrowed_weights(item) for item in items if not isinstance(item, list)]
    outline = unchecked_network({**document, "neurons": written})

    own = iter(outline.neurons)
    neurons: list[Neuron] = []
    for item in items:
        if isinstance(item, list):
            neurons += _run(base, item)
        elif type(index := item.get("weights")) is int:
            neurons.append(_with_wires_of(_run(base, [index, index + 1])[0], next(own)))
        else:
            neurons.append(next(own))
        limits.check_counts(wires=0, neurons=len(neurons), inputs=0)

    network = replace(outline, neurons=neurons)
    check_network(network, limits, like=base)
    return network


def _without_borrowed_weights(item: Any) -> Any:
    borrows = isinstance(item, dict) and type(item.get("weights")) is int
    return {**item, "weights": {}} if borrows else item


def _with_wires_of(lender: Neuron, neuron: Neuron) -> Neuron:
    if neuron.delayed is not UNSET:
        raise NeuronpadError(
            f'Neuron {quote(neuron.id)} borrows its "weights", and with them its "delayed".'
        )
    return replace(neuron, weights=lender.weights, delayed=lender.delayed)


def _run(base: Network, ends: list[Any]) -> list[Neuron]:
    match ends:
        case [int(start), int(stop)] if 0 <= start < stop <= len(base.neurons):
            return base.neurons[start:stop]
    shown = ", ".join(map(quote, ends[:2]))
    raise NeuronpadError(f"[{shown}] is not a run of the base's {len(base.neurons)} neurons.")
