"""The fast backward pass."""

from collections.abc import Sequence

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.forward import Batch


class TrainingBatch(Batch):
    """Backward passes too. Between the two passes, the loss fills `output_deltas`."""

    def __init__(
        self,
        compiled: CompiledNetwork,
        matrices: Sequence[Floats],
        gradients: Sequence[Floats],
        size: int,
    ) -> None:
        """`gradients` are laid out like `matrices`, and `backward` writes them."""
        super().__init__(compiled, matrices, size, keep_z=True)
        self._deltas, self._signal_gradients = (np.zeros_like(self.signals) for _ in range(2))
        self._ones = self.signals[self.input_count]

        # Where each neuron feeds one layer, its gradient can be written and need not be added up.
        passing_back = [stage for stage in self.stages if stage.reads_neurons]
        fed = [row for stage in passing_back for row in stage.source_rows]
        self._accumulates = len(set(fed)) < len(fed) or any(s.gathers for s in passing_back)

        feeding = {source for layer in compiled.layers for source in layer.columns}
        ids = [{neuron.id for neuron in layer.neurons} for layer in compiled.layers]
        ends = set().union(*(own for own in ids if own.isdisjoint(feeding)))
        self._steps = [
            (
                stage,
                not own <= ends,
                gradient,
                self._deltas[stage.rows],
                self._signal_gradients[stage.rows],
            )
            for stage, own, gradient in zip(self.stages, ids, gradients, strict=True)
        ][::-1]

        # Where no output's layer feeds another, the loss can write straight into the δs.
        direct = isinstance(self.outputs, slice) and ends.issuperset(compiled.outputs)
        self._loss_deltas = None if direct else np.zeros_like(self.signals)
        self.output_deltas: Floats = (
            self._deltas[self.outputs] if direct else self._deltas[self.outputs].copy()
        )

    def backward(self) -> None:
        if self._accumulates:
            self._signal_gradients.fill(0)
        if self._loss_deltas is not None:
            self._loss_deltas[self.outputs] = self.output_deltas
        for stage, feeds, gradient, deltas, output_gradients in self._steps:
            if feeds:
                stage.differentiate(deltas)
                deltas *= output_gradients
            if self._loss_deltas is not None:
                deltas[...] = self._loss_deltas[stage.rows] + (deltas if feeds else 0)

            if stage.reads_in_place:
                np.matmul(deltas, stage.read.T, gradient[:, :-1])
                np.matmul(deltas, self._ones, gradient[:, -1])
                continue
            np.dot(deltas, stage.read.T, gradient)
            if stage.reads_neurons and self._accumulates:
                self._signal_gradients[stage.sources] += stage.matrix.T @ deltas
            elif stage.reads_neurons:
                np.dot(stage.matrix.T, deltas, self._signal_gradients[stage.sources])
