"""Whether a network's wiring lets it remember what its sequences need."""

from msgspec import UNSET

from neuronpad.data.tasks import DEFAULT_DELAY, MIN_TICKS
from neuronpad.engine.network import Data, Network

REMEDY = "Wire a neuron to itself, or make a network for this data."


def why_it_forgets(network: Network, outputs: list[str], data: Data) -> str | None:
    if not network.is_recurrent:
        remedy = "Wire a neuron to itself." if data.source == "cases" else REMEDY
        return (
            "This network has no loop, so it sees one tick at a time and cannot learn anything "
            f"that depends on earlier ticks. {remedy}"
        )
    delay = DEFAULT_DELAY if data.delay is UNSET else data.delay
    needed = {"echo": [delay], "parity": range(MIN_TICKS), "wave": [1]}.get(data.source, [])
    for lag in needed:
        if not _reads_input(network, outputs, lag):
            when = f"of {lag} tick{'s' * (lag > 1)} before" if lag else "of the same tick"
            return (
                f"No path brings the input {when} to the output, so this network cannot learn the "
                f"task. {REMEDY}"
            )
    return None


def _reads_input(network: Network, outputs: list[str], lag: int) -> bool:
    """Whether some path from an input to an output has exactly so many delayed wires."""
    neurons = {neuron.id: neuron for neuron in network.neurons}

    def upstream(ids: set[str]) -> set[str]:
        reached, waiting = set(ids), list(ids)
        while waiting:
            neuron = neurons.get(waiting.pop())
            sources = neuron.wires.keys() - reached if neuron else set()
            reached |= sources
            waiting += sources
        return reached

    ids = upstream(set(outputs))
    for _ in range(lag):
        ids = upstream({s for id_ in ids if id_ in neurons for s in neurons[id_].delayed_wires})
    return not ids <= neurons.keys()
