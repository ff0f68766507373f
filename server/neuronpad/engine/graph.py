"""The order in which neurons can be computed."""

from graphlib import CycleError, TopologicalSorter

from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Network, Neuron

MAX_LOOP_SHOWN = 8


def neurons_by_depth(network: Network) -> list[list[Neuron]]:
    """Groups neurons so that each group reads only inputs and earlier groups."""
    index_of = {neuron.id: index for index, neuron in enumerate(network.neurons)}
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for index, neuron in enumerate(network.neurons):
        sorter.add(index, *(index_of[source] for source in neuron.wires if source in index_of))
    try:
        sorter.prepare()
    except CycleError as error:
        raise _loop_error([network.neurons[index].id for index in error.args[1]]) from None

    depths = []
    while ready := sorted(sorter.get_ready()):
        depths.append([network.neurons[index] for index in ready])
        sorter.done(*ready)
    return depths


def is_in_order(network: Network) -> bool:
    """Whether each neuron reads only the nodes before it, which is a quick proof of no loop."""
    earlier = {input_.id for input_ in network.inputs}
    for neuron in network.neurons:
        if not earlier.issuperset(neuron.wires):
            return False
        earlier.add(neuron.id)
    return True


def layer_sizes(network: Network) -> list[int]:
    """As the canvas draws them: answers line up at the end, however short the path to each."""
    depths = neurons_by_depth(network)
    answers = set(network.end_ids).intersection(network.output_ids)
    earlier = [
        sum(not (n.is_softmax or (n.id in answers and n.wires)) for n in depth)
        for depth in depths[:-1]
    ]
    last = [len(network.neurons) - sum(earlier)] if depths else []
    return [sum(input_.size for input_ in network.inputs), *earlier, *last]


def changed_neurons(network: Network, before: Network) -> list[Neuron] | None:
    """The neurons whose numbers have changed; None if the wiring or an activation has."""
    shapes = [[(i.id, i.shape, i.feature) for i in each.inputs] for each in (network, before)]
    if shapes[0] != shapes[1] or len(network.neurons) != len(before.neurons):
        return None
    changed = []
    for new, old in zip(network.neurons, before.neurons, strict=True):
        if (new.id, new.activation, new.slope) != (old.id, old.activation, old.slope):
            return None
        if new.weights is not old.weights and new.wires.keys() != old.wires.keys():
            return None
        if new.delayed is not old.delayed and new.delayed_wires.keys() != old.delayed_wires.keys():
            return None
        reweighed = new.weights is not old.weights or new.delayed is not old.delayed
        if reweighed or (new.bias, new.threshold) != (old.bias, old.threshold):
            changed.append(new)
    return changed


def _loop_error(ids: list[str]) -> NeuronpadError:
    names = [quote(id_) for id_ in ids]
    if len(names) > MAX_LOOP_SHOWN:
        names = [*names[: MAX_LOOP_SHOWN - 2], "…", names[-1]]
    return NeuronpadError(
        f"The wires form a loop: {' → '.join(names)}. "
        'To make the network recurrent, move one of them from "weights" to "delayed".'
    )
