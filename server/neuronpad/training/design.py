"""A new network that suits a table, or a task."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.data.generated import GENERATED
from neuronpad.data.roles import MAX_CATEGORIES
from neuronpad.data.table import Column, Table
from neuronpad.data.tasks import DEFAULT_DELAY, Task
from neuronpad.engine.activations import ActivationName
from neuronpad.engine.checks import check_network
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.limits import Limits
from neuronpad.engine.network import Data, Input, Network, Neuron, Numbers
from neuronpad.training.samples import (
    MAX_CLASSES,
    Samples,
    chosen_columns,
    classes_of,
    from_table,
    holds_classes,
    usable_rows,
)
from neuronpad.training.scaling import STANDARDISED, fit_scaling
from neuronpad.training.sequence_samples import from_ordered_table, from_task
from neuronpad.training.split import with_split

MIN_PICTURE_PIXELS = 64
MAX_SMALL_INPUTS, MAX_SMALL_OUTPUTS = 32, 4
MAX_LOOPED = 16  # neurons in a layer that is wired to itself
LOOP_GAIN = 0.9
# The network's name, its output's label, and its hidden neurons.
TASK_DESIGNS = {
    "parity": ("Running parity", "odd", 12),
    "echo": ("An echo", "echo", 4),
    "wave": ("The next point of a wave", "next", 8),
}


def design_network(table: Table, data: Data, hidden: list[int] | None, limits: Limits) -> Network:
    columns, target = chosen_columns(table, data)
    if not columns:
        raise NeuronpadError("Choose at least one column for the inputs, besides the target.")
    rows = usable_rows(table, columns, target, data)
    generated = data.source in GENERATED
    inputs = (
        [Input(id=f"x{n}", value=0.5) for n in range(1, len(columns) + 1)]
        if generated
        else _inputs(columns)
    )
    width = sum(input_.size for input_ in inputs)

    classes = classes_of(target, rows)[0]
    classifies = target.categories is not None or (
        holds_classes(target, rows) if data.predict is UNSET else data.predict == "class"
    )
    if classifies and not 2 <= len(classes) <= MAX_CLASSES:
        raise NeuronpadError(
            f"{quote(target.name)} has {len(classes):,} different values; as classes it needs 2 "
            f"to {MAX_CLASSES}."
        )
    count = len(classes) if classifies and not generated else 1
    # With wires straight from the inputs, the hidden layer need only learn what a line leaves.
    shortcuts = hidden is None and not generated and not classifies
    if hidden is None:
        size = _hidden_size(width, count, len(rows))
        hidden = [8, 8] if generated else [min(size, MAX_LOOPED) if data.ordered else size]
    recurrent = bool(data.ordered)
    _check_size([width, *hidden, count], limits, recurrent=recurrent)

    rng = np.random.default_rng(data.seed or 0)
    # A ReLU has no bound, so what goes round a loop of them can grow for ever.
    activation: ActivationName = "tanh" if recurrent or _is_small(width, count) else "relu"
    neurons, sources = _hidden_layers(inputs, hidden, activation, rng, looped=recurrent)
    looped = recurrent and not hidden
    if count > 1:
        last = _layer([f"y{n}" for n in range(count)], "softmax", sources, rng, looped=looped)
        last = [replace(neuron, label=name) for neuron, name in zip(last, classes, strict=True)]
    else:
        only = "y" if classifies or generated else STANDARDISED
        last = _layer([only], "sigmoid" if classifies else "linear", sources, rng, looped=looped)
        if not classifies and not generated:
            direct = {i.id: [0.0] * i.size if i.shape else 0.0 for i in inputs if shortcuts}
            neurons.append(replace(last[0], weights=direct | last[0].wires))
            units = Neuron(id="y", activation="linear", locked=True, weights={STANDARDISED: 1})
            last = [replace(units, label=target.name)]

    past = {input_.id for input_ in inputs if input_.column == target.name}
    network = Network(
        format="neuronpad",
        version=1,
        name=data.source.capitalize() if data.source != "table" else f"Predicting {target.name}",
        inputs=inputs,
        neurons=[_with_delayed(neuron, past) for neuron in neurons + last],
        outputs=[neuron.id for neuron in last],
        splits={},
    )
    check_network(network, limits)
    chosen = replace(data, predict="class" if classifies else "number")
    samples = (from_ordered_table if recurrent else from_table)(network, table, chosen)
    return with_split(fit_scaling(network, samples), data, samples.split)


def design_for_task(task: Task, data: Data, hidden: list[int] | None, limits: Limits) -> Network:
    """A recurrent network, with one of the test's sequences in its inputs."""
    name, label, size = TASK_DESIGNS[data.source]
    if hidden is None:
        # An echo must hold a bit for each tick of its delay, and learns better with room to spare.
        held = (data.delay or DEFAULT_DELAY) if data.source == "echo" else 0
        hidden = [max(size, 2 * held)]
    _check_size([1, *hidden, 1], limits, recurrent=True)
    rng = np.random.default_rng(data.seed or 0)
    inputs = [Input(id="x", switch=True) if task.classes else Input(id="x", min=-1, max=1)]
    neurons, sources = _hidden_layers(inputs, hidden, "tanh", rng, looped=True)
    last = _layer(["y"], "sigmoid" if task.classes else "linear", sources, rng, looped=not hidden)
    network = Network(
        format="neuronpad",
        version=1,
        name=name,
        inputs=inputs,
        neurons=[*neurons, replace(last[0], label=label)],
        outputs=["y"],
        splits={},
    )
    samples = from_task(network, task, data)
    shown = (samples.test if len(samples.test) else samples.training)[0] // task.inputs.shape[1]
    sequence: list[dict[str, Numbers]] = [{"x": value} for value in task.inputs[shown].tolist()]
    return with_split(replace(network, sequence=sequence), data, samples.split)


def with_class_labels(network: Network, samples: Samples) -> Network:
    """A class's output has the class as its label, and the outputs are named from now on."""
    classes = (samples.classes or [])[-len(samples.outputs) :]
    labels = dict(zip(samples.outputs, classes, strict=False))
    lone = len(samples.outputs) == 1
    neurons = [
        replace(n, label=labels[n.id]) if n.id in labels and not (lone and n.label) else n
        for n in network.neurons
    ]
    return replace(network, neurons=neurons, outputs=samples.outputs)


def _check_size(sizes: list[int], limits: Limits, *, recurrent: bool) -> None:
    wires = sum(a * b for a, b in itertools.pairwise(sizes))
    loops = sum(size**2 for size in sizes[1:-1]) if recurrent else 0
    limits.check_counts(wires=wires + loops, neurons=sum(sizes[1:]), inputs=sizes[0])


def _hidden_layers(
    inputs: list[Input],
    sizes: list[int],
    activation: ActivationName,
    rng: np.random.Generator,
    *,
    looped: bool,
) -> tuple[list[Neuron], Sequence[Input | Neuron]]:
    """Their neurons, and what the outputs are to read."""
    neurons: list[Neuron] = []
    sources: list[Input] | list[Neuron] = inputs
    for number, size in enumerate(sizes, start=1):
        ids = [
            f"h{number}.{place}" if len(sizes) > 1 else f"h{place}" for place in range(1, size + 1)
        ]
        sources = _layer(ids, activation, sources, rng, looped=looped)
        neurons += sources
    return neurons, sources


def _with_delayed(neuron: Neuron, sources: set[str]) -> Neuron:
    """With its wires from `sources` made delayed."""
    moved = {id_: weight for id_, weight in neuron.wires.items() if id_ in sources}
    if not moved:
        return neuron
    kept = {id_: weight for id_, weight in neuron.wires.items() if id_ not in sources}
    return replace(neuron, weights=kept, delayed=moved | (neuron.delayed or {}))


def _is_small(inputs: int, outputs: int) -> bool:
    return inputs <= MAX_SMALL_INPUTS and outputs <= MAX_SMALL_OUTPUTS


def _hidden_size(inputs: int, outputs: int, rows: int) -> int:
    """Few enough to read, unless there is much to learn and enough to learn it from."""
    return 8 if _is_small(inputs, outputs) and rows < 500 else 32


def _inputs(columns: list[Column]) -> list[Input]:
    if all(column.categories is None for column in columns) and len(columns) >= MIN_PICTURE_PIXELS:
        side = math.isqrt(len(columns))
        highs = [np.nanmax(column.values, initial=0) for column in columns]
        lowest = min(np.nanmin(column.values, initial=1) for column in columns)
        pixels = lowest == 0 < max(highs) <= 255
        if side**2 == len(columns) and pixels and np.median(highs) >= max(highs) / 2:
            return [
                Input(
                    id="picture",
                    shape=[side, side],
                    centre=side == 28 or UNSET,
                    column=columns[0].name,
                )
            ]
    inputs: list[Input] = []
    for column in columns:
        if column.categories and len(column.categories) > MAX_CATEGORIES:
            raise NeuronpadError(
                f"{quote(column.name)} has {len(column.categories):,} different texts, "
                "which is too many for categories. Leave it out."
            )
        categories: Sequence[str | None] = column.categories or (None,)
        for category in categories:
            made = Input(id=f"x{len(inputs) + 1}", label=column.name, column=column.name)
            inputs.append(
                made
                if category is None
                else replace(made, label=f"{column.name}: {category}", equals=category, switch=True)
            )
    return inputs


def _layer(
    ids: list[str],
    activation: ActivationName,
    sources: Sequence[Input | Neuron],
    rng: np.random.Generator,
    *,
    looped: bool,
) -> list[Neuron]:
    """Glorot's starting weights, which keep signals about the same size from layer to layer."""
    sizes = [
        source.size if isinstance(source, Input) and source.shape else None for source in sources
    ]
    bound = math.sqrt(6 / (sum(size or 1 for size in sizes) + len(ids)))

    def weights() -> dict[str, Numbers]:
        drawn = (np.round(rng.uniform(-bound, bound, size), 3).tolist() for size in sizes)
        return {source.id: weight for source, weight in zip(sources, drawn, strict=True)}

    neurons = [Neuron(id=id_, activation=activation, bias=0.0, weights=weights()) for id_ in ids]
    if not looped:
        return neurons
    # An orthogonal matrix keeps a signal's size from tick to tick, and a δ's on the way back.
    matrix = LOOP_GAIN * np.linalg.qr(rng.normal(size=(len(ids), len(ids)))).Q
    return [
        replace(neuron, delayed=dict(zip(ids, row, strict=True)))
        for neuron, row in zip(neurons, matrix.round(2).tolist(), strict=True)
    ]
