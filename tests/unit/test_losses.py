import warnings
from dataclasses import replace

import numpy as np
import pytest

from networks import engine, layered, network, neuron
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.layers import Layer
from neuronpad.engine.prediction import predict
from neuronpad.training.gradients import gradient_sizes
from neuronpad.training.losses import UnsuitedLossError
from neuronpad.training.metrics import mean_loss
from neuronpad.training.samples import Samples, from_cases
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.step import train_one_sample
from neuronpad.training.trainer import Trainer

OUTPUTS = ["sigmoid", "tanh", "softmax", "log_softmax", "linear"]


def classifier(last, sizes=(4, 5, 3), count=6):
    document = layered(*sizes)
    for each in document["neurons"][-sizes[-1] :]:
        each["activation"] = last
    compiled, rng = engine(document), np.random.default_rng(0)
    values = 3 * rng.normal(size=(count, sizes[0]))
    targets, every = np.eye(3)[rng.integers(3, size=count)], np.arange(count)
    return compiled, Samples(
        values, targets, compiled.outputs, [*"abc"], list(every), every, every[:0], in_order=True
    )


def flat(compiled):
    return np.concatenate([layer.matrix.ravel() for layer in compiled.layers])


@pytest.mark.parametrize("last", OUTPUTS)
@pytest.mark.parametrize("count", [1, 6])
def test_a_step_of_squared_error_follows_its_finite_differences(last, count):
    compiled, samples = classifier(last, count=count)
    settings = Settings("sgd", rate=1, l2=0, loss="squared_error")
    trainer = Trainer(compiled, samples, settings)

    def loss_at(values):
        matrices = trainer.parameters.as_matrices(values)
        moved = compiled.with_layers(map(Layer.with_matrix, compiled.layers, matrices))
        outputs = predict(moved, samples.values)
        outputs = np.exp(outputs) if last == "log_softmax" else outputs
        return ((outputs - samples.targets) ** 2).sum() / 2 / count

    start = flat(compiled)
    nudges = 1e-6 * np.eye(len(start))
    gradient = [(loss_at(start + nudge) - loss_at(start - nudge)) / 2e-6 for nudge in nudges]
    reported = mean_loss(compiled, samples, trainer.loss, samples.training)
    assert reported == pytest.approx(loss_at(start))
    trainer.run(1)
    np.testing.assert_allclose(start - trainer.parameters.values, gradient, atol=1e-8)
    if count == 1:
        _, stepped = train_one_sample(compiled, samples, settings, Progress())
        np.testing.assert_allclose(start - flat(stepped), gradient, atol=1e-8)


@pytest.mark.torch
@pytest.mark.parametrize("optimiser", ["sgd", "adam"])
@pytest.mark.parametrize("last", ["sigmoid", "tanh", "softmax"])
def test_squared_error_with_fixed_biases_agrees_with_pytorch(optimiser, last):
    with warnings.catch_warnings(action="ignore"):
        import torch

    compiled, samples = classifier(last)
    settings = Settings(optimiser, 0.05, 4, l2=0, loss="squared_error", fixed_biases=True)
    trainer = Trainer(compiled, samples, settings)
    trainer.run(3)

    w1, w2 = weights = [torch.tensor(each.weights, requires_grad=True) for each in compiled.layers]
    stepper = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}[optimiser](weights, lr=0.05)
    for start in [0, 4] * 3:
        x, t = (torch.tensor(a[start : start + 4]) for a in (samples.values, samples.targets))
        z = torch.tanh(x @ w1.T + 0.1) @ w2.T + 0.1
        y = z.softmax(1) if last == "softmax" else getattr(z, last)()
        stepper.zero_grad()
        (((y - t) ** 2).sum() / 2 / len(x)).backward()
        stepper.step()
    for matrix, expected in zip(trainer.parameters.matrices, weights, strict=True):
        np.testing.assert_allclose(matrix[:, :-1], expected.detach(), atol=1e-7)


def test_cross_entropy_is_refused_where_outputs_are_not_probabilities():
    compiled, samples = classifier("tanh")
    assert Trainer(compiled, samples, Settings()).loss.choices == ["squared_error"]
    with pytest.raises(UnsuitedLossError, match="Choose squared error"):
        Trainer(compiled, samples, Settings(loss="cross_entropy"))


@pytest.mark.parametrize("optimiser", ["sgd", "adam"])
@pytest.mark.parametrize("sizes", [(4, 5, 3), (60, 50, 3)], ids=["float64", "float32"])
def test_biases_that_are_fixed_in_mid_run_keep_every_digit(optimiser, sizes):
    compiled, samples = classifier("softmax", sizes)
    first = Trainer(compiled, samples, Settings(optimiser))
    first.run(2)
    settings = Settings(optimiser, fixed_biases=True)
    second = Trainer(compiled, samples, settings, first.saved_progress())
    second.run(2)
    trained = second.parameters.network()
    assert {each.bias for each in trained.neurons} == {0.1}
    assert trained.neurons[0].wires != compiled.network.neurons[0].wires
    # Nor did momentum move the copies that the weights were trained beside.
    np.testing.assert_allclose(second.parameters.values, flat(CompiledNetwork(trained)), atol=1e-7)


def test_the_perceptron_rule_leaves_a_fixed_threshold():
    cases = [{"inputs": {"a": 1}, "expect": {"y": 1}}]
    compiled = engine(network("a", neuron("y", "step", {"a": 0}, threshold=2), cases=cases))
    trainer = Trainer(compiled, from_cases(compiled.network), Settings(fixed_biases=True))
    trainer.run(10)
    [y] = trainer.parameters.network().neurons
    assert (y.wires, y.threshold) == ({"a": 2}, 2)


def test_gradient_sizes_by_hand():
    document = network(
        "a b c",
        neuron("h", "linear", {"a": 1, "b": 0}),
        neuron("k", "linear", {"c": 0}, locked=True),
        neuron("y", "linear", {"h": 2, "k": 1}),
        cases=[{"inputs": {"a": 3, "b": 4, "c": 9}, "expect": {"y": y}} for y in (5, 13)],
    )
    compiled = engine(document)
    trainer = Trainer(compiled, from_cases(compiled.network), Settings())
    # y = 6, so δy is 1 and then −7, whose root mean square is 5. δh is twice that, and h weighs a
    # signal of length 5: c has no wire to it.
    sizes = gradient_sizes(compiled, trainer, trainer.rows)
    assert sizes == pytest.approx({"h": 10 * 5, "y": 5 * 3})


def test_one_example_says_what_it_leaves_out_and_uses_the_rate_of_a_run():
    compiled, samples = classifier("softmax")
    first = replace(samples, training=samples.training[:1])
    step, stepped = train_one_sample(compiled, samples, Settings(rate=0.5), Progress())
    assert (step.rate, step.left_out) == (0.5, ["Adam", "L2"])
    plain = Trainer(compiled, first, Settings("sgd", rate=0.5, l2=0))
    plain.run(1)
    np.testing.assert_allclose(flat(stepped), plain.parameters.values)
