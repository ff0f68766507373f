"""Marks a network against an exercise's cases, locks and budget, whatever it claims itself."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from msgspec import UNSET

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Case, Delayed, Input, Network, Neuron, Numbers, Source
from neuronpad.engine.prediction import probe_sequences
from neuronpad.engine.rows import case_row, flatten

DEFAULT_TOLERANCE = 0.05


@dataclass(frozen=True)
class Mark:
    passed: int
    total: int
    failed: list[str] = field(default_factory=list)  # the names of cases
    problem: str | None = None  # why no case counts


@dataclass(frozen=True)
class Outcome:
    outputs: dict[str, float]
    passes: bool | None  # None if the case has no target


@dataclass(frozen=True)
class SequenceOutcome:
    """Of a case that has ticks."""

    outputs: list[dict[str, float]]
    passes: bool | None
    ticks: list[bool | None]  # whether each passes


def marked_cases(exercise: Network) -> list[Case]:
    cases = [case for case in exercise.cases or [] if case.has_target]
    if not cases:
        raise NeuronpadError("The exercise has no case with a target, so nothing to mark.")
    return cases


def refused(exercise: Network, problem: str) -> Mark:
    return Mark(0, len(marked_cases(exercise)), problem=problem)


def mark(exercise: Network, submission: Network) -> Mark:
    exercise = exercise.at_start()
    total = len(marked_cases(exercise))
    try:
        if exercise.budget is not UNSET and len(submission.neurons) > exercise.budget:
            raise NeuronpadError(
                f"It has {len(submission.neurons)} neurons; the budget is {exercise.budget}."
            )
        matches = _match(exercise.plain_inputs, submission.plain_inputs)
        matches |= _match_features(exercise, submission, matches)
        matches |= _match(exercise.neurons, submission.neurons)
        for neuron in exercise.neurons:
            if neuron.locked:
                _check_lock(neuron, exercise, submission, matches)
        outcomes = try_cases(exercise, CompiledNetwork(submission), matches)
    except NeuronpadError as error:
        return refused(exercise, str(error))

    failed = [
        case.name or f"Case {number}"
        for number, (case, outcome) in enumerate(
            zip(exercise.cases or [], outcomes, strict=True), 1
        )
        if outcome.passes is False
    ]
    return Mark(total - len(failed), total, failed)


def try_cases(
    exercise: Network, compiled: CompiledNetwork, matches: dict[str, str] | None = None
) -> list[Outcome | SequenceOutcome]:
    """`matches` gives the network's id for each of the exercise's; by default they are equal."""
    cases = exercise.cases or []
    ticks = [tick for case in cases for tick in case.all_ticks]
    shown = {id_ for tick in ticks for id_ in tick.expect or {}}
    if matches is None:
        matches = {node.id: node.id for node in exercise.nodes}
        shown.update(compiled.outputs)
    neurons = [neuron for neuron in exercise.neurons if neuron.id in shown]

    rows = np.zeros((len(ticks), compiled.row_width))
    for input_ in exercise.plain_inputs:
        slots = compiled.slots[_counterpart(input_, matches)]
        if len(slots) != input_.size:
            raise NeuronpadError(f"Its input {_name(input_)} should have {input_.size} values.")
        for row, tick in zip(rows, ticks, strict=True):
            row[slots.start : slots.stop] = case_row(tick, [input_])
    lengths = [len(case.all_ticks) for case in cases]
    outputs = probe_sequences(compiled, rows, lengths, [_counterpart(n, matches) for n in neurons])

    smooth = DEFAULT_TOLERANCE if exercise.tolerance is UNSET else exercise.tolerance
    exact = {n.id for n in compiled.network.neurons if n.is_binary}
    tolerances = {n.id: 0 if matches[n.id] in exact else smooth for n in neurons}
    by_id = (dict(zip(tolerances, column, strict=True)) for column in outputs.T.tolist())
    return [_outcome(case, list(islice(by_id, len(case.all_ticks))), tolerances) for case in cases]


def _outcome(
    case: Case, outputs: list[dict[str, float]], tolerances: dict[str, float]
) -> Outcome | SequenceOutcome:
    ticks = []
    for tick, got in zip(case.all_ticks, outputs, strict=True):
        near = [
            abs(got[id_] - value) <= tolerances[id_] + 1e-12 * (1 + abs(value))
            for id_, value in (tick.expect or {}).items()
        ]
        ticks.append(all(near) if near else None)
    if not case.ticks:
        return Outcome(outputs[0], ticks[0])
    return SequenceOutcome(outputs, False not in ticks if case.has_target else None, ticks)


def _match(required: Sequence[Input | Neuron], given: Sequence[Input | Neuron]) -> dict[str, str]:
    """By id, and then by what is written on the canvas, where that is beyond doubt."""
    ids = {node.id for node in given}
    matches = {node.id: node.id for node in required if node.id in ids}
    spare: dict[str, list[str]] = {}
    for node in given:
        if node.id not in matches:
            spare.setdefault(_plain(node), []).append(node.id)
    for node in required:
        if node.id not in matches and len(spare.get(_plain(node), [])) == 1:
            matches[node.id] = spare.pop(_plain(node))[0]
    return matches


def _match_features(
    exercise: Network, submission: Network, inputs: dict[str, str]
) -> dict[str, str]:
    """By what they compute. One that is not given would get round what the exercise teaches."""

    def key(feature: Input, sources: Iterable[str]) -> tuple[object, ...]:
        return feature.feature, *sorted(sources)

    given = {
        feature.id: key(feature, (inputs.get(id_, "") for id_ in feature.of or []))
        for feature in exercise.features
    }
    theirs = {feature.id: key(feature, feature.of or []) for feature in submission.features}
    allowed = set(given.values())
    for feature in submission.features:
        if theirs[feature.id] not in allowed:
            raise NeuronpadError(
                f"It has the feature {_name(feature)}, which the exercise does not give."
            )
    by_key = {computes: id_ for id_, computes in theirs.items()}
    return {
        id_: id_ if theirs.get(id_) == computes else by_key[computes]
        for id_, computes in given.items()
        if computes in by_key
    }


def _plain(node: Input | Neuron) -> str:
    return unicodedata.normalize("NFKC", node.label or node.id).strip().casefold()


def _name(node: Input | Neuron) -> str:
    return quote(node.label or node.id)


def _counterpart(node: Input | Neuron, matches: dict[str, str]) -> str:
    if node.id not in matches:
        kind = type(node).__name__.lower()
        raise NeuronpadError(f"It needs exactly one {kind} called {_name(node)}.")
    return matches[node.id]


def _check_lock(
    neuron: Neuron, exercise: Network, submission: Network, matches: dict[str, str]
) -> None:
    their_id = _counterpart(neuron, matches)
    theirs = next(n for n in submission.neurons if n.id == their_id)
    # A wire of weight 0 is as good as none.
    own_wires: dict[Source, Numbers] = {
        **{matches.get(id_, ""): w for id_, w in neuron.wires.items() if w},
        **{Delayed(matches.get(id_, "")): w for id_, w in neuron.delayed_wires.items() if w},
    }
    their_wires = {source: weight for source, weight in theirs.all_wires.items() if weight}
    settings = [
        (n.activation, n.effective_bias, n.effective_slope, n.initial or 0)
        for n in (neuron, theirs)
    ]

    # Scaling an input would change what the locked weights make of it.
    their_inputs = {input_.id: input_ for input_ in submission.inputs}
    read = {*neuron.wires, *neuron.delayed_wires}
    read |= {id_ for f in exercise.features if f.id in read for id_ in f.of or []}
    fed_by = [input_ for input_ in exercise.plain_inputs if input_.id in read]
    counterparts = [their_inputs[_counterpart(input_, matches)] for input_ in fed_by]
    scaled_alike = all(
        np.array_equal(flatten(fed_by, name, default), flatten(counterparts, name, default))
        for name, default in (("offset", 0), ("scale", 1))
    )
    if own_wires != their_wires or settings[0] != settings[1] or not scaled_alike:
        raise NeuronpadError(f"The locked neuron {_name(neuron)} has been changed.")
