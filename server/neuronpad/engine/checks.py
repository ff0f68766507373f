"""The rules of a network that its schema cannot state."""

from collections import Counter
from collections.abc import Iterable

from msgspec import UNSET, UnsetType

from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.features import FEATURES
from neuronpad.engine.graph import changed_neurons, is_in_order, neurons_by_depth
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Case, Input, Network, Neuron, Numbers

Nodes = dict[str, Input | Neuron]

FEATURE_FIELDS = ("id", "label", "layer", "feature", "of", "x", "y")


def check_network(network: Network, limits: Limits, like: Network | None = None) -> None:
    """If it is wired like a network that was checked already, its wires need no second look."""
    changed = changed_neurons(network, like) if like else None
    limits.check_counts(
        wires=network.wire_count,
        neurons=len(network.neurons),
        inputs=sum(input_.size for input_ in network.inputs),
    )
    nodes = {node.id: node for node in network.nodes}
    if len(nodes) < len(network.nodes):
        id_ = first_repeat(node.id for node in network.nodes)
        raise NeuronpadError(f"The id {quote(id_)} is used twice; every id must be different.")

    for node in nodes.values():
        if (node.x is UNSET) != (node.y is UNSET):
            raise NeuronpadError(f'{quote(node.id)} needs both "x" and "y", or neither.')
    for input_ in network.inputs:
        if input_.feature is UNSET:
            _check_input(input_)
        else:
            _check_feature(input_, input_.feature, nodes)
    for neuron in network.neurons if changed is None else changed:
        _check_neuron(neuron, nodes)
    _check_outputs(network.outputs or [], nodes)
    for number, case in enumerate(network.cases or [], start=1):
        _check_case(case, f"Case {quote(case.name or number)}", nodes)
    _check_sequence(network, nodes)
    if changed is None and not is_in_order(network):
        neurons_by_depth(network)  # refuses a loop
    _check_start(network, limits, like)


def first_repeat(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _check_start(network: Network, limits: Limits, like: Network | None) -> None:
    if network.start is UNSET:
        if network.role is not UNSET:
            raise NeuronpadError('The network has a "role", so it needs a "start".')
        return
    if network.task is UNSET:
        raise NeuronpadError('The network has a "start", so it needs a "task".')
    try:
        check_network(network.at_start(), limits, like.at_start() if like else None)
    except NeuronpadError as error:
        raise type(error)(f'In "start": {error}') from None


def _check_input(input_: Input) -> None:
    who = f"Input {quote(input_.id)}"
    if input_.of is not UNSET:
        raise NeuronpadError(f'{who} has an "of", so it needs a "feature", such as "square".')
    if problem := _misfit(input_.value, input_):
        raise NeuronpadError(f'{who} has the wrong "value": {problem}.')
    for field, numbers in (("offset", input_.offset), ("scale", input_.scale)):
        if isinstance(numbers, list) and (problem := _misfit(numbers, input_)):
            raise NeuronpadError(f'{who} has the wrong "{field}": {problem}.')
    if input_.min is not UNSET and input_.max is not UNSET and input_.min >= input_.max:
        raise NeuronpadError(f'{who} needs a "min" below its "max".')
    if input_.centre and len(input_.shape or []) != 2:
        raise NeuronpadError(f'{who} needs a "shape" of two sides to have "centre".')
    if input_.switch and input_.shape:
        raise NeuronpadError(f'{who} has a "shape", so it cannot be a "switch".')


def _check_feature(input_: Input, kind: str, nodes: Nodes) -> None:
    who = f"Input {quote(input_.id)}"
    for field in input_.__struct_fields__:
        if field not in FEATURE_FIELDS and getattr(input_, field) is not UNSET:
            raise NeuronpadError(
                f'{who} is a feature, computed from other inputs, so it cannot have "{field}".'
            )
    sources, arity = input_.of or [], FEATURES[kind].arity
    if len(sources) != arity:
        needed = "one input" if arity == 1 else "two inputs"
        raise NeuronpadError(
            f'{who} is a "{kind}", so its "of" must list {needed}, not {len(sources)}.'
        )
    for id_ in sources:
        if problem := _why_not_source(nodes.get(id_)):
            raise NeuronpadError(f"{who} is a feature of {quote(id_)}, but {problem}.")


def _why_not_source(node: Input | Neuron | None) -> str | None:
    if node is None:
        return "no input has that id"
    if isinstance(node, Neuron):
        return "that is a neuron, not an input"
    if node.feature:
        return "that is itself a feature"
    return "that is a block, not a single input" if node.shape else None


def _check_neuron(neuron: Neuron, nodes: Nodes) -> None:
    who = f"Neuron {quote(neuron.id)}"
    if neuron.bias is not UNSET and neuron.threshold is not UNSET:
        raise NeuronpadError(
            f'{who} has both a "bias" and a "threshold". Keep one: bias = −threshold.'
        )
    if neuron.slope is not UNSET and neuron.activation != "leaky_relu":
        raise NeuronpadError(f'{who} has a "slope", which only "leaky_relu" uses.')
    for source_id, weights in neuron.wires.items():
        source = nodes.get(source_id)
        if source is None:
            raise NeuronpadError(
                f"{who} has a wire from {quote(source_id)}, but no input or neuron has that id."
            )
        if isinstance(source, Neuron) and source.is_softmax:
            raise NeuronpadError(
                f"{who} has a wire from {quote(source_id)}, "
                f"but a {source.activation} neuron feeds nothing."
            )
        if problem := _misfit(weights, source):
            raise NeuronpadError(f"{who} has the wrong weights from {quote(source_id)}: {problem}.")
    for source_id, weights in neuron.delayed_wires.items():
        if source_id not in nodes:
            raise NeuronpadError(
                f"{who} has a delayed wire from {quote(source_id)}, "
                "but no input or neuron has that id."
            )
        if problem := _misfit(weights, nodes[source_id]):
            raise NeuronpadError(
                f"{who} has the wrong delayed weights from {quote(source_id)}: {problem}."
            )


def _check_outputs(outputs: list[str], nodes: Nodes) -> None:
    for id_ in outputs:
        if not isinstance(nodes.get(id_), Neuron):
            raise NeuronpadError(f'"outputs" names {quote(id_)}, but no neuron has that id.')
    if outputs and (repeat := first_repeat(outputs)) is not None:
        raise NeuronpadError(f'"outputs" names {quote(repeat)} twice.')


def _check_case(case: Case, who: str, nodes: Nodes) -> None:
    for field in ("inputs", "expect"):
        if case.ticks and getattr(case, field) is not UNSET:
            raise NeuronpadError(f'{who} has "ticks", so its "{field}" must go inside those.')
    for number, tick in enumerate(case.all_ticks, start=1):
        where = f"{who}, tick {number}" if case.ticks else who
        _check_values(tick.inputs or {}, where, nodes)
        for id_ in tick.expect or {}:
            if not isinstance(nodes.get(id_), Neuron):
                raise NeuronpadError(f"{where} expects {quote(id_)}, but no neuron has that id.")


def _check_sequence(network: Network, nodes: Nodes) -> None:
    if network.sequence is UNSET:
        return
    for input_ in network.inputs:
        if input_.value is not UNSET:
            raise NeuronpadError(
                f'Input {quote(input_.id)} has a "value", but the network has a "sequence", '
                "which holds its value at each tick. Keep one."
            )
    for number, values in enumerate(network.sequence, start=1):
        _check_values(values, f'Tick {number} of "sequence"', nodes)


def check_state(state: dict[str, Numbers], sources: list[Input | Neuron]) -> None:
    by_id = {node.id: node for node in sources}
    for id_, signal in state.items():
        if id_ not in by_id:
            raise NeuronpadError(f'"state" names {quote(id_)}, but no delayed wire comes from it.')
        if problem := _misfit(signal, by_id[id_]):
            raise NeuronpadError(f'"state" has the wrong value for {quote(id_)}: {problem}.')


def _check_values(values: dict[str, Numbers], who: str, nodes: Nodes) -> None:
    for id_, value in values.items():
        input_ = nodes.get(id_)
        if not isinstance(input_, Input):
            raise NeuronpadError(f"{who} sets {quote(id_)}, but no input has that id.")
        if input_.feature:
            raise NeuronpadError(
                f"{who} sets {quote(id_)}, but that is a feature, computed from other inputs."
            )
        if problem := _misfit(value, input_):
            raise NeuronpadError(f"{who} has the wrong value for {quote(id_)}: {problem}.")


def _misfit(numbers: Numbers | UnsetType, node: Input | Neuron) -> str | None:
    """Says how numbers fail to be one for each signal that the node sends."""
    if numbers is UNSET:
        return None
    if isinstance(node, Neuron) or not node.shape:
        return "it needs one number, not a list" if isinstance(numbers, list) else None
    if not isinstance(numbers, list):
        return f"it needs a list of {node.size} numbers, not one number"
    if len(numbers) != node.size:
        return f"it needs {node.size} numbers, not {len(numbers)}"
    return None
