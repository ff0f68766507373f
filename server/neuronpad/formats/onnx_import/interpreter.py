"""Runs a model's graph on an unknown input, operator by operator."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.formats.onnx_import import arithmetic_operators, layout_operators
from neuronpad.formats.onnx_import.affine import Affine, MixesRowsError, UnfaithfulError
from neuronpad.formats.onnx_import.arithmetic_operators import NotLinearError
from neuronpad.formats.onnx_import.builder import Builder
from neuronpad.formats.onnx_import.call import Call, Value
from neuronpad.formats.onnx_import.curves import SAMPLES, Curve, recognise
from neuronpad.formats.onnx_import.elementwise import ELEMENTWISE

OPERATORS = layout_operators.OPERATORS | arithmetic_operators.OPERATORS
DOMAINS = ("", "ai.onnx", "ai.onnx.ml")


class BatchError(NeuronpadError):
    """The model cannot be read a row at a time."""


def refuse_unknown(nodes: list[onnx.NodeProto]) -> None:
    known = OPERATORS.keys() | ELEMENTWISE.keys()
    unknown = [n.op_type for n in nodes if n.op_type not in known or n.domain not in DOMAINS]
    if unknown:
        names = ", ".join(quote(name) for name in list(dict.fromkeys(unknown))[:6])
        raise NeuronpadError(
            f"The model uses {names}, which Neuronpad cannot show faithfully as neurons. "
            "It opens multilayer perceptrons and linear models."
        )


@contextmanager
def naming_failures(subject: str) -> Iterator[None]:
    try:
        yield
    except NeuronpadError:
        raise
    except UnfaithfulError as error:
        kind = BatchError if isinstance(error, MixesRowsError) else NeuronpadError
        raise kind(f"{subject} cannot be shown faithfully as neurons: {error}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise NeuronpadError(f"{subject} is malformed: {str(error)[:200]}") from error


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
            with (
                naming_failures(f"The model's {quote(node.op_type)} operator"),
                np.errstate(all="ignore"),
            ):
                self._apply(node)
        with naming_failures("The model's output"), np.errstate(all="ignore"):
            results = [self._look_up(name) for name in outputs]
            if not all(isinstance(result, Affine) for result in results):
                raise UnfaithfulError("it does not depend on the input")
        return [result for result in results if isinstance(result, Affine)]

    def _look_up(self, name: str) -> Value:
        if name not in self._values:
            if name not in self._curves:
                raise UnfaithfulError(f"it reads {quote(name)}, which is not made of signals")
            spelling = ", ".join(self._curves[name].operators)
            raise UnfaithfulError(
                f"it reads the result of {spelling}, which is no neuron's activation"
            )
        return self._values[name]

    def _apply(self, node: onnx.NodeProto) -> None:
        operator, names = node.op_type, list(node.input)
        output = node.output[1 if operator == "LinearClassifier" else 0]
        attributes = {a.name: self._attribute(a) for a in node.attribute}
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
        alone = bool(names) and self._readers[names[0]] == 1
        call = Call(
            operator,
            names,
            attributes,
            self._look_up,
            self._builder,
            self._opset,
            self._batch,
            alone,
        )
        try:
            if operator not in OPERATORS:
                raise NotLinearError
            self._store(output, OPERATORS[operator](call), curve)
        except NotLinearError:
            if curve is None:
                raise
            self._bend(output, curve)

    def _bend(self, name: str, curve: Curve) -> None:
        """It has no value until enough operators have gone by to make a known activation."""
        if known := recognise(curve):
            self._store(name, self._builder.activate(curve.base, *known), curve)
        else:
            self._curves[name] = curve

    def _store(self, name: str, value: Value, curve: Curve | None) -> None:
        if isinstance(value, Affine):
            # An activation that is spelt out reads its z more than once.
            shared = self._readers[name] > 1
            value = replace(value, is_input=False) if shared else value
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
            value = self._curves[name].values if name in self._curves else self._values[name]
            assert isinstance(value, np.ndarray)
            if name not in self._curves and (value != value.flat[0]).any():
                return None
            samples.append(value if name in self._curves else value.ravel()[:1])
        values = samples[0] if to_float else ELEMENTWISE[operator](*samples)
        spelling = (*(used for curve in curves for used in curve.operators), operator)
        return Curve(
            curves[0].base, np.asarray(values, dtype=float), tuple(dict.fromkeys(spelling))
        )

    def _attribute(self, attribute: onnx.AttributeProto) -> Any:
        value = onnx.helper.get_attribute_value(attribute)
        return self._array_of(value) if isinstance(value, onnx.TensorProto) else value
