"""What is wrong with a network's outputs, by the measure that suits them."""

from typing import Literal

import numpy as np

from neuronpad.engine.activations import log_softmax
from neuronpad.engine.arrays import Floats
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.layers import group_by_activation
from neuronpad.engine.network import Network, Neuron
from neuronpad.training.samples import Samples

LossName = Literal["mistakes", "cross-entropy", "squared error"]
MIN_PROBABILITY = 1e-15  # so that a logarithm stays finite


class Loss:
    """Its arrays are indexed by [output, sample]."""

    def __init__(self, network: Network, samples: Samples) -> None:
        by_id = {neuron.id: neuron for neuron in network.neurons}
        outputs = [by_id[id_] for id_ in samples.outputs]
        targets = samples.targets
        _check_outputs(network, outputs, targets)

        names = {neuron.activation for neuron in outputs}
        # A classifier from PyTorch usually ends in logits, and leaves the softmax to its loss.
        self._logits = names == {"linear"} and len(outputs) > 1 and bool(samples.classes)
        self._categorical = self._logits or outputs[0].is_softmax
        self._logs = np.array([[neuron.activation == "log_softmax"] for neuron in outputs])
        self._has_logs = "log_softmax" in names
        places = {neuron.id: range(place, place + 1) for place, neuron in enumerate(outputs)}
        self._nonlinear = [g for g in group_by_activation(outputs, places) if g.name != "linear"]

        self.name: LossName = "squared error"
        if outputs[0].is_binary:
            self.name = "mistakes"
        elif self._categorical or (
            names == {"sigmoid"} and 0 <= targets.min() <= targets.max() <= 1
        ):
            self.name = "cross-entropy"

        # A target in pounds or in pence is learnt alike.
        in_units = self.name == "squared error" and any(neuron.locked for neuron in outputs)
        self._scale = 1 / (float(targets[samples.training].var()) or 1) if in_units else 1.0

    def mean(self, outputs: Floats, targets: Floats) -> float:
        if self.name == "mistakes":
            return float((outputs != targets).any(axis=0).mean())
        if self.name == "squared error":
            return float(((outputs - targets) ** 2).sum(axis=0).mean()) / 2 * self._scale
        p = np.clip(self.predictions(outputs), MIN_PROBABILITY, 1 - MIN_PROBABILITY)
        log_likelihood = targets * np.log(p)
        if not self._categorical:
            log_likelihood += (1 - targets) * np.log1p(-p)
        return -float(log_likelihood.sum(axis=0).mean())

    def deltas(self, z: Floats, outputs: Floats, targets: Floats, out: Floats) -> None:
        """Writes d loss / d z. For cross-entropy that is simply prediction − target."""
        np.subtract(self.predictions(outputs), targets, out)
        if self.name != "squared error":
            return
        for group in self._nonlinear:
            rows = group.slots
            out[rows] *= group.activation.derivative(z[rows], outputs[rows], group.slopes)
        out *= self._scale

    def predictions(self, outputs: Floats) -> Floats:
        """The outputs on the targets' scale: logits and logarithms become probabilities."""
        if self._logits:
            return np.exp(log_softmax(outputs))
        return np.where(self._logs, np.exp(outputs), outputs) if self._has_logs else outputs


def _check_outputs(network: Network, outputs: list[Neuron], targets: Floats) -> None:
    binary = sum(neuron.is_binary for neuron in outputs)
    softmax = sum(neuron.is_softmax for neuron in outputs)
    group_size = sum(neuron.is_softmax for neuron in network.neurons)
    if 0 < binary < len(outputs) or (softmax and not softmax == len(outputs) == group_size):
        raise NeuronpadError(
            "The outputs must be of one kind to be trained together: all step or perceptron, "
            "all of the softmax, or all smooth."
        )
    if binary and not np.isin(targets, (0, 1)).all():
        raise NeuronpadError(
            "A step or perceptron can only give 0 or 1, and there are other targets."
        )
    if softmax and (softmax < 2 or not np.allclose(targets.sum(axis=1), 1) or targets.min() < 0):
        raise NeuronpadError(
            "Softmax outputs share one whole, so two or more targets must add up to 1."
        )
