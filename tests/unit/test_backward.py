"""Backpropagation against finite differences of the engine, on random graphs."""

import copy
import math
import random

import pytest

from networks import engine, layered, network, neuron, random_graph
from neuronpad.analysis.sensitivity import nudge, output_gradients
from neuronpad.engine.parameters import Parameter, Parameters


def parameters_of(document):
    for each in document["neurons"]:
        yield Parameter(each["id"])
        for source, weight in each["weights"].items():
            for index in range(len(weight) if isinstance(weight, list) else 1):
                yield Parameter(each["id"], source, index)


def output_after(document, parameter, change, row, output):
    document = copy.deepcopy(document)
    changed = next(each for each in document["neurons"] if each["id"] == parameter.neuron)
    if parameter.source is None:
        changed["bias"] += change
    elif isinstance(changed["weights"][parameter.source], list):
        changed["weights"][parameter.source][parameter.index] += change
    else:
        changed["weights"][parameter.source] += change
    return engine({**document, "outputs": [output]}).predict([row])[0, 0]


@pytest.mark.parametrize("seed", range(40))
def test_every_derivative_agrees_with_finite_differences(seed):
    rng = random.Random(seed)
    document = random_graph(rng) if seed > 2 else layered(5, 3, 3, 2, seed=seed)
    row = [rng.uniform(-1, 1) for _ in range(5)]
    output = rng.choice(document["neurons"][-3:])["id"]
    gradients = output_gradients(engine(document), row, output)
    parameters = Parameters(engine(document))
    for parameter in parameters_of(document):
        up, down = (output_after(document, parameter, h, row, output) for h in (1e-6, -1e-6))
        layer, *cell = parameters.cell(parameter)
        found = gradients[layer][tuple(cell)]
        assert found == pytest.approx((up - down) / 2e-6, abs=1e-7), parameter


def test_parameters_go_back_into_the_network_that_they_came_from():
    computed = engine(random_graph(random.Random(5)))
    assert Parameters(computed).network() == computed.network


def test_a_nudge_by_hand():
    computed = engine(network("a", neuron("y", "step", {"a": 1}, threshold=2)))
    result = nudge(
        computed, [2], "y", {Parameter("y", "a"): 0.1, Parameter("y"): -0.05}, steepness=3
    )
    # z = 0, where a sigmoid's derivative is 1/4; times the steepness, and for a weight its signal.
    assert result.derivatives == [1.5, 0.75]
    assert (result.before, result.step_output) == (0.5, 1)
    assert result.after == pytest.approx(1 / (1 + math.exp(-3 * 0.15)))
    for weight, jump, smooth in zip(
        result.values, result.step_sweep, result.smooth_sweep, strict=True
    ):
        assert jump == (round(weight, 9) >= 1)
        assert smooth == pytest.approx(1 / (1 + math.exp(-3 * (2 * weight - 2))))
