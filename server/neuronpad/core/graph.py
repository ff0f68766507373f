"""The order in which neurons can be computed."""

from graphlib import CycleError, TopologicalSorter

from neuronpad.core.errors import NeuronpadError, quote
from neuronpad.core.network import Network, Neuron

LONGEST_LOOP_SHOWN = 8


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


def _loop_error(ids: list[str]) -> NeuronpadError:
    names = [quote(id_) for id_ in ids]
    if len(names) > LONGEST_LOOP_SHOWN:
        names = [*names[: LONGEST_LOOP_SHOWN - 2], "…", names[-1]]
    return NeuronpadError(
        f"The wires form a loop: {' → '.join(names)}. "
        "A loop would make the network recurrent, not feedforward."
    )
