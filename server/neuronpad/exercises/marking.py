"""Marks a network against an exercise's cases, locks and budget, whatever it claims itself."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np
from msgspec import UNSET

from neuronpad.engine.arrays import Flags, Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Case, Delayed, Input, Network, Neuron, Numbers, Source
from neuronpad.engine.prediction import probe_sequences
from neuronpad.engine.rows import case_row, flatten

DEFAULT_TOLERANCE = 0.05
ROWS_PER_PASS = 20
TOO_MANY_CASES = "The exercise has too many cases for a network of this size."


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
        failures = Marker(exercise).failures(submission)
    except NeuronpadError as error:
        return refused(exercise, str(error))
    failed = [case_name(exercise, index) for index in failures]
    return Mark(total - len(failed), total, failed)


def cost_in_rows(exercise: Network, network: Network) -> int:
    """Cases run side by side, but a recurrent network needs a pass for each tick of the longest."""
    lengths = [len(case.ticks) if case.ticks else 1 for case in exercise.cases or []]
    passes = max(lengths, default=0) if network.is_recurrent else 0
    return sum(lengths) + ROWS_PER_PASS * passes


def cost_in_signals(exercise: Network, network: Network) -> int:
    return signal_count(network) * cost_in_rows(exercise, network)


def signal_count(network: Network) -> int:
    return sum(input_.size for input_ in network.inputs) + len(network.neurons)


def case_name(exercise: Network, index: int) -> str:
    return (exercise.cases or [])[index].name or f"Case {index + 1}"


def match_nodes(exercise: Network, submission: Network) -> dict[str, str]:
    """The submission's id for each of the exercise's that it has."""
    matches = _match(exercise.plain_inputs, submission.plain_inputs)
    matches |= _match_features(exercise, submission, matches)
    return matches | _match(exercise.neurons, submission.neurons)


def try_cases(exercise: Network, compiled: CompiledNetwork) -> list[Outcome | SequenceOutcome]:
    """Of a network on its own cases, with every output."""
    marker = Marker(exercise, also_shown=compiled.outputs)
    outputs, misses = marker.run(compiled, {node.id: node.id for node in exercise.nodes})
    ids = [neuron.id for neuron in marker.neurons]
    ticks = (
        (dict(zip(ids, column, strict=True)), missed)
        for column, missed in zip(outputs.T.tolist(), misses.tolist(), strict=True)
    )
    return [
        _outcome(case, list(islice(ticks, len(case.all_ticks)))) for case in exercise.cases or []
    ]


class Marker:
    """An exercise's cases as arrays, made once for a whole class."""

    def __init__(self, exercise: Network, also_shown: Iterable[str] = ()) -> None:
        self.exercise = exercise
        cases = exercise.cases or []
        ticks = [tick for case in cases for tick in case.all_ticks]
        self._lengths = [len(case.all_ticks) for case in cases]
        self._case_of_tick = np.repeat(np.arange(len(cases)), self._lengths)
        self._values = [
            (input_, np.reshape([case_row(tick, [input_]) for tick in ticks], (-1, input_.size)))
            for input_ in exercise.plain_inputs
        ]

        shown = {id_ for tick in ticks for id_ in tick.expect or {}}.union(also_shown)
        self.neurons = [neuron for neuron in exercise.neurons if neuron.id in shown]
        # Nothing is far from NaN, so it stands where there is no target.
        self._targets = np.full((len(self.neurons), len(ticks)), np.nan)
        row_of = {neuron.id: row for row, neuron in enumerate(self.neurons)}
        for column, tick in enumerate(ticks):
            for id_, target in (tick.expect or {}).items():
                self._targets[row_of[id_], column] = target
        self._rounding = 1e-12 * (1 + np.abs(self._targets))

    @cached_property
    def _start(self) -> CompiledNetwork:
        return CompiledNetwork(self.exercise)

    def failures(self, submission: Network) -> list[int]:
        """The indices of the cases that it fails. Raises if it breaks the exercise's rules."""
        exercise = self.exercise
        if exercise.budget is not UNSET and len(submission.neurons) > exercise.budget:
            raise NeuronpadError(
                f"It has {len(submission.neurons)} neurons; the budget is {exercise.budget}."
            )
        matches = match_nodes(exercise, submission)
        for neuron in exercise.neurons:
            if neuron.locked:
                _check_lock(neuron, exercise, submission, matches)
        # Most students change only numbers, so the start's wiring need not be compiled again.
        _, misses = self.run(CompiledNetwork(submission, like=self._start), matches)
        return sorted(set(self._case_of_tick[misses].tolist()))

    @np.errstate(over="ignore")
    def run(self, compiled: CompiledNetwork, matches: dict[str, str]) -> tuple[Floats, Flags]:
        """The outputs by [neuron, tick], and whether each tick misses a target."""
        rows = np.zeros((len(self._case_of_tick), compiled.row_width))
        for input_, values in self._values:
            slots = compiled.slots[_counterpart(input_, matches)]
            if len(slots) != input_.size:
                raise NeuronpadError(f"Its input {_name(input_)} should have {input_.size} values.")
            rows[:, slots.start : slots.stop] = values
        ids = [_counterpart(neuron, matches) for neuron in self.neurons]
        outputs = probe_sequences(compiled, rows, self._lengths, ids)

        smooth = DEFAULT_TOLERANCE if self.exercise.tolerance is UNSET else self.exercise.tolerance
        exact = {neuron.id for neuron in compiled.network.neurons if neuron.is_binary}
        tolerances = np.array([0 if id_ in exact else smooth for id_ in ids])[:, np.newaxis]
        far = np.abs(outputs - self._targets) > tolerances + self._rounding
        return outputs, np.logical_or.reduce(far, axis=0)


def _outcome(case: Case, results: list[tuple[dict[str, float], bool]]) -> Outcome | SequenceOutcome:
    outputs = [by_id for by_id, _ in results]
    ticks = [
        not missed if tick.expect else None
        for tick, (_, missed) in zip(case.all_ticks, results, strict=True)
    ]
    if not case.ticks:
        return Outcome(outputs[0], ticks[0])
    return SequenceOutcome(outputs, False not in ticks if case.has_target else None, ticks)


def _match(required: Sequence[Input | Neuron], given: Sequence[Input | Neuron]) -> dict[str, str]:
    """By id, and then by what is written on the canvas, where that is beyond doubt."""
    ids = {node.id for node in given}
    matches = {node.id: node.id for node in required if node.id in ids}
    if len(matches) == len(required):
        return matches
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
    if not submission.features:
        return {}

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
