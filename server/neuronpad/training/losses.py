"""What is wrong with a network's outputs, by the measure that suits them."""

from typing import Literal

import numpy as np

from neuronpad.engine.activations import COMPETING, Floats, log_softmax
from neuronpad.engine.backprop import Batch
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Network
from neuronpad.engine.slopes import differentiate
from neuronpad.training.samples import Samples

LossName = Literal["mistakes", "cross-entropy", "squared error"]
SURE = 1e-15  # how near to 0 or 1 a probability is taken to get


class Loss:
    def __init__(self, network: Network, samples: Samples) -> None:
        by_id = {neuron.id: neuron for neuron in network.neurons}
        self._neurons = [by_id[id_] for id_ in samples.outputs]
        kinds = {neuron.activation for neuron in self._neurons}
        rivals = sum(neuron.activation in COMPETING for neuron in network.neurons)
        self.competes = bool(kinds & COMPETING)
        jumps = kinds & {"step", "perceptron"}
        if (jumps and jumps != kinds) or (
            self.competes and (kinds - COMPETING or rivals != len(self._neurons))
        ):
            raise NeuronpadError(
                "The outputs must be of one kind to be trained together: all step or perceptron, "
                "all of the softmax, or all smooth."
            )
        targets = samples.targets
        if jumps and not np.isin(targets, (0, 1)).all():
            raise NeuronpadError(
                "A step or perceptron can only give 0 or 1, and other outputs are wanted."
            )
        if self.competes and (
            rivals < 2 or not np.allclose(targets.sum(axis=1), 1) or targets.min() < 0
        ):
            raise NeuronpadError(
                "Softmax outputs share one whole, so two or more wanted outputs must add up to 1."
            )

        # A classifier from PyTorch usually ends in raw scores, and leaves the softmax to its loss.
        self._scores = kinds == {"linear"} and len(self._neurons) > 1 and bool(samples.classes)
        self.competes |= self._scores
        probabilities = self.competes or (
            kinds == {"sigmoid"} and 0 <= targets.min() <= targets.max() <= 1
        )
        self.name: LossName = (
            "mistakes" if jumps else "cross-entropy" if probabilities else "squared error"
        )
        # An answer in pounds or in pence is learnt alike.
        in_units = self.name == "squared error" and any(neuron.locked for neuron in self._neurons)
        self.scale = 1 / (float(targets[samples.training].var()) or 1) if in_units else 1.0

    def seed(self, batch: Batch, targets: Floats) -> None:
        """Writes d loss / d z. For cross-entropy that is simply output − wanted."""
        outputs = batch.signals[batch.outputs]
        np.subtract(np.exp(log_softmax(outputs)) if self._scores else outputs, targets, batch.seed)
        if self.name != "squared error":
            return
        z, slope = batch.z[batch.outputs], np.empty(batch.size, outputs.dtype)
        for row, neuron in enumerate(self._neurons):
            if neuron.activation != "linear":
                differentiate(
                    neuron.activation, z[row], outputs[row], np.array(neuron.effective_slope), slope
                )
                batch.seed[row] *= slope
        batch.seed *= self.scale

    def probabilities(self, outputs: Floats) -> Floats:
        if self._scores:
            return np.exp(log_softmax(outputs.T)).T
        logs = [neuron.activation == "log_softmax" for neuron in self._neurons]
        return np.where(logs, np.exp(np.minimum(outputs, 0)), outputs)

    def mean(self, outputs: Floats, targets: Floats) -> float:
        """Over examples, which are rows here."""
        if self.name == "mistakes":
            return float((outputs != targets).any(axis=1).mean())
        if self.name == "squared error":
            return float(((outputs - targets) ** 2).sum(axis=1).mean()) / 2 * self.scale
        chances = np.clip(self.probabilities(outputs), SURE, 1 - SURE)
        surprise = targets * np.log(chances) + (
            0 if self.competes else (1 - targets) * np.log1p(-chances)
        )
        return -float(surprise.sum(axis=1).mean())
