"""Backpropagation through time, against pencil, finite differences and PyTorch."""

import random

import numpy as np
import pytest

from networks import engine, looped_graph, network, neuron
from neuronpad import NeuronpadError
from neuronpad.engine.layers import Layer
from neuronpad.engine.prediction import predict
from neuronpad.engine.rows import case_rows
from neuronpad.training.sequence_samples import from_cases_with_ticks
from neuronpad.training.sequence_step import train_one_sequence
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.trainer import Trainer

PLAIN = {"optimiser": "sgd", "rate": 1, "l2": 0, "clip": 0}


def trainer_for(document, **settings):
    compiled = engine(document)
    return Trainer(compiled, from_cases_with_ticks(compiled.network), Settings(**PLAIN | settings))


def one_example(document, **settings):
    trainer = trainer_for(document, **settings)
    return train_one_sequence(trainer.compiled, trainer.samples, trainer.settings, Progress())


def halving(**fields):
    """y is 1, 0.5 and 0.25, and only the last has a target, of 0."""
    ticks = [{"inputs": {"x": 1}}, {}, {"expect": {"y": 0}}]
    y = neuron("y", "linear", {"x": 1}, delayed={"y": 0.5}, bias=0, **fields)
    return network("x", y, cases=[{"name": "a pulse", "ticks": ticks}])


def test_delta_is_halved_at_each_tick_back():
    step, trained = one_example(halving(), rate=0.1)
    assert [tick.deltas["y"] for tick in step.ticks] == [0.0625, 0.125, 0.25]
    assert [tick.size for tick in step.ticks] == [0.0625, 0.125, 0.25]
    assert [tick.targets for tick in step.ticks] == [{}, {}, {"y": 0}]
    assert (step.name, step.loss_before) == ("a pulse", 0.25**2 / 2)
    [y] = trained.network.neurons
    assert y.weights["x"] == pytest.approx(1 - 0.1 * 0.0625)
    assert y.delayed["y"] == pytest.approx(0.5 - 0.1 * (0.125 * 1 + 0.25 * 0.5))
    assert y.bias == pytest.approx(-0.1 * (0.0625 + 0.125 + 0.25))


def step_of(document, **settings):
    trainer = trainer_for(document, **settings)
    before = trainer.parameters.values.copy()
    trainer.run(1)
    return before - trainer.parameters.values


def test_clipping_shortens_a_long_gradient_and_keeps_its_direction():
    gradient = np.array([0.0625, 0.25, 0.4375])
    length = np.linalg.norm(gradient)
    assert step_of(halving(), clip=0.6) == pytest.approx(gradient)
    assert step_of(halving(), clip=0.1) == pytest.approx(gradient * 0.1 / length)


def test_an_exploding_gradient_is_clipped_by_default():
    document = halving()
    document["neurons"][0]["delayed"]["y"] = 3
    document["cases"][0]["ticks"][1:1] = [{}] * 200
    assert np.linalg.norm(step_of(document, clip=None)) == pytest.approx(1)


def test_penalties_weigh_on_delayed_weights_and_a_fixed_bias_stays():
    moved = step_of(halving(), l1=0.01, l2=0.1, fixed_biases=True)
    assert moved == pytest.approx([0.0625 + 0.01 + 0.1, 0.25 + 0.01 + 0.05, 0])


def test_delta_passes_through_a_locked_neuron_that_stays_as_it_is():
    document = halving(locked=True)
    document["neurons"][0]["weights"] = {"h": 1}
    document["neurons"].append(neuron("h", "linear", {"x": 1}))
    trainer = trainer_for(document)
    trainer.run(1)
    y, h = trainer.parameters.network().neurons
    assert (y.weights, y.delayed, h.weights) == ({"h": 1}, {"y": 0.5}, {"x": 1 - 0.0625})


def test_step_outputs_in_a_loop_are_refused():
    document = halving()
    document["neurons"][0]["activation"] = "step"
    with pytest.raises(NeuronpadError, match="Step neurons are flat"):
        trainer_for(document)


def test_a_tick_with_only_some_of_the_targets_is_named():
    document = halving()
    document["neurons"].append(neuron("other", "linear", {"x": 1}))
    document["cases"][0]["ticks"][0]["expect"] = {"other": 1}
    with pytest.raises(NeuronpadError, match='"a pulse, tick 1" needs a target for "y"'):
        trainer_for(document)


def with_random_cases(document, rng, count):
    """Of different lengths, with some ticks that have no target."""
    softmax = [each["id"] for each in document["neurons"] if "softmax" in each["activation"]]
    smooth = [each["id"] for each in document["neurons"] if each["id"] not in softmax]
    classifies = len(softmax) > 1 and (rng.random() < 0.7 or not smooth)
    outputs = softmax if classifies else rng.sample(smooth, min(2, len(smooth)))

    def tick(*, targeted):
        values = [rng.uniform(-1, 1) for _ in range(5)]
        right = rng.choice(outputs)
        expect = {id_: float(id_ == right) if classifies else rng.random() for id_ in outputs}
        inputs = {"a": values[0], "p": values[1:4], "b": values[4]}
        return {"inputs": inputs} | ({"expect": expect} if targeted else {})

    def case():
        earlier = [tick(targeted=rng.random() < 0.5) for _ in range(rng.randint(0, 5))]
        return {"ticks": [*earlier, tick(targeted=True)]}

    return document | {"outputs": outputs, "cases": [case() for _ in range(count)]}


def loss_of(compiled, name):
    """Summed over the ticks and averaged over the cases, from the engine's plain outputs."""
    kinds = {each.id: each.activation for each in compiled.network.neurons}
    total = 0
    for case in compiled.network.cases:
        rows = predict(compiled, case_rows(case, compiled.network.inputs))
        for tick, row in zip(case.ticks, rows, strict=True):
            for id_, output in zip(compiled.outputs, row, strict=True) if tick.expect else []:
                p, target = (
                    np.exp(output) if kinds[id_] == "log_softmax" else output,
                    tick.expect[id_],
                )
                if name == "squared error":
                    total += (p - target) ** 2 / 2
                else:
                    against = (1 - target) * np.log(1 - p) if kinds[id_] == "sigmoid" else 0
                    total -= target * np.log(p) + against
    return total / len(compiled.network.cases)


@pytest.mark.parametrize("seed", range(40))
def test_a_step_follows_the_finite_differences_of_the_loss(seed):
    rng = random.Random(seed)
    count = 1 + 2 * (seed % 2)
    document = with_random_cases(looped_graph(rng), rng, count)
    settings = {"loss": rng.choice([None, "squared_error"]), "rate": 1e-3}
    trainer = trainer_for(document, **settings)
    compiled, parameters = trainer.compiled, trainer.parameters

    def loss_at(values):
        layers = map(Layer.with_matrix, compiled.layers, parameters.as_matrices(values))
        return loss_of(compiled.with_layers(layers), trainer.loss.name)

    start = parameters.values
    direction = np.random.default_rng(seed).normal(size=len(start)) * parameters.trainable()
    slope = (loss_at(start + 1e-6 * direction) - loss_at(start - 1e-6 * direction)) / 2e-6
    moved = step_of(document, **settings)
    assert moved @ direction / 1e-3 == pytest.approx(slope, rel=1e-5, abs=1e-7)
    assert not moved[parameters.trainable() == 0].any()

    if count == 1:
        step, trained = one_example(document, **settings)
        learnt = np.concatenate([layer.matrix.ravel() for layer in trained.layers])
        np.testing.assert_allclose(start - learnt, moved, atol=1e-12)
        assert step.loss_before == pytest.approx(loss_at(start))
        assert step.loss_after == pytest.approx(loss_at(learnt))


@pytest.mark.torch
@pytest.mark.parametrize("last", ["linear", "sigmoid", "softmax"])
@pytest.mark.parametrize("optimiser", ["sgd", "adam"])
def test_clipped_steps_agree_with_pytorch_s_rnn(optimiser, last):
    import torch

    torch.manual_seed(0)
    rnn = torch.nn.RNN(2, 4, batch_first=True, dtype=torch.float64)
    head = torch.nn.Linear(4, 3, dtype=torch.float64)
    rnn.bias_hh_l0.requires_grad_(False).zero_()
    x = torch.randn(6, 7, 2, dtype=torch.float64)
    targets = torch.eye(3, dtype=torch.float64)[torch.randint(3, (6, 7))]
    hidden, outputs = ["h0", "h1", "h2", "h3"], ["y0", "y1", "y2"]

    def named(ids, row):
        return dict(zip(ids, row.tolist(), strict=True))

    def neurons():
        looped = zip(hidden, rnn.weight_ih_l0, rnn.weight_hh_l0, rnn.bias_ih_l0, strict=True)
        ends = zip(outputs, head.weight, head.bias, strict=True)
        return [
            neuron(id_, "tanh", named("ab", w), delayed=named(hidden, u), bias=b.item())
            for id_, w, u, b in looped
        ] + [neuron(id_, last, named(hidden, w), bias=b.item()) for id_, w, b in ends]

    def ticks(rows, answers):
        """The first two have no target."""
        return [
            {"inputs": named("ab", row)} | ({"expect": named(outputs, answer)} if at > 1 else {})
            for at, (row, answer) in enumerate(zip(rows, answers, strict=True))
        ]

    cases = [{"ticks": ticks(*each)} for each in zip(x, targets, strict=True)]
    loss = "squared_error" if last == "linear" else "cross_entropy"
    settings = {"optimiser": optimiser, "rate": 0.05, "batch": 3, "clip": 1, "loss": loss}
    trainer = trainer_for(network("a b", *neurons(), cases=cases), **settings)
    trainer.run(5)

    weights = [p for p in (*rnn.parameters(), *head.parameters()) if p.requires_grad]
    stepper = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}[optimiser](weights, lr=0.05)
    functional = torch.nn.functional
    summed = {
        "linear": lambda z, t: functional.mse_loss(z, t, reduction="sum") / 2,
        "sigmoid": lambda z, t: functional.binary_cross_entropy_with_logits(z, t, reduction="sum"),
        "softmax": lambda z, t: -(t * z.log_softmax(-1)).sum(),
    }[last]
    lengths = []
    for part in [slice(0, 3), slice(3, 6)] * 5:
        stepper.zero_grad()
        (summed(head(rnn(x[part])[0])[:, 2:], targets[part, 2:]) / 3).backward()
        lengths.append(torch.nn.utils.clip_grad_norm_(weights, 1))
        stepper.step()

    assert max(lengths) > 1
    theirs = np.concatenate([x.matrix.ravel() for x in engine(network("a b", *neurons())).layers])
    np.testing.assert_allclose(trainer.parameters.values, theirs, atol=1e-6)
