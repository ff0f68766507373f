"""The engine against a pencil: one neuron at a time, in exact fractions, on random graphs."""

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from networks import engine, network, neuron
from neuronpad.engine.forward import forward

EXACT = {
    "step": lambda z: Fraction(z >= 0),
    "perceptron": lambda z: Fraction(z > 0),
    "relu": lambda z: max(z, 0),
    "leaky_relu": lambda z: z if z > 0 else z / 100,
    "linear": lambda z: z,
}

tenths = st.integers(-20, 20).map(lambda count: Fraction(count, 10))


@st.composite
def worked_networks(draw):
    """A network in a shuffled file, a row, and each neuron's z and output in fractions."""
    inputs, row, signals = [], [], {}
    for index in range(draw(st.integers(0, 4))):
        size = draw(st.sampled_from([None, None, 1, 3]))
        values = [draw(tenths) for _ in range(size or 1)]
        offset, scale = draw(st.just((0, 1)) | st.tuples(tenths, tenths))
        shape = {"shape": [size]} if size else {}
        inputs.append({"id": f"x{index}", "offset": float(offset), "scale": float(scale), **shape})
        row += map(float, values)
        signals[f"x{index}"] = [(value - offset) * scale for value in values]
    blocks = {input_["id"] for input_ in inputs if "shape" in input_}

    neurons, worked = [], {}
    for index in range(draw(st.integers(1, 7))):
        sources = [id_ for id_ in signals if draw(st.booleans())]
        weights = {id_: [draw(tenths) for _ in signals[id_]] for id_ in sources}
        total = sum(
            w * s for id_ in sources for w, s in zip(weights[id_], signals[id_], strict=True)
        )
        threshold = total if draw(st.booleans()) else draw(tenths)  # half of them tie
        activation = draw(st.sampled_from(sorted(EXACT)))
        output = EXACT[activation](total - threshold)

        notation = draw(st.sampled_from([{"threshold": threshold}, {"bias": -threshold}]))
        written = {k: [*map(float, w)] if k in blocks else float(w[0]) for k, w in weights.items()}
        neurons.append(
            neuron(f"n{index}", activation, written, **{k: float(v) for k, v in notation.items()})
        )
        signals[f"n{index}"] = [output]
        worked[f"n{index}"] = (total - threshold, output)
    return network(inputs, *draw(st.permutations(neurons))), row, worked


@settings(max_examples=300)
@given(worked_networks())
def test_every_neuron_agrees_with_exact_fractions(example):
    document, row, worked = example
    computed = engine(document)
    trace = forward(computed, [row])
    for written in document["neurons"]:
        z, output = worked[written["id"]]
        slot = computed.slots[written["id"]].start
        assert trace.z[slot, 0] == pytest.approx(float(z), abs=1e-10)
        assert trace.signals[slot, 0] == pytest.approx(float(output), abs=1e-10)
        assert trace.fires[slot, 0] == (z >= 0 if written["activation"] == "step" else z > 0)
    wanted = [float(worked[id_][1]) for id_ in computed.outputs]
    assert computed.predict([row])[0].tolist() == pytest.approx(wanted, abs=1e-10)


def test_sums_at_or_just_off_their_threshold_are_all_decided_rightly():
    rng = random.Random(1)
    signals = [rng.randint(-99, 99) for _ in range(6)]
    neurons, wanted = [], []
    for index in range(3000):
        weights = [rng.randint(-99, 99) for _ in signals]
        miss = Fraction(rng.choice([-1, 0, 1]), 10**6)
        total = Fraction(sum(w * s for w, s in zip(weights, signals, strict=True)), 100)
        activation = rng.choice(["step", "perceptron"])
        written = {f"x{place}": weight / 10 for place, weight in enumerate(weights)}
        neurons.append(neuron(f"n{index}", activation, written, threshold=float(total - miss)))
        wanted.append(EXACT[activation](miss))
    document = network("x0 x1 x2 x3 x4 x5", *neurons)
    assert engine(document).predict([[s / 10 for s in signals]])[0].tolist() == wanted
