"""Recurrent networks against a pencil, exact fractions and the unrolled network."""

import random
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from networks import engine, network, neuron, random_graph, read, recurrent
from neuronpad import NeuronpadError, load
from neuronpad.analysis.unrolling import unroll
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.parameters import Parameters
from neuronpad.engine.prediction import Run, predict, probe_sequences
from neuronpad.engine.sequence import run_sequence
from neuronpad.exercises.marking import mark
from neuronpad.loading import open_example

EXACT = {
    "step": lambda z: Fraction(z >= 0),
    "perceptron": lambda z: Fraction(z > 0),
    "relu": lambda z: max(z, Fraction(0)),
    "linear": lambda z: z,
}
TOTAL = neuron("total", "linear", {"x": 1}, delayed={"total": 1})


def traced_outputs(compiled, rows):
    return run_sequence(compiled, rows).signals[compiled.slots_of(compiled.outputs)].T


def exact(number):
    return Fraction(str(number))


def decimal_graph(rng):
    """Its sums stay in hundredths, and so often tie: only a 0 or 1 meets a weight in tenths."""
    kinds = {f"n{index}": rng.choice(sorted(EXACT)) for index in range(rng.randint(1, 6))}
    binary = {id_ for id_, kind in kinds.items() if kind in ("step", "perceptron")}

    def tenths():
        return rng.randint(-4, 4) / 10

    def wires(target, sources):
        smooth = [id_ for id_ in sources if id_ in kinds.keys() - binary]
        if target not in binary:  # with one smooth source at most, errors cannot multiply
            smooth = rng.sample(smooth, min(1, len(smooth)))
        others = [id_ for id_ in sources if id_ in {"a", "b"} | binary and rng.random() < 0.6]
        return {id_: tenths() for id_ in others} | {id_: rng.choice([-1, 1]) for id_ in smooth}

    neurons = []
    for index, (id_, kind) in enumerate(kinds.items()):
        earlier = list(kinds)[:index]
        now = wires(id_, ["a", "b", *(n for n in earlier if id_ in binary or n in binary)])
        initial = rng.randint(0, 1) if id_ in binary else tenths()
        delayed = wires(id_, ["a", "b", *kinds])
        neurons.append(neuron(id_, kind, now, delayed=delayed, bias=tenths(), initial=initial))
    inputs = [{"id": "a"}, {"id": "b", "offset": 1000.1, "scale": 2}]
    return network(inputs, *neurons, outputs=list(kinds))


def in_fractions(document, rows):
    neurons = document["neurons"]
    before = {"a": 0, "b": 0} | {each["id"]: exact(each["initial"]) for each in neurons}
    for a, b in rows:
        now = {"a": exact(a), "b": (exact(b) - exact(1000.1)) * 2}
        for each in neurons:
            z = exact(each["bias"])
            z += sum(exact(weight) * now[id_] for id_, weight in each["weights"].items())
            z += sum(exact(weight) * before[id_] for id_, weight in each["delayed"].items())
            now[each["id"]] = EXACT[each["activation"]](z)
        yield [float(now[each["id"]]) for each in neurons]
        before = now


@pytest.mark.parametrize("seed", range(100))
def test_every_tick_agrees_with_exact_fractions(seed):
    rng = random.Random(seed)
    document = decimal_graph(rng)
    rows = [[rng.randint(-2, 2), rng.choice([1000.1, 1000.6, 999.6])] for _ in range(30)]
    expected = list(in_fractions(document, rows))
    rng.shuffle(document["neurons"])
    compiled = engine(document)
    np.testing.assert_allclose(traced_outputs(compiled, rows), expected, atol=1e-9)
    np.testing.assert_allclose(compiled.predict(rows), expected, atol=1e-9)


def looped_graph(rng, *, softmax):
    """With a block, a feature and scaling, any of which may be a delayed source."""
    document = random_graph(rng)
    document["inputs"].append({"id": "ab", "feature": "product", "of": ["a", "b"]})
    ids = [node["id"] for node in document["inputs"] + document["neurons"]]
    for each in document["neurons"]:
        if not softmax and "softmax" in each["activation"]:
            each["activation"] = "step"
        each["initial"] = rng.uniform(-1, 1)
        each["delayed"] = {
            id_: [rng.uniform(-1, 1) for _ in range(3)] if id_ == "p" else rng.uniform(-0.4, 0.4)
            for id_ in rng.sample(ids, rng.randint(1, 3))
        }
    return document


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_the_unrolled_network(seed):
    compiled = engine(looped_graph(random.Random(seed), softmax=False))
    rows = np.random.default_rng(seed).normal(size=(20, 5))
    unrolled = CompiledNetwork(unroll(compiled.network, rows, DEFAULT_LIMITS))
    expected = predict(unrolled, [unrolled.values]).reshape(20, -1)
    np.testing.assert_allclose(traced_outputs(compiled, rows), expected, atol=1e-9)
    np.testing.assert_allclose(compiled.predict(rows), expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(40))
def test_the_way_that_ticks_are_batched_changes_nothing(seed):
    compiled = engine(looped_graph(random.Random(seed), softmax=True))
    rows = np.random.default_rng(seed).normal(size=(60, 5))
    run = Run(compiled)
    in_parts = np.vstack([run.predict(part) for part in np.split(rows, [3, 3, 25, 26])])
    np.testing.assert_allclose(in_parts, traced_outputs(compiled, rows), atol=1e-9)

    side_by_side = probe_sequences(compiled, rows, [7, 1, 40, 12], compiled.outputs).T
    apart = [traced_outputs(compiled, part) for part in np.split(rows, [7, 8, 48])]
    np.testing.assert_allclose(side_by_side, np.vstack(apart), atol=1e-9)


def test_a_softmax_neuron_feeds_the_next_tick():
    document = network(
        "",
        neuron("p", "softmax", {}, delayed={"q": 2}),
        neuron("q", "softmax", {}, initial=1),
    )
    first = 1 / (1 + np.exp(-2))
    second = 1 / (1 + np.exp(-2 * (1 - first)))
    assert engine(document).predict([[]] * 20)[:2, 0] == pytest.approx([first, second])


@pytest.mark.parametrize("ticks", [8, 3000, 70_000])
def test_a_running_sum_meets_its_threshold_at_the_very_tick(ticks):
    goal = ticks / 10
    document = network(
        "x",
        TOTAL,
        neuron("reaches", "step", {"total": 1}, threshold=goal),
        neuron("exceeds", "perceptron", {"total": 1}, threshold=goal),
        neuron("nearly", "step", {"total": 1}, threshold=goal + 1e-6),
    )
    outputs = engine(document).predict(np.full((ticks + 1, 1), 0.1))
    assert (outputs.argmax(axis=0) + 1).tolist() == [ticks, ticks + 1, ticks + 1]


def test_a_tie_inside_a_loop_leaves_nothing_to_grow():
    """In floats 0.1 + 0.2 − 0.3 is not 0, and doubling it at each tick would overflow."""
    document = network("a b", neuron("y", "linear", {"a": 1, "b": 1}, bias=-0.3, delayed={"y": 2}))
    assert not engine(document).predict([[0.3, 0]] * 9000 + [[0.1, 0.2]] * 2000).any()


@pytest.mark.parametrize("activation", ["linear", "relu"])
def test_growth_without_bound_names_the_neuron_and_the_tick(activation):
    document = network(
        "x",
        neuron("watcher", "tanh", {}, delayed={"y": 1}),
        neuron("y", activation, {"x": 1}, delayed={"y": 2}, label="doubler"),
    )
    rows = np.zeros((12_000, 1))
    rows[9999] = 1  # at tick 10,000; and 2¹⁰²⁴ is the first power of 2 that no float holds
    with pytest.raises(NeuronpadError, match='Neuron "doubler" overflows at tick 11024:'):
        engine(document).predict(rows)


def test_memory_does_not_grow_with_the_ticks():
    def peak(ticks):
        compiled, rows = engine(recurrent(1, 16, 1)), np.ones((ticks, 1))
        tracemalloc.start()
        compiled.predict(rows)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(14_000) - peak(4000) < 10_000 * 16  # an output's own 8 bytes, and little more


def test_each_prediction_starts_from_the_initial_state():
    blinker = load("example:blinker")
    assert blinker.predict([[1]] * 3).tolist() == blinker.predict([[1]] * 3).tolist()
    assert blinker.predict([[1]] * 3).tolist() == [[1], [0], [1]]
    assert blinker.predict([]).shape == (0, 1)


def test_the_serial_adder_adds_long_numbers():
    a, b = 3**900, 7**500
    rows = [[a >> place & 1, b >> place & 1] for place in range(1500)]
    bits = load("example:serial-adder").predict(rows)[:, 0]
    assert sum(int(bit) << place for place, bit in enumerate(bits)) == a + b


@pytest.mark.parametrize("name", ["latch", "blinker", "serial-adder"])
def test_the_examples_pass_their_own_cases(name):
    example = open_example(name)
    assert mark(example, example).passed == len(example.cases)


def test_a_changed_delayed_weight_or_initial_output_is_compiled():
    before = engine(network("x", TOTAL))
    after = read(network("x", {**TOTAL, "delayed": {"total": 3}, "initial": 2}))
    assert predict(CompiledNetwork(after, like=before), [[1], [0]]).tolist() == [[7], [21]]
    assert before.predict([[1], [0]]).tolist() == [[1], [1]]


def test_parameters_keep_the_two_wires_of_one_pair_apart():
    parameters = Parameters(engine(network("x", neuron("y", "tanh", {"x": 2}, delayed={"x": 3}))))
    parameters.values *= 10
    [changed] = parameters.network().neurons
    assert (changed.weights, changed.delayed) == ({"x": 20}, {"x": 30})
