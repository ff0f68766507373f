"""Runs a model's graph on an unknown input, operator by operator."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from neuronpad.engine.errors import quote
from neuronpad.formats.onnx_import.affine import Affine, UnfaithfulError
from neuronpad.formats.onnx_import.arithmetic_operators import NotLinearError
from neuronpad.formats.onnx_import.builder import Builder
from neuronpad.formats.onnx_import.call import Call, Value
from neuronpad.formats.onnx_import.curves import SAMPLES, Curve, recognise
from neuronpad.formats.onnx_import.elementwise import BROADCASTING, ELEMENTWISE
from neuronpad.formats.onnx_import.errors import naming_failures, subject_of
from neuronpad.formats.onnx_import.support import OPERATORS, result_of


class Interpreter:
    def __init__(
        self,
        builder: Builder,
        values: dict[str, Value],
        array_of: Callable[[onnx.TensorProto], NDArray[Any]],
        opset: int,
        batch: int,
    ) -> None:
        self._builder, self._array_of = builder, array_of
        self._opset, self._batch = opset, batch
        self._values = values
        # What each tensor is, element by element, of the last one that was read more than once.
        self._curves: dict[str, Curve] = {}
        self._readers: Counter[str] = Counter()

    def run(self, nodes: list[onnx.NodeProto], outputs: list[str]) -> list[Affine]:
        reads = (name for node in nodes if node.op_type != "Shape" for name in node.input)
        self._readers = Counter([*reads, *outputs])
        for name, value in list(self._values.items()):
            self._store(name, value, None)
        for node in nodes:
            with naming_failures(subject_of(node)), np.errstate(all="ignore"):
                self._apply(node)
        with naming_failures("The model's output"), np.errstate(all="ignore"):
            results = [self._look_up(name) for name in outputs]
            if not all(isinstance(result, Affine) for result in results):
                raise UnfaithfulError("it does not depend on the input")
        return [result for result in results if isinstance(result, Affine)]

    def _look_up(self, name: str) -> Value:
        if name not in self._values:
            if name not in self._curves:
                raise ValueError(f"it reads {quote(name)}, which nothing before it gives")
            spelling = ", ".join(self._curves[name].operators)
            raise UnfaithfulError(
                f"it reads the result of {spelling}, which is no neuron's activation"
            )
        return self._values[name]

    def _apply(self, node: onnx.NodeProto) -> None:
        operator, names = node.op_type, list(node.input)
        output = result_of(node)
        attributes = {a.name: self._attribute(a) for a in node.attribute}
        if operator in BROADCASTING and attributes.get("broadcast") and "axis" in attributes:
            names[1] = self._lined_up(names, attributes["axis"])
        given = [self._values.get(name) for name in names]
        if operator in ELEMENTWISE and all(isinstance(value, np.ndarray) for value in given):
            self._builder.check_size(
                math.prod(np.broadcast_shapes(*(v.shape for v in given if v is not None)))
            )
            self._store(output, np.asarray(ELEMENTWISE[operator](*given)), None)
            return

        curve = self._curve_of(operator, names, attributes)
        unfinished = any(name in self._curves and name not in self._values for name in names)
        if curve and (unfinished or operator not in OPERATORS):
            self._bend(output, curve)
            return
        call = Call(
            operator,
            names,
            attributes,
            self._look_up,
            self._builder,
            self._opset,
            self._batch,
            sum(map(bool, node.output)),
        )
        try:
            if operator not in OPERATORS:
                raise NotLinearError
            self._store(output, OPERATORS[operator](call), curve)
        except NotLinearError:
            if curve is None:
                raise
            self._bend(output, curve)

    def _lined_up(self, names: list[str], axis: int) -> str:
        """Names a copy of the second input that broadcasts from `axis` by today's rule."""
        first = self._curves[names[0]].base if names[0] in self._curves else self._look_up(names[0])
        second = self._look_up(names[1])
        sides = len(first.shape) - range(len(first.shape))[axis]
        if len(second.shape) >= sides:
            return names[1]
        shape = second.shape + (1,) * (sides - len(second.shape))
        name = f"{names[1]}\0{axis}"  # no tensor of the model's own has such a name
        if isinstance(second, Affine):
            moved = second.take(second.positions.reshape(shape), second.batch_axis)
            self._values[name] = replace(moved, is_input=False)
        else:
            self._values[name] = second.reshape(shape)
        return name

    def _bend(self, name: str, curve: Curve) -> None:
        """It has no value until enough operators have gone by to make a known activation."""
        if known := recognise(curve):
            self._store(name, self._builder.activate(curve.base, *known), curve)
        else:
            self._curves[name] = curve

    def _store(self, name: str, value: Value, curve: Curve | None) -> None:
        if isinstance(value, Affine):
            if not value.bias.size:
                raise UnfaithfulError("it leaves no values")
            # An activation that is spelt out reads its z more than once.
            shared = self._readers[name] > 1
            if shared:
                value = replace(value, is_input=False)
                for term in value.terms:
                    term.group.shared = True
            rescaled_input = curve is not None and curve.base.is_input
            own = curve is None or shared or rescaled_input
            self._curves[name] = Curve(value, SAMPLES) if own or curve is None else curve
        self._values[name] = value

    def _curve_of(
        self, operator: str, names: list[str], attributes: dict[str, Any]
    ) -> Curve | None:
        to_float = operator == "Cast" and attributes.get("to") in (
            onnx.TensorProto.FLOAT,
            onnx.TensorProto.DOUBLE,
        )
        if operator not in ELEMENTWISE and not to_float:
            return None
        curves = [self._curves[name] for name in names if name in self._curves]
        if not curves or any(curve.base is not curves[0].base for curve in curves):
            return None
        samples = []
        for name in names:
            if name in self._curves:
                samples.append(self._curves[name].values)
                continue
            value = self._look_up(name)
            if isinstance(value, Affine) or not _acts_as_one_number(value, curves[0].base):
                return None
            samples.append(value.ravel()[:1])
        values = samples[0] if to_float else ELEMENTWISE[operator](*samples)
        spelling = (*(used for curve in curves for used in curve.operators), operator)
        return Curve(
            curves[0].base, np.asarray(values, dtype=float), tuple(dict.fromkeys(spelling))
        )

    def _attribute(self, attribute: onnx.AttributeProto) -> Any:
        value = onnx.helper.get_attribute_value(attribute)
        return self._array_of(value) if isinstance(value, onnx.TensorProto) else value


def _acts_as_one_number(constant: NDArray[Any], tensor: Affine) -> bool:
    """Whether it is the same everywhere, and broadcasts without making the tensor larger."""
    return np.broadcast_shapes(constant.shape, tensor.shape) == tensor.shape and bool(
        (constant == constant.flat[0]).all()
    )
