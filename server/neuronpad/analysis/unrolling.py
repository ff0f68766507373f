"""A recurrent network over some ticks, as a feedforward one with a copy of each node for each tick.

Ticks count from 1 here, as they do on the page, and tick 0 is the initial state.
"""

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.engine.arrays import Floats
from neuronpad.engine.errors import LimitError, NeuronpadError, quote
from neuronpad.engine.graph import neurons_by_depth
from neuronpad.engine.limits import MEGABYTE, Limits
from neuronpad.engine.network import Case, Input, Network, Neuron, Numbers

# In canvas units.
DEPTH_PITCH = 170
MIN_TICK_PITCH = 280
LANE_PITCH = 150
BLOCK_SIDE = 340


def unroll(network: Network, rows: Floats, limits: Limits) -> Network:
    """Its inputs are set to the rows, and its outputs are those of each tick in turn."""
    count, held = len(rows), network.delayed_sources
    _check(network, held, count, limits)

    start = [_at_start(node) for node in held]
    inputs, neurons = start.copy(), []
    for tick, row in enumerate(rows, start=1):
        values = _values_of(network, row)
        inputs += [_input_at(each, tick, values) for each in network.inputs]
        neurons += [_neuron_at(each, tick, last=tick == count) for each in network.neurons]

    softmax = {neuron.id for neuron in network.neurons if neuron.is_softmax}
    cases = [_case(each, start) for each in network.cases or [] if _fits(each, count, softmax)]
    places = _places(network, count)
    return Network(
        format="neuronpad",
        version=1,
        name=f"{network.name}, unrolled" if network.name else "Unrolled",
        notes=_notes(count, has_softmax=bool(softmax)),
        tolerance=network.tolerance,
        inputs=[replace(each, **places[each.id]) for each in inputs],
        neurons=[replace(each, **places[each.id]) for each in neurons],
        outputs=[_id_at(id_, tick) for tick in range(1, count + 1) for id_ in network.output_ids],
        cases=cases or UNSET,
        display=network.display,
    )


def _check(network: Network, held: list[Input | Neuron], count: int, limits: Limits) -> None:
    """Before anything is made, since the copies could fill the memory."""
    if count == 0:
        raise NeuronpadError("Unrolling needs at least one tick.")
    for node in held:
        if count > 1 and isinstance(node, Neuron) and node.is_softmax:
            raise NeuronpadError(
                f"This cannot be unrolled: {quote(node.label or node.id)} is a {node.activation} "
                "neuron that feeds the next tick, and a feedforward network has one softmax, "
                "at its end."
            )
    start = sum(node.size if isinstance(node, Input) else 1 for node in held)
    sizes = {
        "inputs": (sum(input_.size for input_ in network.inputs), start, limits.inputs),
        "neurons": (len(network.neurons), 0, limits.neurons),
        "wires": (network.wire_count, 0, limits.wires),
    }
    fitting = {name: (limit - once) // each for name, (each, once, limit) in sizes.items() if each}
    if count > min(fitting.values(), default=count):
        name = min(fitting, key=fitting.__getitem__)
        each, once, limit = sizes[name]
        raise LimitError(
            f"Unrolled, it would have {each * count + once:,} {name}; the limit is {limit:,}. "
            f"Of its {count:,} ticks, {max(fitting[name], 0):,} would fit."
        )
    if count * len(msgspec.json.encode(network.nodes)) > limits.file_bytes:
        raise LimitError(
            f"Unrolled, it would be larger than the limit of {limits.file_bytes // MEGABYTE} MB. "
            "Use fewer ticks."
        )


def _id_at(id_: str, tick: int) -> str:
    """No two are alike, whatever the ids hold: the tick is what follows the last @."""
    return f"{id_}@{tick}"


def _label_at(name: str, tick: int) -> str:
    """As in the formulas. It is short, so that it still has room among many ticks."""
    return f"{name}({tick})"


def _at_start(node: Input | Neuron) -> Input:
    """What a delayed source sends before the first tick. It is a signal, so it is not scaled."""
    start = Input(id=_id_at(node.id, 0), label=_label_at(node.label or node.id, 0))
    if isinstance(node, Input):
        value: Numbers = [0.0] * node.size if node.shape else 0.0
        return replace(start, shape=node.shape, switch=node.switch, value=value)
    value = node.initial or 0.0
    if node.is_binary and value in (0, 1):
        return replace(start, switch=True, value=value)
    reach = max(1.0, abs(value))
    return replace(start, min=-reach, max=reach, value=value)


def _values_of(network: Network, row: Floats) -> dict[str, Numbers]:
    values: dict[str, Numbers] = {}
    at = 0
    for input_ in network.plain_inputs:
        values[input_.id] = row[at : at + input_.size].tolist() if input_.shape else float(row[at])
        at += input_.size
    return values


def _input_at(input_: Input, tick: int, values: dict[str, Numbers]) -> Input:
    return replace(
        input_,
        id=_id_at(input_.id, tick),
        label=_label_at(input_.label or input_.id, tick),
        layer=UNSET,
        of=input_.of and [_id_at(id_, tick) for id_ in input_.of],
        # Inputs that share a column are its categories, of which one is on at each tick.
        column=input_.column and _label_at(input_.column, tick),
        value=values.get(input_.id, UNSET),
    )


def _neuron_at(neuron: Neuron, tick: int, *, last: bool) -> Neuron:
    """All of a network's softmax neurons share one whole, so only the last tick's can stay."""
    stops_at_z = neuron.is_softmax and not last
    name = neuron.label or neuron.id
    weights = {_id_at(id_, tick): weight for id_, weight in neuron.wires.items()}
    weights |= {_id_at(id_, tick - 1): weight for id_, weight in neuron.delayed_wires.items()}
    return Neuron(
        id=_id_at(neuron.id, tick),
        label=_label_at(f"z of {name}" if stops_at_z else name, tick),
        activation="linear" if stops_at_z else neuron.activation,
        slope=neuron.slope,
        bias=neuron.bias,
        threshold=neuron.threshold,
        weights=weights,
    )


def _fits(case: Case, count: int, softmax: set[str]) -> bool:
    """Whether it has as many ticks, and no target for a probability that is not there."""
    ticks = case.all_ticks
    return len(ticks) == count and all(softmax.isdisjoint(t.expect or {}) for t in ticks[:-1])


def _case(case: Case, start: list[Input]) -> Case:
    inputs: dict[str, Numbers] = {i.id: i.value for i in start if i.value and not i.shape}
    expect: dict[str, float] = {}
    for tick, each in enumerate(case.all_ticks, start=1):
        inputs |= {_id_at(id_, tick): value for id_, value in (each.inputs or {}).items()}
        expect |= {_id_at(id_, tick): target for id_, target in (each.expect or {}).items()}
    return replace(case, inputs=inputs, expect=expect or UNSET, ticks=UNSET)


def _places(network: Network, count: int) -> dict[str, dict[str, float]]:
    """The textbook's picture: time goes across, and the copies of a node stand in one lane.

    Within a tick each depth is a little further right, so that every wire runs forwards.
    """
    depths: list[list[Input] | list[Neuron]] = [network.inputs, *neurons_by_depth(network)]
    depth_of = {node.id: depth for depth, nodes in enumerate(depths) for node in nodes}
    depths_back = max(
        (depth_of[id_] - depth_of[n.id] for n in network.neurons for id_ in n.delayed_wires),
        default=0,
    )
    block = BLOCK_SIDE * any(input_.shape for input_ in network.inputs)
    tick_pitch = max(MIN_TICK_PITCH + block, (depths_back + 1) * DEPTH_PITCH + block // 2)

    places = {}
    y = 0
    for depth, nodes in enumerate(depths):
        x = depth * DEPTH_PITCH + (block // 2 if depth else 0)
        for node in nodes:
            height = LANE_PITCH + (BLOCK_SIDE if isinstance(node, Input) and node.shape else 0)
            for tick in range(count + 1):
                places[_id_at(node.id, tick)] = {"x": x + tick * tick_pitch, "y": y + height / 2}
            y += height
    return places


def _notes(count: int, *, has_softmax: bool) -> str:
    notes = (
        "The same computation with no loop. Every input and neuron has a copy for each tick, "
        "which is in brackets; (0) is the initial state. A delayed wire is now an ordinary one, "
        "from the tick before. A change to one copy’s weights leaves the others alone."
    )
    if has_softmax and count > 1:
        notes += (
            "\n\nA network has only one softmax, so the last tick gives probabilities. "
            "The earlier ticks stop at z, whose largest is the class that leads."
        )
    return notes
